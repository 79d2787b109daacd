/* A calibration as JSON. */
#include "format/answer/shots.h"
#include "model/vec3.h"

static void write_value(json_writer *out, const tnt_fitted_value *value)
{
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_string(out, "stack", value->stack);
    tnt_json_put_string(out, "path", value->path);
    tnt_json_put_number(out, "value", value->value);
    tnt_json_put_number(out, "uncertainty", value->uncertainty);
    tnt_json_close(out, '}');
}

static void write_shot(json_writer *out, const tnt_fitted_shot *shot)
{
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_number(out, "line", (double)shot->line);
    tnt_json_put_number(out, "ticks", (double)shot->ticks);
    tnt_json_put_numbers(out, "observed", shot->observed, AXES);
    tnt_json_put_numbers(out, "predicted", shot->predicted, AXES);
    tnt_json_put_numbers(out, "residual", shot->residual, AXES);
    tnt_json_put_number(out, "miss", shot->miss);
    tnt_json_put_bool(out, "outlier", shot->is_outlier);
    tnt_json_close(out, '}');
}

char *tnt_calibration_json(const tnt_calibration *calibration)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_begin_answer(&out);
    tnt_json_put_number(&out, "rms_miss", calibration->rms_miss);
    tnt_json_put_number(&out, "noise", calibration->noise);
    tnt_json_put_number(&out, "tolerance", tnt_spec_get_info(calibration->spec)->tolerance);
    tnt_json_open(&out, "values", '[', JSON_SPREAD);
    for (size_t i = 0; i < calibration->value_count; i++)
        write_value(&out, calibration->values[i]);
    tnt_json_close(&out, ']');
    tnt_json_open(&out, "shots", '[', JSON_SPREAD);
    for (size_t i = 0; i < calibration->shot_count; i++)
        write_shot(&out, calibration->shots[i]);
    tnt_json_close(&out, ']');
    return tnt_finish_answer(&out, calibration->warnings, calibration->warning_count);
}

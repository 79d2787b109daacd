/* One cannon for a list, as JSON. */
#include "format/answer/shots.h"
#include "format/spec/values.h"

static void write_stack(json_writer *out, const tnt_charge *stack)
{
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_string(out, "name", stack->name);
    tnt_json_put_numbers(out, "offset", stack->offset, AXES);
    tnt_json_put_numbers(out, "position", stack->position, AXES);
    tnt_json_close(out, '}');
}

/* As a row of `batch`. */
static void write_setting(json_writer *out, const tnt_setting *setting)
{
    const tnt_result *result = setting->result;
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_string(out, "name", setting->name);
    tnt_write_target(out, &setting->target);
    tnt_json_put_string(out, "status", result->hit ? "hit" : "miss");
    tnt_json_put_bool(out, "proven", result->proven);
    if (result->solution_count > 0)
        tnt_write_shot_keys(out, result->solutions[0]);
    if (result->reason)
        tnt_write_message(out, "reason", result->reason, NULL);
    tnt_json_close(out, '}');
}

char *tnt_coverage_json(const tnt_coverage *coverage)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_begin_answer(&out);
    tnt_json_put_number(&out, "hits", (double)coverage->hit_count);
    tnt_json_put_number(&out, "covered",
                        (double)coverage->hit_count / (double)coverage->setting_count);
    tnt_json_put_number(&out, "mean_miss", coverage->mean_miss);
    tnt_json_put_number(&out, "evaluations", (double)coverage->evaluations);
    tnt_json_put_bool(&out, "proven", coverage->proven);
    tnt_json_put_bool(&out, "cancelled", coverage->cancelled);
    tnt_json_open(&out, "charges", '[', JSON_SPREAD);
    for (size_t k = 0; k < coverage->stack_count; k++)
        write_stack(&out, coverage->stacks[k]);
    tnt_json_close(&out, ']');
    if (coverage->built) {
        tnt_json_open(&out, "built", '{', JSON_SPREAD);
        tnt_write_shot_keys(&out, coverage->built);
        tnt_json_close(&out, '}');
    }
    tnt_json_open(&out, "targets", '[', JSON_SPREAD);
    for (size_t i = 0; i < coverage->setting_count; i++)
        write_setting(&out, coverage->settings[i]);
    tnt_json_close(&out, ']');
    return tnt_finish_answer(&out, coverage->warnings, coverage->warning_count);
}

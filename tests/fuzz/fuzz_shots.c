/* The input is a table of shots, perhaps after a spec. */
#include "exercise.h"

#include "spec/spec.h"

static const char SPEC[] = "{\"projectile\": {\"position\": [0.5, 64, 0.5]}, \"charges\": ["
                           "{\"name\": \"rear\", \"offset\": [null, 0.4, 0.1]},"
                           "{\"name\": \"lift\", \"offset\": [0.5, 3, -0.2]}]}";

static void fit(tnt_calibrator *calibrator)
{
    const tnt_calibration *result = NULL;
    tnt_message error;
    if (!accepted(tnt_calibrator_fit(calibrator, &result, &error), &error))
        return;
    require(isfinite(result->rms_miss), "a fit has no miss");
    check_json(tnt_calibration_json(result));
    tnt_spec_free(saved_and_read(result->spec, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    source table = {{(const char *)data, size}, true};
    portion text = take_preamble(&table.rest, SPEC);
    tnt_spec *spec = NULL;
    tnt_calibrator *calibrator = NULL;
    tnt_message error;
    if (accepted(tnt_spec_parse(text.at, text.length, &spec, &error), &error) &&
        accepted(tnt_calibrator_create(spec, &calibrator, &error), &error) &&
        accepted(tnt_calibrator_read_shots(calibrator, size % 2 == 1, read_source, &table, &error),
                 &error) &&
        /* A fit by replays rightly takes seconds. */
        !spec_has_terrain(spec))
        fit(calibrator);
    tnt_calibrator_free(calibrator);
    tnt_spec_free(spec);
    return 0;
}

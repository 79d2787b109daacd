/* The input is a spec. */
#include "exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tnt_spec *spec = NULL;
    tnt_message error;
    if (accepted(tnt_spec_parse((const char *)data, size, &spec, &error), &error))
        exercise_spec(spec);
    tnt_spec_free(spec);
    return 0;
}

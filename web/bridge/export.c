#include "page.h"

bool page_export(const char *design, size_t length, const char *kind)
{
    tnt_message error;
    tnt_spec *spec = NULL;
    tnt_export *file = NULL;
    bool made = succeeded(tnt_spec_parse(design, length, &spec, &error), &error) &&
                succeeded(tnt_export_create(spec, kind, &file, &error), &error);
    if (made) {
        host_send("file", file->bytes, file->length);
        send_messages("warning", file->warnings, file->warning_count);
    }
    tnt_export_free(file);
    tnt_spec_free(spec);
    return made;
}

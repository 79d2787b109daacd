#include "promises.h"

#include "format/text/encoding.h"

#include <cJSON.h>
#include <gsl/gsl_errno.h>
#include <string.h>

/* The library's promises hold only after this. */
__attribute__((constructor)) static void start(void)
{
    gsl_set_error_handler_off();
}

bool accepted(tnt_status status, const tnt_message *error)
{
    if (status == TNT_OK)
        return true;
    if (status != TNT_ERR_INPUT)
        fault("the system is blamed", error->text);
    require(error->code && error->text[0], "an error says nothing");
    check_json(tnt_message_json(error, NULL));
    return false;
}

void check_utf8(const char *text)
{
    require(text, "a text is missing");
    if (!tnt_is_utf8(text, strlen(text)))
        fault("not UTF-8", text);
}

void check_json(char *text)
{
    check_utf8(text);
    cJSON *document = cJSON_ParseWithOpts(text, NULL, true);
    if (!document)
        fault("not JSON", text);
    cJSON_Delete(document);
    tnt_text_free(text);
}

void check_svg(char *text)
{
    if (!text)
        return;
    check_utf8(text);
    bool in_tag = false;
    for (const char *c = text; *c; c++) {
        if (*c == '<' && in_tag)
            fault("a tag inside a tag", c);
        if ((unsigned char)*c < ' ' && *c != '\n')
            fault("a control character in XML", c);
        if (in_tag && strchr("\" ,-ML", *c) &&
            (!strncmp(c + 1, "nan", 3) || !strncmp(c + 1, "inf", 3)))
            fault("a coordinate is not finite", c);
        in_tag = *c == '<' || (in_tag && *c != '>');
    }
    tnt_text_free(text);
}

void check_same(char *one, char *other, const char *what)
{
    require(one && other, "a text is missing");
    size_t shared = 0;
    while (one[shared] && one[shared] == other[shared])
        shared++;
    if (one[shared] != other[shared])
        fault(what, one + (shared > 80 ? shared - 80 : 0));
    tnt_text_free(one);
    tnt_text_free(other);
}

tnt_spec *saved_and_read(const tnt_spec *spec, const tnt_shot *shot)
{
    char *text = tnt_spec_json(spec, shot);
    check_utf8(text);
    tnt_spec *again = NULL;
    tnt_message error;
    if (tnt_spec_parse(text, strlen(text), &again, &error) != TNT_OK)
        fault("a saved spec is refused", tnt_message_json(&error, NULL));
    if (shot)
        tnt_text_free(text);
    else
        check_same(text, tnt_spec_json(again, NULL), "a saved spec reads back as another");
    return again;
}

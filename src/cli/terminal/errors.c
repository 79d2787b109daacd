#include "terminal/terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static bool in_json;

void report_in_json(void)
{
    in_json = true;
    close_catalogue();
}

static void print_message(const char *kind, const tnt_message *message, const char *source)
{
    fprintf(stderr, "tntsolve: %s", kind);
    if (source)
        fprintf(stderr, "%s: ", printable(source).text);
    if (message->column > 0)
        fprintf(stderr, tr("line %s, column %s: "), whole(message->line).text,
                whole(message->column).text);
    else if (message->line > 0)
        fprintf(stderr, tr("line %s: "), whole(message->line).text);
    if (message->path[0] && !*kind)
        fprintf(stderr, "%s: ", message->path);
    fprintf(stderr, "%s\n", translated(message).text);
}

int report_error(tnt_status status, const tnt_message *error, const char *source)
{
    if (status == TNT_OK)
        return EXIT_DONE;
    if (source && strcmp(source, "-") == 0)
        source = tr("standard input");
    char *json = in_json ? tnt_message_json(error, source) : NULL;
    if (json)
        fputs(json, stderr);
    else
        print_message("", error, source);
    tnt_text_free(json);
    return status == TNT_ERR_INPUT ? EXIT_BAD_INPUT : EXIT_SYSTEM;
}

int usage_error(const char *format, ...)
{
    tnt_message error = {.code = "usage"};
    va_list values;
    va_start(values, format);
    vsnprintf(error.text, sizeof error.text, tr(format), values);
    va_end(values);
    make_printable(error.text);
    return report_error(TNT_ERR_INPUT, &error, NULL);
}

tnt_status out_of_memory(tnt_message *error)
{
    *error = (tnt_message){.code = "out_of_memory"};
    snprintf(error->text, sizeof error->text, "%s", tr("out of memory"));
    return TNT_ERR_SYSTEM;
}

int memory_error(void)
{
    tnt_message error;
    return report_error(out_of_memory(&error), &error, NULL);
}

/* The C library's own translations are often not installed. */
static const char *cause_of(int error_number)
{
    switch (error_number) {
    case ENOENT:
        return tr("No such file or directory");
    case EACCES:
        return tr("Permission denied");
    case EISDIR:
        return tr("Is a directory");
    case ENOSPC:
        return tr("No space left on device");
    default:
        return strerror(error_number);
    }
}

int read_error(const char *path, int error_number)
{
    tnt_message error = {.code = "read_failed"};
    snprintf(error.text, sizeof error.text, tr("cannot read: %s"), cause_of(error_number));
    bool wrong_name = error_number == ENOENT || error_number == EISDIR || error_number == ENOTDIR;
    return report_error(wrong_name ? TNT_ERR_INPUT : TNT_ERR_SYSTEM, &error, path);
}

int write_error(const char *path, int error_number)
{
    tnt_message error = {.code = "write_failed"};
    snprintf(error.text, sizeof error.text, tr("cannot write: %s"), cause_of(error_number));
    return report_error(TNT_ERR_SYSTEM, &error, path);
}

int misspelt_config_error(const char *path, const char *config)
{
    tnt_message error = {.code = "read_failed"};
    snprintf(error.text, sizeof error.text,
             tr("cannot read: %s; did you mean the ready config %s?"), cause_of(ENOENT), config);
    return report_error(TNT_ERR_INPUT, &error, path);
}

int flush_printed(void)
{
    static int failure;
    if (!failure && (fflush(stdout) != 0 || ferror(stdout)))
        failure = errno;
    return failure;
}

void report_warnings(const tnt_message *warnings, size_t count)
{
    /* So that they follow the answer when both go to one place. */
    flush_printed();
    for (size_t i = 0; i < count; i++)
        print_message(tr("warning: "), &warnings[i], NULL);
}

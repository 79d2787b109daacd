#include "system/windows/win32.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include <shellapi.h>

static void (*note_interrupt)(int number);

/* main's own are in the system's code page, which lacks most characters. */
static char **arguments_in_utf8(void)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    bool is_whole = arguments != NULL;
    for (int i = 0; is_whole && i < count; i++) {
        arguments[i] = narrowed(wide[i]);
        is_whole = arguments[i] != NULL;
    }
    LocalFree(wide);
    if (is_whole)
        return arguments;
    for (int i = 0; arguments && arguments[i]; i++)
        free(arguments[i]);
    free(arguments);
    return NULL;
}

char **start_process(char **argv)
{
    (void)argv;
    /* Typed input stays text, so that Ctrl-Z ends it. */
    if (!is_console(STANDARD_INPUT))
        _setmode(STANDARD_INPUT, _O_BINARY);
    _setmode(STANDARD_OUTPUT, _O_BINARY);
    _setmode(STANDARD_ERROR, _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    relay_to_console();
    return arguments_in_utf8();
}

long count_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}

/* Runs on a thread of its own. */
static BOOL WINAPI hear_interrupt(DWORD event)
{
    static atomic_bool was_heard;
    if (atomic_exchange(&was_heard, true))
        return FALSE;
    note_interrupt(SIGINT);
    /* When the window is closing, to return would end the process before it has tidied up. */
    if (event == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void catch_interrupts(void (*note)(int number))
{
    note_interrupt = note;
    SetConsoleCtrlHandler(hear_interrupt, TRUE);
}

void end_by_interrupt(int number)
{
    (void)number;
    exit((int)STATUS_CONTROL_C_EXIT);
}

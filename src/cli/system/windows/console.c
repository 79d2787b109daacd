/* Changing the console's code page would outlast a killed process, and older consoles garble a
 * character that arrives in pieces. So the streams go into a pipe, and a thread shows whole
 * characters. One pipe for both keeps them in order. */
#include "system/windows/win32.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_SIZE = 4096, READING_END = 0, WRITING_END = 1 };

static struct {
    HANDLE console;
    DWORD old_mode;
    bool obeys_escapes;
    bool is_relayed[STANDARD_ERROR + 1];
    int ends[2];
    pthread_t thread;
} relay;

bool is_console(int descriptor)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

bool is_terminal(int descriptor)
{
    return relay.is_relayed[descriptor] && relay.obeys_escapes;
}

static int length_of_whole_characters(const unsigned char *bytes, int length)
{
    for (int tail = 1; tail <= 3 && tail <= length; tail++) {
        unsigned char lead = bytes[length - tail];
        if (lead >= 0xC0)
            return tail < (lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2) ? length - tail : length;
    }
    return length;
}

static void *show_pipe(void *unused)
{
    char bytes[PIECE_SIZE];
    wchar_t wide[PIECE_SIZE];
    for (int held = 0;;) {
        int count = _read(relay.ends[READING_END], bytes + held, (unsigned)(PIECE_SIZE - held));
        if (count <= 0)
            return unused;
        int whole = length_of_whole_characters((const unsigned char *)bytes, held + count);
        DWORD length = (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, whole, wide, PIECE_SIZE);
        WriteConsoleW(relay.console, wide, length, &length, NULL);
        held += count - whole;
        memmove(bytes, bytes + whole, (size_t)held);
    }
}

static void finish_relay(void)
{
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERROR; stream++)
        if (relay.is_relayed[stream])
            _close(stream);
    pthread_join(relay.thread, NULL);
    SetConsoleMode(relay.console, relay.old_mode);
}

void relay_to_console(void)
{
    int shown = is_console(STANDARD_OUTPUT) ? STANDARD_OUTPUT : STANDARD_ERROR;
    if (!is_console(shown) || _pipe(relay.ends, PIECE_SIZE, _O_BINARY) != 0)
        return;
    relay.console = handle_of(_dup(shown));
    if (pthread_create(&relay.thread, NULL, show_pipe, NULL) != 0)
        return;
    GetConsoleMode(relay.console, &relay.old_mode);
    relay.obeys_escapes =
        SetConsoleMode(relay.console, relay.old_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERROR; stream++)
        relay.is_relayed[stream] =
            is_console(stream) && _dup2(relay.ends[WRITING_END], stream) == 0;
    _close(relay.ends[WRITING_END]);
    if (relay.is_relayed[STANDARD_OUTPUT])
        setvbuf(stdout, NULL, _IONBF, 0);
    atexit(finish_relay);
}

/* pipe_into COMMAND...: passes standard input on through a pipe of Windows' own kind, which neither
 * Wine's cmd nor a pipe from outside Wine is. */
#include <fcntl.h>
#include <io.h>
#include <process.h>

int main(int argc, const char *const *argv)
{
    char bytes[4096];
    int ends[2];
    int input = _dup(0);
    if (argc < 2 || _pipe(ends, sizeof bytes, _O_BINARY | _O_NOINHERIT) != 0 ||
        _dup2(ends[0], 0) != 0)
        return 99;
    intptr_t child = _spawnv(_P_NOWAIT, argv[1], argv + 1);
    for (int count = 0; (count = _read(input, bytes, sizeof bytes)) > 0;)
        _write(ends[1], bytes, (unsigned)count);
    _close(ends[1]);
    int code = 99;
    _cwait(&code, child, _WAIT_CHILD);
    return code;
}

#include "system/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_DATA:
    case ERROR_BROKEN_PIPE:
        return EPIPE;
    case ERROR_OPERATION_ABORTED:
        return EAGAIN;
    default:
        return EIO;
    }
}

static bool checked(BOOL succeeded)
{
    if (!succeeded)
        errno = errno_of(GetLastError());
    return succeeded;
}

static bool is_folder(const wchar_t *path)
{
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* NULL on failure. With no `access`, a folder opens too. */
static HANDLE open_handle(const char *path, DWORD access, DWORD creation)
{
    wchar_t *wide = widened(path);
    if (!wide)
        return NULL;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, creation, access ? 0 : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    bool is_open = checked(file != INVALID_HANDLE_VALUE);
    if (!is_open && is_folder(wide))
        errno = EISDIR;
    free(wide);
    return is_open ? file : NULL;
}

static int open_descriptor(const char *path, DWORD access, DWORD creation)
{
    HANDLE file = open_handle(path, access, creation);
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY) : -1;
    if (file && descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

static file_facts facts_of(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return (file_facts){.exists = true};
    bool holds_files = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (file_facts){.exists = true,
                        .is_regular = !holds_files,
                        .is_folder = holds_files,
                        .size = (int64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                        .device = about.dwVolumeSerialNumber,
                        .number = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
}

file_facts facts_of_path(const char *path)
{
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    if (!file)
        return (file_facts){0};
    file_facts facts = facts_of(file);
    CloseHandle(file);
    return facts;
}

file_facts facts_of_descriptor(int descriptor)
{
    return facts_of(handle_of(descriptor));
}

FILE *open_to_read(const char *path)
{
    int descriptor = open_descriptor(path, GENERIC_READ, OPEN_EXISTING);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (descriptor >= 0 && !file)
        _close(descriptor);
    return file;
}

static DWORD capped(size_t size)
{
    return size < INT_MAX ? (DWORD)size : INT_MAX;
}

static void CALLBACK cancel_read(void *file, BOOLEAN is_timer)
{
    (void)is_timer;
    CancelIoEx(file, NULL);
}

/* A pipe cannot be waited for, so a timer cuts the read short. Only Ctrl-C cuts short a console's,
 * which would lose what is being typed. */
ptrdiff_t read_within(int descriptor, char *buffer, size_t size, int milliseconds)
{
    HANDLE file = handle_of(descriptor);
    HANDLE timer = NULL;
    DWORD period = (DWORD)milliseconds;
    bool is_timed = GetFileType(file) == FILE_TYPE_PIPE &&
                    CreateTimerQueueTimer(&timer, NULL, cancel_read, file, period, period, 0);
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    BOOL is_read = ReadFile(file, buffer, capped(size), &count, NULL);
    DWORD error = GetLastError();
    if (is_timed)
        DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE);
    if (count > 0 || error == ERROR_BROKEN_PIPE || (is_read && error != ERROR_OPERATION_ABORTED))
        return count;
    errno = errno_of(error);
    return -1;
}

int open_to_write(const char *path)
{
    return open_descriptor(path, GENERIC_WRITE, OPEN_EXISTING);
}

/* Opening it also finds out, before any work is done, that a spreadsheet has the file locked. */
char *resolve_writable(const char *path)
{
    enum { LONGEST_PATH = 32768 };
    HANDLE file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
    if (!file)
        return NULL;
    wchar_t real[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, real, LONGEST_PATH, 0);
    CloseHandle(file);
    /* Some drives cannot say, and have no links either. */
    return length > 0 && length < LONGEST_PATH ? narrowed(real) : _strdup(path);
}

/* The draft takes its folder's permissions, as any new file does. */
int create_draft(char *path, const file_facts *old)
{
    (void)old;
    char *ending = path + strlen(path) - strlen("XXXXXX");
    for (DWORD number = GetCurrentProcessId();; number++) {
        snprintf(ending, sizeof "XXXXXX", "%06lx", number & 0xFFFFFF);
        int descriptor = open_descriptor(path, GENERIC_WRITE, CREATE_NEW);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

ptrdiff_t write_some(int descriptor, const char *bytes, size_t length)
{
    DWORD count = 0;
    if (!checked(WriteFile(handle_of(descriptor), bytes, capped(length), &count, NULL)))
        return -1;
    return count;
}

/* Windows does so unasked. */
void start_flush(int descriptor)
{
    (void)descriptor;
}

bool finish_flush(int descriptor)
{
    return checked(FlushFileBuffers(handle_of(descriptor)));
}

bool close_descriptor(int descriptor)
{
    return _close(descriptor) == 0;
}

bool replace_file(const char *draft, const char *path)
{
    wchar_t *from = widened(draft);
    wchar_t *to = widened(path);
    bool is_moved = from && to && checked(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    free(from);
    free(to);
    return is_moved;
}

void remove_file(const char *path)
{
    wchar_t *wide = widened(path);
    if (wide)
        DeleteFileW(wide);
    free(wide);
}

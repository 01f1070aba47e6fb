// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the systems name them.
#define _XOPEN_SOURCE 700
#define _CRT_RAND_S
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "base/system.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32 /* ---- POSIX ---- */

#include <poll.h>
#include <signal.h>

#define PATH_LIST_SEPARATOR ":"
#define PROGRAM_SUFFIX ""

void system_start(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    system_catch_interrupts();
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool system_input_is_waiting(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0 && input.revents & POLLIN;
}

void system_open_in_browser(Arena *arena, const char *path)
{
    const char *words[] = {
        "sh", "-c", "${BROWSER:-$(command -v xdg-open || echo open)} \"$0\" >/dev/null 2>&1 &",
        path};
    system_run(arena, (StringList){words, COUNT_OF(words)}, "", 0);
}

bool system_random_bytes(unsigned char *bytes, size_t count)
{
    FILE *source = fopen("/dev/urandom", "rb");
    bool is_read = source && fread(bytes, 1, count, source) == count;
    return source && fclose(source) == 0 && is_read;
}

void system_sleep(int milliseconds)
{
    poll(NULL, 0, milliseconds);
}

static char *allocate_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool system_is_separator(char character)
{
    return character == '/';
}

bool system_is_absolute(const char *path)
{
    return path[0] == '/';
}

bool system_rename(const char *from, const char *to)
{
    struct stat status;
    if (stat(to, &status) == 0) {
        chmod(from, status.st_mode & 0777);
    }
    return rename(from, to) == 0;
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

#else /* ---- Windows, where system.manifest makes the narrow functions take UTF-8 ---- */

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <io.h>
#include <windows.h>

#define PATH_LIST_SEPARATOR ";"
#define PROGRAM_SUFFIX ".exe"

void system_start(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    system_catch_interrupts();
}

bool system_is_terminal(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool system_input_is_waiting(void)
{
    DWORD count = 0;
    return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &count, NULL) && count > 0;
}

void system_open_in_browser(Arena *arena, const char *path)
{
    const char *words[] = {"rundll32", "url.dll,FileProtocolHandler", path};
    system_run(arena, (StringList){words, COUNT_OF(words)}, "", 0);
}

bool system_random_bytes(unsigned char *bytes, size_t count)
{
    unsigned number = 0;
    for (; count > 0 && rand_s(&number) == 0; count--) {
        bytes[count - 1] = (unsigned char)number;
    }
    return count == 0;
}

void system_sleep(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}

static char *allocate_real_path(const char *path)
{
    return _access(path, 0) == 0 ? _fullpath(NULL, path, 0) : NULL;
}

bool system_is_separator(char character)
{
    return character == '/' || character == '\\';
}

bool system_is_absolute(const char *path)
{
    return system_is_separator(path[0]) || (path[0] && path[1] == ':');
}

bool system_rename(const char *from, const char *to)
{
    /* A file cannot be replaced while a compiler or a virus scanner has it open. */
    for (int attempt = 0; attempt < 20; attempt++) {
        if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)) {
            return true;
        }
        Sleep(50);
    }
    errno = EACCES;
    return false;
}

bool system_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

#endif /* ---- Both ---- */

StringList system_find_programs(Arena *arena, const char *name)
{
    StringList found = {0};
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        size_t length = strcspn(rest, PATH_LIST_SEPARATOR);
        const char *path = arena_format(arena, "%.*s/%s" PROGRAM_SUFFIX, (int)length, rest, name);
        if (length > 0 && system_file_kind(path) == FILE_REGULAR) {
            PUSH(arena, found, path);
        }
        rest += length + (rest[length] != '\0');
    }
    return found;
}

const char *system_program_suffix(void)
{
    return PROGRAM_SUFFIX;
}

long system_process_id(void)
{
    return (long)getpid();
}

FileKind system_file_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return FILE_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return FILE_FOLDER;
    }
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_DEVICE;
}

StringList system_list_folder(Arena *arena, const char *path)
{
    StringList names = {0};
    DIR *folder = opendir(path);
    if (!folder) {
        return names;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        PUSH(arena, names, arena_string(arena, entry->d_name));
    }
    closedir(folder);
    return names;
}

const char *system_real_path(Arena *arena, const char *path)
{
    char *allocated = allocate_real_path(path);
    const char *real = allocated ? arena_string(arena, allocated) : NULL;
    free(allocated);
    return real;
}

/* Running other programs. */
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "base/system.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

static Process not_started(const char *reason)
{
    return (Process){.status = -1, .output = "", .errors = reason};
}

static Process finished(int status, const Text *output, const Text *errors)
{
    return (Process){.started = true,
                     .status = status,
                     .output = text_string(output),
                     .errors = text_string(errors),
                     .output_length = output->length};
}

#ifndef _WIN32 /* ---- POSIX ---- */

#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

extern char **environ;

/* One pipe for each standard stream. Returns an error number. */
static int open_pipes(struct pollfd *ours, int *theirs)
{
    for (int i = 0; i < STREAM_COUNT; i++) {
        int ends[2];
        if (pipe(ends) != 0) {
            return errno;
        }
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        bool we_write = i == STDIN_FILENO;
        ours[i] = (struct pollfd){.fd = ends[we_write], .events = we_write ? POLLOUT : POLLIN};
        theirs[i] = ends[!we_write];
        fcntl(ours[i].fd, F_SETFL, O_NONBLOCK);
    }
    return 0;
}

static int spawn(Arena *arena, StringList arguments, const int *streams, pid_t *child)
{
    char **vector = NEW_ARRAY(arena, char *, arguments.count + 1);
    memcpy(vector, arguments.items, arguments.count * sizeof *vector);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++) {
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    int error = posix_spawnp(child, vector[0], &actions, NULL, vector, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void hang_up(struct pollfd *stream)
{
    if (stream->fd >= 0) {
        close(stream->fd);
    }
    stream->fd = -1;
}

/* Returns how many bytes the pipe took. */
static size_t feed(struct pollfd *stream, const char *bytes, size_t length)
{
    ssize_t count = length > 0 ? write(stream->fd, bytes, length) : 0;
    if (count == (ssize_t)length || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        hang_up(stream);
    }
    return count > 0 ? (size_t)count : 0;
}

static void drain(struct pollfd *stream, Text *text)
{
    char buffer[1 << 16];
    ssize_t count = read(stream->fd, buffer, sizeof buffer);
    if (count > 0) {
        text_add_bytes(text, buffer, (size_t)count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        hang_up(stream);
    }
}

/* All three pipes are served together, or a child that fills one would wait for ever. */
static void exchange(struct pollfd *streams, const char *input, size_t length, Text *output,
                     Text *errors)
{
    size_t fed = 0;
    while (streams[0].fd >= 0 || streams[1].fd >= 0 || streams[2].fd >= 0) {
        if (poll(streams, STREAM_COUNT, -1) < 0) {
            continue;
        }
        if (streams[STDIN_FILENO].revents) {
            fed += feed(&streams[STDIN_FILENO], input + fed, length - fed);
        }
        if (streams[STDOUT_FILENO].revents) {
            drain(&streams[STDOUT_FILENO], output);
        }
        if (streams[STDERR_FILENO].revents) {
            drain(&streams[STDERR_FILENO], errors);
        }
    }
}

static int wait_for(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    system_pass_interrupts_to(0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* Returns an error number. */
static int start(Arena *arena, StringList arguments, struct pollfd *ours, pid_t *child)
{
    int theirs[STREAM_COUNT] = {-1, -1, -1};
    int error = open_pipes(ours, theirs);
    if (!error) {
        system_hold_interrupts();
        error = spawn(arena, arguments, theirs, child);
        system_pass_interrupts_to(error ? 0 : *child);
        system_allow_interrupts();
    }
    for (int i = 0; i < STREAM_COUNT && theirs[i] >= 0; i++) {
        close(theirs[i]);
        if (error) {
            hang_up(&ours[i]);
        }
    }
    return error;
}

Process system_run(Arena *arena, StringList arguments, const char *input, size_t input_length)
{
    struct pollfd ours[STREAM_COUNT] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    pid_t child = 0;
    int error = start(arena, arguments, ours, &child);
    if (error) {
        return not_started(strerror(error));
    }
    Text output = {.arena = arena};
    Text errors = {.arena = arena};
    exchange(ours, input ? input : "", input_length, &output, &errors);
    return finished(wait_for(child), &output, &errors);
}

Child system_start_child(Arena *arena, StringList arguments)
{
    struct pollfd ours[STREAM_COUNT] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    pid_t child = 0;
    if (start(arena, arguments, ours, &child) != 0) {
        return (Child){0};
    }
    system_pass_interrupts_to(0); /* it ends with its input */
    hang_up(&ours[STDERR_FILENO]);
    fcntl(ours[STDIN_FILENO].fd, F_SETFL, 0);
    fcntl(ours[STDOUT_FILENO].fd, F_SETFL, 0);
    return (Child){fdopen(ours[STDIN_FILENO].fd, "w"), fdopen(ours[STDOUT_FILENO].fd, "r"), child};
}

static void await_child(intptr_t handle)
{
    wait_for((pid_t)handle);
}

#else /* ---- Windows ---- */

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

/* The inverse of how a C program splits its command line: backslashes are doubled only where a
 * quote follows them. */
static void add_quoted(Text *line, const char *argument)
{
    text_add(line, line->length > 0 ? " \"" : "\"");
    for (const char *at = argument; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0') {
            text_add(line, "\\");
        }
        text_add_bytes(line, at, 1);
    }
    text_add(line, "\"");
}

/* A file that a child inherits and that goes when it is closed. Unlike a pipe it never blocks. */
static HANDLE open_scratch(void)
{
    char folder[MAX_PATH + 1];
    char path[MAX_PATH + 1];
    if (!GetTempPathA(sizeof folder, folder) || !GetTempFileNameA(folder, "eth", 0, path)) {
        return INVALID_HANDLE_VALUE;
    }
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileA(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &inherited, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

static Text read_scratch(Arena *arena, HANDLE file)
{
    Text text = {.arena = arena};
    char buffer[1 << 16];
    DWORD count = 0;
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    while (ReadFile(file, buffer, sizeof buffer, &count, NULL) && count > 0) {
        text_add_bytes(&text, buffer, count);
    }
    return text;
}

static const char *last_error(Arena *arena)
{
    char message[256] = "";
    FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, GetLastError(),
                   0, message, sizeof message, NULL);
    return arena_copy(arena, message, strcspn(message, "\r\n"));
}

static Process run_with(Arena *arena, char *line, STARTUPINFOA *streams)
{
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, streams, &child)) {
        return not_started(last_error(arena));
    }
    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    Text output = read_scratch(arena, streams->hStdOutput);
    Text errors = read_scratch(arena, streams->hStdError);
    return finished((int)status, &output, &errors);
}

Process system_run(Arena *arena, StringList arguments, const char *input, size_t input_length)
{
    Text line = {.arena = arena};
    EACH (const char, argument, arguments) {
        add_quoted(&line, argument);
    }
    STARTUPINFOA streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = open_scratch(),
                            .hStdOutput = open_scratch(),
                            .hStdError = open_scratch()};
    DWORD written = 0;
    bool ready = WriteFile(streams.hStdInput, input, (DWORD)input_length, &written, NULL) &&
                 SetFilePointer(streams.hStdInput, 0, NULL, FILE_BEGIN) == 0;
    Process process =
        ready ? run_with(arena, line.bytes, &streams) : not_started(last_error(arena));
    CloseHandle(streams.hStdInput);
    CloseHandle(streams.hStdOutput);
    CloseHandle(streams.hStdError);
    return process;
}

Child system_start_child(Arena *arena, StringList arguments)
{
    Text line = {.arena = arena};
    EACH (const char, argument, arguments) {
        add_quoted(&line, argument);
    }
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    STARTUPINFOA streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE input = NULL;
    HANDLE output = NULL;
    PROCESS_INFORMATION child = {0};
    bool is_started =
        CreatePipe(&streams.hStdInput, &input, &inherited, 0) &&
        CreatePipe(&output, &streams.hStdOutput, &inherited, 0) &&
        SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0) &&
        SetHandleInformation(output, HANDLE_FLAG_INHERIT, 0) &&
        CreateProcessA(NULL, line.bytes, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &child);
    CloseHandle(streams.hStdInput);
    CloseHandle(streams.hStdOutput);
    if (!is_started) {
        CloseHandle(input);
        CloseHandle(output);
        return (Child){0};
    }
    CloseHandle(child.hThread);
    return (Child){_fdopen(_open_osfhandle((intptr_t)input, 0), "wb"),
                   _fdopen(_open_osfhandle((intptr_t)output, _O_RDONLY), "rb"),
                   (intptr_t)child.hProcess};
}

static void await_child(intptr_t handle)
{
    WaitForSingleObject((HANDLE)handle, INFINITE);
    CloseHandle((HANDLE)handle);
}

#endif /* ---- Both ---- */

void system_end_child(Child *child)
{
    if (child->input) {
        fclose(child->input);
        fclose(child->output);
        await_child(child->handle);
    }
    *child = (Child){0};
}

/* Ctrl-C, and the temporary folders that it must not leave behind. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the systems name them.
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE /* Without it, macOS hides mkdtemp. */
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "base/system.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* It is opened at once, so that a signal's handler can empty it without allocating. */
typedef struct TemporaryFolder {
    const char *path;
    DIR *entries;
    struct TemporaryFolder *volatile next;
} TemporaryFolder;

static TemporaryFolder *volatile temporary_folders;
static volatile sig_atomic_t holds, held_signal, running_child;

static void interrupt(int number);

#ifndef _WIN32 /* ---- POSIX ---- */

void system_catch_interrupts(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = interrupt};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (signal(endings[i], SIG_IGN) != SIG_IGN) { /* as it stays under nohup */
            sigaction(endings[i], &action, NULL);
        }
    }
}

static void stop_child(int number)
{
    if (running_child) {
        kill(running_child, number);
    }
}

static void delete_folder(TemporaryFolder *folder)
{
    /* A compiler that has not yet ended may add a file. */
    for (int attempt = 0; attempt < 10 && rmdir(folder->path) != 0; attempt++) {
        rewinddir(folder->entries);
        for (const struct dirent *entry; (entry = readdir(folder->entries));) {
            unlinkat(dirfd(folder->entries), entry->d_name, 0);
        }
    }
}

static const char *make_private_folder(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    return mkdtemp(arena_format(arena, "%s/etho-XXXXXX", parent && *parent ? parent : "/tmp"));
}

#else /* ---- Windows ---- */

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void system_catch_interrupts(void)
{
    signal(SIGINT, interrupt);
}

/* The console sends Ctrl-C to the child too. */
static void stop_child(int number)
{
    (void)number;
}

/* The handler has a thread of its own here. A file stays while a child has it open. */
static void delete_folder(TemporaryFolder *folder)
{
    for (int attempt = 0; attempt < 20 && rmdir(folder->path) != 0; attempt++) {
        Sleep(attempt > 0 ? 50 : 0);
        DIR *entries = opendir(folder->path);
        for (const struct dirent *entry; entries && (entry = readdir(entries));) {
            char path[2 * MAX_PATH + 2];
            snprintf(path, sizeof path, "%s/%s", folder->path, entry->d_name);
            unlink(path);
        }
        if (entries) {
            closedir(entries);
        }
    }
}

static const char *make_private_folder(Arena *arena)
{
    char parent[MAX_PATH + 1] = "";
    GetTempPathA(sizeof parent, parent);
    for (int attempt = 0;; attempt++) {
        const char *path = arena_format(arena, "%setho-%d-%d", parent, getpid(), attempt);
        if (system_make_folder(path)) {
            return path;
        }
        if (errno != EEXIST) {
            return NULL;
        }
    }
}

#endif /* ---- Both ---- */

void system_pass_interrupts_to(int child)
{
    running_child = child;
}

static void interrupt(int number)
{
    if (holds > 0) {
        held_signal = number;
        return;
    }
    stop_child(number);
    for (TemporaryFolder *folder = temporary_folders; folder; folder = folder->next) {
        delete_folder(folder);
    }
    /* Dying of the signal tells a shell or Make to stop too. */
    signal(number, SIG_DFL);
    raise(number);
}

void system_hold_interrupts(void)
{
    holds++;
}

void system_allow_interrupts(void)
{
    if (--holds == 0 && held_signal) {
        interrupt(held_signal);
    }
}

const char *system_make_temporary_folder(Arena *arena)
{
    system_hold_interrupts();
    TemporaryFolder *folder =
        MAKE(arena, TemporaryFolder, .path = make_private_folder(arena), .next = temporary_folders);
    folder->entries = folder->path ? opendir(folder->path) : NULL;
    temporary_folders = folder->entries ? folder : folder->next;
    system_allow_interrupts();
    return folder->entries ? folder->path : NULL;
}

void system_remove_folder(const char *path)
{
    system_hold_interrupts();
    TemporaryFolder *volatile *link = &temporary_folders;
    while (!text_equal((*link)->path, path)) {
        link = &(*link)->next;
    }
    delete_folder(*link);
    closedir((*link)->entries);
    *link = (*link)->next;
    system_allow_interrupts();
}

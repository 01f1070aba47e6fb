/* What generator/base/system.c does for Windows. It starts itself as its own child. */
#include "base/files.h"
#include "base/system.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

static int echo(int count, char **words)
{
    for (int i = 2; i < count; i++) {
        printf("[%s]", words[i]);
    }
    for (int byte = getchar(); byte != EOF; byte = getchar()) {
        putchar(byte);
    }
    fputs("é", stderr);
    return 3;
}

static void run_a_child(Arena *arena, const char *self)
{
    const char *words[] = {self, "echo", "a b", "", "\\\"q\\\\", "%PATH% & 巡\nx"};
    Process child = system_run(arena, (StringList){words, COUNT_OF(words)}, "in\n", 3);
    assert(child.status == 3 && text_equal(child.errors, "é"));
    assert(text_equal(child.output, "[a b][][\\\"q\\\\][%PATH% & 巡\nx]in\n"));
    words[0] = "no-such-program";
    child = system_run(arena, (StringList){words, 1}, NULL, 0);
    assert(!child.started && *child.errors);
}

static void talk_to_a_child(Arena *arena, const char *self)
{
    const char *words[] = {self, "answer"};
    Child child = system_start_child(arena, (StringList){words, COUNT_OF(words)});
    for (int byte = 'a'; byte <= 'b'; byte++) {
        bool is_sent = putc(byte, child.input) == byte && fflush(child.input) == 0;
        assert(is_sent && getc(child.output) == byte + 1);
    }
    system_end_child(&child);
}

static void replace_a_file(Arena *arena, const char *path)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *texts[] = {"one\n", "two\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        OutputList outputs = {0};
        add_output(arena, &outputs, path, texts[i]);
        bool written = write_outputs(arena, &diagnostics, outputs);
        assert(written && text_equal(read_file(arena, path)->text, texts[i]));
    }
}

int main(int count, char **words)
{
    system_start();
    for (int byte = 0; count == 2 && (byte = getchar()) != EOF; fflush(stdout)) {
        putchar(byte + 1);
    }
    if (count > 1) {
        return echo(count, words);
    }
    Arena *arena = arena_create();
    run_a_child(arena, words[0]);
    talk_to_a_child(arena, words[0]);
    replace_a_file(arena, "un été\\巡/file.c");
    const char *folder = system_make_temporary_folder(arena);
    replace_a_file(arena, path_join(arena, folder, "file.c"));
    system_remove_folder(folder);
    assert(system_file_kind(folder) == FILE_MISSING);
    arena_destroy(arena);
    return 0;
}

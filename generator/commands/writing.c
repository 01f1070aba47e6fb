#include "commands/writing.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define SEAL "etho checksum "
enum { SEAL_DIGITS = 8 };

const Option writing_options[] = {
    {"force", 0, NULL, "Replace even a file that is edited, or not etho's"},
    {0},
};

static const struct {
    const char *before, *after; /* around the seal */
    const char *sign;           /* what shows that a file without a seal is from etho 0.1.0 */
} forms[] = {
    [FORM_C] = {"\n/* ", " */\n", GENERATED_SIGN},
    [FORM_YAML] = {"# ", "\n", NULL}, /* It is made to be edited, so only a seal can tell. */
    [FORM_JSON] = {",\n  \"$comment\": \"", "\"\n}\n", "\"title\": \"etho: a definition\""},
    [FORM_SVG] = {"<!-- ", " -->\n", "<g id=\"u0\" class=\"sheet"},
    [FORM_DOT] = {"// ", "\n", "digraph etho {"},
    [FORM_MERMAID] = {"%% ", "\n", "subgraph u0 [\""},
    [FORM_PAGE] = {"<!-- ", " -->\n", " · etho</title>"},
    [FORM_JUNIT] = {"<!-- ", " -->\n", "<testsuites>\n  <testsuite name="},
    [FORM_DEPFILE] = {NULL, NULL, NULL},
};

/* FNV-1a of all but its own digits, and the CRs that Git adds on Windows. */
static const char *checksum(Arena *arena, const char *text, size_t length, size_t digits_at)
{
    uint32_t sum = 0x811c9dc5U;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r' && (i < digits_at || i >= digits_at + SEAL_DIGITS)) {
            sum = (sum ^ (unsigned char)text[i]) * 0x01000193U;
        }
    }
    return arena_format(arena, "%08" PRIx32, sum);
}

static const char *seal(Text *whole, FileForm form)
{
    whole->length -= form == FORM_JSON ? strlen("\n}\n") : 0;
    text_format(whole, "%s" SEAL, forms[form].before);
    size_t digits_at = whole->length;
    text_format(whole, "%0*d%s", SEAL_DIGITS, 0, forms[form].after);
    memcpy(whole->bytes + digits_at, checksum(whole->arena, whole->bytes, whole->length, digits_at),
           SEAL_DIGITS);
    return text_string(whole);
}

const char *with_seal(Arena *arena, const char *text, FileForm form)
{
    Text whole = {.arena = arena};
    text_add(&whole, text);
    return seal(&whole, form);
}

/* The last, since the user's own text may hold the same words. NULL if there is none. */
static const char *seal_digits(const char *text)
{
    const char *digits = NULL;
    for (const char *at = strstr(text, SEAL); at; at = strstr(at + 1, SEAL)) {
        digits = at + strlen(SEAL);
    }
    return digits;
}

const char *const SEAL_TO_FILL = SEAL "00000000";

const char *with_seal_filled(Arena *arena, const char *text)
{
    char *copy = arena_string(arena, text);
    const char *digits = seal_digits(copy);
    if (digits && text_starts_with(digits - strlen(SEAL), SEAL_TO_FILL)) {
        size_t at = (size_t)(digits - copy);
        memcpy(copy + at, checksum(arena, copy, strlen(copy), at), SEAL_DIGITS);
    }
    return copy;
}

/* Rules with no recipes, and with each input on a line of its own. */
static bool is_depfile(Arena *arena, const char *text)
{
    StringList lines = text_lines(arena, text);
    bool is_continued = false;
    EACH (const char, line, lines) {
        if (is_continued ? !text_starts_with(line, "  ")
                         : !text_ends_with(line, ":") && !text_ends_with(line, ": \\")) {
            return false;
        }
        is_continued = text_ends_with(line, " \\");
    }
    return true;
}

/* The runtime does not say that it is generated, nor need the C of a user's templates. */
static const char *sign_of(Arena *arena, const Output *output, FileForm form)
{
    if (form != FORM_C || strstr(output->text, forms[form].sign)) {
        return forms[form].sign;
    }
    const char *start = output->text + strspn(output->text, " \n");
    return is_among(path_stem(arena, output->path),
                    "|etho|etho_load|etho_save|etho_trace|etho_trace_file|")
               ? "etho_"
               : arena_copy(arena, start, strcspn(start, "\n"));
}

static bool is_untouched(Arena *arena, const Source *file, const Output *output, FileForm form)
{
    const char *digits = seal_digits(file->text);
    if (digits) {
        size_t digits_at = (size_t)(digits - file->text);
        return text_starts_with(digits, checksum(arena, file->text, file->length, digits_at));
    }
    if (form == FORM_DEPFILE) {
        return strlen(file->text) == file->length && is_depfile(arena, file->text);
    }
    const char *sign = sign_of(arena, output, form);
    return sign && strstr(file->text, sign);
}

bool may_write(Call *call, const Output *output, FileForm form)
{
    if (option_given(call, "force") || system_file_kind(output->path) != FILE_REGULAR ||
        output_is_current(output)) {
        return true;
    }
    const Source *file = read_file(call->arena, output->path);
    if (!file) {
        report(call->diagnostics, CODE_FILE, (Span){0}, "cannot read `%s` before replacing it: %s",
               output->path, strerror(errno));
        return false;
    }
    if (strspn(file->text, " \t\r\n") == file->length ||
        is_untouched(call->arena, file, output, form)) {
        return true;
    }
    diagnostic_help(report(call->diagnostics, CODE_FILE, (Span){0}, "`%s` %s, so it is kept",
                           output->path,
                           seal_digits(file->text) ? "was edited after etho wrote it"
                                                   : "is not known to be etho's own"),
                    "move it, write somewhere else, or replace it with `--force`");
    return false;
}

bool write_sealed(Call *call, const char *path, const char *text, FileForm form)
{
    Output output = text_output(path, with_seal(call->arena, text, form));
    return may_write(call, &output, form) && write_output(call->arena, call->diagnostics, output);
}

/* The operands, and the other files that options name. */
static StringList input_files(const Call *call)
{
    StringList files = {0};
    PUSH_ALL(call->arena, files, call->operands);
    EACH (Setting, setting, call->settings) {
        const Option *option = setting->option;
        if (option->value && text_equal(option->value, "FILE") &&
            !text_equal(option->name, "output")) {
            PUSH(call->arena, files, setting->value);
        }
    }
    return files;
}

const char *result_path(const Call *call)
{
    const char *path = option_value(call, "output");
    return path && !text_equal(path, "-") ? path : NULL;
}

ExitStatus make_way_for_result(Call *call, FileForm form)
{
    const char *path = result_path(call);
    if (!path) {
        return EXIT_DONE;
    }
    StringList inputs = input_files(call);
    EACH (const char, input, inputs) {
        if (same_file(call->arena, input, path)) {
            return wrong_call(call, "the output would replace the input `%s`", input);
        }
    }
    Call check = *call;
    check.arena = arena_create();
    bool is_free = may_write(&check, &(Output){path, "", 0}, form);
    arena_destroy(check.arena);
    return is_free ? EXIT_DONE : EXIT_FAILED;
}

ExitStatus print_large_result(Call *call, Text *text, FileForm form)
{
    const char *path = result_path(call);
    if (!path) {
        fputs(seal(text, form), stdout);
        return EXIT_DONE;
    }
    Output output = text_output(path, seal(text, form));
    return write_output(call->arena, call->diagnostics, output) ? EXIT_DONE : EXIT_FAILED;
}

ExitStatus print_result(Call *call, const char *text, FileForm form)
{
    Text whole = {.arena = call->arena};
    text_add(&whole, text);
    ExitStatus status = make_way_for_result(call, form);
    return status == EXIT_DONE ? print_large_result(call, &whole, form) : status;
}

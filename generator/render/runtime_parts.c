#include "render/runtime_parts.h"

#include "render/embedded.h"

#include <string.h>

static const char WORD[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

/* ---- Taking one dialect's branches ---- */

/* 1 or 0 if the dialect settles the directive's condition, and otherwise -1. */
static int settled(const char *line, Variant variant)
{
    bool is_c89 = variant.is_c89;
    if (text_equal(line, "#ifdef ETHO_STANDALONE")) {
        return variant.is_standalone;
    }
    if (is_among(line, "|#ifdef ETHO_C89|#ifndef ETHO_C89|")) {
        return is_c89 == text_starts_with(line, "#ifdef");
    }
    return !is_c89                                      ? -1
           : text_starts_with(line, "#ifdef ETHO_AVR_") ? 0
           : text_starts_with(line, "#if ETHO_WIDE_")   ? 0
           : text_starts_with(line, "#if !ETHO_WIDE_")  ? 1
                                                        : -1;
}

static const char *in_dialect(Arena *arena, const char *source, Variant variant)
{
    bool is_c89 = variant.is_c89;
    Text text = {.arena = arena};
    int open[16] = {-1};
    size_t depth = 0;
    StringList lines = text_split(arena, source, '\n');
    EACH (const char, line, lines) {
        if (text_starts_with(line, "#if")) {
            open[++depth] = settled(line, variant);
        }
        bool is_else = text_equal(line, "#else");
        bool is_end = text_equal(line, "#endif");
        bool is_kept = open[depth] < 0 || !(is_else || is_end || text_starts_with(line, "#if"));
        for (size_t i = 1; i <= depth; i++) {
            is_kept = is_kept && open[i] != 0;
        }
        open[depth] = is_else && open[depth] >= 0 ? !open[depth] : open[depth];
        depth -= is_end;
        const char *note = strstr(line, "// ");
        is_kept = is_kept && note != line + strspn(line, " ");
        line = note && is_kept ? arena_copy(arena, line, (size_t)(note - line) - 1) : line;
        if (is_c89 && is_kept && text_starts_with(line, "static inline ")) {
            /* Without a prototype, since cc65 takes an attribute only in a first declaration. */
            is_kept = !text_ends_with(line, ";");
            line = CONCAT(arena, "static ETHO_C89_INLINE ", line + strlen("static inline "),
                          " ETHO_C89_OPTIONAL");
        }
        if (is_c89 && *line == '}' && is_kept && text.length > 2 &&
            text_equal(text_string(&text) + text.length - 2, ",\n")) {
            text.length -= 2; /* an enum's last comma */
            text_add(&text, "\n");
        }
        if (is_kept) {
            text_format(&text, "%s\n", line);
        }
    }
    return text_string(&text);
}

/* ---- Reading parts ---- */

static const char *after_comment(const char *at)
{
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

/* Past a word, a comment, a literal, a spliced line end or one other character. */
static const char *after_token(const char *at)
{
    if (*at == '"' || *at == '\'') {
        const char *end = at + 1;
        while (*end && *end != *at && *end != '\n') {
            end += *end == '\\' && end[1] ? 2 : 1;
        }
        return end + (*end == *at);
    }
    size_t length = strspn(at, WORD);
    return text_starts_with(at, "/*")     ? after_comment(at)
           : text_starts_with(at, "\\\n") ? at + 2
                                          : at + (length > 0 ? length : 1);
}

typedef struct {
    Arena *arena;
    RuntimePart *part;
    const char *start;
    const char *statement; /* where the one at file scope began, or NULL between them */
    const char *last;      /* token */
    int depth, conditions;
    bool in_directive, in_enum;
} Reader;

static bool declares(const Reader *reader, const char *word, char next)
{
    if (reader->in_directive) {
        return text_starts_with(reader->last, "define ");
    }
    if (reader->depth == 0) {
        return strchr("([{,;=", next) &&
               !is_among(word, "|__attribute__|ETHO_C89_OPTIONAL|void|struct|union|enum|");
    }
    bool names_pointer =
        text_starts_with(reader->statement, "typedef ") && text_starts_with(reader->last - 1, "(*");
    return reader->depth == 1 &&
           (reader->in_enum ? strchr("{,", *reader->last) != 0 : names_pointer);
}

static void read_word(Reader *reader, const char *at, const char *end)
{
    RuntimePart *part = reader->part;
    const char *word = arena_format(reader->arena, "%.*s", (int)(end - at), at);
    char next = end[strspn(end, " \n")];
    if (*reader->last == '.' || (*reader->last == '>' && reader->last[-1] == '-')) {
        return;
    }
    Mention *mention = NEW(reader->arena, Mention);
    *mention = (Mention){word, (size_t)(at - reader->start), next == '(' || *reader->last == '='};
    PUSH(reader->arena, part->mentions, mention);
    reader->in_enum |= reader->depth == 0 && !reader->in_directive && text_equal(word, "enum");
    if (!declares(reader, word, next)) {
        return;
    }
    PUSH(reader->arena, part->names, word);
    part->is_macro &= reader->in_directive;
    /* Functions may be declared by their type: `etho_getter etho_get_flag, etho_get_time;` */
    if (!reader->in_directive && !text_starts_with(reader->statement, "typedef ") &&
        (next == '(' || (next == ';' && text_starts_with(reader->statement, "etho_")))) {
        size_t *place = NEW(reader->arena, size_t);
        *place = (size_t)(reader->statement - reader->start);
        part->is_function = true;
        if (*reader->statement != '_' && !text_starts_with(reader->statement, "static ")) {
            PUSH(reader->arena, part->externs, place);
        }
    }
}

static void read_token(Reader *reader, const char *at, const char *end)
{
    if (*at == '#' && !reader->in_directive) {
        bool is_guard =
            text_starts_with(at, "#ifndef ") && text_starts_with(strchr(at, '\n') - 2, "_H");
        reader->in_directive = true;
        reader->conditions += text_starts_with(at, "#if") && !is_guard;
        reader->conditions -= text_starts_with(at, "#endif") && reader->conditions > 0;
    }
    if (!reader->in_directive && !reader->statement) {
        reader->statement = at;
    }
    if (strchr(WORD, *at)) {
        read_word(reader, at, end);
    } else if (!reader->in_directive) {
        reader->depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (reader->depth == 0 && (*at == ';' || (*at == '}' && *end == '\n'))) {
            reader->statement = NULL;
            reader->in_enum = false;
        }
    }
    reader->last = at;
}

/* It ends with the line that closes all that it has opened, or with `is_whole` at the end. */
static RuntimePart *read_part(Arena *arena, const char *start, bool is_whole)
{
    Reader reader = {arena, NEW(arena, RuntimePart), start, .last = &"  "[1]};
    reader.part->is_macro = true;
    const char *at = start;
    for (bool is_done = false; *at && !is_done; at = after_token(at)) {
        if (*at == '\n') {
            bool is_linkage =
                reader.statement &&
                (*reader.statement == '}' || text_starts_with(reader.statement, "extern \"C\""));
            is_done = !is_whole && reader.conditions == 0 && (!reader.statement || is_linkage);
            reader.in_directive = false;
        } else if (*at != ' ' && *at != '\\' && !text_starts_with(at, "/*")) {
            read_token(&reader, at, after_token(at));
        }
    }
    reader.part->code = arena_format(arena, "%.*s", (int)(at - start), start);
    return reader.part;
}

/* A name that a .c file does not share is known only in that file. */
static const char *key_of(Arena *arena, const char *file, const char *name)
{
    bool is_shared = text_starts_with(name, "etho_") || text_starts_with(name, "ETHO_");
    return is_shared ? name : CONCAT(arena, file, " ", name);
}

static void add_part(Runtime *runtime, RuntimePart *part)
{
    Arena *arena = runtime->arena;
    PUSH(arena, runtime->parts, part);
    EACH (const char, name, part->names) {
        const char *key = key_of(arena, part->file, name);
        RuntimeParts *parts = map_get(&runtime->declared, key);
        parts = parts ? parts : NEW(arena, RuntimeParts);
        PUSH(arena, *parts, part);
        map_put(arena, &runtime->declared, key, parts);
    }
}

static void read_file_of(Runtime *runtime, const char *path, Variant variant)
{
    Arena *arena = runtime->arena;
    const char *at = in_dialect(arena, embedded_text(CONCAT(arena, "runtime/", path)), variant);
    const char *comment = NULL;
    size_t paragraph = runtime->parts.count;
    while (*at) {
        if (*at == '\n') {
            comment = NULL;
            paragraph = runtime->parts.count;
            at++;
        } else if (text_starts_with(at, "/*")) {
            const char *end = after_comment(at) + 1;
            comment = arena_format(arena, "%.*s", (int)(end - at), at);
            at = end;
        } else {
            RuntimePart *part = read_part(arena, at, false);
            part->file = path_name(path);
            part->comment = comment;
            part->paragraph = paragraph;
            add_part(runtime, part);
            at += strlen(part->code);
        }
    }
}

RuntimeParts declarations_of(const Runtime *runtime, const RuntimePart *part,
                             const Mention *mention)
{
    const char *key = key_of(runtime->arena, part ? part->file : "", mention->name);
    const RuntimeParts *parts = map_get(&runtime->declared, key);
    /* A local may have the name of a private function. */
    bool is_local = parts && key != mention->name && parts->items[0]->is_function &&
                    *mention->name >= 'a' && !mention->is_used_as_function;
    return parts && !is_local ? *parts : (RuntimeParts){0};
}

static bool needs_what_is_lacking(const Runtime *runtime, const RuntimePart *part)
{
    EACH (const Mention, mention, part->mentions) {
        RuntimeParts needed = declarations_of(runtime, part, mention);
        EACH (const RuntimePart, other, needed) {
            if (other->is_lacking) {
                return true;
            }
        }
        if (is_among(mention->name, "|float|double|int64_t|uint64_t|INT64_MAX|INT64_C|") ||
            (*mention->name <= '9' && strchr(mention->name, 'p'))) {
            return true;
        }
    }
    return false;
}

Runtime *read_runtime(Arena *arena, Variant variant)
{
    bool is_c89 = variant.is_c89;
    static const char *const files[] = {
        "etho.h", "etho_internal.h",   "crowd/etho_crowd.h", "saves/etho_save.h",
        "etho.c", "saves/etho_save.c", "saves/etho_load.c"};
    Runtime *runtime = NEW(arena, Runtime);
    runtime->arena = arena;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!strchr(files[i], '/') ||
            (!is_c89 && (variant.has_saves || strstr(files[i], "crowd")))) {
            read_file_of(runtime, files[i], variant);
        }
    }
    for (bool has_changed = is_c89; has_changed;) {
        has_changed = false;
        EACH (RuntimePart, part, runtime->parts) {
            if (!part->is_lacking && needs_what_is_lacking(runtime, part)) {
                part->is_lacking = has_changed = true;
            }
        }
    }
    return runtime;
}

/* ---- Choosing ---- */

static void choose_part(const Runtime *runtime, RuntimePart *part);

static void choose_needs(const Runtime *runtime, const RuntimePart *part)
{
    EACH (const Mention, mention, part->mentions) {
        RuntimeParts needed = declarations_of(runtime, part->file ? part : NULL, mention);
        EACH (RuntimePart, other, needed) {
            choose_part(runtime, other);
        }
    }
}

static void choose_part(const Runtime *runtime, RuntimePart *part)
{
    if (!part->is_chosen && !part->is_lacking) {
        part->is_chosen = true;
        choose_needs(runtime, part);
    }
}

void choose_for(const Runtime *runtime, const char *code)
{
    choose_needs(runtime, read_part(runtime->arena, code, true));
}

void begin_part(Text *text, const RuntimePart *before, const RuntimePart *part)
{
    bool is_among_macros = before && before->is_macro && part->is_macro && !part->comment &&
                           before->names.count > 0 && part->names.count > 0;
    if (before && before->paragraph != part->paragraph && !is_among_macros) {
        text_add(text, "\n");
    }
    if (part->comment && (!before || before->comment != part->comment)) {
        text_add(text, part->comment);
    }
}

static const char *chosen_text(const Runtime *runtime, const char *file)
{
    Text text = {.arena = runtime->arena};
    const RuntimePart *before = NULL;
    text_add(&text, "/* The etho runtime in C89, without floats or 64-bit integers. */\n");
    EACH (const RuntimePart, part, runtime->parts) {
        if (part->is_chosen && text_equal(part->file, file)) {
            begin_part(&text, before ? before : part, part);
            text_add(&text, part->code);
            before = part;
        }
    }
    return text_string(&text);
}

void add_c89_runtime_files(Arena *arena, OutputList *files)
{
    const Runtime *runtime = read_runtime(arena, (Variant){.is_c89 = true});
    EACH (RuntimePart, part, runtime->parts) {
        if (part->names.count == 0 || text_ends_with(part->file, ".h")) {
            choose_part(runtime, part);
        }
    }
    add_output(arena, files, "etho.h", chosen_text(runtime, "etho.h"));
    add_output(arena, files, "etho_internal.h", chosen_text(runtime, "etho_internal.h"));
    add_output(arena, files, "etho.c", chosen_text(runtime, "etho.c"));
}

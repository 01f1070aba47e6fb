#include "render/standalone.h"

#include "render/runtime_parts.h"

#include <string.h>

/* A header that shows one of these types also gives the game the means to make it. Each group
 * shares one guard, so nothing may stand between its members in etho.h. */
static const struct {
    const char *type, *names;
} MAKERS[] = {
    {"etho_time", "|etho_time|etho_us|etho_ms|"},
    {"etho_fixed", "|etho_fixed|etho_fixed_raw|etho_fixed_from_int|ETHO_Q16|ETHO_Q16_RATIO|"},
};

/* The game's headers may have a `distance` or a `HIGH` of their own. */
static const char *prefixed(const Runtime *runtime, const RuntimePart *part, const char *name)
{
    Arena *arena = runtime->arena;
    const char *file = arena_format(arena, "%.*s_", (int)strcspn(part->file, "."), part->file);
    name = CONCAT(arena, *name < 'a' ? upper_case(arena, file) : file, name);
    while (map_get(&runtime->declared, name)) {
        name = CONCAT(arena, name, "_");
    }
    return name;
}

/* With every function static, and every private name prefixed. */
static void add_code(Text *text, const Runtime *runtime, const RuntimePart *part)
{
    size_t done = 0;
    EACH (const Mention, mention, part->mentions) {
        text_add_bytes(text, part->code + done, mention->at - done);
        done = mention->at + strlen(mention->name);
        EACH (const size_t, at, part->externs) {
            text_add(text, *at == mention->at ? "static " : "");
        }
        bool is_private = declarations_of(runtime, part, mention).count >
                          declarations_of(runtime, NULL, mention).count;
        text_add(text, is_private ? prefixed(runtime, part, mention->name) : mention->name);
    }
    text_add(text, part->code + done);
}

/* What a part is known by, if another agent's header may declare it too; and otherwise NULL. A type
 * goes with its makers, and a macro may be defined again in the same words. */
static const char *shared_name(const RuntimePart *part, bool is_in_header)
{
    for (size_t i = 0; i < COUNT_OF(MAKERS); i++) {
        if (is_among(LAST(part->names), MAKERS[i].names)) {
            return MAKERS[i].type;
        }
    }
    bool is_type = text_ends_with(part->file, ".h") && text_starts_with(part->code, "typedef ");
    return is_type || (is_in_header && !part->is_macro) ? LAST(part->names) : NULL;
}

static void choose_with_makers(const Runtime *runtime, const char *code)
{
    choose_for(runtime, code);
    for (size_t i = 0; i < COUNT_OF(MAKERS); i++) {
        const RuntimeParts *type = map_get(&runtime->declared, MAKERS[i].type);
        choose_for(runtime, type->items[0]->is_chosen ? MAKERS[i].names : "");
    }
}

/* It is, unless a part above the function's definition calls that. */
static bool is_needless_prototype(const Runtime *runtime, const RuntimePart *prototype)
{
    const char *name = prototype->names.items[0];
    const RuntimeParts *both = map_get(&runtime->declared, name);
    if (!prototype->is_function || !both || both->count != 2 || both->items[0] != prototype ||
        prototype->names.count > 1) {
        return false;
    }
    for (RuntimePart **part = runtime->parts.items; *part != both->items[1]; part++) {
        bool is_code = (*part)->is_chosen && *part != prototype;
        EACH (const Mention, mention, (*part)->mentions) {
            if (is_code && text_equal(mention->name, name)) {
                return false;
            }
        }
    }
    return true;
}

static const char *guard_of(const RuntimePart *part)
{
    return strstr(part->file, "crowd")                               ? "ETHO_CROWD_H"
           : is_among(part->file, "|etho.h|etho_internal.h|etho.c|") ? "ETHO_H"
                                                                     : "ETHO_SAVE_H";
}

/* The chosen parts that are not written yet. Where the runtime's own header has been included, as
 * it is for tracing, they give way to it. */
static const char *chosen_parts(const Runtime *runtime, bool is_in_header)
{
    Text text = {.arena = runtime->arena};
    const RuntimePart *before = NULL;
    const char *shared = NULL;
    EACH (RuntimePart, part, runtime->parts) {
        if (!part->is_chosen || part->is_written) {
            continue;
        }
        if (is_needless_prototype(runtime, part)) {
            continue;
        }
        const char *name = shared_name(part, is_in_header);
        bool goes_on = shared && name && text_equal(shared, name);
        text_add(&text, shared && !goes_on ? "#endif\n" : "");
        if (!before || !text_equal(guard_of(before), guard_of(part))) {
            text_format(&text, "%s#ifndef %s /* from etho's runtime */\n",
                        before ? "#endif\n\n" : "", guard_of(part));
            before = NULL;
        }
        begin_part(&text, before, part);
        if (name && !goes_on) {
            const char *guard = upper_case(runtime->arena, name);
            text_format(&text, "#ifndef %s_IS_DECLARED\n#define %s_IS_DECLARED\n", guard, guard);
        }
        add_code(&text, runtime, part);
        part->is_written = true;
        before = part;
        shared = name;
    }
    text_add(&text, shared ? "#endif\n" : "");
    text_add(&text, before ? "#endif\n" : "");
    return text_string(&text);
}

static const char *replaced(Arena *arena, const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    return !at ? text
               : CONCAT(arena, arena_format(arena, "%.*s", (int)(at - text), text), with,
                        at + strlen(old));
}

StringList make_standalone(Arena *arena, Standalone options, StringList texts)
{
    static const char may_go_unused[] =
        "#ifdef __GNUC__ /* not every build calls all of it */\n"
        "#pragma GCC diagnostic ignored \"-Wunused-function\"\n#endif\n";
    static const char include[] = "#include \"etho.h\"\n";
    const char *own_include = CONCAT(arena, "#include \"", options.agent, ".h\"\n");
    bool has_saves = texts.count > 2;
    const char *save_include = has_saves ? "#include \"etho_save.h\"\n" : "";
    const Runtime *runtime = read_runtime(arena, (Variant){options.is_c89, true, has_saves});

    const char *crowd_include = "#include \"etho_crowd.h\"\n";
    crowd_include = strstr(texts.items[0], crowd_include) ? crowd_include : "";
    const char *header =
        replaced(arena, replaced(arena, texts.items[0], save_include, ""), crowd_include, "");
    choose_with_makers(runtime, header);
    const char *for_tracing =
        CONCAT(arena, "#ifdef ETHO_TRACE\n", include, save_include, crowd_include, "#endif\n");
    header =
        replaced(arena, header, include,
                 CONCAT(arena, "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n",
                        options.is_traced ? for_tracing : "", "\n", chosen_parts(runtime, true)));

    const char *saving = has_saves ? strstr(texts.items[2], own_include) : NULL;
    const char *source =
        CONCAT(arena, texts.items[1], saving ? saving + strlen(own_include) : NULL);
    choose_with_makers(runtime, source);
    const char *parts = chosen_parts(runtime, false);
    source =
        replaced(arena, source, own_include,
                 CONCAT(arena, own_include, "\n",
                        options.is_traced || options.is_c89 || strstr(parts, "_IS_DECLARED") ||
                                strstr(parts, "ETHO_AVR_") || strstr(parts, "ETHO_WIDE_PRODUCT")
                            ? may_go_unused
                            : "",
                        parts));
    StringList files = {0};
    PUSH(arena, files, header);
    PUSH(arena, files, source);
    return files;
}

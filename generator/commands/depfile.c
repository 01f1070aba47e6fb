#include "commands/writing.h"

#include <string.h>

/* Escaped as compilers do it. */
static void add_path(Text *text, const char *path)
{
    for (const char *at = path; *at; at++) {
        bool is_drive =
            *at == ':' && at == path + 1 && system_is_absolute(path) && !system_is_separator(*path);
        text_add(text, strchr(" #:", *at) && !is_drive ? "\\" : *at == '$' ? "$" : "");
        text_add_bytes(text, system_is_separator(*at) ? "/" : at, 1);
    }
}

const char *depfile_text(Arena *arena, StringList targets, StringList inputs, bool is_bare)
{
    Text rule = {.arena = arena};
    EACH (const char, target, targets) {
        text_add(&rule, rule.length > 0 ? " " : "");
        add_path(&rule, target);
    }
    text_add(&rule, ":");
    /* An empty rule for each input lets Make go on when one is renamed or deleted. */
    Text empty_rules = {.arena = arena};
    Map seen = {0};
    EACH (const char, input, inputs) {
        if (map_add(arena, &seen, input)) {
            text_add(&rule, " \\\n  ");
            add_path(&rule, input);
            add_path(&empty_rules, input);
            text_add(&empty_rules, ":\n");
        }
    }
    return arena_format(arena, "%s\n%s", text_string(&rule),
                        is_bare ? "" : text_string(&empty_rules));
}

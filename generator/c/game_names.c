#include "c/game_names.h"

#include "base/identifier.h"
#include "c/identifiers.h"
#include "c/records.h"
#include "c/types.h"

#include <string.h>

/* ---- Types ---- */

const char *tagged_type(Arena *arena, const char *c_type)
{
    const char *start = c_type ? strstr(c_type, "struct ") : NULL;
    start = c_type && !start ? strstr(c_type, "union ") : start;
    if (!start || (start != c_type && start[-1] != ' ')) {
        return NULL;
    }
    size_t keyword = strcspn(start, " ") + 1;
    return arena_copy(arena, start, keyword + strcspn(start + keyword, " *"));
}

const char *typedef_in(Arena *arena, const char *c_type, size_t *start)
{
    *start = text_starts_with(c_type, "const ") || text_starts_with(c_type, "volatile ")
                 ? strcspn(c_type, " ") + 1
                 : 0;
    const char *word = arena_copy(arena, c_type + *start, strcspn(c_type + *start, " "));
    return is_c_keyword(word) ? NULL : word;
}

/* A pointer to another agent is fine, and so is a tag such as `_Widget`, which many libraries use.
 */
static bool is_tag_taken(const Names *names, const char *tag)
{
    const char *prefix = arena_format(names->arena, "%s_", names->upper);
    if (text_starts_with(upper_case(names->arena, tag), prefix)) {
        return map_get(&names->globals, tag) && !text_equal(tag, public_name(names, "agent"));
    }
    return names->model->c_headers.count == 0 && is_reserved_word(tag) &&
           (tag[0] != '_' || tag[1] == '_');
}

static void check_type(Names *names, const char *c_type, Span span)
{
    size_t start;
    const char *type_name = c_type ? typedef_in(names->arena, c_type, &start) : NULL;
    if (type_name) {
        keep_clear_of(names, type_name);
    }
    const char *tagged = tagged_type(names->arena, c_type);
    const char *tag = tagged ? strchr(tagged, ' ') + 1 : NULL;
    if (tag && is_tag_taken(names, tag)) {
        diagnostic_help(report(names->diagnostics, CODE_C_NAME_CLASH, span,
                               "`%s` clashes with another `%s` in the generated C", tagged, tag),
                        "rename the type or the agent");
    }
}

static void check_types(Names *names, VariableList variables)
{
    EACH (const Variable, variable, variables) {
        check_type(names, variable->type.c_type, variable->name.span);
    }
}

static void note_members(Names *names, VariableList variables)
{
    EACH (const Variable, variable, variables) {
        map_add(names->arena, &names->members, field_name(names, variable->name));
    }
}

/* ---- Functions ---- */

/* To C, every enum of etho's is a uint8_t. */
static const char *compared_type(const Names *names, IrType type)
{
    return type.kind == IR_TYPE_ENUM ? "uint8_t" : c_type(names, type);
}

static const char *signature(const Names *names, const Hook *hook)
{
    StringList types = {0};
    EACH (const Variable, parameter, hook->params) {
        PUSH(names->arena, types, compared_type(names, ir_parameter_type(parameter)));
    }
    const char *result = compared_type(names, ir_result_type(hook));
    return arena_format(names->arena, "%s (%s)", result, text_join(names->arena, types, ", "));
}

/* With headers of the game's, those declare the function, and C converts what is passed. */
void check_extern(Diagnostics *diagnostics, const Names *names, const Hook *hook,
                  const Names *earlier)
{
    const Hook *first = map_get(&earlier->externs, hook->extern_name);
    if (!first || names->model->c_headers.count > 0 || earlier->model->c_headers.count > 0 ||
        text_equal(signature(earlier, first), signature(names, hook))) {
        return;
    }
    Diagnostic *error = report(diagnostics, CODE_C_NAME_CLASH, hook->name.span,
                               "this makes `%s` a `%s`", hook->extern_name, signature(names, hook));
    diagnostic_note(error, first->name.span, "here it is a `%s`", signature(earlier, first));
    diagnostic_help(error, "give both the same types");
}

/* ---- Headers ---- */

/* The agent's own header is found first, and on many systems whatever its case. */
static void check_header(Names *names, const Name *header)
{
    const char *path = arena_copy(names->arena, header->text + 1, strlen(header->text) - 2);
    while (text_starts_with(path, "./")) {
        path += 2;
    }
    if (text_equal(upper_case(names->arena, path), CONCAT(names->arena, names->upper, ".H"))) {
        diagnostic_help(report(names->diagnostics, CODE_C_NAME_CLASH, header->span,
                               "the generated `%s.h` would include itself instead of this header",
                               names->agent),
                        "write it with its folder, as in game/%s, or rename the agent", path);
    }
}

void check_game_names(Names *names)
{
    const Model *model = names->model;
    EACH (const Name, header, model->c_headers) {
        check_header(names, header);
    }
    check_type(names, model->context, model->root->name.span);
    check_types(names, model->variables);
    note_members(names, model->blackboard);
    RecordList records = all_records(names);
    EACH (const Record, record, records) {
        note_members(names, record->fields);
    }
    EACH (const Hook, hook, model->hooks) {
        check_types(names, hook->params);
        check_types(names, hook->memory);
        note_members(names, hook->memory);
        check_type(names, hook->returns.c_type, hook->name.span);
        if (hook->extern_name) {
            check_extern(names->diagnostics, names, hook, names);
        } else if (has_registered_hooks(model)) {
            map_add(names->arena, &names->members, hook_field(names, hook, false));
        }
    }
}

#include "lower/tables/cases.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME = 40 };

typedef struct Case {
    const Block *work;
    const IrExpr *constant;
    const struct Case *next;
} Case;

Cases begin_cases(Module *module, Label label, const char *parameter)
{
    Cases cases = {begin_function(module, SECTION_ROWS, label),
                   .numbering = NEW(module->arena, Numbering)};
    cases.out->function->names_slots = true;
    cases.number = ir_parameter(cases.out, (Local){parameter, .type = ir_unsigned_type(1)});
    ir_switch(cases.out, cases.number);
    return cases;
}

static bool same_or_none(const IrExpr *a, const IrExpr *b)
{
    return a && b ? ir_same(a, b) : a == b;
}

static bool same_statements(StmtList a, StmtList b)
{
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++) {
        const Stmt *one = a.items[i];
        const Stmt *other = b.items[i];
        is_same = one->kind == other->kind && one->event == other->event && !one->local &&
                  !one->advance && same_or_none(one->value, other->value) &&
                  one->arms.count == other->arms.count;
        for (size_t j = 0; is_same && j < one->arms.count; j++) {
            is_same = same_or_none(one->arms.items[j]->test, other->arms.items[j]->test) &&
                      same_statements(one->arms.items[j]->body, other->arms.items[j]->body);
        }
    }
    return is_same;
}

/* `when distance < 6` gives when_distance_below_6. */
static const char *name_from(Arena *arena, const char *words)
{
    static const char *const signs[][2] = {
        {"<=", "at_most"}, {">=", "at_least"}, {"==", "is"},   {"!=", "is_not"}, {"+=", "add"},
        {"-=", "take"},    {"<", "below"},     {">", "above"}, {"-", "minus"},   {"+", "plus"}};
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    Text text = {.arena = arena};
    while (*words && text.length < LONGEST_NAME) {
        size_t length = strspn(words, letters);
        const char *word = arena_format(
            arena, "%.*s", (int)(length < LONGEST_NAME ? length : LONGEST_NAME), words);
        for (size_t i = 0; length == 0 && i < COUNT_OF(signs); i++) {
            length = text_starts_with(words, signs[i][0]) ? strlen(signs[i][0]) : 0;
            word = length > 0 ? signs[i][1] : word;
        }
        text_format(&text, "%s%s", *word && text.length > 0 ? "_" : "", word);
        words += length > 0 ? length : 1;
    }
    return text_string(&text);
}

/* ENEMY_WHEN_SEES, and outside the root's table ENEMY_WHEN_SEES_OF_FIGHT. If other work has that
 * name, it is ENEMY_WHEN_SEES_AS_IN_IDLE, and only then has a number. */
static Label free_label(Cases *cases, const char *words, const Unit *state)
{
    Arena *arena = cases->out->module->arena;
    const char *name = name_from(arena, words);
    Label label = cases->out->function->label;
    label.is_upper = true;
    label.verb = name;
    if (map_add(arena, &cases->names, name)) {
        return label;
    }
    label.link = "as_in";
    label.other = state;
    for (size_t number = 2;
         !map_add(arena, &cases->names, arena_format(arena, "%s %zu", label.verb, state->id));
         number++) {
        label.verb = arena_format(arena, "%s_%zu", name, number);
    }
    return label;
}

/*     case ENEMY_WHEN_SEES:
 *         return self->bb.sees; */
const IrExpr *case_for(Cases *cases, const Block *work, const char *words, const Unit *state)
{
    Block *out = cases->out;
    Arena *arena = out->module->arena;
    words = ir_is_empty(work) ? "do nothing" : words;
    const Case *alike = map_get(&cases->by_words, words);
    for (const Case *each = alike; each; each = each->next) {
        if (same_statements(each->work->statements, work->statements)) {
            return each->constant;
        }
    }
    Label label = free_label(cases, words, state);
    Case *added = NEW(arena, Case);
    *added = (Case){work, ir_name(out, label, ir_type(IR_TYPE_INDEX)), alike};
    map_put(arena, &cases->by_words, words, added);
    PUSH(arena, *cases->numbering, added->constant->label);
    if (!ir_is_empty(work)) {
        ir_case(out, added->constant);
        ir_run(out, work);
        if (!ir_ends_in_return(out)) {
            ir_break(out);
        }
    }
    return added->constant;
}

IrType number_type(const Cases *cases)
{
    return ir_integer_type((Range){0, (int64_t)cases->numbering->count - 1});
}

Function *finish_cases(Cases *cases)
{
    Block *out = cases->out;
    if (out->statements.items[0]->arms.count == 0) {
        return NULL;
    }
    ir_default(out);
    if (ir_is_void(out->function->returns)) {
        ir_break(out);
    } else {
        ir_return(out, ir_truth(out, false));
    }
    ir_end(out);
    cases->number->local->type = number_type(cases);
    PUSH(out->module->arena, out->module->numberings, cases->numbering);
    return ir_finish(out);
}

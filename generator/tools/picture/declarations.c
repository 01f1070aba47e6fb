/* Declarations as rows, so that a comparison also shows a changed constant, default or curve. */
#include "base/text.h"
#include "model/describe.h"
#include "model/keywords.h"
#include "tools/picture/diagram.h"

static void add_detail(Arena *arena, RowList *rows, const char *key, Name name, const char *text)
{
    add_row(arena, rows, key, arena_format(arena, "%s: %s", name.text, text))->is_detail = true;
}

static const char *variable_text(Arena *arena, const Variable *variable)
{
    Text text = {.arena = arena};
    text_add(&text, describe_type_of(arena, variable));
    if (variable->initial) {
        text_format(&text, " = %s", describe_expr(arena, variable->initial));
    }
    if (variable->max) {
        text_format(&text, ", max %s", describe_expr(arena, variable->max));
    }
    if (variable->keep != KEEP_ONE_TICK) {
        text_format(&text, ", keep %s",
                    variable->keep_for ? describe_expr(arena, variable->keep_for) : "until_used");
    }
    return text_string(&text);
}

static const char *fields_text(Arena *arena, VariableList fields)
{
    StringList parts = {0};
    EACH (Variable, field, fields) {
        PUSH(arena, parts,
             arena_format(arena, "%s: %s", field->name.text, variable_text(arena, field)));
    }
    return text_join(arena, parts, ", ");
}

static const char *hook_text(Arena *arena, const Hook *hook)
{
    Text text = {.arena = arena};
    text_format(&text, "(%s)", fields_text(arena, hook->params));
    if (hook->kind == HOOK_QUERY) {
        text_format(&text, " returns %s", describe_type(arena, hook->returns));
    }
    if (hook->memory.count > 0) {
        text_format(&text, ", memory (%s)", fields_text(arena, hook->memory));
    }
    if (hook->extern_name) {
        text_format(&text, ", extern %s", hook->extern_name);
    }
    text_add(&text, hook->has_abort ? ", abort" : "");
    return text_string(&text);
}

static const char *members_text(Arena *arena, const Enum *enumeration)
{
    StringList words = member_words(arena, enumeration);
    for (size_t i = 0; enumeration->values && i < words.count; i++) {
        words.items[i] =
            arena_format(arena, "%s = %lld", words.items[i], (long long)enumeration->values[i]);
    }
    return text_join(arena, words, ", ");
}

static void add_numbers(Text *text, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_format(text, "%s%g", i > 0 ? ", " : " [", numbers[i]);
    }
    text_add(text, "]");
}

static const char *curve_text(Arena *arena, const Curve *curve)
{
    Text text = {.arena = arena};
    text_add(&text, curve_form_words[curve->form]);
    EACH (CurveKey, key, curve->keys) {
        const double numbers[] = {key->at,  key->value,     key->in,
                                  key->out, key->in_weight, key->out_weight};
        add_numbers(&text, numbers, curve->form == CURVE_KEYS ? COUNT_OF(numbers) : 2);
    }
    if (curve_has_shape(curve)) {
        CurveShape shape = curve->shape;
        const double numbers[] = {shape.first, shape.last,   shape.low,
                                  shape.high,  shape.middle, shape.bend};
        add_numbers(&text, numbers, COUNT_OF(numbers));
    }
    text_format(&text, ", before %s, after %s, tolerance %g", curve_wrap_words[curve->before],
                curve_wrap_words[curve->after], curve->tolerance);
    text_add(&text, curve->is_tunable ? ", tunable" : "");
    return text_string(&text);
}

/* Those of the target's keys that change what an agent does. */
static void add_target_rows(Arena *arena, RowList *rows, Target target)
{
    const char *clock = "variable";
    if (target.clock.ticks > 0) {
        clock = arena_format(arena, "%.9gms", 1000 * step_seconds(target.clock));
    }
    add_row(arena, rows, "clock", clock)->is_detail = true;
    add_row(arena, rows, "numbers", numbers_words[target.numbers])->is_detail = true;
}

static void add_tuning_rows(Arena *arena, RowList *rows, const Model *model)
{
    EACH (Constant, constant, model->tuning) {
        const Tuning *tuning = constant->tuning;
        add_detail(arena, rows, "tuning", constant->name,
                   CONCAT(arena, describe_type(arena, tuning->type), " = ",
                          describe_expr(arena, constant->value), tuning->min ? ", min " : NULL,
                          tuning->min ? describe_expr(arena, tuning->min) : NULL,
                          tuning->max ? ", max " : NULL,
                          tuning->max ? describe_expr(arena, tuning->max) : NULL));
    }
    for (size_t i = 0; has_tuning(model) && i < model->presets.count; i++) {
        const Preset *preset = model->presets.items[i];
        EACH (PresetEntry, entry, preset->entries) {
            if (entry == map_get(&preset->by_name, entry->name.text)) {
                add_detail(arena, rows, preset->name.text, entry->name,
                           entry->curve ? curve_text(arena, entry->curve)
                                        : describe_expr(arena, entry->value));
            }
        }
    }
}

void add_declaration_rows(Arena *arena, RowList *rows, const Model *model)
{
    add_target_rows(arena, rows, model->target);
    EACH (Constant, constant, model->constants) {
        add_detail(arena, rows, "constant", constant->name, describe_expr(arena, constant->value));
    }
    add_tuning_rows(arena, rows, model);
    EACH (Enum, enumeration, model->enums) {
        add_detail(arena, rows, "enum", enumeration->name, members_text(arena, enumeration));
    }
    EACH (Record, record, model->records) {
        add_detail(arena, rows, "type", record->name,
                   record->number.kind ? describe_type(arena, record->number)
                                       : fields_text(arena, record->fields));
    }
    if (model->queued) {
        add_row(arena, rows, "queue", arena_format(arena, "%u", (unsigned)model->queue))
            ->is_detail = true;
    }
    EACH (Variable, variable, model->variables) {
        add_detail(arena, rows,
                   variable->event   ? "params"
                   : variable->owner ? "variable"
                                     : "blackboard",
                   (Name){describe_variable(arena, variable), .doc = variable->name.doc},
                   variable->event ? fields_text(arena, variable->type.record->fields)
                                   : variable_text(arena, variable));
    }
    EACH (Curve, curve, model->curves) {
        add_detail(arena, rows, "curve", curve->name, curve_text(arena, curve));
    }
    EACH (Hook, hook, model->hooks) {
        if (!hook->is_implicit) {
            add_detail(arena, rows, hook_word(hook->kind), hook->name, hook_text(arena, hook));
        }
    }
    EACH (Formula, formula, model->formulas) {
        const char *name = formula->name.text;
        if (formula->params.count > 0) {
            name = arena_format(arena, "%s(%s)", name, fields_text(arena, formula->params));
        }
        add_row(arena, rows, name, describe_expr(arena, formula->value));
    }
}

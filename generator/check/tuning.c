#include "check/checker.h"

#include "base/text.h"
#include "curves/table.h"
#include "model/describe.h"

/* ---- Values ---- */

static bool is_below(const Expr *a, const Expr *b)
{
    return a && b && !is_wrong(a) && !is_wrong(b) &&
           (a->value.integer < b->value.integer || a->value.real < b->value.real);
}

static void require_within(Checker *checker, const Constant *constant, const Expr *value)
{
    const Tuning *tuning = constant->tuning;
    const Expr *limit = is_below(value, tuning->min)   ? tuning->min
                        : is_below(tuning->max, value) ? tuning->max
                                                       : NULL;
    if (limit) {
        Diagnostic *error =
            report(checker->diagnostics, CODE_RANGE, value->span, "`%s` would be %s, which is %s",
                   constant->name.text, describe_value(checker->arena, value),
                   limit == tuning->min ? "below its `min`" : "above its `max`");
        diagnostic_note(error, limit->span, "that is %s", describe_value(checker->arena, limit));
    }
}

/* The limit comes first, so that not-a-number gives way to it. */
static Expr *limited(Checker *checker, ExprKind kind, Expr *limit, Expr *value)
{
    Type type = {.kind = value->type.kind};
    return limit ? make_expr(checker, kind, value, type, limit, value) : value;
}

static void check_value(Checker *checker, Constant *constant)
{
    Tuning *tuning = constant->tuning;
    tuning->min = tuning->min ? check_constant_as(checker, tuning->min, tuning->type) : NULL;
    tuning->max = tuning->max ? check_constant_as(checker, tuning->max, tuning->type) : NULL;
    constant->value = check_constant_as(checker, constant->value, tuning->type);
    if (is_below(tuning->max, tuning->min)) {
        report(checker->diagnostics, CODE_RANGE, tuning->max->span, "this is below `min`");
        tuning->max = tuning->min = NULL;
    }
    require_within(checker, constant, constant->value);
    Expr *stored = MAKE(checker->arena, Expr, EXPR_TUNING, constant->name.span,
                        .name = constant->name.text, .constant = constant);
    stored = settle(checker, stored, tuning->type);
    tuning->reading = (Formula){constant->name, .tuned = constant,
                                .value = limited(checker, EXPR_MIN, tuning->max,
                                                 limited(checker, EXPR_MAX, tuning->min, stored))};
}

Expr *refer_to_tuning(Checker *checker, Expr *name, const Constant *constant)
{
    const Tuning *tuning = constant->tuning;
    if (checker->is_in_preset && checker->defining.count == 0) {
        name->kind = EXPR_CONSTANT;
        name->constant = constant;
        return is_wrong(constant->value) ? give_up(name)
                                         : settle(checker, name, constant->value->type);
    }
    if (tuning->reading.value && tuning->reading.value->kind != EXPR_TUNING) {
        name->kind = EXPR_FORMULA;
        name->formula = &tuning->reading;
        return is_wrong(tuning->reading.value) ? give_up(name)
                                               : settle(checker, name, tuning->type);
    }
    name->kind = EXPR_TUNING;
    name->constant = constant;
    return tuning->type.kind == TYPE_NONE ? give_up(name) : settle(checker, name, tuning->type);
}

/* ---- Presets ---- */

static void check_preset_curve(Checker *checker, Symbol *symbol, Curve *own)
{
    static const char *const kinds[] = {
        [TABLE_STEP] = "steps", [TABLE_LINEAR] = "straight lines", [TABLE_CUBIC] = "smooth pieces"};
    Curve *curve = symbol->curve;
    Symbol stand_in = {SYMBOL_CURVE, &own->name, .curve = own};
    own->before = curve->before;
    own->after = curve->after;
    if (!own->tolerance_span.source) {
        own->tolerance = curve->tolerance;
        own->tolerance_is_relative = curve->tolerance_is_relative;
    }
    if (!check_curve(checker, symbol, own->name.span) ||
        !check_curve(checker, &stand_in, own->name.span)) {
        return;
    }
    if (own->table->kind != curve->table->kind) {
        Diagnostic *error =
            report(checker->diagnostics, CODE_PRESET, own->name.span,
                   "this is made of %s, but `%s` is made of %s", kinds[own->table->kind],
                   own->name.text, kinds[curve->table->kind]);
        diagnostic_note(error, curve->name.span, "it is declared here");
        diagnostic_help(error, "use `step` for both, or `linear` for both, or any other forms");
    }
}

static void refuse_entry(Checker *checker, const PresetEntry *entry, const Symbol *symbol)
{
    const char *noun = entry->curve ? "tunable curve" : "tuning value";
    StringList known = {0};
    EACH (const Constant, constant, checker->model->tuning) {
        PUSH(checker->arena, known, constant->name.text);
    }
    Diagnostic *error = symbol ? report_misuse(checker, symbol, entry->name.span, noun)
                               : report_unknown(checker, noun, entry->name.text, entry->name.span,
                                                1U << SYMBOL_CURVE, known);
    if (symbol && symbol->kind == SYMBOL_CURVE && entry->curve) {
        diagnostic_help(error, "give it `tunable: true`");
    } else if (symbol && symbol->kind == SYMBOL_CONSTANT && !symbol->constant->tuning) {
        diagnostic_help(error, "move it to `tuning`");
    }
}

static void check_entry(Checker *checker, PresetEntry *entry)
{
    Symbol *value = map_get(&checker->values, entry->name.text);
    Symbol *function = map_get(&checker->functions, entry->name.text);
    Symbol *symbol = !value || (entry->curve && function) ? function : value;
    SymbolKind kind = symbol ? symbol->kind : SYMBOL_HOOK;
    observe_symbol(checker, entry->name.span, symbol);
    if (entry->curve && kind == SYMBOL_CURVE && symbol->curve->is_tunable) {
        check_preset_curve(checker, symbol, entry->curve);
    } else if (entry->value && kind == SYMBOL_CONSTANT && symbol->constant->tuning) {
        checker->is_in_preset = true;
        entry->value = check_constant_as(checker, entry->value, symbol->constant->tuning->type);
        checker->is_in_preset = false;
        require_within(checker, symbol->constant, entry->value);
    } else if (kind != SYMBOL_CURVE || symbol->curve->keys.count > 0 ||
               curve_has_shape(symbol->curve)) {
        refuse_entry(checker, entry, symbol);
    }
}

const Preset *check_preset_name(Checker *checker, const char *name, Span span)
{
    StringList names = {0};
    EACH (const Preset, preset, checker->model->presets) {
        if (text_equal(preset->name.text, name)) {
            observe_name(checker->diagnostics, span, 0, name, preset->name.span);
            return preset;
        }
        PUSH(checker->arena, names, preset->name.text);
    }
    Diagnostic *error = report(checker->diagnostics, CODE_PRESET, span, "`%s` has no preset `%s`",
                               checker->model->root->name.text, name);
    diagnostic_help(error, "its presets are `%s`", text_join(checker->arena, names, "`, `"));
    diagnostic_suggest(error, name, names);
    return NULL;
}

static void bake(Checker *checker, Model *model, const Preset *preset)
{
    EACH (Constant, constant, model->tuning) {
        constant->value = preset_value(preset, constant);
        constant->tuning = NULL;
        constant->is_baked = true;
        PUSH(checker->arena, model->constants, constant);
    }
    EACH (Curve, curve, model->tunable_curves) {
        Name name = curve->name;
        *curve = *preset_curve(preset, curve);
        curve->name = name;
        curve->is_tunable = false;
    }
    model->tuning.count = model->tunable_curves.count = 0;
}

void check_tuning(Checker *checker, Model *model)
{
    EACH (Constant, constant, model->tuning) {
        Symbol *symbol = map_get(&checker->values, constant->name.text);
        symbol->progress = symbol->name == &constant->name ? PROGRESS_CHECKED : symbol->progress;
        check_value(checker, constant);
    }
    EACH (Preset, preset, model->presets) {
        EACH (PresetEntry, entry, preset->entries) {
            check_entry(checker, entry);
        }
    }
    const char *name = has_tuning(model) ? model->target.preset : NULL;
    const Preset *baked = name ? check_preset_name(checker, name, (Span){0}) : NULL;
    if (baked && checker->diagnostics->errors == 0) {
        bake(checker, model, baked);
    }
}

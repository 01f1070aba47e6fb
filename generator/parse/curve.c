#include "parse/parser.h"

#include "base/decimal.h"
#include "base/text.h"
#include "model/keywords.h"
#include "parse/expression.h"

#include <math.h>
#include <string.h>

/* ---- The keys ---- */

static const Shape wrap_shape = {"a wrap mode", .scalar = SCALAR_WORD, .words = curve_wrap_words};
static const Shape pair_shape = {"two numbers, such as [0, 1]", .items = &number_shape};
static const Shape points_shape = {"a list of points [x, y]", .items = &pair_shape};

// clang-format off
static const Key key_keys[] = {
    {"at", &number_shape, "The key's x.", .is_required = true},
    {"value", &number_shape, "The key's y.", .is_required = true},
    {"in", &number_shape, .description = "The slope on its left; 0 by default. `.inf` makes a step."},
    {"out", &number_shape, .description = "The slope on its right; 0 by default. `.inf` makes a step."},
    {"in_weight", &number_shape, .description = "How far `in` reaches, from 0 to 1; a third by default."},
    {"out_weight", &number_shape, .description = "How far `out` reaches, from 0 to 1; a third by default."},
    {0},
};

enum { LOGISTIC = 1, POWER = 2, GAUSSIAN = 4 };

static const Key parameter_keys[] = {
    {"domain", &pair_shape, "The first and the last x.", .is_required = true},
    {"range", &pair_shape, .description = "What 0 and 1 become; [0, 1] by default."},
    {"midpoint", &number_shape, "Where it is half way up; by default, the domain's middle.", .places = LOGISTIC},
    {"steepness", &number_shape, "How fast it rises; by default, 10 over the domain's width.", .places = LOGISTIC},
    {"exponent", &number_shape, "Any positive number; 2 by default.", .places = POWER},
    {"mean", &number_shape, "Where the peak is; by default, the domain's middle.", .places = GAUSSIAN},
    {"deviation", &number_shape, "How wide it is; by default, a sixth of the domain.", .places = GAUSSIAN},
    {0},
};

static const Shape key_shape = {"a key {at, value, in, out}", .keys = key_keys};
static const Shape keys_shape = {"a list of keys", .items = &key_shape};
static const Shape logistic_shape = {"a logistic curve", .keys = parameter_keys, .place = LOGISTIC};
static const Shape power_shape = {"a power curve", .keys = parameter_keys, .place = POWER};
static const Shape gaussian_shape = {"a gaussian curve", .keys = parameter_keys, .place = GAUSSIAN};

enum { DECLARED = 1, IN_PRESET = 2 };

static const Key curve_keys[] = {
    {"linear", &points_shape, .description = "Straight lines between points."},
    {"step", &points_shape, .description = "Each point's value, held until the next point."},
    {"smooth", &points_shape, .description = "A cubic through the points that never overshoots them."},
    {"keys", &keys_shape, .description = "Keys with slopes and weights, as in Unity's AnimationCurve."},
    {"logistic", &logistic_shape, .description = "An S shape."},
    {"power", &power_shape, .description = "The way along the domain, raised to a power."},
    {"gaussian", &gaussian_shape, .description = "A bell."},
    {"before", &wrap_shape, .description = "What happens left of the domain; `clamp` by default.", .places = DECLARED},
    {"after", &wrap_shape, .description = "What happens right of the domain; `clamp` by default.", .places = DECLARED},
    {"tolerance", &number_shape, .description = "How far a fit may stray: a number, or a share of the range; `0.1%` by default."},
    {"tunable", &bool_shape, .description = "Its points come from the tuning, so presets and the game can change them.", .places = DECLARED},
    {"doc", &text_shape, .description = "Becomes its comment in C and its tooltip in pictures.", .places = DECLARED},
    {"c_name", &c_name_shape, .description = "Its spelling in C.", .places = DECLARED},
    {0},
};
// clang-format on

const Shape curve_shape = {"a curve", .keys = curve_keys, .place = DECLARED};
const Shape preset_entry_shape = {"a preset's value or curve", .scalar = SCALAR_CODE,
                                  .keys = curve_keys, .place = IN_PRESET};

/* ---- Numbers ---- */

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Curve *curve;
} CurveParser;

/* A plain number is taken as it is, which is finer than the target's numbers. */
static void read_number(CurveParser *parser, const Yaml *scalar, double *place)
{
    if (scalar && !decimal_read(scalar->text, place)) {
        CurveBlank *blank = NEW(parser->arena, CurveBlank);
        blank->expr = parse_expression(parser->arena, parser->diagnostics, scalar, NULL, NULL);
        blank->place = place;
        PUSH(parser->arena, parser->curve->blanks, blank);
    }
}

static void read_slope(CurveParser *parser, const Yaml *scalar, double *place)
{
    const char *text = scalar ? scalar->text : "";
    if (is_among(text + (*text == '-' || *text == '+'), "|.inf|.Inf|.INF|inf|Infinity|")) {
        *place = INFINITY;
    } else {
        read_number(parser, scalar, place);
    }
}

static void read_pair(CurveParser *parser, const Yaml *pair, double *first, double *second)
{
    if (pair->items.count != 2) {
        report(parser->diagnostics, CODE_CURVE, pair->span, "expected two numbers, not %zu",
               pair->items.count);
        return;
    }
    read_number(parser, pair->items.items[0], first);
    read_number(parser, pair->items.items[1], second);
}

/* ---- Forms ---- */

static CurveKey *parse_key(CurveParser *parser, const Yaml *item)
{
    CurveKey *key = MAKE(parser->arena, CurveKey, .in_weight = 1.0 / 3, .out_weight = 1.0 / 3,
                         .span = item->span);
    if (parser->curve->form != CURVE_KEYS) {
        read_pair(parser, item, &key->at, &key->value);
        return key;
    }
    read_number(parser, yaml_get(item, "at"), &key->at);
    read_number(parser, yaml_get(item, "value"), &key->value);
    read_slope(parser, yaml_get(item, "in"), &key->in);
    read_slope(parser, yaml_get(item, "out"), &key->out);
    read_number(parser, yaml_get(item, "in_weight"), &key->in_weight);
    read_number(parser, yaml_get(item, "out_weight"), &key->out_weight);
    return key;
}

static void parse_keys(CurveParser *parser, const Yaml *list)
{
    if (list->items.count == 0) {
        report(parser->diagnostics, CODE_CURVE, list->span, "a curve needs at least one point");
    }
    EACH (const Yaml, item, list->items) {
        PUSH(parser->arena, parser->curve->keys, parse_key(parser, item));
    }
}

static void parse_shape(CurveParser *parser, const Yaml *map)
{
    CurveForm form = parser->curve->form;
    CurveShape *shape = &parser->curve->shape;
    const Yaml *domain = yaml_get(map, "domain");
    const Yaml *range = yaml_get(map, "range");
    const Yaml *bend = yaml_get(map, bend_word(form));
    *shape = (CurveShape){.high = 1, .middle = NAN, .bend = NAN, .domain_span = domain->span};
    shape->bend_span = bend ? bend->span : (Span){0};
    read_pair(parser, domain, &shape->first, &shape->last);
    if (range) {
        read_pair(parser, range, &shape->low, &shape->high);
    }
    read_number(parser, yaml_get(map, form == CURVE_LOGISTIC ? "midpoint" : "mean"),
                &shape->middle);
    read_number(parser, bend, &shape->bend);
}

/* The key that names the form, or NULL. */
static const Yaml *find_form(CurveParser *parser, const Yaml *value)
{
    const Yaml *found = NULL;
    for (size_t form = 0; form <= CURVE_GAUSSIAN; form++) {
        const Yaml *key = yaml_key(value, curve_form_words[form]);
        if (key && found) {
            diagnostic_note(report(parser->diagnostics, CODE_CONFLICTING_KEYS, key->span,
                                   "a curve has one form, so `%s` cannot stand beside `%s`",
                                   key->text, found->text),
                            found->span, "the other form is here");
        } else if (key) {
            found = key;
            parser->curve->form = (CurveForm)form;
        }
    }
    if (!found) {
        report(parser->diagnostics, CODE_MISSING_KEY, parser->curve->name.span,
               "a curve needs one of linear, step, smooth, keys, logistic, power and gaussian");
    }
    return found;
}

static void parse_tolerance(CurveParser *parser, const Yaml *scalar)
{
    Curve *curve = parser->curve;
    const char *text = scalar ? scalar->text : "0.1%";
    size_t length = strcspn(text, " %");
    const char *unit = text + length + strspn(text + length, " ");
    bool is_number = decimal_read(arena_copy(parser->arena, text, length), &curve->tolerance);
    curve->tolerance_span = scalar ? scalar->span : (Span){0};
    curve->tolerance_is_relative = text_equal(unit, "%");
    curve->tolerance /= curve->tolerance_is_relative ? 100 : 1;
    if (!is_number || curve->tolerance <= 0 || (*unit && !curve->tolerance_is_relative)) {
        report(parser->diagnostics, CODE_CURVE, curve->tolerance_span,
               "a tolerance is a number above 0, such as 0.01, or a share, such as 0.5%%");
    }
}

Curve *parse_curve(Arena *arena, Diagnostics *diagnostics, Name name, const Yaml *value)
{
    Curve *curve = NEW(arena, Curve);
    CurveParser parser = {arena, diagnostics, curve};
    size_t earlier_errors = diagnostics->errors;
    curve->name = name;
    curve->before = (CurveWrap)read_word(yaml_get(value, "before"), curve_wrap_words);
    curve->after = (CurveWrap)read_word(yaml_get(value, "after"), curve_wrap_words);
    curve->is_tunable = read_bool(yaml_get(value, "tunable"));
    parse_tolerance(&parser, yaml_get(value, "tolerance"));
    const Yaml *form = find_form(&parser, value);
    if (form) {
        (curve_has_shape(curve) ? parse_shape : parse_keys)(&parser, yaml_get(value, form->text));
    }
    if (diagnostics->errors > earlier_errors) {
        *curve = (Curve){.name = name};
    }
    return curve;
}

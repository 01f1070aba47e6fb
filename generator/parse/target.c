/* The keys that say what to build for: clock, numbers, binding, optimize, saves and budget. */
#include "base/sizes.h"
#include "base/text.h"
#include "model/keywords.h"
#include "parse/expression.h"
#include "parse/parser.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* `60hz`, `59.94 Hz`. The digits are taken exactly. */
static Clock read_rate(const char *text)
{
    enum { MOST_DIGITS = 12 };
    Clock clock = {.microseconds = 1000000};
    size_t whole = strspn(text, DIGITS);
    size_t length = text[whole] == '.' ? whole + 1 + strspn(text + whole + 1, DIGITS) : whole;
    const char *unit = text + length + strspn(text + length, " ");
    if (length > MOST_DIGITS || !is_among(unit, "|hz|Hz|HZ|")) {
        return (Clock){0};
    }
    for (size_t i = 0; i < length; i++) {
        clock.ticks = i == whole ? clock.ticks : clock.ticks * 10 + (uint64_t)(text[i] - '0');
        clock.microseconds *= i > whole ? 10 : 1;
    }
    return clock;
}

static Clock read_step(Arena *arena, const Yaml *value)
{
    Diagnostics unheard = {.arena = arena};
    const Expr *step = parse_expression(arena, &unheard, value, NULL, NULL);
    bool is_step = step->kind == EXPR_LITERAL && step->type.kind == TYPE_DURATION;
    return is_step ? (Clock){(uint64_t)step->value.integer, 1} : (Clock){0};
}

static Clock parse_clock(Parser *parser, const Yaml *value)
{
    if (!is_sound(value) || text_equal(value->text, "variable")) {
        return (Clock){0};
    }
    Clock clock = read_rate(value->text);
    clock = clock.ticks ? clock : read_step(parser->arena, value);
    if (clock.ticks == 0) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, value->span,
                               "`%s` is not a clock", value->text),
                        "write `variable`, a rate such as `60hz`, or a step such as `10ms`");
        return (Clock){0};
    }
    uint64_t divisor = common_divisor(clock.microseconds, clock.ticks);
    clock = (Clock){clock.microseconds / divisor, clock.ticks / divisor};
    if (clock.microseconds < clock.ticks || clock.microseconds > UINT32_MAX) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, value->span,
                               "the clock cannot step at `%s`", value->text),
                        "a step lasts from 1us to 71min, and a rate has at most three decimals");
        return (Clock){0};
    }
    return clock;
}

static Budget parse_budget(Parser *parser, const Yaml *budgets, const char *key)
{
    const Yaml *value = budgets ? yaml_get(budgets, key) : NULL;
    if (!is_sound(value)) {
        return (Budget){0};
    }
    char *end = NULL;
    unsigned long long bytes =
        strtoull(value->text, &end, text_starts_with(value->text, "0x") ? 16 : 10);
    if (*end || !strchr(DIGITS, value->text[0]) || bytes > UINT32_MAX) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, value->span,
                               "`%s` is not a number of bytes", value->text),
                        "write a whole number without a unit, such as 2048");
        return (Budget){0};
    }
    return (Budget){(uint32_t)bytes, value->span};
}

/* An option is checked just as its key would be. */
static const Yaml *setting(Parser *parser, const Yaml *root, const char *key, const char *option)
{
    if (!option) {
        return yaml_get(root, key);
    }
    Yaml *value = MAKE(parser->arena, Yaml, .text = option, .is_plain = true);
    return conform(parser->arena, parser->diagnostics, value,
                   find_key(&definition_shape, key)->shape);
}

/* The command line lets no other word through. */
static TableUse parse_tables(const char *word)
{
    return !word || text_equal(word, "auto") ? TABLES_IF_SMALLER
           : text_equal(word, "always")      ? TABLES_ALWAYS
                                             : TABLES_NEVER;
}

/* Under C89 numbers are fixed without being asked, and nothing is traced. */
static void keep_to_c89(Parser *parser, const Yaml *root, const Yaml *numbers)
{
    Target *target = &parser->model->target;
    if (is_sound(numbers) && target->numbers == NUMBERS_FLOAT) {
        diagnostic_help(report(parser->diagnostics, CODE_DIALECT, numbers->span,
                               "`--dialect c89` has no floats"),
                        "write `numbers: fixed`, or pass `--numbers fixed`");
    }
    const Yaml *saves = yaml_get(root, "saves");
    if (read_bool(yaml_get(root, "crowd"))) {
        report(parser->diagnostics, CODE_DIALECT, yaml_get(root, "crowd")->span,
               "`--dialect c89` has no scheduler for a crowd");
    }
    if (target->saves) {
        diagnostic_help(report(parser->diagnostics, CODE_DIALECT, saves ? saves->span : (Span){0},
                               "`--dialect c89` has no saves"),
                        "an agent is plain data, so copy its bytes and check them with NAME_valid");
    }
    target->dialect = DIALECT_C89;
    target->numbers = NUMBERS_FIXED;
    target->is_untraced = true;
}

void parse_target(Parser *parser, const Yaml *root, const ParseOptions *options)
{
    Model *model = parser->model;
    Target *target = &model->target;
    target->clock = parse_clock(parser, yaml_get(root, "clock"));
    if (options->clock) {
        target->clock = parse_clock(parser, setting(parser, root, "clock", options->clock));
    }
    target->numbers = read_word(setting(parser, root, "numbers", options->numbers), numbers_words);
    target->binding = read_word(setting(parser, root, "binding", options->binding), binding_words);
    target->optimize =
        read_word(setting(parser, root, "optimize", options->optimize), optimize_words);
    target->has_crowd = read_bool(yaml_get(root, "crowd"));
    target->preset = options->preset;
    target->offers_saves = options->saves || read_bool(yaml_get(root, "saves"));
    target->live = options->live;
    target->saves = target->offers_saves || target->live;
    target->saves_all = target->live && (options->saves_all || !target->offers_saves);
    target->tables = parse_tables(options->tables);
    target->is_untraced = options->is_untraced;
    target->is_standalone = options->is_standalone;
    if (options->is_c89) {
        keep_to_c89(parser, root, setting(parser, root, "numbers", options->numbers));
    }

    const Yaml *budgets = yaml_get(root, "budget");
    model->ram = parse_budget(parser, budgets, "ram");
    model->flash = parse_budget(parser, budgets, "flash");
    model->stack = parse_budget(parser, budgets, "stack");
}

bool check_parse_options(Arena *arena, Diagnostics *diagnostics, const ParseOptions *options)
{
    size_t errors = diagnostics->errors;
    Parser parser = {.arena = arena, .diagnostics = diagnostics, .model = NEW(arena, Model)};
    parse_target(&parser, &(Yaml){.kind = YAML_MAP, .text = ""}, options);
    return diagnostics->errors == errors;
}

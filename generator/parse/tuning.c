/* `tuning` and `presets`. */
#include "parse/parser.h"

static Expr *parse_limit(Parser *parser, const Yaml *details, const char *key, Type type)
{
    bool is_number = type.kind == TYPE_REAL || is_whole(type);
    if (yaml_get(details, key) && !is_number && type.kind != TYPE_NONE) {
        report(parser->diagnostics, CODE_MISPLACED_KEY, yaml_key(details, key)->span,
               "only a number or a duration has `%s`", key);
    }
    return is_number ? parse_code(parser, (Written){yaml_get(details, key), NULL}, NULL) : NULL;
}

static Type parse_tuning_type(Parser *parser, const Yaml *name, const Yaml *details)
{
    Type type = {.kind = TYPE_NONE};
    const Yaml *written = short_or_long(details, "type");
    if (details->is_broken) {
        return type;
    }
    if (!written || (written == details && !find_type(parser, written->text, &type) &&
                     !is_misspelt_type(parser, written->text))) {
        diagnostic_help(report(parser->diagnostics, CODE_MISSING_KEY, name->span,
                               "`%s` is a new tuning value, so it needs a type", name->text),
                        "write it like `{type: float, default: 20, min: 5, max: 60}`");
        return type;
    }
    type = parse_type(parser, details, false);
    if (type.kind > TYPE_ENUM) { /* pointers, records and the like */
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, written->span,
                               "`%s` cannot be tuned", written->text),
                        "a tuning value is a bool, a number, a duration or an enum");
        type = (Type){.kind = TYPE_NONE};
    }
    return type;
}

void add_tuning(Parser *parser, const Yaml *name, const Yaml *details)
{
    Constant *constant = NEW(parser->arena, Constant);
    Tuning *tuning = NEW(parser->arena, Tuning);
    Type type = parse_tuning_type(parser, name, details);
    *tuning = (Tuning){type, parse_limit(parser, details, "min", type),
                       .max = parse_limit(parser, details, "max", type)};
    constant->name = parse_name(parser, name, details);
    constant->tuning = tuning;
    constant->value = parse_code(parser, (Written){yaml_get(details, "default"), NULL}, NULL);
    if (!constant->value) {
        constant->value = MAKE(parser->arena, Expr, EXPR_LITERAL, name->span, .type = type);
    }
    PUSH(parser->arena, parser->model->tuning, constant);
}

static Preset *add_preset(Parser *parser, Map *known, Name name)
{
    Preset *preset = MAKE(parser->arena, Preset, .name = name);
    map_put(parser->arena, known, name.text, preset);
    PUSH(parser->arena, parser->model->presets, preset);
    return preset;
}

static void add_setting(Parser *parser, Preset *preset, const Yaml *name, const Yaml *value)
{
    PresetEntry *entry = NEW(parser->arena, PresetEntry);
    entry->name = (Name){.text = name->text, .span = name->span};
    if (value->kind == YAML_MAP) {
        entry->curve = parse_curve(parser->arena, parser->diagnostics, entry->name, value);
    } else {
        entry->value = parse_code(parser, (Written){value, NULL}, NULL);
    }
    PUSH(parser->arena, preset->entries, entry);
    map_put(parser->arena, &preset->by_name, name->text, entry);
}

/* Those of one name in several files are one, in which the later entry wins. */
void parse_presets(Parser *parser, YamlList files)
{
    Map known = {0};
    Preset *defaults = add_preset(parser, &known, (Name){"default", .span = LAST(files)->span});
    EACH (const Yaml, file, files) {
        const Yaml *presets = yaml_get(file, "presets");
        for (size_t i = 0; presets && i < presets->keys.count; i++) {
            const Yaml *name = presets->keys.items[i];
            const Yaml *entries = presets->items.items[i];
            Preset *preset = map_get(&known, name->text);
            if (preset == defaults) {
                diagnostic_help(report(parser->diagnostics, CODE_PRESET, name->span,
                                       "the preset `default` is made of the defaults"),
                                "write these values under `tuning` and `curves`");
                continue;
            }
            preset = preset ? preset
                            : add_preset(parser, &known, (Name){name->text, .span = name->span});
            observe_name(parser->diagnostics, name->span, 0, name->text, preset->name.span);
            for (size_t k = 0; !entries->is_broken && k < entries->keys.count; k++) {
                add_setting(parser, preset, entries->keys.items[k], entries->items.items[k]);
            }
        }
    }
}

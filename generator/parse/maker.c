#include "parse/maker.h"

static Written find(const Maker *maker, const char *key, Written (*look_up)(Written, const char *))
{
    EACH (const Written, layer, maker->stack.layers) {
        Written found = look_up(*layer, key);
        if (found.value) {
            return found;
        }
    }
    return (Written){0};
}

Written written_value(const Maker *maker, const char *key)
{
    return find(maker, key, value_in);
}

Written written_key(const Maker *maker, const char *key)
{
    return find(maker, key, key_in);
}

Expr *expression_of(const Maker *maker, const char *key)
{
    return parse_code(maker->parser, written_value(maker, key), maker->unit);
}

Expr *bound_of(const Maker *maker, const char *key)
{
    Expr *bound = expression_of(maker, key);
    return is_word(bound, "forever") ? NULL : bound;
}

ActionList actions_of(const Maker *maker, const char *key)
{
    return parse_actions(maker->parser, written_value(maker, key), maker->unit);
}

int option_of(const Maker *maker, const char *key, const char *const *words)
{
    const Yaml *value = written_value(maker, key).value;
    return is_sound(value) ? 1 + read_word(value, words) : 0;
}

Span span_of(const Maker *maker, const char *key)
{
    Written written = written_value(maker, key);
    return written.value ? span_in(written.value, written.in) : (Span){0};
}

bool has_key_if(const Maker *maker, const char *key, bool is_allowed, const char *place)
{
    Written written = written_key(maker, key);
    if (written.value && !is_allowed && !maker->stack.is_broken) {
        report(maker->parser->diagnostics, CODE_MISPLACED_KEY, span_in(written.value, written.in),
               "`%s` belongs %s", key, place);
    }
    return written.value && is_allowed;
}

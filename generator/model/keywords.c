#include "model/keywords.h"
#include "base/diagnostics.h"
#include "base/text.h"

const char *const numbers_words[] = {"float", "fixed", NULL};
const char *const binding_words[] = {"linked", "registered", NULL};
const char *const optimize_words[] = {"speed", "size", NULL};
const char *const abort_words[] = {"none", "self", "lower_priority", "both", NULL};
const char *const ends_words[] = {"all", "any", "first", NULL};
const char *const history_words[] = {"shallow", "deep", NULL};
const char *const outcome_words[] = {"success", "failure", "done", NULL};
const char *const result_words[] = {"invert", "success", "failure", NULL};
const char *const curve_form_words[] = {"linear",   "step",  "smooth",   "keys",
                                        "logistic", "power", "gaussian", NULL};
const char *const curve_wrap_words[] = {"clamp", "loop", "ping_pong", NULL};

const char *hook_word(HookKind kind)
{
    static const char *const words[] = {
        [HOOK_ACTION] = "action", [HOOK_QUERY] = "query", [HOOK_TASK] = "task"};
    return words[kind];
}

const char *outcome_word(Outcome outcome)
{
    return outcome ? outcome_words[outcome - 1] : NULL;
}

const char *abort_word(AbortMode mode)
{
    return mode ? abort_words[mode] : NULL;
}

const char *loop_key(const Unit *node)
{
    return node->loop == LOOP_REPEAT ? "repeat" : "retry";
}

const char *score_key(const Unit *unit)
{
    return unit->parent && unit->parent->body == BODY_RANDOM ? "weight" : "score";
}

StringList member_words(Arena *arena, const Enum *enumeration)
{
    StringList words = {0};
    EACH (const Name, member, enumeration->members) {
        PUSH(arena, words, member->text);
    }
    return words;
}

const char *bend_word(CurveForm form)
{
    return form == CURVE_LOGISTIC ? "steepness" : form == CURVE_POWER ? "exponent" : "deviation";
}

double unit_microseconds(const char *unit)
{
    static const struct {
        const char *word;
        double microseconds;
    } units[] = {{"us", 1}, {"ms", 1e3}, {"s", 1e6}, {"min", 6e7}, {"h", 36e8}, {"d", 864e8}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_equal(unit, units[i].word)) {
            return units[i].microseconds;
        }
    }
    return 0;
}

bool unit_allows(const Unit *unit, MessageCode code)
{
    EACH (const char, allowed, unit->allowed) {
        if (text_equal(allowed, code_name(code))) {
            return true;
        }
    }
    return unit->parent && unit_allows(unit->parent, code);
}

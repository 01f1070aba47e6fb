#include "tools/trace/replay.h"

#include "model/describe.h"
#include "model/expr_queries.h"

#include <string.h>

/* A record or an array has a variable in the trace for each plain value. */
static void add_parts(Arena *arena, Reason *reason, const TraceDefinition *definition,
                      const TraceVariable *first)
{
    enum { MOST_PARTS = 32 };
    for (size_t i = first->index;
         i < definition->variables.count && i < first->index + MOST_PARTS &&
         definition->variables.items[i]->match == first->match;
         i++) {
        PUSH(arena, reason->variables, definition->variables.items[i]);
    }
}

static void add_inputs(Arena *arena, Reason *reason, const TraceDefinition *definition,
                       const TraceUnit *holder, const Expr *expr)
{
    ExprList inputs = inputs_of(arena, expr);
    EACH (const Expr, input, inputs) {
        if (input->kind == EXPR_VARIABLE && definition->variable_for[input->variable->index]) {
            add_parts(arena, reason, definition, definition->variable_for[input->variable->index]);
        } else if (input->kind == EXPR_IN) {
            EACH (const Unit, unit, input->units) {
                if (definition->unit_for[unit->id]) {
                    PUSH(arena, reason->units, definition->unit_for[unit->id]);
                }
            }
        } else if (input->kind == EXPR_ELAPSED) {
            reason->aged = holder;
        }
    }
    ExprList tuning = tuning_of(arena, expr);
    EACH (const Expr, value, tuning) {
        EACH (const TraceVariable, variable, definition->variables) {
            if (strcmp(variable->name, value->name) == 0) {
                PUSH(arena, reason->variables, variable);
            }
        }
    }
    ExprList queries = queries_of(arena, expr);
    EACH (const Expr, query, queries) {
        PUSH(arena, reason->queries, query->hook->name.text);
    }
}

Reason *expression_reason(Arena *arena, const TraceDefinition *definition, const TraceUnit *holder,
                          const Expr *expr)
{
    Reason *reason = NEW(arena, Reason);
    reason->text = expr ? describe_expr(arena, expr) : "";
    if (expr) {
        add_inputs(arena, reason, definition, holder, expr);
    }
    return reason;
}

/* "`when: sees`", or just "`when`" if the definition no longer has it. */
static const char *quoted(Arena *arena, const char *key, const Expr *value)
{
    return value ? arena_format(arena, "`%s: %s`", key, describe_expr(arena, value))
                 : arena_format(arena, "`%s`", key);
}

static const char *cause_text(Arena *arena, const Unit *node, Cause cause, const TraceUnit *other)
{
    const char *gate = quoted(arena, "when", node->when);
    switch (cause) {
    case CAUSE_UNKNOWN:
        break;
    case CAUSE_WHEN:
        return arena_format(arena, "%s is false", gate);
    case CAUSE_COOLDOWN:
        return "it is cooling down";
    case CAUSE_STAYED_OPEN:
        return "its gate was open at the last look too, so it does not interrupt";
    case CAUSE_TIMEOUT:
        return arena_format(arena, "%s ran out", quoted(arena, "timeout", node->timeout));
    case CAUSE_RESTART_ON:
        return "`restart_on` saw a change";
    case CAUSE_PRIORITY:
        return arena_format(arena, "`%s` has a higher priority", other->path);
    case CAUSE_SCORE:
        return arena_format(arena, "`%s` has a better score", other->path);
    case CAUSE_PARENT:
        return arena_format(arena, other->is_node ? "`%s` was aborted" : "`%s` was left",
                            other->path);
    case CAUSE_ENDED:
        return arena_format(arena, "`%s` has ended", other->path);
    }
    return "";
}

static Reason *node_reason(Arena *arena, const TraceDefinition *definition, const TraceEvent *event)
{
    static const Unit gone;
    const TraceUnit *unit = definition->units.items[event->index];
    const Unit *node = unit->match ? unit->match : &gone;
    Cause cause = event->cause;
    bool is_gate = cause == CAUSE_WHEN || cause == CAUSE_STAYED_OPEN;
    Reason *reason = expression_reason(arena, definition, unit, is_gate ? node->when : NULL);
    reason->cause = cause;
    reason->text = cause_text(arena, node, cause, definition->units.items[event->other]);
    for (size_t i = 0; cause == CAUSE_RESTART_ON && i < node->restart_on.count; i++) {
        add_inputs(arena, reason, definition, unit, node->restart_on.items[i]);
    }
    EACH (const TraceTimer, timer, unit->timers) {
        if (cause == CAUSE_COOLDOWN && timer->is_cooldown && !timer->transition) {
            PUSH(arena, reason->timers, timer);
        }
    }
    return reason;
}

static const Reason *remember(Arena *arena, TraceDefinition *definition, const char *key,
                              const Reason *reason)
{
    map_put(arena, &definition->reasons, arena_string(arena, key), reason);
    return reason;
}

const Reason *transition_reason(Arena *arena, TraceDefinition *definition, size_t index)
{
    char key[24];
    snprintf(key, sizeof key, "%zu", index);
    const Reason *known = map_get(&definition->reasons, key);
    if (known) {
        return known;
    }
    const TraceTransition *transition = definition->transitions.items[index];
    const Transition *match = transition->match;
    Reason *reason =
        expression_reason(arena, definition, transition->source, match ? match->when : NULL);
    reason->text = transition->text;
    reason->aged = match && match->after ? transition->source : reason->aged;
    EACH (const TraceTimer, timer, transition->source->timers) {
        if (timer->transition == transition) {
            PUSH(arena, reason->timers, timer);
        }
    }
    return remember(arena, definition, key, reason);
}

const Reason *reason_for(Arena *arena, const TraceEvent *event)
{
    TraceDefinition *definition = event->agent->definition;
    if (event->kind == EVENT_FIRE) {
        return transition_reason(arena, definition, event->index);
    }
    char key[40];
    snprintf(key, sizeof key, "%lu %d %lu", (unsigned long)event->index, (int)event->cause,
             (unsigned long)event->other);
    const Reason *known = map_get(&definition->reasons, key);
    return known ? known : remember(arena, definition, key, node_reason(arena, definition, event));
}

/* Aborts unless the events of each tick lead, step by step, from what was active before it to what
 * is active after it, and unless each cause agrees with the timers and with what follows it. */
#include "etho_trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_UNITS = 10000 };

static const void *ticking;
static bool active[MOST_UNITS];
static unsigned heir; /* that was said to take over, and has yet to be entered */

static void require(bool condition, const etho_event *event, unsigned unit, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "%s: unit %u (%s) %s\n", event->definition->name, unit - ETHO_FIRST_STATE,
                etho_unit_name(event->definition, unit), complaint);
        abort();
    }
}

static void audit(const etho_event *event, unsigned unit)
{
    unsigned parent = etho_unit_of(event->definition, unit)->parent;
    bool is_active = event->definition->in(event->agent, unit);
    switch (event->kind) {
    case ETHO_EVENT_TICK:
        active[unit] = is_active;
        break;
    case ETHO_EVENT_END:
        require(active[unit] == is_active, event, unit, "is not as the events say");
        break;
    case ETHO_EVENT_ENTER:
        if (unit == event->number) {
            require(!active[unit], event, unit, "is entered twice");
            require(!parent || active[parent], event, unit, "is entered before its parent");
            active[unit] = true;
        }
        break;
    case ETHO_EVENT_FIRE:
        require(active[unit] || unit != event->definition->transitions[event->number].source, event,
                unit, "fires while it is not active");
        break;
    default:
        require(parent != event->number || !active[unit], event, unit, "outlives its parent");
        if (unit == event->number) {
            require(active[unit], event, unit, "is left while it is not active");
            active[unit] = false;
        }
    }
}

static bool is_running(const etho_event *event, const char *key)
{
    static etho_timer timers[MOST_UNITS];
    require(event->definition->timer_count > 0, event, event->number, "has no timer");
    etho_read_timers(event->definition, event->agent, timers);
    unsigned i = 0;
    while (timers[i].unit != event->number || timers[i].transition ||
           strncmp(timers[i].text, key, strlen(key)) != 0) {
        require(++i < event->definition->timer_count, event, event->number, "has no such timer");
    }
    return timers[i].left > 0;
}

static bool has_true_cause(const etho_event *event)
{
    const etho_definition *definition = event->definition;
    unsigned unit = event->number;
    unsigned parent = etho_unit_of(definition, unit)->parent;
    bool is_abort = event->kind == ETHO_EVENT_ABORT;
    switch (event->cause) {
    case ETHO_CAUSE_NONE:
        return false;
    case ETHO_CAUSE_WHEN:
        return true;
    case ETHO_CAUSE_COOLDOWN:
        return !is_abort && is_running(event, "cooldown");
    case ETHO_CAUSE_STAYED_OPEN:
        return !is_abort;
    case ETHO_CAUSE_TIMEOUT:
        return is_abort && !is_running(event, "timeout");
    case ETHO_CAUSE_RESTART_ON:
        heir = unit;
        return is_abort;
    case ETHO_CAUSE_PRIORITY:
    case ETHO_CAUSE_SCORE:
        heir =
            active[event->other] ? 0 : event->other; /* under a reactive node it may run already */
        return etho_unit_of(definition, event->other)->parent == parent &&
               (event->cause == ETHO_CAUSE_SCORE ? event->other != unit : event->other < unit);
    case ETHO_CAUSE_PARENT:
        return event->other < unit && unit <= etho_last_inside(definition, event->other);
    case ETHO_CAUSE_ENDED:
        return event->other == parent;
    }
    return false;
}

static void audit_cause(const etho_event *event)
{
    unsigned unit = event->number;
    if (event->kind == ETHO_EVENT_REFUSE || event->kind == ETHO_EVENT_ABORT) {
        require(event->kind == ETHO_EVENT_ABORT || !active[unit], event, unit,
                "is refused, but runs");
        require(has_true_cause(event), event, unit, "has a false cause");
    } else if (event->kind == ETHO_EVENT_ENTER && heir) {
        require(unit == heir, event, heir, "has not taken over");
        heir = 0;
    }
}

void etho_trace(const etho_event *event)
{
    ticking = event->kind == ETHO_EVENT_TICK ? event->agent : ticking;
    if (event->agent == ticking) {
        audit_cause(event);
    }
    if (event->agent == ticking && event->kind < ETHO_EVENT_CALL) {
        for (unsigned i = 0; i < event->definition->unit_count; i++) {
            audit(event, ETHO_FIRST_STATE + i);
        }
    }
    ticking = event->kind == ETHO_EVENT_END ? NULL : ticking;
}

/* Writes a trace, and after each tick a note of all that the trace may have left unsaid: each node
 * that was refused, and what is left of each timer that runs. */
#include "etho_trace_file.h"

static etho_trace_file file;
static const void *ticking;
static char note[1 << 16];
static int length;

static void close_file(void)
{
    etho_trace_file_close(&file);
}

static void note_timers(const etho_event *event)
{
    static etho_timer timers[10000];
    const etho_definition *definition = event->definition;
    etho_read_timers(definition, event->agent, timers);
    for (unsigned i = 0; i < definition->timer_count; i++) {
        if (etho_is_cooldown(&timers[i]) || definition->in(event->agent, timers[i].unit)) {
            length += sprintf(note + length, " %u=%" PRIu64, i, timers[i].left);
        }
    }
}

void etho_trace(const etho_event *event)
{
    char *end = note + length;
    if (!file.stream) {
        sprintf(note, "%s/%s.trace", getenv("TRACES"), event->definition->name);
        etho_trace_file_open(&file, note);
        atexit(close_file);
    }
    etho_trace_file_write(&file, event);
    if (event->kind == ETHO_EVENT_TICK) {
        ticking = event->agent;
        length = sprintf(note, "truth");
    } else if (event->agent == ticking && event->kind == ETHO_EVENT_REFUSE) {
        length += sprintf(end, " %u", (unsigned)(event->number - ETHO_FIRST_STATE));
    } else if (event->agent == ticking && event->kind == ETHO_EVENT_END) {
        note_timers(event);
        etho_trace_file_note(&file, event->definition, event->agent, note);
        ticking = NULL;
    }
}

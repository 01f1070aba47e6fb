/* One game, which is built with the release's etho and with today's. agent.h fits it to an agent.
 *
 *   game record    plays, writes game.trace and game.saves, and describes each moment that it saves
 *   game           loads each of game.saves, and describes it
 */
#include "agent.h"
#include "etho_trace_file.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 3000, TICKS_BETWEEN_SAVES = 15, TICKS_AHEAD = 10 };

typedef struct {
    size_t size;
    unsigned char bytes[4096];
} Save;

static etho_trace_file trace;
static Agent agent;

/* What every task returns. */
etho_status answer;

void etho_trace(const etho_event *event)
{
    if (event->agent == &agent) {
        etho_trace_file_write(&trace, event);
    }
}

static void print_state(const Agent *self)
{
    for (int unit = FIRST_UNIT; unit <= LAST_UNIT; unit++) {
        putchar(CALL(in)(self, unit) ? '#' : '.');
    }
    print_blackboard(self);
}

/* Timers and the like are private, so they show only in what the agent does next. */
static void describe(Agent copy)
{
    print_state(&copy);
    answer = ETHO_RUNNING;
    for (int i = 0; i < TICKS_AHEAD; i++) {
        tick(&copy);
        printf(" / ");
        print_state(&copy);
    }
    putchar('\n');
}

static bool record(FILE *saves)
{
    static Save save;
    etho_trace_file_open(&trace, "game.trace");
    CALL(init)(&agent, 1);
    for (int i = 0; i < TICKS; i++) {
        change_blackboard(&agent);
        if (i % TICKS_BETWEEN_SAVES == 0) {
            save.size = CALL(save)(&agent, save.bytes, sizeof save.bytes);
            fwrite(&save, sizeof save, 1, saves);
            describe(agent);
        }
        answer = roll(4) ? ETHO_RUNNING : roll(4) ? ETHO_SUCCESS : ETHO_FAILURE;
        if (tick(&agent) != ETHO_RUNNING) {
            CALL(init)(&agent, (uint32_t)i);
        }
    }
    return etho_trace_file_close(&trace);
}

static bool load(FILE *saves)
{
    static Save save;
    while (fread(&save, sizeof save, 1, saves) == 1) {
        CALL(init)(&agent, 2);
        if (CALL(load)(&agent, save.bytes, save.size) != ETHO_LOAD_EXACT) {
            printf("not exact: ");
        }
        describe(agent);
    }
    return true;
}

int main(int argc, char **argv)
{
    (void)argv;
    FILE *saves = fopen("game.saves", argc > 1 ? "wb" : "rb");
    return saves && (argc > 1 ? record(saves) : load(saves)) && fclose(saves) == 0 ? 0 : 1;
}

/* Plays what Game.cs plays. Reals are logged in thousandths. */
#include "scout.h"

#include <stdio.h>

static int questions;

static int milli(float x)
{
    return (int)(x * 1000);
}

void npc_play(struct world *world, const char *clip, bool loud)
{
    printf("play %s %d\n", clip, loud);
}

bool npc_sees(struct world *world, npc_entity who, float within)
{
    printf("sees %llu %d\n", (unsigned long long)who, milli(within));
    return ++questions % 3 == 0;
}

npc_route npc_plan(struct world *world, npc_vec2 from)
{
    printf("plan %d %d\n", milli(from.x), milli(from.y));
    return (npc_route){{from, {from.y, -2.5F}}, true, etho_ms(7)};
}

etho_status npc_move_to(struct world *world, npc_move_to_memory *memory, npc_vec2 goal,
                        npc_gait pace, etho_time *spent)
{
    printf("move_to %d %d %d %d\n", memory->corner, milli(goal.x), milli(goal.y), pace);
    spent->us += 5000000001;
    return ++memory->corner == 4 ? ETHO_SUCCESS : ETHO_RUNNING;
}

void npc_move_to_abort(struct world *world, npc_move_to_memory *memory)
{
    printf("abort %d\n", memory->corner);
}

void scout_hook_tell(scout_agent *self, struct world *world, const int16_t *marks, float nerve)
{
    printf("tell %d %d %d\n", marks[0], marks[2], milli(nerve));
}

int main(void)
{
    scout_agent agent;
    scout_tuning tuning = scout_tuning_default;
    uint8_t save[SCOUT_SAVE_SIZE];
    scout_init(&agent, 7);
    agent.bb.target = UINT64_MAX - 1;
    for (int frame = 0; frame < 60; frame++) {
        agent.bb.marks[frame % 3] = (int16_t)-frame;
        agent.bb.hurt = frame % 7 == 6;
        for (int i = 0; frame % 25 == 2 && i < 5; i++) {
            printf("raised %d\n",
                   scout_raise_order(&agent, (npc_vec2){(float)frame, 0.5F}, NPC_GAIT_WALK));
        }
        if (frame == 30) {
            tuning = scout_tuning_hard;
            tuning.sight = 99;
            tuning.nerve.rows[1].y = 3;
            size_t size = scout_save(&agent, save, sizeof save);
            scout_init(&agent, 0);
            printf("loaded %d %d\n", (int)size, scout_load(&agent, save, size));
        }
        etho_status status = scout_tick(&agent, etho_seconds(1 / 60.0F), &tuning, NULL);
        scout_phase_draw(&agent, &tuning, NULL);
        printf("%d %d %llu %d %d %d\n", status, scout_in(&agent, SCOUT_STATE_GO),
               (unsigned long long)agent.bb.spent.us, agent.bb.tick, agent.bb.way.loops,
               (int)agent.bb.way.pause.us);
    }
    scout_stop(&agent, &tuning, NULL);
}

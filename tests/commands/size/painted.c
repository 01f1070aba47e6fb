/* Ticks an agent, with its blackboard scrambled, on a painted stack, and says how deep it got. */
#include "board.h"
#include "enemy.h"

enum { DEPTH = 600, PAINT = 0xa5, TICKS = 3000 };

#if defined(__AVR__)
#include <avr/io.h>
#define READ_STACK_POINTER(to) ((to) = (volatile uint8_t *)SP + 1)
#elif defined(__arm__)
#define READ_STACK_POINTER(to) __asm__ volatile("mov %0, sp" : "=r"(to))
#else
#define READ_STACK_POINTER(to) __asm__ volatile("mov %%rsp, %0" : "=r"(to))
#endif

static enemy_agent agent;

__attribute__((noinline)) static void scramble(void)
{
    static uint32_t seed;
    seed = seed * 1664525U + 1013904223U;
    agent.bb.distance = (float)(seed >> 29);
    agent.bb.angle = (float)(seed >> 20 & 63);
    agent.bb.line_of_sight = (seed >> 16 & 7) != 0;
    agent.bb.footsteps = (seed >> 10 & 15) == 0;
}

int main(void)
{
    board_start();
    enemy_init(&agent, 1);
    int deepest = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 50 == 0) {
            scramble();
        }
        volatile uint8_t *top = NULL;
        READ_STACK_POINTER(top);
        for (int i = 1; i <= DEPTH; i++) {
            top[-i] = PAINT;
        }
        enemy_tick(&agent, (etho_time){100000});
        for (int i = deepest + 1; i <= DEPTH; i++) {
            deepest = top[-i] != PAINT ? i : deepest;
        }
    }
    for (int digit = 100; digit > 0; digit /= 10) {
        board_put((char)('0' + deepest / digit % 10));
    }
    board_put('\n');
    board_stop();
    return 0;
}

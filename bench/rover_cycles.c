/* Times each tick of a rover on an ATmega328P, with inputs that reach every state. HEADER names
 * the rover. It prints the agent's RAM, and the mean and the worst number of cycles. */
#include HEADER

#include "board.h"

#include <avr/io.h>
#include <stdio.h>

#define TICKS 30000U

void motors_set(int8_t left, int8_t right)
{
    (void)left;
    (void)right;
}

void led_set(bool lit)
{
    (void)lit;
}

void beep(void)
{
}

static void disturb(rover_agent *rover, uint32_t noise)
{
    uint8_t event = (uint8_t)(noise >> 24);
    rover->bb.bump = event < 12;
    rover->bb.bump_left = noise >> 19 & 1;
    rover->bb.remote = event > 250;
    rover->bb.key = noise >> 20 & 3;
    rover->bb.on_dock = event == 77;
    rover->bb.battery_mv = event == 99 ? 3300 : 4000;
}

int main(void)
{
    static rover_agent rover;
    uint32_t noise = 1, total = 0;
    uint16_t worst = 0;
    board_start();
    TCCR1B = _BV(CS10);
    rover_init(&rover, 1);
    for (uint16_t tick = 0; tick < TICKS; tick++) {
        noise = noise * 1664525 + 1013904223;
        disturb(&rover, noise);
        TCNT1 = 0;
        rover_tick(&rover);
        uint16_t cycles = TCNT1;
        total += cycles;
        worst = cycles > worst ? cycles : worst;
    }
    char line[40];
    (void)snprintf(line, sizeof line, "rover %u %lu %u\n", sizeof rover, total / TICKS, worst);
    for (const char *at = line; *at; at++) {
        board_put(*at);
    }
    board_stop();
}

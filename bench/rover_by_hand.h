/* The interface of rover_by_hand.c, with the names that etho gives to rover.yaml. */
#ifndef ROVER_BY_HAND_H
#define ROVER_BY_HAND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    struct {
        uint16_t battery_mv;
        uint8_t key, bumps;
        bool on_dock : 1, bump : 1, bump_left : 1, remote : 1;
    } bb;
    uint16_t timer, outing, rng;
    uint8_t state;
} rover_agent;

void rover_init(rover_agent *self, uint16_t seed);
void rover_tick(rover_agent *self);

void motors_set(int8_t left, int8_t right);
void led_set(bool lit);
void beep(void);

#endif

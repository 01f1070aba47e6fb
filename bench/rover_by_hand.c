/* rover.yaml by hand. A turn takes its length from a 16-bit xorshift, and so differs from etho's.
 */
#include "rover_by_hand.h"

enum { NO_KEY, GO, HOME, HALT };
enum { NONE, PARKED, FORWARD, BACKING, TURNING, HOMING, CHARGING, STUCK };

static uint8_t draw(rover_agent *self)
{
    uint16_t x = self->rng;
    x ^= (uint16_t)(x << 7);
    x ^= x >> 9;
    x ^= (uint16_t)(x << 8);
    self->rng = x;
    return (uint8_t)x;
}

static void enter(rover_agent *self, uint8_t to)
{
    int8_t left = 0, right = 0;
    uint16_t ticks = 0;
    if (self->state == CHARGING) {
        led_set(false);
    }
    self->state = to;
    switch (to) {
    case PARKED:
        ticks = 36000U;
        break;
    case FORWARD:
        ticks = 100;
        left = right = 100;
        break;
    case BACKING:
        ticks = 4;
        left = right = -60;
        break;
    case TURNING:
        ticks = 4 + (draw(self) * 6 >> 8);
        left = self->bb.bump_left ? 60 : -60;
        right = (int8_t)-left;
        break;
    case HOMING:
        ticks = 3000;
        left = 50;
        right = 40;
        break;
    default:
        break;
    }
    self->timer = ticks;
    motors_set(left, right);
    if (to == CHARGING) {
        led_set(true);
    }
}

void rover_init(rover_agent *self, uint16_t seed)
{
    for (uint8_t i = 0; i < (uint8_t)sizeof *self; i++) {
        ((volatile uint8_t *)self)[i] = 0;
    }
    self->bb.battery_mv = 4000;
    self->rng = seed | 1;
}

void rover_tick(rover_agent *self)
{
    uint8_t key = self->bb.remote ? self->bb.key : NO_KEY, to = NONE;
    bool bump = self->bb.bump, cleans = false;
    uint16_t mv = self->bb.battery_mv;
    self->bb.remote = false;
    self->bb.bump = false;
    if (self->timer) {
        self->timer--;
    }
    if (self->outing) {
        self->outing--;
    }
    if (self->state == NONE) {
        enter(self, PARKED);
    }
    bool due = self->timer == 0;
    if (key == HALT && self->state != PARKED) {
        to = PARKED;
    } else if (self->state >= FORWARD && self->state <= TURNING &&
               (mv < 3400 || key == HOME || !self->outing)) {
        to = HOMING;
    } else {
        switch (self->state) {
        case PARKED:
            if (key == GO && mv > 3600) {
                cleans = true;
            } else if (self->bb.on_dock && mv < 3900) {
                to = CHARGING;
            } else {
                cleans = due && mv > 3600;
            }
            break;
        case FORWARD:
            if (bump) {
                if (self->bb.bumps < 255) {
                    self->bb.bumps++;
                }
                to = BACKING;
            } else if (due) {
                self->bb.bumps = 0;
                to = FORWARD;
            }
            break;
        case BACKING:
            if (self->bb.bumps >= 5) {
                to = STUCK;
            } else if (due) {
                to = TURNING;
            }
            break;
        case TURNING:
            if (due) {
                to = FORWARD;
            }
            break;
        case HOMING:
            if (self->bb.on_dock) {
                to = CHARGING;
            } else if (due) {
                to = STUCK;
            }
            break;
        case CHARGING:
            if (!self->bb.on_dock || mv >= 4150) {
                to = PARKED;
            }
            break;
        default:
            cleans = key == GO;
            break;
        }
    }
    if (cleans) {
        self->outing = 12000;
        self->bb.bumps = 0;
        to = FORWARD;
    }
    if (to != NONE) {
        enter(self, to);
    }
    if (self->state == STUCK && self->timer == 0) {
        self->timer = 300;
        beep();
    }
}

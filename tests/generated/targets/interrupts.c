/* A timer's interrupt raises numbered events while the agent ticks, and raises some itself. */
#include "board.h"
#include "counter.h"

enum { COUNT = 2000 };

static counter_agent agent;
static volatile bool is_ticking;
static volatile uint16_t sent, in_ticks, refused;
static uint16_t heard, wrong, echoes;

static void send_next(void)
{
    if (sent < COUNT) {
        uint32_t number = sent + 1U;
        bool fits = counter_raise_sent(&agent, number, ~number);
        sent += fits;
        refused += !fits;
        in_ticks += fits && is_ticking;
    }
}

#ifdef __AVR__
#include <avr/interrupt.h>

/* The period wanders, so that the interrupt comes to fall on every instruction. */
ISR(TIMER1_COMPA_vect)
{
    send_next();
    OCR1A = 400 + (sent + refused) % 601;
}

static void start_timer(void)
{
    TCCR1B = _BV(WGM12) | _BV(CS10);
    OCR1A = 400;
    TIMSK1 = _BV(OCIE1A);
    sei();
}
#else
#define SYSTICK ((volatile uint32_t *)0xe000e010)

void board_timer(void)
{
    send_next();
    SYSTICK[1] = 150 + (sent + refused) % 301U;
}

static void start_timer(void)
{
    SYSTICK[1] = 150;
    SYSTICK[2] = 0;
    SYSTICK[0] = 7;
}
#endif

void counter_hook_heard(counter_agent *self, uint32_t number, uint32_t inverse)
{
    (void)self;
    wrong += number != ++heard || inverse != ~number;
}

void counter_hook_echoed(counter_agent *self)
{
    (void)self;
    echoes++;
}

static void put_number(unsigned number)
{
    if (number >= 10) {
        put_number(number / 10);
    }
    board_put((char)('0' + number % 10));
}

int main(void)
{
    board_start();
    counter_init(&agent, 0);
    start_timer();
    while (heard < COUNT) {
        is_ticking = true;
        counter_tick(&agent, etho_ms(1));
        is_ticking = false;
    }
    const unsigned counts[] = {wrong, in_ticks, refused, echoes};
    for (unsigned i = 0; i < 4; i++) {
        put_number(counts[i]);
        board_put(' ');
    }
    board_put('\n');
    board_stop();
}

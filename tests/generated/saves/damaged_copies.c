/* Damages copies of a living agent. One that is still valid must be safe to tick, and be valid
 * afterwards. The test defines CALL, to give the agent's names, and STEP. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fputs(#condition "\n", stderr), abort()))

enum { TRIES = 20000, TICKS = 4 };

static uint32_t roll(void)
{
    static uint32_t count;
    return etho_mix(++count);
}

static void live(CALL(agent) * agent, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        CALL(tick)(agent STEP);
        REQUIRE(CALL(valid)(agent));
    }
}

int main(void)
{
    CALL(agent) agent;
    int refused = 0;
    memset(&agent, UINT8_MAX, sizeof agent);
    REQUIRE(!CALL(valid)(&agent));
    CALL(init)(&agent, 1);
    for (int i = 0; i < TRIES; i++) {
        CALL(agent) copy = agent;
        for (uint32_t count = roll() % 3 + 1; count > 0; count--) {
            ((uint8_t *)&copy)[roll() % sizeof copy] = (uint8_t)(roll() % 256 >> roll() % 8);
        }
        if (!CALL(valid)(&copy)) {
            refused++;
            continue;
        }
        live(&copy, TICKS);
        agent = copy;
        CALL(stop)(&copy);
        if (i % 16 == 0) {
            CALL(restart)(&agent);
        }
    }
    REQUIRE(refused > TRIES / 100 && refused < TRIES - TRIES / 10);
    return 0;
}

/* The player's story in tests/reference/stories.md, one tick a line. */
#include "player.h"
#include "story.h"

NOTING_ACTION(player, play_idle)
NOTING_ACTION(player, play_run)
NOTING_ACTION(player, steer)
NOTING_ACTION(player, brake)
NOTING_ACTION(player, leap)
NOTING_ACTION(player, land)

#define TICK(calls, active)                                                                        \
    do {                                                                                           \
        assert_int_equal(player_tick(&player, etho_ms(50)), ETHO_RUNNING);                         \
        assert_calls(calls);                                                                       \
        assert_true(player_in(&player, active));                                                   \
    } while (0)

static void a_jump_is_buffered(void **state)
{
    (void)state;
    player_agent player;
    player_init(&player, 1);
    assert_calls("");
    TICK("play_idle", PLAYER_STATE_IDLE);

    player.bb.moving = true;
    TICK("play_run, steer", PLAYER_STATE_MOVE);

    player.bb.jump_pressed = true;
    TICK("brake, leap, steer", PLAYER_STATE_JUMP);
    TICK("steer", PLAYER_STATE_JUMP);

    player.bb.jump_pressed = true;
    TICK("steer", PLAYER_STATE_JUMP);

    player.bb.grounded = true;
    TICK("land, leap, steer", PLAYER_STATE_JUMP);
    TICK("steer", PLAYER_STATE_JUMP);

    player.bb.moving = false;
    player.bb.jump_pressed = true;
    TICK("steer", PLAYER_STATE_JUMP);
    TICK("steer", PLAYER_STATE_JUMP);
    TICK("steer", PLAYER_STATE_JUMP);

    player.bb.grounded = true;
    TICK("land, play_idle", PLAYER_STATE_IDLE);
    TICK("", PLAYER_STATE_IDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_jump_is_buffered)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

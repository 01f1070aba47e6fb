/* The enemy's story in tests/reference/stories.md, one tick a line. */
#include "enemy.h"
#include "story.h"

NOTING_ACTION(enemy, shout)
NOTING_ACTION(enemy, run_to_player)
NOTING_ACTION(enemy, replan_path)
NOTING_ACTION(enemy, run_to_last_position)
NOTING_ACTION(enemy, run_away)
NOTING_ACTION(enemy, draw_weapon)
NOTING_ACTION(enemy, sheathe_weapon)
NOTING_ACTION(enemy, look_at_player)
NOTING_ACTION(enemy, walk_to_player)
NOTING_ACTION(enemy, strafe)
NOTING_ACTION(enemy, lunge)
NOTING_ACTION(enemy, apply_root_motion)

#define TICK(calls, calls_in_ik, ears, mind)                                                       \
    do {                                                                                           \
        assert_int_equal(enemy_tick(&enemy, etho_ms(500)), ETHO_RUNNING);                          \
        assert_calls(calls);                                                                       \
        enemy_phase_move(&enemy);                                                                  \
        assert_calls("");                                                                          \
        enemy_phase_ik(&enemy);                                                                    \
        assert_calls(calls_in_ik);                                                                 \
        assert_true(enemy_in(&enemy, ENEMY_STATE_EYES));                                           \
        assert_true(enemy_in(&enemy, ENEMY_STATE_EARS_##ears));                                    \
        assert_true(enemy_in(&enemy, ENEMY_STATE_MIND_##mind));                                    \
    } while (0)

static void footsteps_in_the_dark_draw_it_near(void **state)
{
    (void)state;
    enemy_agent enemy;
    enemy_init(&enemy, 1);
    assert_calls("");
    TICK("", "", QUIET, IDLE);

    enemy.bb.distance = 20;
    enemy.bb.footsteps = true;
    TICK("shout, run_to_player, replan_path", "", LISTENING, TRACK);

    enemy.bb.distance = 12;
    enemy.bb.footsteps = true;
    TICK("run_to_player", "", LISTENING, TRACK);

    enemy.bb.distance = 7;
    enemy.bb.footsteps = true;
    TICK("draw_weapon, walk_to_player", "look_at_player", LISTENING, NEAR_PLAYER_WALK);

    enemy.bb.distance = 3;
    enemy.bb.footsteps = true;
    TICK("strafe", "look_at_player", LISTENING, NEAR_PLAYER_WATCH);

    enemy.bb.footsteps = true;
    TICK("strafe", "look_at_player", LISTENING, NEAR_PLAYER_WATCH);

    enemy.bb.distance = 12;
    enemy.bb.footsteps = true;
    TICK("sheathe_weapon, run_to_player, replan_path", "", LISTENING, TRACK);
    TICK("run_to_player", "", LISTENING, TRACK);
    TICK("run_to_last_position", "", QUIET, LOSE);
    TICK("run_to_last_position", "", QUIET, LOSE);
    TICK("run_to_last_position", "", QUIET, LOSE);
    TICK("run_to_last_position", "", QUIET, LOSE);
    TICK("run_to_last_position", "", QUIET, LOSE);
    TICK("run_to_last_position", "", QUIET, LOSE);
    TICK("", "", QUIET, IDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(footsteps_in_the_dark_draw_it_near)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

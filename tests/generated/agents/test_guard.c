/* The guard's story in tests/reference/stories.md, one tick a line. */
#include "guard.h"
#include "story.h"

NOTING_ACTION(guard, look_at_noise)
NOTING_ACTION(guard, move_to_abort)
NOTING_TASK(guard, find_waypoint, ETHO_SUCCESS)

static bool arrives;

etho_status guard_hook_move_to(guard_agent *self, int16_t cell)
{
    (void)self;
    note_call("move_to(%d)", cell);
    return arrives ? ETHO_SUCCESS : ETHO_RUNNING;
}

static const char *branch(const guard_agent *guard)
{
    return guard_in(guard, GUARD_STATE_CHASE)         ? "chase"
           : guard_in(guard, GUARD_STATE_SEARCH)      ? "search"
           : guard_in(guard, GUARD_STATE_INVESTIGATE) ? "investigate"
           : guard_in(guard, GUARD_STATE_PATROL)      ? "patrol"
                                                      : "";
}

#define TICK(calls, active, result)                                                                \
    do {                                                                                           \
        assert_int_equal(guard_tick(&guard, etho_ms(500)), result);                                \
        assert_calls(calls);                                                                       \
        assert_string_equal(branch(&guard), active);                                               \
        arrives = false;                                                                           \
    } while (0)

static void a_noise_then_a_chase_then_a_search(void **state)
{
    (void)state;
    guard_agent guard;
    guard_init(&guard, 1);
    assert_calls("");
    TICK("", "patrol", ETHO_RUNNING);
    TICK("", "patrol", ETHO_RUNNING);

    guard.bb.waypoint = 7;
    TICK("find_waypoint, move_to(7)", "patrol", ETHO_RUNNING);

    guard.bb.noise = true;
    TICK("move_to_abort, look_at_noise", "investigate", ETHO_RUNNING);
    TICK("", "investigate", ETHO_RUNNING);

    guard.bb.has_target = true;
    guard.bb.last_seen = 12;
    TICK("move_to(12)", "chase", ETHO_RUNNING);
    TICK("move_to(12)", "chase", ETHO_RUNNING);

    guard.bb.last_seen = 13;
    TICK("move_to_abort, move_to(13)", "chase", ETHO_RUNNING);

    arrives = true;
    TICK("move_to(13)", "chase", ETHO_RUNNING);

    guard.bb.has_target = false;
    TICK("move_to(13)", "search", ETHO_RUNNING);

    arrives = true;
    TICK("move_to(13)", "search", ETHO_RUNNING);
    TICK("", "search", ETHO_RUNNING);
    TICK("", "search", ETHO_RUNNING);
    TICK("", "search", ETHO_RUNNING);
    TICK("", "search", ETHO_RUNNING);
    TICK("", "search", ETHO_RUNNING);
    TICK("", "search", ETHO_RUNNING);
    TICK("", "patrol", ETHO_RUNNING);
    TICK("", "patrol", ETHO_RUNNING);

    guard.bb.waypoint = 8;
    TICK("find_waypoint, move_to(8)", "patrol", ETHO_RUNNING);

    arrives = true;
    TICK("move_to(8)", "", ETHO_SUCCESS);
    TICK("", "patrol", ETHO_RUNNING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_noise_then_a_chase_then_a_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

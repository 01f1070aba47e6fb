/* Faults that users of other behavior tree tools have reported. */
#include "story.h"
#include "tree_faults.h"

NOTING_ACTION(tree_faults, begin)
NOTING_ACTION(tree_faults, leave_inner)
NOTING_ACTION(tree_faults, leave_outer)
NOTING_ACTION(tree_faults, work_abort)
NOTING_ACTION(tree_faults, finish_at_once_abort)
NOTING_TASK(tree_faults, work, ETHO_RUNNING)
NOTING_TASK(tree_faults, finish_at_once, ETHO_SUCCESS)
NOTING_TASK(tree_faults, fail_at_once, ETHO_FAILURE)

static tree_faults_agent playing(tree_faults_situation situation)
{
    tree_faults_agent agent;
    tree_faults_init(&agent, 1);
    agent.bb.playing = situation;
    return agent;
}

/* Returns the hook calls. */
static const char *tick_for(tree_faults_agent *agent, uint32_t seconds)
{
    tree_faults_tick(agent, etho_ms(1000 * seconds));
    return take_calls();
}

#define TICK(calls) assert_string_equal(tick_for(&agent, 1), calls)

static void a_false_condition_aborts_a_task_once_through_decorators(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_DECORATED);
    TICK("work");
    TICK("work");
    agent.bb.interrupt = true;
    TICK("work_abort");
    TICK("");
}

static void a_task_that_has_succeeded_is_not_aborted(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_SUCCEEDED);
    TICK("finish_at_once");
    TICK("");
    agent.bb.interrupt = true;
    TICK("");
    agent.bb.interrupt = false;
    TICK("finish_at_once");
}

static void every_kind_of_parent_cleans_up_in_the_same_order(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_PARENTS);
    for (int parent = 0; parent < 3; parent++) {
        TICK("work");
        TICK("work_abort, leave_inner, leave_outer");
    }
    assert_true(tree_faults_in(&agent, TREE_FAULTS_STATE_ELSEWHERE));
}

static void the_old_task_stops_before_a_higher_branch_starts(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_TAKEOVER);
    TICK("work");
    agent.bb.interrupt = true;
    TICK("work_abort, leave_inner, leave_outer, begin, finish_at_once");
}

static void an_aborted_repeat_or_retry_counts_from_zero(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_ROUNDS);
    TICK("begin, fail_at_once");
    TICK("begin, fail_at_once");
    agent.bb.interrupt = true;
    TICK("leave_outer, leave_inner");
    agent.bb.interrupt = false;
    TICK("begin, fail_at_once");
    TICK("begin, fail_at_once");
    TICK("begin, leave_inner, fail_at_once, leave_outer");
}

static void retrying_forever_takes_one_round_a_tick(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_ENDLESS);
    for (int round = 0; round < 1000; round++) {
        TICK("fail_at_once");
    }
}

static void a_parallel_child_that_finishes_early_is_not_run_again(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_EARLY);
    TICK("finish_at_once, work");
    TICK("work");
    TICK("work");
}

static void a_cooldown_runs_out_while_its_node_is_not_visited(void **state)
{
    (void)state;
    tree_faults_agent agent = playing(TREE_FAULTS_SITUATION_COOLING);
    TICK("begin");
    agent.bb.interrupt = true;
    TICK("");
    TICK("");
    agent.bb.interrupt = false;
    TICK("begin");
    TICK("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_false_condition_aborts_a_task_once_through_decorators),
        cmocka_unit_test(a_task_that_has_succeeded_is_not_aborted),
        cmocka_unit_test(every_kind_of_parent_cleans_up_in_the_same_order),
        cmocka_unit_test(the_old_task_stops_before_a_higher_branch_starts),
        cmocka_unit_test(an_aborted_repeat_or_retry_counts_from_zero),
        cmocka_unit_test(retrying_forever_takes_one_round_a_tick),
        cmocka_unit_test(a_parallel_child_that_finishes_early_is_not_run_again),
        cmocka_unit_test(a_cooldown_runs_out_while_its_node_is_not_visited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

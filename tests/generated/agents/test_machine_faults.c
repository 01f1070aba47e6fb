/* Faults that users of other state machine tools have reported. */
#include "machine_faults.h"
#include "story.h"

NOTING_ACTION(machine_faults, first)
NOTING_ACTION(machine_faults, second)
NOTING_ACTION(machine_faults, time_out)
NOTING_ACTION(machine_faults, enter_parent)
NOTING_ACTION(machine_faults, leave_parent)
NOTING_ACTION(machine_faults, enter_child)
NOTING_ACTION(machine_faults, leave_child)

void machine_faults_hook_raise_event(machine_faults_agent *self)
{
    self->bb.event = true;
    note_call("raise_event");
}

static machine_faults_agent playing(machine_faults_situation situation)
{
    machine_faults_agent agent;
    machine_faults_init(&agent, 1);
    agent.bb.playing = situation;
    return agent;
}

/* Returns the hook calls. */
static const char *tick_for(machine_faults_agent *agent, uint32_t seconds)
{
    machine_faults_tick(agent, etho_ms(1000 * seconds));
    return take_calls();
}

#define TICK(calls) assert_string_equal(tick_for(&agent, 1), calls)

static void a_state_entered_again_waits_its_full_time(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_TIMING);
    TICK("");
    TICK("");
    agent.bb.interrupt = true;
    TICK("");
    agent.bb.interrupt = false;
    TICK("");
    TICK("");
    TICK("");
    TICK("time_out");
}

static void no_timer_wraps_in_fifty_days(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_AGES);
    for (int hour = 0; hour < 50 * 24; hour++) {
        tick_for(&agent, 3600);
        assert_true(agent.bb.age.us / 3600000000 == (uint64_t)hour);
    }
    agent.bb.interrupt = true;
    TICK("time_out");
}

static void no_timer_wraps_in_one_enormous_step(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_AGES);
    TICK("");
    TICK("");
    agent.bb.interrupt = true;
    machine_faults_tick(&agent, etho_seconds(1e30f));
    assert_calls("time_out");
}

static void each_after_has_its_own_time(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_AFTERS);
    agent.bb.interrupt = true;
    TICK("");
    TICK("second");
}

static void afters_that_tie_go_by_written_order(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_AFTERS);
    agent.bb.interrupt = true;
    TICK("");
    assert_string_equal(tick_for(&agent, 3), "first");
}

static void a_trigger_raised_on_entry_leaves_the_state_in_the_next_tick(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_RAISING);
    TICK("raise_event, enter_child");
    TICK("leave_child, leave_parent");
}

static void every_layer_sees_an_event_whatever_their_order(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_LAYERING);
    agent.bb.interrupt = true;
    TICK("");
    agent.bb.interrupt = false;
    TICK("first, second");
    TICK("");
}

static void the_next_state_never_sees_a_finished_trees_result(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_STALE);
    TICK("first");
    agent.bb.interrupt = true;
    TICK("");
    TICK("");
    assert_true(machine_faults_in(&agent, MACHINE_FAULTS_STATE_SLOW));
}

static void a_parent_that_goes_to_itself_leaves_and_enters_its_child(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_PARENTAL);
    TICK("enter_parent, enter_child");
    agent.bb.interrupt = true;
    TICK("leave_child, leave_parent, enter_parent, enter_child");
}

static void a_machine_with_history_that_goes_to_itself_resumes_its_child(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_REMEMBERING);
    TICK("first");
    agent.bb.other = true;
    TICK("second");
    agent.bb.interrupt = true;
    TICK("second");
}

static void a_copy_made_in_the_middle_of_a_delay_runs_the_rest(void **state)
{
    (void)state;
    machine_faults_agent agent = playing(MACHINE_FAULTS_SITUATION_TIMING);
    TICK("");
    TICK("");
    machine_faults_agent copy = agent;
    assert_string_equal(tick_for(&agent, 5), "time_out");
    agent = copy;
    TICK("");
    TICK("time_out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_entered_again_waits_its_full_time),
        cmocka_unit_test(no_timer_wraps_in_fifty_days),
        cmocka_unit_test(no_timer_wraps_in_one_enormous_step),
        cmocka_unit_test(each_after_has_its_own_time),
        cmocka_unit_test(afters_that_tie_go_by_written_order),
        cmocka_unit_test(a_trigger_raised_on_entry_leaves_the_state_in_the_next_tick),
        cmocka_unit_test(every_layer_sees_an_event_whatever_their_order),
        cmocka_unit_test(the_next_state_never_sees_a_finished_trees_result),
        cmocka_unit_test(a_parent_that_goes_to_itself_leaves_and_enters_its_child),
        cmocka_unit_test(a_machine_with_history_that_goes_to_itself_resumes_its_child),
        cmocka_unit_test(a_copy_made_in_the_middle_of_a_delay_runs_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

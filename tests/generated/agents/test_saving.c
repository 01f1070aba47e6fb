/* The calls that save and load, from C. tests/generated/saves has the patches and the format. */
#include "keeper.h"
#include "patched_keeper.h"
#include "story.h"

#include <string.h>

struct animal {
    int legs;
};

static struct animal deer, boar;

NOTING_ACTION(patched_keeper, aim)

etho_status keeper_hook_follow(keeper_agent *self, keeper_follow_memory *memory)
{
    (void)self;
    note_call("follow(%d)", ++memory->steps);
    return ETHO_RUNNING;
}

etho_status keeper_hook_track(keeper_agent *self, keeper_track_memory *memory)
{
    note_call("track(%d%s)", ++memory->steps, memory->trail ? " trail" : "");
    memory->trail = self->bb.prey;
    return ETHO_RUNNING;
}

void keeper_hook_follow_abort(keeper_agent *self, keeper_follow_memory *memory)
{
    (void)self;
    (void)memory;
    note_call("abort");
}

typedef struct {
    uint8_t bytes[KEEPER_SAVE_SIZE];
    size_t size;
} Save;

static keeper_agent hunter(void)
{
    keeper_agent keeper;
    keeper_init(&keeper, 1);
    keeper.bb.coins = -12;
    keeper.bb.prey = &deer;
    keeper_tick(&keeper, etho_ms(10));
    assert_calls("follow(1)");
    return keeper;
}

static Save save_of(keeper_agent keeper)
{
    Save save;
    save.size = keeper_save(&keeper, save.bytes, sizeof save.bytes);
    assert_true(save.size > 0);
    return save;
}

static void a_buffer_that_is_too_small_is_left_alone(void **state)
{
    (void)state;
    keeper_agent keeper = hunter();
    Save save = save_of(keeper);
    uint8_t buffer[KEEPER_SAVE_SIZE] = {0};
    for (size_t capacity = 0; capacity < save.size; capacity++) {
        assert_int_equal(keeper_save(&keeper, buffer, capacity), 0);
        assert_true(etho_is_zero(buffer, sizeof buffer));
    }
    assert_int_equal(keeper_save(&keeper, NULL, 0), 0);
    assert_int_equal(keeper_save(&keeper, buffer, save.size), save.size);
    assert_memory_equal(buffer, save.bytes, save.size);
}

static void assert_refused(const uint8_t *bytes, size_t size)
{
    uint8_t before[sizeof(keeper_agent)];
    keeper_agent keeper;
    memset(before, 0xa5, sizeof before);
    memcpy(&keeper, before, sizeof before);
    assert_int_equal(keeper_load(&keeper, bytes, size), ETHO_LOAD_REFUSED);
    assert_memory_equal(&keeper, before, sizeof before);
}

static void a_short_damaged_or_foreign_save_is_refused(void **state)
{
    (void)state;
    Save save = save_of(hunter());
    assert_refused(NULL, save.size);
    for (size_t size = 0; size < save.size; size++) {
        assert_refused(save.bytes, size);
    }
    for (size_t bit = 0; bit < save.size * 8; bit++) {
        Save damaged = save;
        damaged.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_refused(damaged.bytes, damaged.size);
    }
    patched_keeper_agent other;
    uint8_t foreign[PATCHED_KEEPER_SAVE_SIZE];
    patched_keeper_init(&other, 1);
    assert_refused(foreign, patched_keeper_save(&other, foreign, sizeof foreign));
}

static void a_save_may_lie_in_a_larger_slot(void **state)
{
    (void)state;
    uint8_t slot[2 * KEEPER_SAVE_SIZE] = {0};
    keeper_agent keeper = hunter();
    keeper_save(&keeper, slot, sizeof slot);
    keeper_init(&keeper, 2);
    assert_int_equal(keeper_load(&keeper, slot, sizeof slot), ETHO_LOAD_EXACT);
    assert_int_equal(keeper.bb.coins, -12);
}

/* The prey has another address in the loaded game, which is no reason to restart. */
static const char *first_tick(Save save, struct animal *before_load, struct animal *after_load)
{
    keeper_agent keeper;
    keeper_init(&keeper, 2);
    keeper.bb.prey = before_load;
    assert_int_equal(keeper_load(&keeper, save.bytes, save.size), ETHO_LOAD_EXACT);
    assert_calls("");
    assert_ptr_equal(keeper.bb.prey, before_load);
    keeper.bb.prey = after_load;
    keeper_tick(&keeper, etho_ms(10));
    return take_calls();
}

static void the_game_restores_its_own_types(void **state)
{
    (void)state;
    keeper_agent keeper = hunter();
    Save save = save_of(keeper);
    assert_string_equal(first_tick(save, &boar, &boar), "follow(2)");
    assert_string_equal(first_tick(save, NULL, &boar), "follow(2)");
    assert_string_equal(first_tick(save, &boar, &deer), "abort, follow(1)");
    keeper.bb.prey = &boar;
    assert_string_equal(first_tick(save_of(keeper), &deer, &deer), "abort, follow(1)");
}

static void bytes_are_saved_and_what_says_false_is_left_alone(void **state)
{
    (void)state;
    keeper_agent keeper = hunter();
    keeper.bb.gold = INT64_C(5000000000000);
    keeper.bb.frames = 7;
    Save save = save_of(keeper);
    keeper_init(&keeper, 2);
    keeper.bb.frames = 9;
    assert_int_equal(keeper_load(&keeper, save.bytes, save.size), ETHO_LOAD_EXACT);
    assert_true(keeper.bb.gold == INT64_C(5000000000000));
    assert_int_equal(keeper.bb.frames, 9);
}

typedef struct {
    etho_change changes[16];
    size_t count;
} Changes;

static void collect(void *data, const etho_change *change)
{
    Changes *list = data;
    assert_true(list->count < 16);
    list->changes[list->count++] = *change;
}

static const etho_change *find_change(const Changes *list, etho_change_kind kind, const char *unit,
                                      const char *value)
{
    for (const etho_change *each = list->changes; each < list->changes + list->count; each++) {
        if (each->kind == kind && each->unit == etho_key(unit) &&
            each->value == (value ? etho_key(value) : 0)) {
            return each;
        }
    }
    fail_msg("no change %d of %s", kind, value ? value : unit);
    return NULL;
}

static void a_task_with_unsaved_memory_starts_afresh(void **state)
{
    (void)state;
    keeper_agent keeper = hunter();
    Changes list = {0};
    keeper.bb.coins = 0;
    keeper_tick(&keeper, etho_ms(10));
    keeper_tick(&keeper, etho_ms(10));
    assert_calls("abort, track(1), track(2 trail)");
    Save save = save_of(keeper);
    assert_int_equal(keeper_load_reporting(&keeper, save.bytes, save.size, collect, &list),
                     ETHO_LOAD_ADAPTED);
    assert_int_equal(list.count, 1);
    find_change(&list, ETHO_STARTED, "task:track", "begun.track");
    keeper_tick(&keeper, etho_ms(10));
    assert_calls("track(1)");
}

static void a_load_reports_what_a_vanished_task_held(void **state)
{
    (void)state;
    Save save = save_of(hunter());
    patched_keeper_agent keeper;
    Changes list = {0};
    patched_keeper_init(&keeper, 1);
    assert_int_equal(patched_keeper_load_reporting(&keeper, save.bytes, save.size, collect, &list),
                     ETHO_LOAD_ADAPTED);
    assert_int_equal(find_change(&list, ETHO_DROPPED, "task:follow", NULL)->state,
                     PATCHED_KEEPER_STATE_HUNTING);
    assert_int_equal(find_change(&list, ETHO_DROPPED, "task:follow", "begun.follow")->word, 1);
    assert_int_equal(find_change(&list, ETHO_DROPPED, "task:follow", "memory.follow.steps")->word,
                     1);
    assert_int_equal((int32_t)find_change(&list, ETHO_DROPPED, "keeper", "bb.coins")->word, -12);
    find_change(&list, ETHO_CONVERTED, "hunting", NULL);
    find_change(&list, ETHO_STARTED, "hunting", NULL);
    find_change(&list, ETHO_DEFAULTED, "patched_keeper", "bb.luck");
}

static void a_crowd_is_mended_as_one_agent_is(void **state)
{
    (void)state;
    enum { COUNT = 300 };
    static patched_keeper_agent crowd[COUNT];
    static patched_keeper_agent singles[COUNT];
    Save save = save_of(hunter());
    for (uint32_t i = 0; i < COUNT; i++) {
        patched_keeper_init(&crowd[i], i);
        assert_int_equal(patched_keeper_load(&crowd[i], save.bytes, save.size), ETHO_LOAD_ADAPTED);
        memcpy(&singles[i], &crowd[i], sizeof *crowd);
        patched_keeper_tick(&singles[i], etho_ms(10));
        assert_calls("aim");
    }
    patched_keeper_tick_all(crowd, COUNT, etho_ms(10));
    take_calls();
    assert_memory_equal(crowd, singles, sizeof crowd);
    /* The save had no random stream, so each agent has kept its own. */
    assert_true(crowd[0].bb.luck != crowd[1].bb.luck);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_that_is_too_small_is_left_alone),
        cmocka_unit_test(a_short_damaged_or_foreign_save_is_refused),
        cmocka_unit_test(a_save_may_lie_in_a_larger_slot),
        cmocka_unit_test(the_game_restores_its_own_types),
        cmocka_unit_test(bytes_are_saved_and_what_says_false_is_left_alone),
        cmocka_unit_test(a_task_with_unsaved_memory_starts_afresh),
        cmocka_unit_test(a_load_reports_what_a_vanished_task_held),
        cmocka_unit_test(a_crowd_is_mended_as_one_agent_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A libFuzzer target for the loader. It repairs the length and the checksum of whatever it is
 * given, loads that into format1/zoo.yaml, and aborts unless the agent is then a possible one. */
#include "zoo_save.c" // NOLINT(bugprone-suspicious-include): the tables say what is pending.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed);

#define REQUIRE(condition) ((condition) ? (void)0 : (fputs(#condition "\n", stderr), abort()))

static const zoo_state places[] = {
    ZOO_STATE_AWAKE,
    ZOO_STATE_AWAKE_MIND,
    ZOO_STATE_AWAKE_MIND_IDLE,
    ZOO_STATE_AWAKE_MIND_HUNT,
    ZOO_STATE_AWAKE_MIND_HUNT_STALK,
    ZOO_STATE_AWAKE_MIND_HUNT_POUNCE,
    ZOO_STATE_AWAKE_BODY,
    ZOO_STATE_AWAKE_BODY_CHASE,
    ZOO_STATE_AWAKE_BODY_CHORES,
    ZOO_STATE_AWAKE_BODY_CHORES_PAIR,
    ZOO_STATE_AWAKE_BODY_CHORES_DRILL,
    ZOO_STATE_ASLEEP,
};
enum {
    PLACES = sizeof places / sizeof *places,
    UNITS = sizeof zoo_saved_units / sizeof *zoo_saved_units
};

/* What the hooks have been told. */
static bool is_entered[PLACES];

void zoo_hook_entered(zoo_agent *self, zoo_place where)
{
    REQUIRE(!is_entered[where] && zoo_in(self, places[where]));
    is_entered[where] = true;
}

void zoo_hook_left(zoo_agent *self, zoo_place where)
{
    REQUIRE(is_entered[where] && zoo_in(self, places[where]));
    is_entered[where] = false;
}

void zoo_hook_shown(zoo_agent *self, zoo_place where)
{
    REQUIRE(is_entered[where] && zoo_in(self, places[where]));
}

etho_status zoo_hook_count_up(zoo_agent *self, zoo_count_up_memory *memory)
{
    (void)self;
    return ++memory->calls < 3 ? ETHO_RUNNING : ETHO_SUCCESS;
}

void zoo_hook_count_up_abort(zoo_agent *self, zoo_count_up_memory *memory)
{
    (void)memory;
    REQUIRE(zoo_in(self, ZOO_STATE_AWAKE_BODY_CHASE) ||
            zoo_in(self, ZOO_STATE_AWAKE_BODY_CHORES_PAIR));
}

static bool is_active(const zoo_agent *zoo, unsigned row)
{
    return zoo_in(zoo, (zoo_state)(ETHO_FIRST_STATE + row));
}

/* Only after a load may a unit lack a child that it needs. */
static void check_unit(const zoo_agent *zoo, unsigned row, bool is_mended)
{
    unsigned unit = ETHO_FIRST_STATE + row;
    unsigned children = 0;
    for (unsigned child = row + 1; child < UNITS; child++) {
        children += zoo_saved_units[child].owner == unit && is_active(zoo, child);
    }
    if (unit == ZOO_STATE_AWAKE) {
        REQUIRE(!is_mended || !is_active(zoo, row) || children == 2);
    } else {
        REQUIRE(children <= 1 || unit == ZOO_STATE_AWAKE_BODY_CHORES_PAIR);
    }
    REQUIRE(children == 0 || is_active(zoo, row));
    bool is_machine =
        unit == ZOO_ROOT || unit == ZOO_STATE_AWAKE_MIND || unit == ZOO_STATE_AWAKE_MIND_HUNT;
    REQUIRE(!is_mended || !is_machine || children == is_active(zoo, row));
}

static void check(const zoo_agent *zoo, bool is_mended)
{
    uint8_t save[ZOO_SAVE_SIZE];
    uint8_t again[ZOO_SAVE_SIZE];
    for (unsigned row = 0; row < UNITS; row++) {
        check_unit(zoo, row, is_mended);
    }
    for (unsigned where = 0; is_mended && where < PLACES; where++) {
        REQUIRE(is_entered[where] == zoo_in(zoo, places[where]));
    }
    REQUIRE(zoo->bb.feeling <= ZOO_MOOD_ANGRY);
    zoo_agent twin = *zoo;
    size_t size = zoo_save(zoo, save, sizeof save);
    REQUIRE(zoo_load(&twin, save, size) != ETHO_LOAD_REFUSED);
    REQUIRE(zoo_save(&twin, again, sizeof again) == size && memcmp(save, again, size) == 0);
}

static void note_entered(const zoo_agent *zoo)
{
    for (unsigned where = 0; where < PLACES; where++) {
        unsigned bit = zoo_saved_units[places[where] - ETHO_FIRST_STATE].pending;
        is_entered[where] = zoo_in(zoo, places[where]) && !etho_has_bit(zoo->pending, bit);
    }
}

static void play(zoo_agent zoo, int ticks, uint32_t dice)
{
    note_entered(&zoo);
    zoo_phase_late(&zoo);
    for (int i = 0; i < ticks; i++) {
#ifdef FIXED_CLOCK
        zoo_tick(&zoo);
#else
        zoo_tick(&zoo, etho_ms(dice % 700));
#endif
        check(&zoo, true);
        dice = etho_mix(dice + 1);
        zoo.bb.tired = dice % 7 == 0;
        zoo.bb.frozen = dice % 11 == 0;
        zoo.bb.seen = dice % 3 == 0;
    }
    zoo_stop(&zoo);
    check(&zoo, true);
}

static void put_word(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *save = malloc(size);
    uint8_t before[sizeof(zoo_agent)];
    zoo_agent zoo;
    memcpy(save, data, size);
    if (size >= ETHO_SAVE_HEADER) {
        put_word(save + 5, (uint32_t)size);
        put_word(save + size - 4, etho_checksum(save, size - 4));
    }
    zoo_init(&zoo, 1);
    memcpy(before, &zoo, sizeof zoo);
    if (zoo_load(&zoo, save, size) == ETHO_LOAD_REFUSED) {
        REQUIRE(etho_same(before, &zoo, sizeof zoo));
    } else {
        check(&zoo, false);
        play(zoo, 0, 0);
        play(zoo, 4, etho_checksum(save, size / 2));
    }
    free(save);
    return 0;
}

/* The start of a record. */
static size_t any_border(const uint8_t *save, size_t size, uint32_t dice)
{
    size_t at = ETHO_SAVE_HEADER;
    while (at < dice % (size + 1)) {
        size_t marks = save[4] == 1 ? 10 : ETHO_SAVE_MARKS;
        at += ETHO_SAVE_RECORD + (save[at] & ETHO_WITH_HIGH ? ETHO_SAVE_HIGH : 0U) +
              (save[at] & ETHO_WITH_SENSE ? ETHO_SAVE_SENSE : 0U) +
              (save[at] & ETHO_WITH_MARKS ? marks : 0U);
    }
    return at < size ? at : size;
}

/* Splicing saves between records drops, repeats and mixes them, and keeps the result well formed.
 */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed)
{
    size_t head = any_border(first, first_size, etho_mix(seed));
    size_t from = any_border(second, second_size, etho_mix(seed + 1));
    if (head + second_size - from > room) {
        return 0;
    }
    memcpy(out, first, head);
    memcpy(out + head, second + from, second_size - from);
    return head + second_size - from;
}

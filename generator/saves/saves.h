/* What a save holds of an agent: the tables of etho_save.h, as plain data. Only where each
 * field lies is left open. c/save_tables.c prints them, and compare.c runs the loader on them. */
#pragma once

#include "plan/storage.h"
#include "saves/keys.h"
#include "saves/places.h"

/* Each way to store a value, by the name of its getter and setter in the runtime. */
#define SAVE_CODECS(CODEC)                                                                         \
    CODEC(CODEC_FLAG, flag)                                                                        \
    CODEC(CODEC_NUMBER, number)                                                                    \
    CODEC(CODEC_WIDE_NUMBER, wide_number)                                                          \
    CODEC(CODEC_TIME, time)                                                                        \
    CODEC(CODEC_WIDE_TIME, wide_time)                                                              \
    CODEC(CODEC_BEAT, beat)                                                                        \
    CODEC(CODEC_MEMBER, member)                                                                    \
    CODEC(CODEC_STANDING, standing)                                                                \
    CODEC(CODEC_SNAPSHOT, snapshot)                                                                \
    CODEC(CODEC_QUEUED, queued)                                                                    \
    CODEC(CODEC_BYTES, bytes)

#define CODEC_CONSTANT(constant, name) constant,
typedef enum { SAVE_CODECS(CODEC_CONSTANT) CODEC_COUNT } Codec;
#undef CODEC_CONSTANT

/* A unit or a value. */
typedef struct {
    etho_saved_row row; /* but for `size` and `offset` */
    const char *text;   /* that the key is made of */
    const Unit *unit;
    /* With only a variable, it is on the blackboard. With both, the field is the task's memory that
     * holds the variable, a snapshot of it, or the queue. It may be one of plain_parts. */
    const Field *field;
    const Variable *variable;
    const Pending *pending;
    const Likeness *likeness;
    uint32_t grain; /* of CODEC_BEAT */
    uint64_t limit;
} Saved;
typedef LIST(Saved) SavedList;

typedef struct {
    etho_saved_name row;
    const char *text;
    const Unit *unit;        /* that it stands for; or */
    const Enum *enumeration; /* whose member; or else `now` is a key */
} SavedName;
typedef LIST(SavedName) SavedNameList;

typedef struct Saves {
    Arena *arena;
    const Plan *plan;
    const Places *places;
    SavedList units, values;
    SavedNameList earlier_units, earlier_values, held;
    SavedNameList members; /* each enum's end in one with the key 0 */
    SavedList bit_fields;  /* one row for each */
    size_t depth_count;
    size_t most_bytes; /* of a save, but for the size of each CODEC_BYTES value */
} Saves;

/* Reports names that a save could not tell apart. */
const Saves *plan_saves(Arena *arena, Diagnostics *diagnostics, const Plan *plan);

/* For plan_saves. The root's begin with the blackboard. */
void add_saved_values(Saves *saves, Diagnostics *diagnostics, const Unit *unit);

/* A hash of all that gives the bytes of an agent their meaning, with or without `saves`. */
uint32_t layout_hash(Arena *arena, const Plan *plan);

static inline bool is_bit_field(const Model *model, const Saved *saved)
{
    return saved->field ? saved->field->slot->bits != 0 : is_packed(model, saved->variable);
}

/* The constant of a unit, as the runtime sees it. */
static inline unsigned unit_number(const Unit *unit)
{
    return unit ? (unsigned)(ETHO_FIRST_STATE + unit->id) : ETHO_INACTIVE;
}

static inline void add_saved_name(Arena *arena, SavedNameList *list, SavedName name)
{
    SavedName *copy = NEW(arena, SavedName);
    *copy = name;
    PUSH(arena, *list, copy);
}

static inline bool has_wide_limit(unsigned codec)
{
    return codec == CODEC_WIDE_TIME || codec == CODEC_BEAT;
}

/* An optional library, for `saves: true`: saves that survive a patch and a change of platform.
 * Link etho_save.c and etho_load.c. A game needs only the first part of this file. The rest is
 * for the tables in NAME_save.c, which those two follow.
 *
 * A unit is a state or a node, and goes by its constant. A key is the hash of a name. */
#ifndef ETHO_SAVE_H
#define ETHO_SAVE_H

#include "etho.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    ETHO_LOAD_EXACT,   /* the agent goes on as if it had never been saved */
    ETHO_LOAD_ADAPTED, /* there was a change to report */
    ETHO_LOAD_REFUSED, /* short, damaged, foreign or newer; the agent is untouched */
} etho_load;

typedef enum {
    ETHO_DROPPED,   /* the save has it, and the agent has no place for it */
    ETHO_CONVERTED, /* it is kept, but its type, size, duration or kind is not what it was */
    ETHO_DEFAULTED, /* a value that the save does not have */
    ETHO_STARTED,   /* a state, node or task that starts, or starts again, in the next tick */
} etho_change_kind;

/* What a load could not keep as it was. A save holds keys, not names: compare with etho_key. */
typedef struct {
    etho_change_kind kind;
    uint32_t unit;  /* the key of the state or node: of "chase", or of "task:attack" */
    uint32_t value; /* the key of one of its values, such as "bb.health"; or 0 for the unit */
    uint32_t word;  /* the low 32 bits of the value as it was saved */
    unsigned state; /* the constant of that unit, or if it is gone, of the nearest around it */
    uint32_t path;  /* the key of the unit's path in the save, or 0 if it is not from the save */
} etho_change;

/* It is called in the middle of a load, so it must not use the agent. */
typedef void etho_reporter(void *data, const etho_change *change);

/* FNV-1a. */
uint32_t etho_key(const char *text);

/* ---- The format, as in docs/saves.md. Its numbers never change their meaning. ---- */

#define ETHO_SAVE_MAGIC UINT32_C(0x6f687465) /* "etho" */

enum {
    ETHO_SAVE_FORMAT = 2,
    ETHO_SAVE_HEADER = 17, /* the rest are sizes in bytes */
    ETHO_SAVE_RECORD = 9,
    ETHO_SAVE_HIGH = 4,
    ETHO_SAVE_SENSE = 2,
    ETHO_SAVE_MARKS = 6,
    ETHO_SAVE_CHECKSUM = 4,
};

/* The first byte of a record: what it holds, and which parts follow. */
enum {
    ETHO_AS_UNIT = 1, /* the values that follow are this unit's */
    ETHO_AS_FLAG,
    ETHO_AS_SIGNED,
    ETHO_AS_UNSIGNED,
    ETHO_AS_FLOAT,
    ETHO_AS_FIXED,
    ETHO_AS_MEMBER,  /* its key */
    ETHO_AS_TIME,    /* microseconds */
    ETHO_AS_STEPS,   /* a time, in ticks of a fixed clock */
    ETHO_AS_TICKS,   /* ticks that the author counts */
    ETHO_AS_FOREIGN, /* how a `restart_on` snapshot of the game's own type stands to its variable */
    ETHO_AS_BYTES,   /* how many follow the record */
    ETHO_AS_PARTS,   /* a time, in microseconds times the `ticks` of a fixed clock */
    ETHO_TYPE_BITS = 0x0f,
    ETHO_AT_REST = 0x10, /* nothing is lost if it is dropped */
    ETHO_WITH_HIGH = 0x20,
    ETHO_WITH_SENSE = 0x40,
    ETHO_WITH_MARKS = 0x80,
};

enum { ETHO_SNAPSHOT_ZERO, ETHO_SNAPSHOT_SAME, ETHO_SNAPSHOT_DIFFERS };

/* The second byte of a unit's word. The first is its depth, and the high half is its place. */
enum {
    ETHO_ACTIVE = 0x01,
    ETHO_MOVABLE = 0x02,   /* no other unit has its name */
    ETHO_ENTERS = 0x04,    /* it has an `enter`; in a save, one that has run */
    ETHO_UNENTERED = 0x08, /* it has one that is pending */
    ETHO_NAMED = 0x10,
    ETHO_UNIQUE = 0x20, /* no other in its scope has its name */
    ETHO_PLAIN = 0x40,  /* it only orders its children, so it can come and go around them */
};

/* Marks tell apart the `after`s or the `every`s of one unit: hashes of all that is written, of what
 * the timer does, and of its duration. One that would fit two is 0. Format 1 knew unnamed nodes in
 * the same way: by all, by the neighbour before, and by the one after. */
enum { ETHO_MARK_COUNT = ETHO_SAVE_MARKS / 2 };

/* A load may be given memory that was never an agent. So with saves, a running call signs the
 * agent's `call` with bits that such memory is unlikely to have. */
#define ETHO_SIGNED(call) (0xca1cU | (call))
#define ETHO_IS_SIGNED(call) (((call) | 3) == ETHO_SIGNED(3))

/* ---- Tables ---- */

/* The traits of a unit are those above that never change, and these, which are not saved. */
enum { ETHO_LAYER = ETHO_ACTIVE, ETHO_EXITS = ETHO_UNENTERED };

/* The role of a unit between ticks, or 0. */
enum { ETHO_NEVER_ACTIVE = 1, ETHO_NEEDS_CHILD };

/* The role of a value: when it means something, and so is saved. At other times its field may be
 * another unit's. */
enum {
    ETHO_VARIABLE,  /* always */
    ETHO_OWN,       /* while its unit is active; a new one is 0 */
    ETHO_COUNTDOWN, /* likewise; a new one is at its limit */
    ETHO_PERIODIC,  /* a countdown that is saved as the time since it began */
    ETHO_NEWER,     /* as ETHO_OWN, but a save of format 1 does not lack it */
    ETHO_AFRESH,    /* a task has begun whose memory is not all saved; it is not loaded */
    ETHO_GATE,      /* while its selector is at or past the unit; a new one is shut if past */
    ETHO_WATCHED,   /* likewise, unless the unit has been left and its gate found shut */
    /* These are at rest when they are 0, and format 1 then left them out. */
    ETHO_LASTING,    /* always */
    ETHO_ENDING,     /* while the root is not active */
    ETHO_RESULT,     /* while its unit is active and no child is */
    ETHO_TRIED,      /* while a sibling runs; `limit` is its bit */
    ETHO_PASSED,     /* while the parent runs without it; `limit` is the status in its lane */
    ETHO_REMEMBERED, /* while the parent is not active; its field holds the unit */
    ETHO_QUEUED,     /* an event at one place in the queue, whose field is then `limit` */
    ETHO_CARRIED,    /* a value of the ETHO_QUEUED before it, while that is there */
};

/* A unit or a value. */
typedef struct {
    unsigned owner; /* a unit's parent, or a value's unit */
    uint32_t key;
    /* Its field, which for a unit is its lane. A bit-field has a number, and no size. */
    unsigned offset;
    uint16_t size;
    uint8_t role;
    uint8_t type, codec; /* of a value */
    uint8_t traits;      /* of a unit */
    /* The bit that has the next tick run the `enter` or work out the value; or 0. Bit 0 itself
     * tells the tick that it has anything to start. */
    uint16_t pending;
    uint16_t sense; /* a hash of what it is made from, such as a timer's duration; or 0 */
    uint16_t marks[ETHO_MARK_COUNT];
    /* A unit's place: a hash of what it is and of the steps around it. A value's greatest word,
     * unless its codec says otherwise. */
    uint32_t limit;
} etho_saved_row;

/* A key that a save may hold, and what it stands for today. A key of 0 ends a list of them. */
typedef struct {
    uint32_t key, now;
} etho_saved_name;

/* This, and all that it points to, is ETHO_FLASH. A list of names may be null. */
typedef struct {
    const etho_saved_row *units;           /* from ETHO_FIRST_STATE */
    const etho_saved_row *values;          /* in the order of their units */
    const etho_saved_name *earlier_units;  /* names and paths, to units */
    const etho_saved_name *earlier_values; /* to keys */
    const etho_saved_name *held;    /* a trigger held under another `keep`, to the key to set */
    const etho_saved_name *members; /* a list for each enum, with the current names first */
    const uint64_t *wide_limits;
    unsigned unit_count, value_count, depth_count;
    uint32_t most_bytes;
    uint32_t clock_us, clock_ticks; /* 0 under the variable clock */
    unsigned pending;               /* the offset of those bits */
    void (*reset)(void *agent);
    uint32_t (*get_bits)(const void *agent, unsigned number);
    void (*set_bits)(void *agent, unsigned number, uint32_t word);
} etho_save_tables;

/* A unit of the save that holds the one being read, and what it is now. */
typedef struct {
    uint32_t path;
    unsigned unit;
    bool is_named;
} etho_ancestor;

typedef struct etho_view etho_view;

/* A codec is a pair of functions for one way to store a value. Each agent lists those that it
 * needs, so that the linker drops the rest. Both work on `row` and `record` of the view. */
typedef enum { ETHO_UNFIT, ETHO_UNCHANGED, ETHO_CHANGED } etho_fit;
typedef void etho_getter(etho_view *view);
typedef etho_fit etho_setter(etho_view *view);

etho_getter etho_get_flag, etho_get_number, etho_get_time;
etho_setter etho_set_flag, etho_set_number, etho_set_time;

/* A time of 8 bytes. Its `limit` is an index in `wide_limits`. */
etho_getter etho_get_wide_time;
etho_setter etho_set_wide_time;

/* A rhythm that counts parts of a tick. After its limit in `wide_limits` stands what each count is
 * worth as ETHO_AS_PARTS. */
etho_getter etho_get_beat;
etho_setter etho_set_beat;

/* A number of 8 bytes. If it is signed, its high half is saved as it differs from the low one's
 * sign, so that a small number reads the same at any width. */
etho_getter etho_get_wide_number, etho_get_queued;
etho_setter etho_set_wide_number, etho_set_queued;
/* `limit` is the index of the first of its names in `members`. */
etho_getter etho_get_member;
etho_setter etho_set_member;

/* What a parent knows of a child, in the roles from ETHO_TRIED on. */
etho_getter etho_get_standing;
etho_setter etho_set_standing;

/* A snapshot's `limit` is the offset of its variable. */
etho_getter etho_get_snapshot, etho_get_bytes;
etho_setter etho_set_snapshot, etho_set_bytes;

/* What a load works with. `found` has a bit for each unit's constant, and then for each value. */
typedef struct {
    const void *buffer;
    size_t size;
    etho_reporter *report; /* or null */
    void *data;
    etho_ancestor *ancestors; /* `depth_count` of them */
    uint8_t *found;
    etho_setter *const *setters;
} etho_loading;

#define ETHO_FOUND_BYTES(units, values) ((ETHO_FIRST_STATE + (units) + (values) + 7) / 8)

/* The lists of getters and setters are ETHO_FLASH too. */
size_t etho_save_agent(const void *agent, void *buffer, size_t capacity,
                       const etho_save_tables *tables, etho_getter *const *getters);
etho_load etho_load_agent(void *agent, const etho_save_tables *tables, const etho_loading *loading);

/* The tables see the events that wait in a row, and a kind of 0 in each place after them. The first
 * of these puts them so in a copy of the agent, and the second makes a queue of what is loaded. */
void etho_line_up(etho_queue *queue, unsigned size, const uint8_t *turns, void *to,
                  const void *from, size_t width);
void etho_queue_loaded(etho_queue *queue, unsigned size, uint8_t *turns, void *places,
                       size_t width);
/* The key of a unit's whole path, from that of what holds it. The root's is 0. */
static inline uint32_t etho_path_key(uint32_t outer, uint32_t key)
{
    return etho_mix(outer + key);
}

/* ---- What saving and loading share ---- */

typedef struct {
    uint8_t first; /* its type, and the bits beside it */
    uint16_t sense, marks[ETHO_MARK_COUNT];
    uint32_t key, low, high;
    const uint8_t *next; /* in a load, the byte after it */
} etho_record;

struct etho_view {
    etho_record record;        /* that is being written or loaded */
    const etho_saved_row *row; /* that was selected last */
    unsigned index;            /* of the value that was selected last */
    uint8_t *agent;
    uint32_t clock_us, clock_ticks; /* of the save that is being loaded */
    etho_save_tables tables;
#ifdef __AVR__
    etho_saved_row room;
#endif
};

/* A cell of a table where it can be read: on AVR in `room`, elsewhere in place. */
static inline const void *etho_cell(const void *place, void *room, size_t size)
{
#ifdef __AVR__
    etho_read_flash(room, place, size);
    return room;
#else
    (void)room;
    (void)size;
    return place;
#endif
}

/* Each sets `row`, and gives it. */
const etho_saved_row *etho_select_unit(etho_view *view, unsigned unit);
const etho_saved_row *etho_select_value(etho_view *view, unsigned index);

/* Copies the next name of a list, and steps past it. False at the end. */
bool etho_next_name(const etho_saved_name **list, etho_saved_name *name);

/* The parent, and the nearest named ancestor. The root's are ETHO_INACTIVE. */
unsigned etho_parent_of(const etho_view *view, unsigned unit);
unsigned etho_scope_of(const etho_view *view, unsigned unit);

unsigned etho_lane_of(const etho_view *view, unsigned unit);
bool etho_is_active(const etho_view *view, unsigned unit);
bool etho_is_zero(const void *bytes, size_t size);

/* A field of up to 4 bytes, in the processor's own order. */
typedef union {
    uint8_t byte;
    uint16_t half;
    uint32_t word;
} etho_number;

/* These are about the selected row. */
uint32_t etho_field(const etho_view *view);
bool etho_is_pending(const etho_view *view);
bool etho_is_live(const etho_view *view);

/* The selected row's entry in `wide_limits`, or with 1 the next. */
uint64_t etho_wide_limit(const etho_view *view, unsigned offset);

/* CRC-32, as in zlib. */
uint32_t etho_checksum(const uint8_t *bytes, size_t size);

/* Turns an integer or a real into another of these types, saturating. False for not-a-number. */
bool etho_convert_number(uint32_t *word, unsigned from, unsigned to);

/* Multiplies the record's 64 bits by `times`, adds `extra` and divides by `per`, saturating. */
void etho_scale_count(etho_record *count, uint32_t times, uint32_t extra, uint32_t per);

#ifdef __cplusplus
}
#endif

#endif

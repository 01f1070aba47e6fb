/* An optional library: the scheduler behind `crowd: true`. Only generated code calls it.
 *
 * An agent is awake or asleep. Those that are awake are on a list for their state, so that a frame
 * ticks them state by state and the processor guesses their branches right. A sleeper is on no list
 * and has an alarm. Its timers stand still, and are brought up to date when it is woken.
 *
 * Agents are taken a block at a time, and each block has a clock of its own. So an agent that a
 * hook wakes in the middle of a frame has either had that frame or will get it, like its block.
 * Times are microseconds, or frames under a fixed clock. They wrap, and only differences count. */
#ifndef ETHO_CROWD_H
#define ETHO_CROWD_H

#include "etho.h"

/* Each row of agents knows its first alarm, so that a frame looks into few rows. */
#define ETHO_ROW 32U

/* Asking whether an agent can sleep costs about as much as its tick. So it is asked after the first
 * two ticks in a state, and then only in one of this many frames. */
#define ETHO_FRAMES_A_BEDTIME 8U

/* An agent's mood. Each tick takes one that stays awake a step toward ETHO_BUSY. */
enum {
    ETHO_ASLEEP,
    ETHO_BUSY,
    ETHO_AWAKE,
    ETHO_WOKEN,
    ETHO_RESTLESS /* the game wakes it frame after frame, so it is not asked at all */
};

typedef struct {
    uint64_t now, last_step;
    uint16_t awake;
    uint8_t frames;
} etho_block;

typedef struct {
    char *agents;
    size_t size, stride, count;
    unsigned shift;  /* a block has 2 to this power agents */
    unsigned groups; /* of states, for each block; a power of two */
    bool is_ticking;
    uint64_t tuning; /* a hash of it */
    etho_block *blocks;
    uint64_t *first_alarms; /* by row; none is late */
    uint16_t *lists;        /* by block, then by group */

    /* By agent. */
    uint64_t *alarms, *bedtimes;
    uint16_t *next;  /* on its list, as a place in the block */
    uint16_t *seals; /* checksums, in a debug build; 0 while the game may write */
    uint8_t *moods;
} etho_crowd;

#define ETHO_PARTS(count, size) (((size_t)(count) + (size)-1) / (size))
#define ETHO_CROWD_BYTES(count, shift, groups)                                                     \
    (7 + ETHO_PARTS(count, 1U << (shift)) * (sizeof(etho_block) + 2 * (size_t)(groups)) +          \
     ETHO_PARTS(count, ETHO_ROW) * 8 + (size_t)(count)*21)

#define ETHO_SCHEDULE(crowd) (&(crowd)->schedule)
#define ETHO_ONE_FRAME etho_us(1)

/* ---- Waking ---- */

static inline size_t etho_crowd_count(const etho_crowd *crowd)
{
    return crowd->count;
}

static inline void *etho_crowd_agent(const etho_crowd *crowd, size_t index)
{
    ETHO_ASSERT(index < crowd->count);
    return crowd->agents + index * crowd->stride;
}

static inline void etho_crowd_list(etho_crowd *crowd, size_t index, unsigned group)
{
    size_t block = index >> crowd->shift;
    uint16_t *list = &crowd->lists[block * crowd->groups + group];
    crowd->next[index] = *list;
    *list = (uint16_t)(index & ((1U << crowd->shift) - 1));
}

static inline void etho_crowd_init(etho_crowd *crowd, void *agents, size_t size, size_t stride,
                                   size_t count, void *room, unsigned shift, unsigned groups)
{
    size_t blocks = ETHO_PARTS(count, 1U << shift);
    etho_clear(crowd, sizeof *crowd);
    crowd->agents = (char *)agents;
    crowd->size = size;
    crowd->stride = stride;
    crowd->count = count;
    crowd->shift = shift;
    crowd->groups = groups;
    crowd->blocks = (etho_block *)(void *)((char *)room + (8 - (uintptr_t)room % 8) % 8);
    etho_clear(crowd->blocks, ETHO_CROWD_BYTES(count, shift, groups) - 7);
    crowd->first_alarms = (uint64_t *)(void *)(crowd->blocks + blocks);
    crowd->alarms = crowd->first_alarms + ETHO_PARTS(count, ETHO_ROW);
    crowd->bedtimes = crowd->alarms + count;
    crowd->lists = (uint16_t *)(void *)(crowd->bedtimes + count);
    crowd->next = crowd->lists + blocks * groups;
    crowd->seals = crowd->next + count;
    crowd->moods = (uint8_t *)(crowd->seals + count);
    for (size_t list = 0; list < blocks * groups; list++) {
        ((volatile uint16_t *)crowd->lists)[list] = ETHO_NOBODY; /* or this would call memset */
    }
    for (size_t index = count; index-- > 0;) {
        crowd->moods[index] = ETHO_WOKEN;
        crowd->blocks[index >> crowd->shift].awake++;
        etho_crowd_list(crowd, index, 0);
    }
}

/* From its last tick to its block's last frame. */
static inline int64_t etho_crowd_slept(const etho_crowd *crowd, size_t index)
{
    return (int64_t)(crowd->blocks[index >> crowd->shift].now - crowd->bedtimes[index]);
}

static inline etho_time etho_crowd_last_step(const etho_crowd *crowd, size_t index)
{
    return etho_us(crowd->blocks[index >> crowd->shift].last_step);
}

/* Gives whether it was asleep. */
static inline bool etho_crowd_wake(etho_crowd *crowd, size_t index, unsigned group)
{
    uint8_t *mood = &crowd->moods[index];
    if (ETHO_DEBUG) {
        crowd->seals[index] = 0;
    }
    if (*mood != ETHO_ASLEEP) {
        *mood = ETHO_RESTLESS;
        return false;
    }
    *mood = etho_crowd_slept(crowd, index) == 0 ? ETHO_RESTLESS : ETHO_WOKEN;
    crowd->blocks[index >> crowd->shift].awake++;
    etho_crowd_list(crowd, index, group);
    return true;
}

/* ---- Noticing changes ---- */

/* A change of any one byte changes it, and its low 16 bits. */
static inline uint64_t etho_crowd_hash(const void *bytes, size_t size)
{
    uint64_t hash = 1;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static inline bool etho_crowd_is_retuned(etho_crowd *crowd, const void *tuning, size_t size)
{
    uint64_t before = crowd->tuning;
    crowd->tuning = etho_crowd_hash(tuning, size);
    return crowd->tuning != before;
}

static inline uint16_t etho_crowd_seal(const etho_crowd *crowd, size_t index)
{
    return (uint16_t)etho_crowd_hash(etho_crowd_agent(crowd, index), crowd->size);
}

/* False if an agent has been written other than through `wake`. */
static inline bool etho_crowd_is_sealed(const etho_crowd *crowd)
{
    for (size_t index = 0; index < crowd->count; index++) {
        if (crowd->seals[index] != 0 && crowd->seals[index] != etho_crowd_seal(crowd, index)) {
            return false;
        }
    }
    return true;
}

/* ---- Alarms ---- */

/* Chains the row's sleepers whose alarms fall within the step. An alarm that has rung, or was left
 * by an agent that has woken, is put as far off as can be. */
static inline unsigned etho_crowd_ring_row(etho_crowd *crowd, size_t row, uint64_t now,
                                           uint64_t step, unsigned chain)
{
    size_t end = (row + 1) * ETHO_ROW < crowd->count ? (row + 1) * ETHO_ROW : crowd->count;
    uint64_t *alarms = crowd->alarms;
    uint64_t soonest = ETHO_NEVER;
    for (size_t index = row * ETHO_ROW; index < end; index++) {
        uint64_t left = alarms[index] - now;
        if (ETHO_RARELY(left <= step)) {
            alarms[index] = now + step + ETHO_NEVER;
            if (crowd->moods[index] == ETHO_ASLEEP) {
                crowd->next[index] = (uint16_t)chain;
                chain = (unsigned)(index & ((1U << crowd->shift) - 1));
            }
        } else {
            soonest = left - step < soonest ? left - step : soonest;
        }
    }
    crowd->first_alarms[row] = now + step + soonest;
    return chain;
}

static inline void etho_crowd_put_to_sleep(etho_crowd *crowd, size_t index, uint64_t due)
{
    uint64_t now = crowd->blocks[index >> crowd->shift].now;
    uint64_t *first = &crowd->first_alarms[index / ETHO_ROW];
    crowd->blocks[index >> crowd->shift].awake--;
    crowd->moods[index] = ETHO_ASLEEP;
    crowd->bedtimes[index] = now;
    crowd->alarms[index] = now + due;
    *first = now + (due < *first - now ? due : *first - now);
}

/* ---- One frame ---- */

/* It is a local of the frame, so that a compiler can keep it in registers across hooks. */
typedef struct {
    etho_crowd *crowd;
    uint64_t step;
    size_t stride;
    size_t start, end; /* of the block */
    char *agents;      /* the block's */
    uint16_t *next;    /* likewise */
    uintptr_t ahead;   /* an agent of the next block */
    uint16_t *link;    /* where the place of the next agent is */
    unsigned at, after, ringing;
    bool is_bedtime;
} etho_frame;

/* A frame that a hook begins has no blocks. */
static inline etho_frame etho_begin_frame(etho_crowd *crowd, etho_time step)
{
    etho_frame frame = {NULL, step.us, crowd->stride, 0, 0, NULL, NULL, 0, NULL, 0, 0, 0, false};
    ETHO_ASSERT(!crowd->is_ticking);
    if (ETHO_DEBUG) {
        ETHO_ASSERT(crowd->is_ticking || etho_crowd_is_sealed(crowd));
    }
    frame.crowd = crowd->is_ticking ? NULL : crowd;
    crowd->is_ticking = true;
    return frame;
}

/* Also finds the block's sleepers that are due in this frame. */
static inline bool etho_next_block(etho_frame *frame)
{
    etho_crowd *crowd = frame->crowd;
    if (!crowd) {
        return false;
    }
    size_t start = frame->end;
    crowd->is_ticking = start < crowd->count;
    if (!crowd->is_ticking) {
        return false;
    }
    uint64_t now = crowd->blocks[start >> crowd->shift].now;
    size_t most = (size_t)1 << crowd->shift;
    frame->start = start;
    frame->end = crowd->count - start < most ? crowd->count : start + most;
    frame->agents = crowd->agents + start * frame->stride;
    frame->next = crowd->next + start;
    frame->ahead = (uintptr_t)crowd->agents + frame->end * frame->stride;
    frame->ringing = ETHO_NOBODY;
    for (size_t row = start / ETHO_ROW; row < ETHO_PARTS(frame->end, ETHO_ROW); row++) {
        if (ETHO_RARELY(crowd->first_alarms[row] - now <= frame->step)) {
            frame->ringing = etho_crowd_ring_row(crowd, row, now, frame->step, frame->ringing);
        }
    }
    return true;
}

static inline bool etho_has_alarm(const etho_frame *frame)
{
    return frame->ringing != ETHO_NOBODY;
}

/* The index of a sleeper that is due. */
static inline size_t etho_take_alarm(etho_frame *frame)
{
    unsigned at = frame->ringing;
    frame->ringing = frame->next[at];
    return frame->start + at;
}

/* Reads a byte of each cache line. A processor may drop a prefetch, and not a read. */
static inline void etho_fetch(const volatile char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 64) {
        (void)bytes[at];
    }
    (void)bytes[size - 1];
}

/* Lists go through memory in no order, so each agent would wait for the cache in turn. */
static inline void etho_fetch_block(const etho_frame *frame, const uint16_t *lists, unsigned groups,
                                    size_t awake)
{
    size_t count = frame->end - frame->start;
    size_t size = frame->crowd->size;
    if (awake < count / 4) {
        for (unsigned group = 0; group < groups; group++) {
            for (unsigned at = lists[group]; at != ETHO_NOBODY; at = frame->next[at]) {
                etho_fetch(frame->agents + at * frame->stride, size);
            }
        }
    } else if (frame->stride == size) {
        etho_fetch(frame->agents, count * size);
    } else {
        for (size_t at = 0; at < count; at++) {
            etho_fetch(frame->agents + at * frame->stride, size);
        }
    }
}

/* Moves the block's clock, and its lists to `lists`, so that whoever joins one from now on waits
 * for the next frame. Gives how many there are to go through. */
static inline unsigned etho_open_block(etho_frame *frame, uint16_t *lists)
{
    etho_crowd *crowd = frame->crowd;
    etho_block *block = &crowd->blocks[frame->start >> crowd->shift];
    volatile uint16_t *kept = &crowd->lists[(frame->start >> crowd->shift) * crowd->groups];
    unsigned groups = block->awake > 0 ? crowd->groups : 0;
    /* Blocks take turns, so that no frame has all the asking. */
    frame->is_bedtime =
        (block->frames++ + (frame->start >> crowd->shift)) % ETHO_FRAMES_A_BEDTIME == 0;
    block->now += frame->step;
    block->last_step = frame->step;
    for (unsigned group = 0; group < groups; group++) {
        lists[group] = kept[group];
        kept[group] = ETHO_NOBODY;
    }
    if (block->awake >= ETHO_ROW && crowd->size <= ETHO_MOST_FETCHED) {
        etho_fetch_block(frame, lists, groups, block->awake);
    }
    return groups;
}

static inline bool etho_open_list(etho_frame *frame, uint16_t *list)
{
    frame->link = list;
    frame->at = *list;
    return frame->at != ETHO_NOBODY;
}

static inline bool etho_has_turn(const etho_frame *frame)
{
    return frame->at != ETHO_NOBODY;
}

/* The crowd knows an agent's `size` too, but here it is a constant. For a small agent, asking the
 * cache ahead costs more than it gains. */
static inline void *etho_whose_turn(etho_frame *frame, size_t size)
{
    if (size > 32) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array.
        (void)etho_fetch_ahead((const void *)frame->ahead, size);
        frame->ahead += frame->stride;
    }
    frame->after = frame->next[frame->at];
    return frame->agents + frame->at * frame->stride;
}

/* Whether to ask how long the agent can sleep, after a tick that took it to `new_group`. */
static inline bool etho_may_sleep(const etho_frame *frame, unsigned group, unsigned new_group)
{
    uint8_t *mood = &frame->crowd->moods[frame->start + frame->at];
    unsigned was = *mood;
    if (was == ETHO_BUSY && new_group == group) {
        return frame->is_bedtime;
    }
    *mood = (uint8_t)(new_group == group ? was - 1 : (unsigned)ETHO_AWAKE);
    return was != ETHO_RESTLESS;
}

/* The agent stays on the list of `group`, moves to that of `new_group`, or sleeps. `due` is the
 * time to the first frame that it needs. */
static inline void etho_end_turn(etho_frame *frame, unsigned group, unsigned new_group, int64_t due)
{
    bool is_awake = (uint64_t)due <= frame->step;
    size_t index = frame->start + frame->at;
    uint16_t *own = &frame->next[frame->at];
    if (ETHO_DEBUG) {
        frame->crowd->seals[index] = etho_crowd_seal(frame->crowd, index);
    }
    frame->at = frame->after;
    if (!ETHO_RARELY(!is_awake || new_group != group)) {
        frame->link = own;
        return;
    }
    *frame->link = (uint16_t)frame->after;
    if (is_awake) {
        etho_crowd_list(frame->crowd, index, new_group);
    } else {
        etho_crowd_put_to_sleep(frame->crowd, index, (uint64_t)due);
    }
}

/* Those that stay go before those that have joined meanwhile. */
static inline void etho_close_list(etho_frame *frame, unsigned group, const uint16_t *list)
{
    etho_crowd *crowd = frame->crowd;
    size_t block = frame->start >> crowd->shift;
    uint16_t *kept = &crowd->lists[block * crowd->groups + group];
    *frame->link = *kept;
    *kept = *list;
}

#endif

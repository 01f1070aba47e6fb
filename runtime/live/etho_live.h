/* An optional library, for `etho generate --live`: reloading a definition into a running game.
 * The game calls none of this. Unlike the runtime it uses the heap, files and a thread.
 *
 * A version is the code that the game was built with, or a library from `etho watch`. None is ever
 * unloaded. Each agent says whose it is, and its next tick carries it to the newest. */
#ifndef ETHO_LIVE_H
#define ETHO_LIVE_H

#include "etho_save.h"

#ifndef __GNUC__
#error "`etho generate --live` needs GCC or Clang"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What begins every agent. The blackboard follows, alike in all versions. */
typedef struct {
    uint32_t version; /* the `id` of its code */
    uint32_t seed;    /* for a version that begins to draw random numbers */
} etho_live_mark;

typedef uint16_t etho_live_call; /* the type of an agent's `call` */

/* Something on which the game and a library must agree: a hook, a call, or a type. */
typedef struct {
    uint32_t key; /* a hash of all that they must agree on */
    const char *what;
    etho_hook function; /* or null */
    size_t offset;      /* in the game's table of hooks */
    bool is_absent;     /* a hook that nothing calls yet, and that the game has not defined */
} etho_live_link;

/* Hashes of a unit's `enter` and `exit`, and the key that says its task has begun; or 0. */
typedef struct {
    uint32_t enter, exit, task;
} etho_live_unit;

/* `given` holds what the running tick was given for its hooks. */
typedef struct {
    uint32_t format; /* a hash of the runtime's headers */
    uint32_t id;     /* 0 for the game's own, and otherwise the checksum of the library */
    bool traces;
    size_t size, fields, call; /* of an agent, and where its `room` and its `call` are */
    etho_live_link *links;     /* what the game offers, or a library needs */
    const etho_live_link *calls;
    size_t link_count, call_count;

    const etho_save_tables *tables; /* with pointers too, and all that says `save: false` */
    const etho_live_unit *units;
    void (*init)(void *agent, uint32_t seed);
    size_t (*save)(const void *agent, void *buffer, size_t capacity);
    etho_load (*load)(void *agent, const void *buffer, size_t size, etho_reporter *report,
                      void *data);
    bool (*in)(const void *agent, unsigned unit);
    void (*leave)(void *agent, unsigned unit, bool is_task, const void *given);
    void (*stop)(void *agent, bool restarts, const void *given);
} etho_live_code;

/* What a unit of an earlier version has become. */
typedef struct {
    uint32_t path; /* as a load reports it */
    unsigned unit; /* or ETHO_INACTIVE */
} etho_live_match;

typedef struct etho_live_version {
    uint32_t id;
    const etho_live_code *code;
    etho_hook *calls; /* in the order of the game's; null for one that it lacks */
    const struct etho_live_version *previous;
    etho_live_match *of_previous, *of_game; /* by unit */
} etho_live_version;

/* One for each definition in the game. */
typedef struct etho_live_kind {
    etho_live_version *newest;
    etho_live_version built;
    const char *path;     /* to which its files add their endings */
    uint32_t fingerprint; /* of the definition's text */
    size_t room;
    uint32_t last_tried;
    struct etho_live_kind *next;
} etho_live_kind;

/* ---- For the game's calls ---- */

void etho_live_start(etho_live_kind *kind);

static inline const etho_live_version *etho_live_newest(const etho_live_kind *kind)
{
    return __atomic_load_n(&kind->newest, __ATOMIC_ACQUIRE);
}

/* Null for bytes that no version of this run has made. */
static inline const etho_live_version *etho_live_version_of(const etho_live_kind *kind,
                                                            const void *agent)
{
    const etho_live_version *version = etho_live_newest(kind);
    while (version && version->id != ((const etho_live_mark *)agent)->version) {
        version = version->previous;
    }
    return version;
}

static inline bool etho_live_owns_all(const etho_live_version *version, const void *agents,
                                      size_t size, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const void *agent = (const char *)agents + i * size;
        if (((const etho_live_mark *)agent)->version != version->id) {
            return false;
        }
    }
    return true;
}

/* After a version's `init` or `load`, which clear the mark. */
static inline void etho_live_claim(const etho_live_version *version, void *agent, uint32_t seed)
{
    ((etho_live_mark *)agent)->version = version->id;
    ((etho_live_mark *)agent)->seed = seed;
}

/* A thread may raise an event while another carries the agent over. */
void etho_live_lock(const void *agent);
void etho_live_unlock(const void *agent);

/* Each brings the agent to the newest version, unless one of its calls is running, and gives its
 * version. The first carries it over. The second keeps only its blackboard, for a load. */
const etho_live_version *etho_live_catch_up(const etho_live_kind *kind, void *agent,
                                            const void *given);
const etho_live_version *etho_live_renew(const etho_live_kind *kind, void *agent);

/* `unit` is one of the game's constants. */
bool etho_live_in(const etho_live_kind *kind, const void *agent, unsigned unit);

/* ---- For etho_live_load.c ---- */

/* Makes the code the newest version. False if there is no memory. */
bool etho_live_add(etho_live_kind *kind, const etho_live_code *code);

const etho_live_link *etho_live_find(const etho_live_link *links, size_t count, uint32_t key);

#ifdef __cplusplus
}
#endif

#endif

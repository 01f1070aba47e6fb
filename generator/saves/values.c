/* The values that a save holds for each unit. A new field of the agent needs one call here, with a
 * text that no other value of its unit has, and a role that says when it is live. */
#include "base/unreachable.h"
#include "model/keywords.h"
#include "model/records.h"
#include "plan/clock.h"
#include "plan/unit_facts.h"
#include "saves/hashed_text.h"
#include "saves/saves.h"

typedef struct {
    Arena *arena;
    Saves *saves;
    const Plan *plan;
    const Unit *unit;
    const UnitStorage *storage;
    KeySpace keys;
} Lister;

/* For a field that the unit does not have, these give a row that goes nowhere. */
static Saved *add(Lister *lister, const char *text, Saved value)
{
    Saved *saved = NEW(lister->arena, Saved);
    if (value.field || value.variable) {
        const Variable *named = value.variable ? value.variable : value.field->trigger;
        *saved = value;
        saved->text = text;
        saved->unit = lister->unit;
        saved->pending = value.field ? value.field->pending : NULL;
        saved->row.key =
            claim_key(&lister->keys, text, named ? &named->name : &lister->unit->name, false);
        PUSH(lister->arena, lister->saves->values, saved);
    }
    return saved;
}

static Saved stored(const Field *field, unsigned role, unsigned type, Codec codec, uint64_t limit)
{
    return (Saved){.row = {.role = (uint8_t)role, .type = (uint8_t)type, .codec = (uint8_t)codec},
                   .field = field,
                   .limit = limit};
}

static Saved flag(const Field *field, unsigned role)
{
    return stored(field, role, ETHO_AS_FLAG, CODEC_FLAG, 0);
}

/* One that shares a slot with long timers is as wide as they are. */
static Saved count(const Field *field, unsigned role, int64_t limit)
{
    bool is_wide = field && field->alignment == sizeof(uint64_t);
    return stored(field, role, ETHO_AS_UNSIGNED, is_wide ? CODEC_WIDE_TIME : CODEC_NUMBER,
                  (uint64_t)limit);
}

static Saved standing(const Field *field, unsigned role, uint32_t limit)
{
    return stored(field, role, ETHO_AS_FLAG, CODEC_STANDING, limit);
}

static Codec time_codec(size_t size)
{
    return size == sizeof(uint64_t) ? CODEC_WIDE_TIME : CODEC_TIME;
}

/* Without a duration it is a time that counts up for as long as it can. */
static Saved timer(const Lister *lister, const Field *field, unsigned role, const Expr *duration)
{
    if (!field) {
        return (Saved){0};
    }
    unsigned type = duration && duration->type.kind == TYPE_TICKS ? ETHO_AS_TICKS
                    : has_fixed_clock(lister->plan->model)        ? ETHO_AS_STEPS
                                                                  : ETHO_AS_TIME;
    Saved value = stored(field, role, type, time_codec(field->alignment), (uint64_t)field->limit);
    value.row.sense = duration ? sense_of_duration(lister->saves->places, duration, false) : 0;
    return value;
}

static Saved typed(const Lister *lister, const Field *field, unsigned role, Type type)
{
    switch (type.kind) {
    case TYPE_BOOL:
        return flag(field, role);
    case TYPE_INTEGER:
        return stored(field, role, type.is_unsigned ? ETHO_AS_UNSIGNED : ETHO_AS_SIGNED,
                      CODEC_NUMBER, (uint64_t)greatest_of(type));
    case TYPE_REAL:
        return stored(field, role,
                      has_fixed_numbers(lister->plan->model) ? ETHO_AS_FIXED : ETHO_AS_FLOAT,
                      CODEC_NUMBER, UINT32_MAX);
    case TYPE_DURATION:
        /* The game may write more than `max`, which applies when the agent reads it. */
        return stored(field, role, ETHO_AS_TIME, CODEC_WIDE_TIME, INT64_MAX);
    case TYPE_ENUM:
        return stored(field, role, ETHO_AS_MEMBER, CODEC_MEMBER, 0);
    case TYPE_HANDLE:
        if (type.record->number.bits < 64) {
            return typed(lister, field, role, type.record->number);
        }
        return stored(field, role,
                      type.record->number.is_unsigned ? ETHO_AS_UNSIGNED : ETHO_AS_SIGNED,
                      CODEC_WIDE_NUMBER, 0);
    case TYPE_POINTER:
    case TYPE_OPAQUE:
        break;
    case TYPE_RECORD:
    case TYPE_ARRAY:
    case TYPE_TEXT:
    case TYPE_NONE:
    case TYPE_TICKS:
        UNREACHABLE();
    }
    if (field && field->watched) {
        return stored(field, role, ETHO_AS_FOREIGN, CODEC_SNAPSHOT, 0);
    }
    Saved bytes = stored(field, role, ETHO_AS_BYTES, CODEC_BYTES, 0);
    bytes.row.sense = sense_of_text(type.record ? type.record->name.text : type.c_type);
    return bytes;
}

/* ---- What is named after a variable ---- */

static const char *text_of(const Lister *lister, const char *prefix, const char *name)
{
    return arena_format(lister->arena, "%s.%s", prefix, name);
}

/* Has the keys that a prefix makes of the variable's earlier names stand for `now`; and that of its
 * present name, unless it is the same. */
static void add_names(Lister *lister, SavedNameList *list, const char *prefix, const Name *name,
                      const Saved *now)
{
    bool is_earlier = list == &lister->saves->earlier_values;
    for (size_t i = 0; i <= name->was.count; i++) {
        const char *text = text_of(lister, prefix, i == 0 ? name->text : name->was.items[i - 1]);
        uint32_t key = is_earlier ? claim_key(&lister->keys, text, name, i > 0) : etho_key(text);
        if (!is_earlier || key != now->row.key) {
            add_saved_name(
                lister->arena, list,
                (SavedName){{key, now->row.key},
                            .text = arena_format(lister->arena, "%s is %s", text, now->text)});
        }
    }
}

static Saved *add_named(Lister *lister, const char *prefix, const Name *name, Saved value)
{
    Saved *saved = add(lister, text_of(lister, prefix, name->text), value);
    add_names(lister, &lister->saves->earlier_values, prefix, name, saved);
    return saved;
}

/* That of a part's variable, and each earlier one, begins with the part's. */
static const Name *name_of(const Lister *lister, const Variable *variable)
{
    if (!variable->part) {
        return &variable->name;
    }
    Name *name = MAKE(lister->arena, Name, text_of(lister, variable->part, variable->name.text),
                      .span = variable->name.span);
    EACH (const char, was, variable->name.was) {
        PUSH(lister->arena, name->was, text_of(lister, variable->part, was));
    }
    return name;
}

static Saved *add_variable(Lister *lister, const char *prefix, const Variable *variable,
                           const Field *field, unsigned role)
{
    Saved value = typed(lister, field, role, variable->type);
    value.variable = variable;
    return add_named(lister, prefix, name_of(lister, variable), value);
}

/* Each plain value has a row of its own, so a record can gain and lose fields, and an array
 * elements. Says whether all are saved. */
static bool add_parts(Lister *lister, const char *prefix, const Variable *variable,
                      const Field *field, unsigned role)
{
    VariableList parts = plain_parts(lister->arena, variable);
    bool are_saved = true;
    EACH (const Variable, part, parts) {
        if (is_saved(part)) {
            add_variable(lister, prefix, part, field, role);
        }
        are_saved = are_saved && is_saved(part);
    }
    return are_saved;
}

/* Between ticks only a kept trigger is true, and none has been used. `holds.` or `keep.` in a save
 * says that it is true; `left.` does not, since that timer runs on after a use. */
static void add_trigger(Lister *lister, const Variable *trigger, Saved *raised)
{
    const TriggerStorage *storage = trigger_storage(lister->plan, trigger);
    const Name *name = name_of(lister, trigger);
    Saved left = timer(lister, storage->left, ETHO_LASTING, trigger->keep_for);
    const Saved *holder = raised;
    if (raised) {
        raised->row.sense = sense_of_text("trigger");
    }
    if (trigger->keep == KEEP_UNTIL_USED) {
        holder = add_named(lister, "holds", name, flag(storage->holds, ETHO_LASTING));
    } else if (storage->left && !storage->holds) {
        holder = add_named(lister, "keep", name, left);
    } else if (storage->left) {
        add_named(lister, "holds", name, flag(storage->holds, ETHO_LASTING))->row.sense =
            sense_of_text("for a time");
        add_names(lister, &lister->saves->earlier_values, "keep", name,
                  add_named(lister, "left", name, left));
    }
    if (holder) {
        add_names(lister, &lister->saves->held, "holds", name, holder);
        add_names(lister, &lister->saves->held, "keep", name, holder);
    }
}

/* `queue[2].remote` says that this event is third in line, and its values follow. */
static void add_queued(Lister *lister, const Variable *place, const Variable *event)
{
    Arena *arena = lister->arena;
    const Field *field = lister->plan->storage->events;
    const Enum *kinds = event_kinds(lister->plan->model);
    Variable *kind = variable_part(arena, place, 0);
    size_t index = 0;
    while (kinds->members.items[index] != &event->name) {
        index++;
    }
    kind->name = event->name;
    Saved flag = stored(field, ETHO_QUEUED, ETHO_AS_FLAG, CODEC_QUEUED,
                        (uint64_t)member_value(kinds, index));
    flag.variable = kind;
    add_named(lister, place->name.text, &event->name, flag);
    if (event->values) {
        const Variable *all = variable_part(arena, place, 1);
        Variable *values =
            variable_part(arena, all, find_field(all->type.record, event->name.text)->index);
        values->name = event->name;
        add_parts(lister, place->name.text, values, field, ETHO_CARRIED);
    }
}

/* A race between the game's raise and the agent's own can let in one too many. */
static void add_queue(Lister *lister)
{
    const Model *model = lister->plan->model;
    const Storage *storage = lister->plan->storage;
    Variable *queue = NEW(lister->arena, Variable);
    *queue = (Variable){{.text = "queue"}, .type = storage->events->type};
    for (size_t i = 0; i < model->queue + (storage->turns != NULL); i++) {
        const Variable *place = variable_part(lister->arena, queue, i);
        EACH (const Variable, event, model->events) {
            add_queued(lister, place, event);
        }
    }
}

static void add_lasting(Lister *lister, const Variable *variable)
{
    if (variable->is_trigger) {
        add_trigger(lister, variable,
                    variable->is_event ? NULL
                                       : add_variable(lister, "bb", variable, NULL, ETHO_VARIABLE));
    } else {
        add_parts(lister, "bb", variable, NULL, ETHO_VARIABLE);
    }
    const Field *rest = lister->plan->storage->rests[variable->index];
    if (rest && is_saved(variable)) {
        add_named(lister, "rest", &variable->name, typed(lister, rest, ETHO_LASTING, rest->type));
    }
}

static void add_agent(Lister *lister)
{
    const Storage *storage = lister->plan->storage;
    EACH (const Variable, variable, lister->plan->model->blackboard) {
        add_lasting(lister, variable);
    }
    if (storage->events) {
        add_queue(lister);
    }
    add(lister, "random", count(storage->rng, ETHO_VARIABLE, UINT32_MAX));
    add(lister, "step",
        typed(lister, storage->last_step, ETHO_LASTING, (Type){.kind = TYPE_DURATION}));
    add(lister, "ended", count(lister->storage->lane, ETHO_ENDING, ETHO_FAILURE));
}

/* The task's name is in the keys, so that another task in a named node begins anew. */
static void add_task(Lister *lister)
{
    const Hook *task = lister->unit->operand->hook;
    Saved *begun = add(lister, text_of(lister, "begun", task->name.text),
                       flag(lister->storage->started, ETHO_OWN));
    EACH (const Variable, variable, task->memory) {
        if (!add_parts(lister, text_of(lister, "memory", task->name.text), variable,
                       lister->storage->memory, ETHO_OWN)) {
            begun->row.role = ETHO_AFRESH;
        }
    }
}

/* ---- Timers ---- */

static const Likeness *add_likeness(Arena *arena, LikenessList *alike, const char *first,
                                    const char *second)
{
    Likeness *likeness = MAKE(
        arena, Likeness, .clues = {arena_format(arena, "%s\n%s", first, second), first, second});
    PUSH(arena, *alike, likeness);
    return likeness;
}

/* One that leaves its state active starts again when it fires. */
static void add_afters(Lister *lister)
{
    Arena *arena = lister->arena;
    LikenessList alike = {0};
    EACH (const Transition, transition, lister->unit->transitions) {
        const Expr *after = transition->after;
        if (after) {
            Saved *saved = add(lister, "after",
                               timer(lister, transition_storage(lister->plan, transition)->after,
                                     ETHO_COUNTDOWN, after));
            saved->row.sense =
                sense_of_duration(lister->saves->places, after, targets_inside(transition));
            saved->likeness = add_likeness(arena, &alike, hashed_transition(arena, transition),
                                           hashed_expr(arena, after));
        }
    }
    assign_marks(&lister->keys, alike, lister->unit->name.span);
}

static void add_hold(Lister *lister, const Hold *hold, const Likeness *likeness)
{
    add(lister, "for", timer(lister, hold->timer, ETHO_COUNTDOWN, hold->length))->likeness =
        likeness;
    add(lister, "streak", count(hold->streak, ETHO_OWN, STREAK_TICKS))->likeness = likeness;
}

/* The `for` and the `cooldown` of its transitions. */
static void add_restraints(Lister *lister)
{
    Arena *arena = lister->arena;
    LikenessList alike = {0};
    EACH (const Transition, transition, lister->unit->transitions) {
        const TransitionStorage *storage = transition_storage(lister->plan, transition);
        const Expr *time = transition->held_for ? transition->held_for : transition->cooldown;
        if (time) {
            const Likeness *likeness = add_likeness(
                arena, &alike, hashed_transition(arena, transition), hashed_expr(arena, time));
            add_hold(lister, &storage->hold, likeness);
            add(lister, "fired",
                timer(lister, storage->cooldown, ETHO_LASTING, transition->cooldown))
                ->likeness = likeness;
        }
    }
    assign_marks(&lister->keys, alike, lister->unit->name.span);
}

/* A rhythm's timer or period, which may count parts of a tick. */
static Saved beat(const Lister *lister, const Field *field, unsigned role, const Expr *length)
{
    Saved value = timer(lister, field, role, length);
    const Model *model = lister->plan->model;
    Tempo tempo = field ? tempo_of(model, length) : (Tempo){0};
    if (tempo.stride > 1) {
        value.row.type = ETHO_AS_PARTS;
        value.row.codec = CODEC_BEAT;
        value.grain = (uint32_t)model->target.clock.microseconds / tempo.stride;
    }
    return value;
}

/* Whichever way its timer counts, a save holds the time that has gone. */
static void add_periodic(Lister *lister, const char *key, const Periodic *periodic,
                         const Likeness *likeness)
{
    const Expr *length = periodic->length;
    bool counts_down = periodic->timer && periodic->timer->kind == FIELD_COUNTDOWN;
    Saved *saved[5];
    saved[0] = add(lister, text_of(lister, key, "period"),
                   beat(lister, periodic->period, ETHO_OWN, length));
    saved[1] = add(lister, key,
                   beat(lister, periodic->timer, counts_down ? ETHO_PERIODIC : ETHO_OWN, length));
    saved[2] =
        add(lister, text_of(lister, key, "dt"), timer(lister, periodic->since, ETHO_OWN, NULL));
    saved[3] =
        add(lister, text_of(lister, key, "dice"), count(periodic->dice, ETHO_NEWER, UINT32_MAX));
    saved[4] = add(lister, text_of(lister, key, "new"), flag(periodic->is_new, ETHO_NEWER));
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        saved[i]->likeness = likeness;
    }
}

static void add_everies(Lister *lister)
{
    Arena *arena = lister->arena;
    LikenessList alike = {0};
    for (size_t i = 0; i < lister->unit->every.count; i++) {
        const Every *every = lister->unit->every.items[i];
        add_periodic(lister, "every", &lister->storage->every[i],
                     add_likeness(arena, &alike, hashed_actions(arena, every->actions),
                                  hashed_expr(arena, every->period)));
    }
    assign_marks(&lister->keys, alike, lister->unit->name.span);
}

static void add_timers(Lister *lister)
{
    const Unit *unit = lister->unit;
    const UnitStorage *storage = lister->storage;
    add(lister, "elapsed", timer(lister, storage->elapsed, ETHO_OWN, NULL));
    add_afters(lister);
    add_restraints(lister);
    add_hold(lister, &storage->hold, NULL);
    add_everies(lister);
    add_periodic(lister, "period", &storage->period, NULL);
    add_periodic(lister, "rescore", &storage->rescore, NULL);
    add(lister, "timeout", timer(lister, storage->timeout, ETHO_COUNTDOWN, unit->timeout));
    add(lister, "cooldown", timer(lister, storage->cooldown, ETHO_LASTING, unit->cooldown));
    if (storage->wait) {
        add(lister, "wait", timer(lister, storage->wait, ETHO_COUNTDOWN, unit->operand));
        add(lister, "begun", flag(storage->started, ETHO_COUNTDOWN));
    }
}

/* ---- The rest ---- */

/* Even a child of a `parallel` that cannot pass has a value, by which a load notices a new one. */
static void add_passing(Lister *lister)
{
    const Unit *parent = lister->unit->parent;
    const Field *lane = lister->storage->lane;
    unsigned kept = parent->quorum               ? MAY_END
                    : parent->ends == ENDS_FIRST ? 0
                                                 : passing_status(parent);
    kept &= statuses_of(lister->plan, lister->unit)->visit;
    add(lister, "succeeded", standing(kept & MAY_SUCCEED ? lane : NULL, ETHO_PASSED, ETHO_SUCCESS));
    add(lister, "failed", standing(kept & MAY_FAIL ? lane : NULL, ETHO_PASSED, ETHO_FAILURE));
    add(lister, "idle", standing(kept ? NULL : lane, ETHO_PASSED, 0));
}

/* What a parent knows of a child is saved with the child, and so follows it through a patch. */
static void add_standing(Lister *lister)
{
    const Unit *unit = lister->unit;
    const Unit *parent = unit->parent;
    const UnitStorage *above = storage_of(lister->plan, parent);
    add(lister, "remembered", standing(above->history, ETHO_REMEMBERED, 0));
    add(lister, "tried", standing(above->tried, ETHO_TRIED, 1U << unit->index % 8));
    if (parent->body == BODY_PARALLEL) {
        add_passing(lister);
    }
}

static void add_rounds(Lister *lister)
{
    const UnitStorage *storage = lister->storage;
    const Field *rounds = storage->rounds ? storage->rounds : storage->rounds_left;
    if (rounds) {
        add(lister, rounds->role,
            count(rounds, ETHO_OWN, rounds->limit - (rounds == storage->rounds)))
            ->row.sense = sense_of_text(loop_key(lister->unit));
    }
    add(lister, "resting", flag(storage->resting, ETHO_OWN));
    add(lister, "beat", flag(storage->has_beat, ETHO_OWN));
}

/* The game's own come last, since they may ask for all of it to be taken again. */
static void add_snapshot(Lister *lister, const Field *snapshot, unsigned role)
{
    VariableList parts = plain_parts(lister->arena, snapshot->watched);
    for (int foreign = 0; foreign < 2; foreign++) {
        EACH (const Variable, part, parts) {
            if (is_foreign(part->type) == foreign) {
                add_variable(lister, "restart_on", part, snapshot, role);
            }
        }
    }
}

void add_saved_values(Saves *saves, Diagnostics *diagnostics, const Unit *unit)
{
    const UnitStorage *storage = storage_of(saves->plan, unit);
    Lister *lister = &(Lister){saves->arena, saves,   saves->plan,
                               unit,         storage, {saves->arena, diagnostics, {0}}};
    (unit->parent ? add_standing : add_agent)(lister);
    add_timers(lister);
    /* Its children say what it remembers. This says only that it does, which a patch may add. */
    add(lister, "history", standing(storage->history, ETHO_LASTING, 0));
    add(lister, "paused", flag(storage->paused, ETHO_OWN));
    add(lister, "result", count(storage->result, ETHO_RESULT, ETHO_FAILURE));
    add(lister, "step_done", flag(storage->step_done, ETHO_LASTING));
    add(lister, "guard_shut", flag(storage->guard_was_shut, ETHO_LASTING));
    add_rounds(lister);
    EACH (const Field, field, storage->variables) {
        add_lasting(lister, field->variable);
    }
    if (unit->body == BODY_TASK) {
        add_task(lister);
    }
    add(lister, "shut", flag(storage->was_shut, ETHO_GATE));
    EACH (const Field, snapshot, storage->snapshots) {
        add_snapshot(lister, snapshot, is_observer(saves->plan, unit) ? ETHO_WATCHED : ETHO_OWN);
    }
}

/* Loads a save into an agent whose definition may have changed since.
 *
 * The whole save is checked before the agent is touched. Nothing in it is trusted even then: it can
 * only ask for units and values of the tables, which are set in ways that keep the agent whole.
 * One pass makes units active, and a second sets values and reports. */
#include "etho_save.h"

/* With 1 it refuses format 1, and converts no number to another type nor time to another clock. */
#ifndef ETHO_SMALL_LOADER
#define ETHO_SMALL_LOADER 0
#endif

/* ---- Setters ---- */

static void set_field(etho_view *view, uint32_t word)
{
    const etho_saved_row *row = view->row;
    etho_number number;
    number.word = word;
    if (row->size == 0) {
        view->tables.set_bits(view->agent, row->offset, word);
    } else if (row->size == 1) {
        number.byte = (uint8_t)word;
    } else if (row->size == 2) {
        number.half = (uint16_t)word;
    }
    etho_copy(view->agent + row->offset, &number, row->size);
}

static void set_pending(etho_view *view, bool is_pending)
{
    unsigned bit = view->row->pending;
    uint8_t *byte = view->agent + view->tables.pending + bit / 8;
    if (bit != 0) {
        *byte = (uint8_t)((*byte & ~(1U << bit % 8)) | (unsigned)is_pending << bit % 8);
    }
}

static unsigned type_of(const etho_record *record)
{
    return record->first & ETHO_TYPE_BITS;
}

etho_fit etho_set_flag(etho_view *view)
{
    set_field(view, view->record.low != 0);
    return ETHO_UNCHANGED;
}

/* Cuts the record's word to the limit. */
static etho_fit saturate(etho_view *view, etho_fit fit)
{
    etho_record *record = &view->record;
    uint32_t bound = view->row->limit;
    bool is_negative = view->row->type == ETHO_AS_SIGNED && record->low > INT32_MAX;
    if (!record->high && (is_negative ? record->low >= ~bound : record->low <= bound)) {
        return fit;
    }
    record->low = is_negative ? ~bound : bound;
    return ETHO_CHANGED;
}

etho_fit etho_set_number(etho_view *view)
{
    unsigned from = type_of(&view->record);
    unsigned to = view->row->type;
    if (from != to && (ETHO_SMALL_LOADER || !etho_convert_number(&view->record.low, from, to))) {
        return ETHO_UNFIT;
    }
    etho_fit fit = saturate(view, from == to ? ETHO_UNCHANGED : ETHO_CHANGED);
    set_field(view, view->record.low);
    return fit;
}

static bool is_time(unsigned type)
{
    return type == ETHO_AS_TIME || type == ETHO_AS_STEPS || type == ETHO_AS_PARTS;
}

static etho_fit convert_time(etho_view *view)
{
    const etho_save_tables *now = &view->tables;
    etho_record *record = &view->record;
    unsigned from = type_of(record);
    unsigned to = view->row->type;
    bool has_same_clock = record->first & ETHO_AT_REST || (view->clock_us == now->clock_us &&
                                                           view->clock_ticks == now->clock_ticks);
    if (from == to && (has_same_clock || to == ETHO_AS_TIME || !is_time(to))) {
        return ETHO_UNCHANGED;
    }
    if (ETHO_SMALL_LOADER || !is_time(from) || (from != ETHO_AS_TIME && view->clock_us == 0)) {
        return ETHO_UNFIT;
    }
    if (from == ETHO_AS_STEPS && to == ETHO_AS_PARTS && has_same_clock) {
        etho_scale_count(record, now->clock_us, 0, 1);
        return ETHO_UNCHANGED;
    }
    if (from != ETHO_AS_TIME) {
        etho_scale_count(record, from == ETHO_AS_STEPS ? view->clock_us : 1, 0, view->clock_ticks);
    }
    if (to != ETHO_AS_TIME) {
        uint32_t per = to == ETHO_AS_STEPS ? now->clock_us : 1;
        etho_scale_count(record, now->clock_ticks, per - 1, per);
    }
    return ETHO_CHANGED;
}

etho_fit etho_set_time(etho_view *view)
{
    etho_fit fit = convert_time(view);
    if (fit != ETHO_UNFIT) {
        fit = saturate(view, fit);
        uint32_t time = view->record.low;
        set_field(view, view->row->role == ETHO_PERIODIC ? view->row->limit - time : time);
    }
    return fit;
}

static etho_fit store_wide_time(etho_view *view, etho_fit fit)
{
    uint64_t limit = etho_wide_limit(view, 0);
    uint64_t time = (uint64_t)view->record.high << 32 | view->record.low;
    if (fit == ETHO_UNFIT) {
        return fit;
    }
    fit = time > limit ? ETHO_CHANGED : fit;
    time = time > limit ? limit : time;
    time = view->row->role == ETHO_PERIODIC ? limit - time : time;
    if (view->row->size == sizeof time) {
        etho_copy(view->agent + view->row->offset, &time, sizeof time);
    } else {
        set_field(view, (uint32_t)time);
    }
    return fit;
}

etho_fit etho_set_wide_time(etho_view *view)
{
    return store_wide_time(view, convert_time(view));
}

etho_fit etho_set_beat(etho_view *view)
{
    etho_fit fit = convert_time(view);
    etho_scale_count(&view->record, 1, 0, (uint32_t)etho_wide_limit(view, 1));
    return store_wide_time(view, fit);
}

etho_fit etho_set_wide_number(etho_view *view)
{
    const etho_record *record = &view->record;
    bool is_negative = type_of(record) == ETHO_AS_SIGNED && record->low > INT32_MAX;
    uint64_t number = (uint64_t)(is_negative ? ~record->high : record->high) << 32 | record->low;
    if (type_of(record) > ETHO_AS_UNSIGNED) {
        return ETHO_UNFIT;
    }
    etho_copy(view->agent + view->row->offset, &number, sizeof number);
    return type_of(record) == view->row->type ? ETHO_UNCHANGED : ETHO_CHANGED;
}

etho_fit etho_set_queued(etho_view *view)
{
    if (etho_field(view) != 0) {
        return ETHO_UNFIT;
    }
    set_field(view, view->record.low ? view->row->limit : 0);
    return ETHO_UNCHANGED;
}

/* An event that a patch has removed leaves a gap. A place begins with its kind. */
void etho_queue_loaded(etho_queue *queue, unsigned size, uint8_t *turns, void *places, size_t width)
{
    uint8_t *bytes = (uint8_t *)places;
    unsigned count = 0;
    for (unsigned i = 0; i < size + (turns != NULL); i++) {
        if (bytes[i * width] != 0) {
            etho_copy(bytes + count++ * width, bytes + i * width, width);
        }
    }
    queue->added = (uint8_t)(count < size ? count : size);
    if (turns && count > size) {
        queue->own_count = 1;
        turns[0] = queue->added;
    }
}

etho_fit etho_set_member(etho_view *view)
{
    const etho_saved_name *list = view->tables.members + view->row->limit;
    etho_saved_name name;
    while (etho_next_name(&list, &name)) {
        if (name.key == view->record.low) {
            set_field(view, name.now);
            return ETHO_UNCHANGED;
        }
    }
    return ETHO_UNFIT;
}

etho_fit etho_set_standing(etho_view *view)
{
    const etho_saved_row *value = view->row;
    uint32_t others = value->role == ETHO_TRIED ? etho_field(view) : 0;
    if (view->record.low) {
        set_field(view, value->role == ETHO_REMEMBERED ? value->owner : others | value->limit);
    }
    return ETHO_UNCHANGED;
}

/* Where the game has not restored the variable yet, the next tick takes the snapshot. */
etho_fit etho_set_snapshot(etho_view *view)
{
    const etho_saved_row *value = view->row;
    const uint32_t word = view->record.low;
    const uint8_t *variable = view->agent + value->limit;
    volatile uint8_t *snapshot = view->agent + value->offset;
    for (unsigned i = 0; word != ETHO_SNAPSHOT_ZERO && i < value->size; i++) {
        snapshot[i] = word == ETHO_SNAPSHOT_SAME ? variable[i] : (uint8_t)~variable[i];
    }
    set_pending(view, word == ETHO_SNAPSHOT_SAME && etho_is_zero(variable, value->size));
    return ETHO_UNCHANGED;
}

etho_fit etho_set_bytes(etho_view *view)
{
    const etho_saved_row *value = view->row;
    if (view->record.low != value->size) {
        return ETHO_UNFIT;
    }
    etho_copy(view->agent + value->offset, view->record.next - value->size, value->size);
    return ETHO_UNCHANGED;
}

/* ---- Reading ---- */

typedef struct {
    bool is_adapted;
    uint8_t format;
    uint8_t flags;              /* of the saved unit */
    const uint8_t *first, *end; /* of the records */
    /* What the units around the saved one are now. Each is ETHO_INACTIVE if it is gone. */
    unsigned parent, scope;
    unsigned anchor; /* the nearest named one that is not gone */
    /* Searches begin after the last find, so that an unpatched save loads in linear time. */
    unsigned last_unit;
    const etho_loading *with;
    etho_change change;
    etho_view view;
} loader;

static bool is_format_1(const loader *in)
{
    return !ETHO_SMALL_LOADER && in->format == 1;
}

static void report(loader *in, etho_change_kind kind)
{
    in->is_adapted = true;
    in->change.kind = kind;
    if (in->with->report) {
        in->with->report(in->with->data, &in->change);
    }
}

/* Beyond the end it gives zeros, and leaves `next` null. */
static uint32_t take(const loader *in, etho_record *saved, size_t size)
{
    uint32_t word = 0;
    if (!saved->next || (size_t)(in->end - saved->next) < size) {
        saved->next = NULL;
        return 0;
    }
    for (size_t i = size; i-- > 0;) {
        word = word << 8 | saved->next[i];
    }
    saved->next += size;
    return word;
}

/* Gives its type, or 0 at the end. */
static unsigned take_record(const loader *in, etho_record *saved)
{
    if (saved->next == in->end) {
        return 0;
    }
    unsigned first = saved->first = (uint8_t)take(in, saved, 1);
    saved->key = take(in, saved, 4);
    saved->low = take(in, saved, 4);
    saved->high = take(in, saved, first & ETHO_WITH_HIGH ? ETHO_SAVE_HIGH : 0);
    saved->sense = (uint16_t)take(in, saved, first & ETHO_WITH_SENSE ? ETHO_SAVE_SENSE : 0);
    /* Format 1 has a further mark after the first and after the last. */
    for (unsigned i = 0; i < ETHO_MARK_COUNT; i++) {
        size_t size = !(first & ETHO_WITH_MARKS) ? 0 : is_format_1(in) && i != 1 ? 4 : 2;
        saved->marks[i] = (uint16_t)take(in, saved, size);
    }
    if (type_of(saved) == ETHO_AS_BYTES) {
        take(in, saved, (size_t)saved->low);
    }
    if (!ETHO_WITHIN(type_of(saved), ETHO_AS_UNIT, ETHO_AS_PARTS)) {
        saved->next = NULL;
    }
    return saved->next ? type_of(saved) : 0;
}

static bool take_header(loader *in)
{
    const uint8_t *bytes = (const uint8_t *)in->with->buffer;
    etho_view *view = &in->view;
    etho_record *saved = &view->record;
    if (!bytes || in->with->size < ETHO_SAVE_HEADER) {
        return false;
    }
    saved->next = bytes;
    in->first = in->end = bytes + ETHO_SAVE_HEADER;
    if (take(in, saved, 4) != ETHO_SAVE_MAGIC) {
        return false;
    }
    unsigned format = (unsigned)take(in, saved, 1);
    uint32_t length = take(in, saved, 4);
    view->clock_us = take(in, saved, 4);
    view->clock_ticks = take(in, saved, 4);
    if (!ETHO_WITHIN(format, ETHO_SMALL_LOADER ? 2 : 1, ETHO_SAVE_FORMAT) ||
        length > in->with->size || length < ETHO_SAVE_HEADER + ETHO_SAVE_CHECKSUM ||
        (view->clock_us == 0) != (view->clock_ticks == 0)) {
        return false;
    }
    in->format = (uint8_t)format;
    in->end = bytes + length;
    saved->next = in->end - ETHO_SAVE_CHECKSUM;
    uint32_t checksum = take(in, saved, 4);
    in->end -= ETHO_SAVE_CHECKSUM;
    return checksum == etho_checksum(bytes, (size_t)length - ETHO_SAVE_CHECKSUM);
}

static bool answers_to(loader *in, unsigned unit, uint32_t key)
{
    const etho_saved_name *list = in->view.tables.earlier_units;
    etho_saved_name name;
    while (etho_next_name(&list, &name)) {
        if (name.now == unit && name.key == key) {
            return true;
        }
    }
    return etho_select_unit(&in->view, unit)->key == key;
}

/* It begins with this agent's root, and each further unit lies in one before it. */
static bool is_well_formed(loader *in)
{
    etho_record *saved = &in->view.record;
    unsigned depth = 0;
    saved->next = in->first;
    if (take_record(in, saved) != ETHO_AS_UNIT || (uint8_t)saved->low != 0 ||
        !answers_to(in, ETHO_FIRST_STATE, saved->key)) {
        return false;
    }
    for (unsigned type = 0; (type = take_record(in, saved)) != 0;) {
        if (type == ETHO_AS_UNIT) {
            if ((uint8_t)saved->low - 1U > depth) {
                return false;
            }
            depth = (uint8_t)saved->low;
        }
    }
    return saved->next != NULL;
}

/* ---- Finding a saved unit ---- */

/* A name counts within its scope. Without one, a unit must have the same place in the same parent.
 * Format 1 has no places, and knows only a node's text and its next neighbours. */
static bool fits(loader *in, unsigned unit, bool was_called_so)
{
    etho_view *view = &in->view;
    const etho_record *saved = &view->record;
    const etho_saved_row *row = etho_select_unit(view, unit);
    bool has_key = was_called_so || row->key == saved->key;
    bool has_parent = row->owner == in->parent;
    if (in->flags & ETHO_UNIQUE) {
        if (!has_key) {
            return false;
        }
        if (row->traits & ETHO_UNIQUE) {
            return has_parent || etho_scope_of(view, unit) == in->scope;
        }
    }
    if (!is_format_1(in)) {
        return has_parent && row->limit == saved->high;
    }
    return has_key && etho_scope_of(view, unit) == in->scope &&
           (!(in->flags & ETHO_ACTIVE) || etho_is_active(view, row->owner)) &&
           (row->marks[0] == saved->marks[0] ||
            (row->marks[1] && row->marks[1] == saved->marks[1] &&
             row->marks[2] == saved->marks[2]));
}

static bool is_in_save(loader *in, unsigned unit)
{
    etho_record other;
    other.next = in->first;
    for (unsigned type = 0; (type = take_record(in, &other)) != 0;) {
        if (type == ETHO_AS_UNIT && answers_to(in, unit, other.key)) {
            return true;
        }
    }
    return false;
}

/* Whether the patch only put new states around the unit, or took some away from around it. In any
 * other case its name may have been used again for something else. */
static bool is_rewrapped(loader *in, unsigned unit)
{
    if (!(in->flags & etho_select_unit(&in->view, unit)->traits & ETHO_MOVABLE) ||
        !answers_to(in, unit, in->view.record.key)) {
        return false;
    }
    do {
        unit = etho_scope_of(&in->view, unit);
    } while (unit > in->anchor && !is_in_save(in, unit));
    return unit == in->anchor;
}

/* Where it was; else where a `was` says; else in or out of new wrapping. */
static unsigned find_unit(loader *in)
{
    const unsigned last = ETHO_FIRST_STATE + in->view.tables.unit_count - 1;
    const etho_saved_name *list = in->view.tables.earlier_units;
    unsigned unit = in->last_unit;
    etho_saved_name name;
    for (unsigned i = ETHO_FIRST_STATE; i < last; i++) {
        unit = unit < last ? unit + 1 : ETHO_FIRST_STATE + 1;
        if (fits(in, unit, false)) {
            return unit;
        }
    }
    while (etho_next_name(&list, &name)) {
        unit = (unsigned)name.now;
        if (name.key == in->change.path ||
            (name.key == in->view.record.key && unit != ETHO_FIRST_STATE && fits(in, unit, true))) {
            return unit;
        }
    }
    for (unit = last; unit > ETHO_FIRST_STATE; unit--) {
        if (is_rewrapped(in, unit)) {
            return unit;
        }
    }
    return ETHO_INACTIVE;
}

/* Gives the path that the saved unit's own continues: that of its scope if its name settles it, and
 * else that of its parent. */
static uint32_t look_around(loader *in, unsigned depth)
{
    const etho_ancestor *outer = in->with->ancestors;
    uint32_t path = 0;
    for (unsigned i = 0; i < depth; i++, outer++) {
        if (i == in->view.tables.depth_count) {
            in->parent = in->scope = ETHO_INACTIVE;
            return 1;
        }
        in->parent = outer->unit;
        in->scope = outer->is_named ? outer->unit : in->scope;
        in->anchor = in->scope ? in->scope : in->anchor;
        in->change.state = outer->unit ? outer->unit : in->change.state;
        path = outer->is_named || !(in->flags & ETHO_UNIQUE) ? outer->path : path;
    }
    return path;
}

/* Gives what the saved unit is now, or ETHO_INACTIVE, and describes it in `change`. */
static unsigned match_unit(loader *in)
{
    etho_record *saved = &in->view.record;
    const unsigned depth = (uint8_t)saved->low;
    unsigned unit = ETHO_FIRST_STATE;
    uint32_t path = 0;
    in->flags = (uint8_t)(saved->low >> 8);
    if (is_format_1(in)) {
        saved->high = saved->marks[0];
        in->flags = (uint8_t)(in->flags | ETHO_NAMED | (saved->high ? 0 : ETHO_UNIQUE));
    }
    if (depth > 0) {
        uint32_t place = in->flags & ETHO_UNIQUE ? 0 : saved->high;
        in->change.path = path = etho_path_key(look_around(in, depth), saved->key + place);
        unit = find_unit(in);
    }
    if (depth < in->view.tables.depth_count) {
        etho_ancestor *entry = &in->with->ancestors[depth];
        entry->path = path;
        entry->unit = unit;
        entry->is_named = in->flags & ETHO_NAMED;
    }
    in->change.unit = saved->key;
    in->change.path = path;
    in->change.value = in->change.word = 0;
    if (unit) {
        in->change.state = in->last_unit = unit;
    }
    return unit;
}

/* ---- Making units active ---- */

/* Makes the unit and its ancestors active, in place of whatever excludes them. */
static void activate(etho_view *view, unsigned unit)
{
    while (!etho_is_active(view, unit)) {
        unsigned top = unit;
        unsigned parent = ETHO_INACTIVE;
        while ((parent = etho_parent_of(view, top)) && !etho_is_active(view, parent)) {
            top = parent;
        }
        bool excludes = etho_lane_of(view, top) > parent;
        for (unsigned i = parent + 1; excludes && i - ETHO_FIRST_STATE < view->tables.unit_count &&
                                      etho_select_unit(view, i)->owner >= parent;
             i++) {
            set_field(view, ETHO_INACTIVE);
        }
        etho_select_unit(view, top);
        set_field(view, top);
        set_pending(view, true);
    }
}

/* An `exit` that is to undo an `enter` must not run without it, even if both are new. */
static void load_unit(loader *in, unsigned unit)
{
    etho_view *view = &in->view;
    if (unit && (in->flags & ETHO_ACTIVE) &&
        etho_select_unit(view, unit)->role != ETHO_NEVER_ACTIVE) {
        activate(view, unit);
        bool exits = etho_select_unit(view, unit)->traits & ETHO_EXITS;
        set_pending(view, (in->flags & ETHO_UNENTERED) || (exits && !(in->flags & ETHO_ENTERS)));
    }
}

/* Of the selected row. Format 1 has no senses, but has marks that change with a duration. */
static bool has_other_sense(const loader *in)
{
    const etho_record *saved = &in->view.record;
    const etho_saved_row *row = in->view.row;
    if (!is_format_1(in)) {
        return saved->sense != row->sense;
    }
    return saved->marks[0] != row->marks[0] &&
           (type_of(saved) == ETHO_AS_UNIT || saved->marks[2] != row->marks[2]);
}

static void judge_unit(loader *in, unsigned unit)
{
    bool was_active = in->flags & ETHO_ACTIVE;
    if (unit && was_active == etho_is_active(&in->view, unit)) {
        etho_set_bit(in->with->found, unit);
        etho_select_unit(&in->view, unit);
        if (was_active && has_other_sense(in)) {
            report(in, ETHO_CONVERTED);
        }
    } else if (was_active && !(in->flags & ETHO_PLAIN)) {
        report(in, ETHO_DROPPED);
    }
}

/* ---- Values ---- */

static unsigned found_bit(const etho_view *view)
{
    return ETHO_FIRST_STATE + view->tables.unit_count + view->index;
}

/* Selects a live value. The surest mark that agrees decides. */
static bool find_value(etho_view *view, unsigned unit, uint32_t key)
{
    const unsigned count = view->tables.value_count;
    for (unsigned mark = 0; mark < ETHO_MARK_COUNT; mark++) {
        uint16_t wanted = view->record.marks[mark];
        for (unsigned i = 0; (mark == 0 || wanted) && i < count; i++) {
            const etho_saved_row *value =
                etho_select_value(view, view->index + 1 < count ? view->index + 1 : 0);
            if (value->owner == unit && value->key == key && value->marks[mark] == wanted) {
                return etho_is_live(view);
            }
        }
    }
    return false;
}

static bool find_by_name(etho_view *view, unsigned unit, const etho_saved_name *list)
{
    etho_saved_name name;
    while (etho_next_name(&list, &name)) {
        if (name.key == view->record.key && find_value(view, unit, name.now)) {
            return true;
        }
    }
    return false;
}

static etho_fit set_value(loader *in)
{
    etho_view *view = &in->view;
    etho_setter *room = NULL;
    etho_setter *const *setter = &in->with->setters[view->row->codec];
    return (*(etho_setter *const *)etho_cell(setter, &room, sizeof room))(view);
}

/* Sets a flag, or starts a timer. No record of the save that is at rest gets to a setter, so that
 * bit tells it that this one is under today's clock. */
static void fill_value(loader *in)
{
    etho_record *record = &in->view.record;
    record->first = (uint8_t)(in->view.row->type | ETHO_AT_REST);
    record->low = record->high = in->view.row->role == ETHO_PERIODIC ? 0 : UINT32_MAX;
    set_value(in);
}

/* Numbers convert to each other, and so do times, which are kept even if their sense changed. */
static etho_fit load_selected(loader *in)
{
    etho_view *view = &in->view;
    const unsigned from = type_of(&view->record);
    const unsigned to = view->row->type;
    const bool is_changed = has_other_sense(in);
    etho_fit fit = ETHO_UNCHANGED;
    if (!is_time(to) && ((is_changed && to != ETHO_AS_TICKS) ||
                         (from != to && !(ETHO_WITHIN(from, ETHO_AS_SIGNED, ETHO_AS_FIXED) &&
                                          ETHO_WITHIN(to, ETHO_AS_SIGNED, ETHO_AS_FIXED))))) {
        return ETHO_UNFIT;
    }
    set_pending(view, false);
    if (view->row->role == ETHO_AFRESH) {
        if (view->record.low) {
            report(in, ETHO_STARTED);
        }
    } else if (!(view->record.first & ETHO_AT_REST) && (fit = set_value(in)) == ETHO_UNFIT) {
        set_pending(view, true);
        return fit;
    }
    etho_set_bit(in->with->found, found_bit(view));
    return is_changed ? ETHO_CHANGED : fit;
}

/* Format 1 also kept a period that is now evaluated in each tick. */
static bool is_former_period(const loader *in)
{
    uint32_t key = in->view.record.key; /* of "every.period" or "rescore.period" */
    return is_format_1(in) && (key == UINT32_C(0x03a4a677) || key == UINT32_C(0xb273e11d));
}

static void load_value(loader *in, unsigned unit)
{
    etho_view *view = &in->view;
    const bool is_at_rest = view->record.first & ETHO_AT_REST;
    etho_fit fit = ETHO_UNFIT;
    in->change.value = view->record.key;
    in->change.word = view->record.low;
    if (unit && (find_value(view, unit, view->record.key) ||
                 find_by_name(view, unit, view->tables.earlier_values))) {
        fit = load_selected(in);
    }
    if (unit && !is_at_rest) {
        /* A held trigger is held again, or raised again if its `keep` has to be worked out. */
        if (fit != ETHO_UNCHANGED && find_by_name(view, unit, view->tables.held) &&
            (fit == ETHO_UNFIT || view->row->role == ETHO_VARIABLE)) {
            fill_value(in);
            fit = ETHO_CHANGED;
        }
        /* History also remembers the new states around the one that it remembered. */
        while ((unit = etho_parent_of(view, unit)) && !etho_has_bit(in->with->found, unit)) {
            if (find_value(view, unit, view->record.key) && view->row->role == ETHO_REMEMBERED) {
                fill_value(in);
                fit = ETHO_CHANGED;
            }
        }
    }
    if (fit == ETHO_CHANGED || (fit == ETHO_UNFIT && !is_at_rest && !is_former_period(in))) {
        report(in, fit == ETHO_CHANGED ? ETHO_CONVERTED : ETHO_DROPPED);
    }
}

/* The rest are 0. A child that runs has been tried. */
static void set_defaults(loader *in)
{
    etho_view *view = &in->view;
    for (unsigned i = 0; i < view->tables.value_count; i++) {
        const etho_saved_row *value = etho_select_value(view, i);
        if (etho_is_active(view, value->owner)
                ? ETHO_WITHIN(value->role, ETHO_COUNTDOWN, ETHO_PERIODIC) ||
                      value->role == ETHO_TRIED
                : value->role == ETHO_GATE && etho_is_live(view)) {
            fill_value(in);
        }
        set_pending(view, true);
    }
}

/* Whether the unit is in the save only to say that it existed: it is not active, and nothing of its
 * own follows. */
static bool is_mere_name(const loader *in)
{
    const etho_record *saved = &in->view.record;
    const uint8_t *next = saved->next;
    return !(saved->low >> 8 & ETHO_ACTIVE) &&
           (next == in->end ||
            ((next[0] & ETHO_TYPE_BITS) == ETHO_AS_UNIT && next[5] <= (uint8_t)saved->low));
}

/* The first pass leaves out the values, and judges nothing. */
static void load_records(loader *in, bool is_first_pass)
{
    unsigned unit = ETHO_INACTIVE;
    in->view.record.next = in->first;
    for (unsigned type = 0; (type = take_record(in, &in->view.record)) != 0;) {
        if (type != ETHO_AS_UNIT) {
            if (!is_first_pass) {
                load_value(in, unit);
            }
        } else if (!is_mere_name(in)) {
            unit = match_unit(in);
            if (is_first_pass) {
                load_unit(in, unit);
            } else {
                judge_unit(in, unit);
            }
        }
    }
}

/* ---- What the save did not have, and what is left for the next tick ---- */

static void report_new(loader *in, unsigned unit, uint32_t value)
{
    in->change.unit = etho_select_unit(&in->view, unit)->key;
    in->change.value = value;
    in->change.word = in->change.path = 0;
    in->change.state = unit;
    report(in, value ? ETHO_DEFAULTED : ETHO_STARTED);
}

/* Each gives whether the next tick has work. */
static bool settle_unit(loader *in, unsigned unit)
{
    etho_view *view = &in->view;
    const etho_saved_row *row = etho_select_unit(view, unit);
    bool starts = false;
    if (etho_is_active(view, unit)) {
        bool lacks_child = row->role == ETHO_NEEDS_CHILD && etho_lane_of(view, unit) == unit;
        starts = etho_is_pending(view) ||
                 !(etho_has_bit(in->with->found, unit) || (row->traits & ETHO_PLAIN));
        /* If nothing has changed, it had no child in the save either. Format 1 cannot tell. */
        if (lacks_child && !starts && !in->is_adapted && !is_format_1(in)) {
            return true;
        }
        starts = starts || lacks_child;
    } else {
        set_pending(view, false);
        starts = (row->traits & ETHO_LAYER) && etho_is_active(view, row->owner);
    }
    if (starts) {
        report_new(in, unit, 0);
    }
    return starts;
}

static bool settle_value(loader *in, unsigned index)
{
    etho_view *view = &in->view;
    const etho_saved_row *value = etho_select_value(view, index);
    if (!etho_is_live(view)) {
        set_pending(view, false);
        return false;
    }
    bool is_pending = etho_is_pending(view);
    bool is_always_saved = is_format_1(in)
                               ? value->role < ETHO_LASTING && value->role != ETHO_NEWER
                               : value->role < ETHO_REMEMBERED || value->role == ETHO_CARRIED;
    if (is_always_saved && !etho_has_bit(in->with->found, found_bit(view))) {
        report_new(in, value->owner, value->key);
    }
    return is_pending;
}

static void settle(loader *in)
{
    bool has_work = false;
    for (unsigned i = 0; i < in->view.tables.unit_count; i++) {
        has_work |= settle_unit(in, ETHO_FIRST_STATE + i);
    }
    for (unsigned i = 0; i < in->view.tables.value_count; i++) {
        has_work |= settle_value(in, i);
    }
    if (has_work) {
        etho_set_bit(in->view.agent + in->view.tables.pending, 0);
    }
}

etho_load etho_load_agent(void *agent, const etho_save_tables *tables, const etho_loading *loading)
{
    loader in;
    etho_view *view = &in.view;
    etho_clear(&in, sizeof in);
    etho_read_flash(&view->tables, tables, sizeof *tables);
    in.with = loading;
    view->agent = (uint8_t *)agent;
    in.last_unit = ETHO_FIRST_STATE;
    if (!take_header(&in) || !is_well_formed(&in)) {
        return ETHO_LOAD_REFUSED;
    }
    etho_clear(in.with->found, ETHO_FOUND_BYTES(view->tables.unit_count, view->tables.value_count));
    view->tables.reset(agent);
    load_records(&in, true);
    set_defaults(&in);
    load_records(&in, false);
    settle(&in);
    return in.is_adapted ? ETHO_LOAD_ADAPTED : ETHO_LOAD_EXACT;
}

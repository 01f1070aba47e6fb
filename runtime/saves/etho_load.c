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

#include "parts/setters.inc"

#include "parts/reading.inc"

#include "parts/finding.inc"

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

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

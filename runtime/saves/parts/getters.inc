/* ---- Getters ---- */

void etho_get_flag(etho_view *view)
{
    view->record.low = etho_field(view) != 0;
}

void etho_get_number(etho_view *view)
{
    const etho_saved_row *value = view->row;
    uint32_t field = etho_field(view);
    if (field > value->limit) {
        field = value->type == ETHO_AS_SIGNED ? field | ~value->limit : value->limit;
    }
    view->record.low = field;
}

/* How far a timer counts beyond its limit depends on its width, and so on `optimize`. */
void etho_get_time(etho_view *view)
{
    etho_get_number(view);
    if (view->row->role == ETHO_PERIODIC) {
        view->record.low = view->row->limit - view->record.low;
    }
}

void etho_get_wide_time(etho_view *view)
{
    uint64_t time = wide_field_of(view, view->row);
    uint64_t limit = etho_wide_limit(view, 0);
    time = time < limit ? time : limit;
    time = view->row->role == ETHO_PERIODIC ? limit - time : time;
    view->record.low = (uint32_t)time;
    view->record.high = (uint32_t)(time >> 32);
}

void etho_get_beat(etho_view *view)
{
    etho_get_wide_time(view);
    etho_scale_count(&view->record, (uint32_t)etho_wide_limit(view, 1), 0, 1);
}

void etho_get_wide_number(etho_view *view)
{
    uint64_t number = wide_field_of(view, view->row);
    uint32_t low = view->record.low = (uint32_t)number;
    view->record.high = (uint32_t)(number >> 32) ^
                        (view->row->type == ETHO_AS_SIGNED && low > INT32_MAX ? UINT32_MAX : 0);
}

void etho_get_queued(etho_view *view)
{
    view->record.low = etho_field(view) == view->row->limit;
}

void etho_line_up(etho_queue *queue, unsigned size, const uint8_t *turns, void *to,
                  const void *from, size_t width)
{
    unsigned count = size + (turns != NULL);
    etho_clear(to, count * width);
    for (unsigned i = 0; i < count && !etho_queue_is_empty(queue); i++) {
        unsigned place = etho_queue_first(queue, size, turns);
        etho_copy((uint8_t *)to + i * width, (const uint8_t *)from + place * width, width);
        etho_queue_drop(queue, size, place);
    }
}

void etho_get_member(etho_view *view)
{
    const etho_saved_name *names = view->tables.members + view->row->limit;
    etho_saved_name name;
    uint32_t number = etho_field(view);
    name.key = 0;
    while (etho_next_name(&names, &name) && name.now != number) {
    }
    view->record.low = name.key;
}

void etho_get_standing(etho_view *view)
{
    const etho_saved_row *value = view->row;
    unsigned field = (unsigned)etho_field(view);
    view->record.low = value->role == ETHO_REMEMBERED ? holds(view, value->owner, field)
                                                      : (field & value->limit) != 0;
}

void etho_get_snapshot(etho_view *view)
{
    const etho_saved_row *value = view->row;
    const uint8_t *snapshot = view->agent + value->offset;
    if (!etho_is_zero(snapshot, value->size)) {
        view->record.low = etho_same(snapshot, view->agent + value->limit, value->size)
                               ? ETHO_SNAPSHOT_SAME
                               : ETHO_SNAPSHOT_DIFFERS;
    }
}

void etho_get_bytes(etho_view *view)
{
    view->record.low = view->row->size;
}

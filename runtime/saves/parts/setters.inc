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

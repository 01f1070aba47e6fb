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

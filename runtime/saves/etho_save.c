/* Reads an agent through its tables, and writes a save. */
#include "etho_save.h"

uint32_t etho_key(const char *text)
{
    uint32_t key = UINT32_C(0x811c9dc5);
    for (; *text; text++) {
        key = (key ^ (uint8_t)*text) * UINT32_C(0x01000193);
    }
    return key;
}

bool etho_next_name(const etho_saved_name **list, etho_saved_name *name)
{
    if (!*list) {
        return false;
    }
    etho_read_flash(name, (*list)++, sizeof *name);
    return name->key != 0;
}

/* ---- Rows ---- */

static const etho_saved_row *select_row(etho_view *view, const etho_saved_row *row)
{
#ifdef __AVR__
    row = (const etho_saved_row *)etho_cell(row, &view->room, sizeof view->room);
#endif
    return view->row = row;
}

const etho_saved_row *etho_select_unit(etho_view *view, unsigned unit)
{
    return select_row(view, &view->tables.units[unit - ETHO_FIRST_STATE]);
}

const etho_saved_row *etho_select_value(etho_view *view, unsigned index)
{
    view->index = index;
    return select_row(view, &view->tables.values[index]);
}

/* Reads a row and leaves the selected one alone. */
static const etho_saved_row *peek(const etho_saved_row *row, etho_saved_row *room)
{
    return (const etho_saved_row *)etho_cell(row, room, sizeof *room);
}

static uint32_t field_of(const etho_view *view, const etho_saved_row *row)
{
    etho_number number;
    if (row->size == 0) {
        return view->tables.get_bits(view->agent, row->offset);
    }
    number.word = 0;
    etho_copy(&number, view->agent + row->offset, row->size);
    return row->size == 1 ? number.byte : row->size == 2 ? number.half : number.word;
}

uint32_t etho_field(const etho_view *view)
{
    return field_of(view, view->row);
}

bool etho_is_pending(const etho_view *view)
{
    unsigned bit = view->row->pending;
    return bit != 0 && etho_has_bit(view->agent + view->tables.pending, bit);
}

/* ---- Units ---- */

unsigned etho_parent_of(const etho_view *view, unsigned unit)
{
    unsigned room = 0;
    const unsigned *parent = &view->tables.units[unit - ETHO_FIRST_STATE].owner;
    return *(const unsigned *)etho_cell(parent, &room, sizeof room);
}

unsigned etho_scope_of(const etho_view *view, unsigned unit)
{
    etho_saved_row room;
    do {
        unit = etho_parent_of(view, unit);
    } while (unit != ETHO_INACTIVE &&
             !(peek(&view->tables.units[unit - ETHO_FIRST_STATE], &room)->traits & ETHO_NAMED));
    return unit;
}

static bool holds(const etho_view *view, unsigned outer, unsigned inner)
{
    while (inner > outer) {
        inner = etho_parent_of(view, inner);
    }
    return inner == outer;
}

unsigned etho_lane_of(const etho_view *view, unsigned unit)
{
    etho_saved_row room;
    return (unsigned)field_of(view, peek(&view->tables.units[unit - ETHO_FIRST_STATE], &room));
}

bool etho_is_active(const etho_view *view, unsigned unit)
{
    return holds(view, unit, etho_lane_of(view, unit));
}

/* ---- Values ---- */

/* A node's gate is listed just before its snapshots, and the root's values before all. */
static bool gate_was_shut(const etho_view *view)
{
    etho_saved_row room;
    const etho_saved_row *at = &view->tables.values[view->index];
    const etho_saved_row *value = NULL;
    do {
        value = peek(--at, &room);
    } while (value->role == ETHO_WATCHED);
    return value->owner == view->row->owner && value->role == ETHO_GATE && field_of(view, value);
}

static bool event_is_there(const etho_view *view)
{
    etho_saved_row room;
    const etho_saved_row *at = &view->tables.values[view->index];
    const etho_saved_row *event = NULL;
    do {
        event = peek(--at, &room);
    } while (event->role == ETHO_CARRIED);
    return field_of(view, event) == event->limit;
}

bool etho_is_live(const etho_view *view)
{
    unsigned unit = view->row->owner;
    unsigned role = view->row->role;
    if (role == ETHO_VARIABLE || role == ETHO_LASTING || role >= ETHO_QUEUED) {
        return role != ETHO_CARRIED || event_is_there(view);
    }
    bool is_active = etho_is_active(view, unit);
    if (role < ETHO_GATE) {
        return is_active;
    }
    if (role == ETHO_ENDING || role == ETHO_RESULT) {
        return role == ETHO_ENDING ? !is_active : etho_lane_of(view, unit) == unit;
    }
    unsigned parent = etho_parent_of(view, unit);
    unsigned lane = etho_lane_of(view, parent);
    if (!holds(view, parent, lane)) {
        return role == ETHO_REMEMBERED;
    }
    if (role < ETHO_LASTING) {
        return is_active || (lane > unit && (role == ETHO_GATE || !gate_was_shut(view)));
    }
    return !is_active && (role == ETHO_PASSED || (role == ETHO_TRIED && lane != parent));
}

static uint64_t wide_field_of(const etho_view *view, const etho_saved_row *row)
{
    uint64_t field = 0;
    if (row->size != sizeof field) {
        return field_of(view, row);
    }
    etho_copy(&field, view->agent + row->offset, sizeof field);
    return field;
}

uint64_t etho_wide_limit(const etho_view *view, unsigned offset)
{
    uint64_t limit = 0;
    etho_read_flash(&limit, &view->tables.wide_limits[view->row->limit + offset], sizeof limit);
    return limit;
}

bool etho_is_zero(const void *bytes, size_t size)
{
    while (size > 0 && ((const uint8_t *)bytes)[size - 1] == 0) {
        size--;
    }
    return size == 0;
}

#include "parts/getters.inc"

#include "parts/numbers.inc"

/* ---- Writing ---- */

uint32_t etho_checksum(const uint8_t *bytes, size_t size)
{
    static const uint32_t remainders[16] ETHO_FLASH = {
        0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4,
        0x4db26158, 0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
        0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
    uint32_t sum = UINT32_MAX;
    uint32_t room = 0;
#if UINTPTR_MAX > UINT32_MAX
    /* Where stack is cheap: a table for each nibble of a word, so that no lookup waits for another.
     */
    uint32_t tables[8][16];
    for (unsigned nibble = 0; nibble < 16; nibble++) {
        room = nibble;
        for (unsigned place = 0; place < 8; place++) {
            tables[place][nibble] = room = room >> 4 ^ remainders[room & 15];
        }
    }
    for (; size >= 4; size -= 4, bytes += 4) {
        sum ^= bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
        sum = tables[7][sum & 15] ^ tables[6][sum >> 4 & 15] ^ tables[5][sum >> 8 & 15] ^
              tables[4][sum >> 12 & 15] ^ tables[3][sum >> 16 & 15] ^ tables[2][sum >> 20 & 15] ^
              tables[1][sum >> 24 & 15] ^ tables[0][sum >> 28];
    }
#endif
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (unsigned half = 0; half < 2; half++) {
            sum =
                sum >> 4 ^ *(const uint32_t *)etho_cell(&remainders[sum & 15], &room, sizeof room);
        }
    }
    return ~sum;
}

typedef struct {
    uint8_t *bytes; /* NULL only counts them */
    size_t size;
    unsigned last_unit; /* that was written */
    etho_getter *const *getters;
    etho_view view;
} writer;

static void put(writer *out, uint32_t word, unsigned size)
{
    for (; size > 0; size--, out->size++, word >>= 8) {
        if (out->bytes) {
            out->bytes[out->size] = (uint8_t)word;
        }
    }
}

/* Of the selected row. `first` is the type, and says whether to add the marks. */
static void put_record(writer *out, unsigned first, unsigned sense)
{
    const etho_saved_row *row = out->view.row;
    const etho_record *record = &out->view.record;
    put(out, first | (record->high ? ETHO_WITH_HIGH : 0U) | (sense ? ETHO_WITH_SENSE : 0U), 1);
    put(out, row->key, 4);
    put(out, record->low, 4);
    put(out, record->high, record->high ? ETHO_SAVE_HIGH : 0);
    put(out, sense, sense ? ETHO_SAVE_SENSE : 0);
    for (unsigned i = 0; (first & ETHO_WITH_MARKS) && i < ETHO_MARK_COUNT; i++) {
        put(out, row->marks[i], 2);
    }
}

static void put_unit(writer *out, unsigned unit, unsigned depth)
{
    etho_view *view = &out->view;
    const etho_saved_row *row = etho_select_unit(view, unit);
    const unsigned traits = row->traits;
    unsigned flags = traits & (ETHO_MOVABLE | ETHO_NAMED | ETHO_UNIQUE);
    unsigned sense = 0;
    if (etho_is_active(view, unit)) {
        sense = row->sense;
        flags |= ETHO_ACTIVE | (etho_is_pending(view) ? ETHO_UNENTERED : traits & ETHO_ENTERS);
        flags |= etho_lane_of(view, unit) != unit ? traits & ETHO_PLAIN : 0U;
    }
    view->record.low = flags << 8 | depth;
    view->record.high = row->limit;
    put_record(out, ETHO_AS_UNIT, sense);
    out->last_unit = unit;
}

/* Writes the unit, after those around it that are not written yet. */
static void open_unit(writer *out, unsigned unit)
{
    while (out->last_unit < unit) {
        unsigned next = unit;
        unsigned depth = 0;
        for (unsigned at = unit; (at = etho_parent_of(&out->view, at)) != ETHO_INACTIVE;) {
            next = at > out->last_unit ? at : next;
            depth += at <= out->last_unit;
        }
        put_unit(out, next, depth);
    }
}

static void put_value(writer *out, unsigned index)
{
    etho_view *view = &out->view;
    etho_getter *room = NULL;
    open_unit(out, view->row->owner);
    const etho_saved_row *value = etho_select_value(view, index);
    view->record.low = view->record.high = 0;
    (*(etho_getter *const *)etho_cell(&out->getters[value->codec], &room, sizeof room))(view);
    bool is_at_rest = value->role >= ETHO_LASTING && (view->record.low | view->record.high) == 0;
    if (is_at_rest && value->role == ETHO_QUEUED) {
        return;
    }
    put_record(out,
               value->type | (value->marks[0] ? ETHO_WITH_MARKS : 0U) |
                   (is_at_rest ? ETHO_AT_REST : 0U),
               value->sense);
    for (unsigned i = 0; value->type == ETHO_AS_BYTES && i < value->size; i++) {
        put(out, view->agent[value->offset + i], 1);
    }
}

/* The names in an active scope are all written, so that a load can tell a new state from one that
 * was there before. Gives the size of the whole save. */
static size_t put_units(writer *out, uint8_t *bytes)
{
    etho_view *view = &out->view;
    unsigned index = 0;
    out->bytes = bytes;
    out->size = ETHO_SAVE_HEADER;
    out->last_unit = ETHO_INACTIVE;
    for (unsigned unit = ETHO_FIRST_STATE; unit - ETHO_FIRST_STATE < view->tables.unit_count;
         unit++) {
        unsigned shown =
            etho_select_unit(view, unit)->traits & ETHO_NAMED ? etho_scope_of(view, unit) : unit;
        if (shown == ETHO_INACTIVE || etho_is_active(view, shown)) {
            open_unit(out, unit);
        }
        for (; index < view->tables.value_count && etho_select_value(view, index)->owner == unit;
             index++) {
            if (etho_is_live(view) && !etho_is_pending(view)) {
                put_value(out, index);
            }
        }
    }
    return out->size + ETHO_SAVE_CHECKSUM;
}

size_t etho_save_agent(const void *agent, void *buffer, size_t capacity,
                       const etho_save_tables *tables, etho_getter *const *getters)
{
    writer out;
    etho_read_flash(&out.view.tables, tables, sizeof *tables);
    etho_copy(&out.view.agent, &agent, sizeof agent); /* which is only read */
    out.getters = getters;
    if (!buffer || (capacity < out.view.tables.most_bytes && capacity < put_units(&out, NULL))) {
        return 0;
    }
    size_t size = put_units(&out, (uint8_t *)buffer);
    out.size = 0;
    put(&out, ETHO_SAVE_MAGIC, 4);
    put(&out, ETHO_SAVE_FORMAT, 1);
    put(&out, (uint32_t)size, 4);
    put(&out, out.view.tables.clock_us, 4);
    put(&out, out.view.tables.clock_ticks, 4);
    out.size = size - ETHO_SAVE_CHECKSUM;
    put(&out, etho_checksum(out.bytes, out.size), 4);
    return size;
}

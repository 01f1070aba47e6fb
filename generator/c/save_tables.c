#include "c/save_tables.h"

#include "base/json.h"
#include "c/functions.h"
#include "c/literals.h"
#include "ir/labels.h"
#include "model/records.h"

#include <assert.h>

#define CODEC_WORD(constant, name) #name,
static const char *const codec_words[] = {SAVE_CODECS(CODEC_WORD)};

typedef struct {
    Arena *arena;
    Names *names;
    Rows units, values;
    bool uses_codec[CODEC_COUNT];
    json_t *wide_limits;
} Tables;

static const char *hex(Arena *arena, uint32_t number, int digits)
{
    return number ? arena_format(arena, "0x%0*lx", digits, (unsigned long)number) : "0";
}

static const char *pending_name(const Tables *tables, const Pending *pending)
{
    return label_name(tables->names, pending_label(pending));
}

static const char *codec_name(const Tables *tables, unsigned codec)
{
    return label_name(tables->names,
                      (Label){.is_upper = true, .verb = "codec", .link = codec_words[codec]});
}

/* ---- Rows ---- */

/* `.field = value`, or NULL without a value. */
static const char *named_cell(Arena *arena, const char *field, const char *value)
{
    return value && *value ? CONCAT(arena, ".", field, " = ", value) : NULL;
}

/* `timer.lose_after`. Of bits, it is the byte for the row's unit. */
static const char *path_of(const Tables *tables, const Saved *saved)
{
    const Field *field = saved->field;
    if (!field) {
        return variable_path(tables->names, saved->variable);
    }
    const char *path = field_path(tables->names, field);
    if (field->kind == FIELD_MEMORY) {
        return CONCAT(tables->arena, path, ".",
                      field_name(tables->names, outermost_whole(saved->variable)->name),
                      part_path(tables->names, saved->variable));
    }
    if (field->kind == FIELD_VALUE && saved->variable) {
        return CONCAT(tables->arena, path, part_path(tables->names, saved->variable));
    }
    return field->kind == FIELD_BITS
               ? arena_format(tables->arena, "%s[%zu]", path, saved->unit->index / 8)
               : path;
}

static const char *bit_field_name(const Tables *tables, const Saved *saved)
{
    return label_name(tables->names, bit_field_label(saved->field, saved->variable));
}

/*     {ENEMY_ROOT, 0x1b2c3d4e, ETHO_AT(timer.lose_after), KIND..., .sense = 0x15e2, .limit = 3}, */
static void add_row(const Tables *tables, Rows *rows, const Saved *saved, const Unit *owner,
                    const char *const kind[3], const char *limit)
{
    Arena *arena = tables->arena;
    const etho_saved_row *row = &saved->row;
    const char *marks =
        CONCAT(arena, "{", hex(arena, row->marks[0], 4), ", ", hex(arena, row->marks[1], 4), ", ",
               hex(arena, row->marks[2], 4), "}");
    const char *cells[] = {
        unit_constant(tables->names, owner),
        hex(arena, row->key, 8),
        is_bit_field(tables->names->model, saved)
            ? CONCAT(arena, bit_field_name(tables, saved), ", 0")
            : CONCAT(arena, "ETHO_AT(", path_of(tables, saved), ")"),
        kind[0],
        kind[1],
        kind[2],
        named_cell(arena, "pending", saved->pending ? pending_name(tables, saved->pending) : NULL),
        named_cell(arena, "sense", row->sense ? hex(arena, row->sense, 4) : NULL),
        named_cell(arena, "marks", row->marks[0] ? marks : NULL),
        named_cell(arena, "limit", limit)};
    add_table_row(rows, cells, COUNT_OF(cells), NULL);
}

static void add_unit(Tables *tables, const Saved *saved)
{
    Arena *arena = tables->arena;
    static const char *const roles[] = {
        [ETHO_NEVER_ACTIVE] = "ETHO_NEVER_ACTIVE", [ETHO_NEEDS_CHILD] = "ETHO_NEEDS_CHILD"};
    static const struct {
        unsigned bit;
        const char *name;
    } traits[] = {{ETHO_NAMED, "ETHO_NAMED"},     {ETHO_UNIQUE, "ETHO_UNIQUE"},
                  {ETHO_MOVABLE, "ETHO_MOVABLE"}, {ETHO_PLAIN, "ETHO_PLAIN"},
                  {ETHO_LAYER, "ETHO_LAYER"},     {ETHO_ENTERS, "ETHO_ENTERS"},
                  {ETHO_EXITS, "ETHO_EXITS"}};
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if (saved->row.traits & traits[i].bit) {
            PUSH(tables->arena, names, traits[i].name);
        }
    }
    const char *kind[3] = {named_cell(arena, "role", roles[saved->row.role]),
                           named_cell(arena, "traits", text_join(arena, names, " | "))};
    add_line(&tables->units, 1, "", unit_constant(tables->names, saved->unit), (Origin){0});
    add_row(tables, &tables->units, saved, saved->unit->parent, kind,
            hex(arena, saved->row.limit, 8));
}

/* NULL for 0. */
static const char *limit_text(const Tables *tables, const Saved *value)
{
    Arena *arena = tables->arena;
    unsigned long long limit = value->limit;
    /* A snapshot that has no variable is held against itself, so a load has it taken again. */
    if (value->row.codec == CODEC_SNAPSHOT) {
        assert(value->field);
        return CONCAT(arena, "offsetof(", public_name(tables->names, "agent"), ", ",
                      is_access(value->field->reading)
                          ? path_of(tables, value)
                          : variable_path(tables->names, value->variable),
                      ")");
    }
    if (has_wide_limit(value->row.codec)) {
        json_add_string(tables->wide_limits, arena_format(arena, "UINT64_C(%llu)", limit));
        limit = json_array_size(tables->wide_limits) - 1;
    }
    if (value->row.codec == CODEC_BEAT) {
        json_add_string(tables->wide_limits,
                        arena_format(arena, "%lu", (unsigned long)value->grain));
    }
    return limit == UINT32_MAX ? "UINT32_MAX" : limit ? arena_format(arena, "%llu", limit) : NULL;
}

static void add_value(Tables *tables, const Saved *value)
{
    static const char *const roles[] = {
        "VARIABLE", "OWN",    "COUNTDOWN", "PERIODIC", "NEWER",  "AFRESH",     "GATE",   "WATCHED",
        "LASTING",  "ENDING", "RESULT",    "TRIED",    "PASSED", "REMEMBERED", "QUEUED", "CARRIED"};
    static const char *const types[] = {"FLAG", "SIGNED", "UNSIGNED", "FLOAT",   "FIXED", "MEMBER",
                                        "TIME", "STEPS",  "TICKS",    "FOREIGN", "BYTES", "PARTS"};
    Arena *arena = tables->arena;
    const char *kind[3] = {CONCAT(arena, "ETHO_", roles[value->row.role]),
                           CONCAT(arena, "ETHO_AS_", types[value->row.type - ETHO_AS_FLAG]),
                           named_cell(arena, "codec", codec_name(tables, value->row.codec))};
    tables->uses_codec[value->row.codec] = true;
    if (value->field) {
        add_line(&tables->values, 1, "", value->text, (Origin){0});
    }
    add_row(tables, &tables->values, value, value->unit, kind, limit_text(tables, value));
}

/* ---- The whole ---- */

static json_t *names_to_json(const Tables *tables, const char *verb, SavedNameList list)
{
    Rows rows = {.arena = tables->arena};
    EACH (const SavedName, name, list) {
        const char *now = name->unit ? unit_constant(tables->names, name->unit)
                          : name->enumeration
                              ? member_name(tables->names, name->enumeration, name->row.now)
                              : hex(tables->arena, name->row.now, 8);
        if (name->enumeration && !name->enumeration->stored.is_unsigned) {
            now = arena_format(tables->arena, "(uint%d_t)%s", name->enumeration->stored.bits, now);
        }
        add_table_row(&rows, (const char *[]){hex(tables->arena, name->row.key, 8), now}, 2,
                      name->text);
    }
    if (list.count > 0 && LAST(list)->row.key) {
        add_table_row(&rows, (const char *[]){"0", "0"}, 2, NULL);
    }
    return json_pack("{ss ss so}", "member", verb, "name",
                     label_name(tables->names, save_list_label(verb)), "rows", rows_to_json(&rows));
}

static void add_constants(const Tables *tables, const Saves *saves, json_t *save)
{
    json_t *bit_fields = json_array();
    json_t *pending = json_array();
    json_t *codecs = json_array();
    EACH (const Saved, saved, saves->bit_fields) {
        json_add_string(bit_fields, bit_field_name(tables, saved));
    }
    EACH (const Pending, bit, saves->plan->storage->pending_bits) {
        json_add_string(pending, pending_name(tables, bit));
    }
    for (unsigned codec = 0; codec < CODEC_COUNT; codec++) {
        if (tables->uses_codec[codec]) {
            json_array_append_new(codecs,
                                  json_pack("{ss ss}", "constant", codec_name(tables, codec),
                                            "word", codec_words[codec]));
        }
    }
    json_object_set_new(save, "bit_fields", bit_fields);
    json_object_set_new(save, "pending_bits", pending);
    json_object_set_new(save, "codecs", codecs);
}

static void add_names_and_functions(Names *names, const Saving *saving, json_t *save)
{
    static const char *const lists[] = {"units", "values", "wide_limits", "getters", "setters"};
    const struct {
        const char *key;
        const Function *function;
    } functions[] = {
        {"get_bits", saving->get_bits}, {"set_bits", saving->set_bits}, {"reset", saving->reset}};
    json_t *list_names = json_object();
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_object_set_new(list_names, lists[i],
                            json_string(label_name(names, save_list_label(lists[i]))));
    }
    json_object_set_new(save, "names", list_names);
    json_object_set_new(save, "saved", json_string(label_name(names, save_tables_label())));
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        json_object_set_new(save, functions[i].key,
                            function_to_json(names->arena, names, functions[i].function, false));
    }
    json_t *calls = json_array();
    EACH (const Function, call, saving->calls) {
        json_array_append_new(calls, function_to_json(names->arena, names, call, false));
    }
    json_object_set_new(save, "calls", calls);
}

/* 212, or (221 + sizeof(int64_t)) */
static const char *size_text(Arena *arena, const Saves *saves)
{
    Text sizes = {.arena = arena};
    EACH (const Saved, value, saves->values) {
        if (value->row.codec == CODEC_BYTES) {
            text_format(&sizes, " + sizeof(%s)",
                        saves->plan->model->target.has_stand_ins || value->variable->type.record
                            ? "void *"
                            : value->variable->type.c_type);
        }
    }
    return arena_format(arena, sizes.length > 0 ? "(%zu%s)" : "%zu%s", saves->most_bytes,
                        text_string(&sizes));
}

json_t *saves_to_json(Names *names, const Module *module, const Saves *saves)
{
    const Plan *plan = module->plan;
    Clock clock = plan->model->target.clock;
    Rows none = {.arena = names->arena};
    Tables tables = {names->arena, names, none, none, .wide_limits = json_array()};
    EACH (const Saved, unit, saves->units) {
        add_unit(&tables, unit);
    }
    EACH (const Saved, value, saves->values) {
        add_value(&tables, value);
    }
    // clang-format off
    json_t *save = json_pack("{so so so s[oooo] ss ss sI sI sI}",
        "unit_rows", rows_to_json(&tables.units),
        "value_rows", rows_to_json(&tables.values),
        "wide_limits", tables.wide_limits,
        "name_lists", names_to_json(&tables, "earlier_units", saves->earlier_units),
                      names_to_json(&tables, "earlier_values", saves->earlier_values),
                      names_to_json(&tables, "held", saves->held),
                      names_to_json(&tables, "members", saves->members),
        "pending", field_path(names, plan->storage->pending),
        "size", size_text(names->arena, saves),
        "depth_count", (json_int_t)saves->depth_count,
        "clock_us", (json_int_t)(has_fixed_clock(plan->model) ? clock.microseconds : 0),
        "clock_ticks", (json_int_t)clock.ticks);
    // clang-format on
    add_constants(&tables, saves, save);
    add_names_and_functions(names, &module->saving, save);
    return save;
}

#include "c/names.h"

#include "c/game_names.h"
#include "c/identifiers.h"
#include "c/records.h"
#include "model/bodies.h"
#include "model/records.h"
#include "plan/plan.h"

#include <string.h>

/* Who has a C name. Nobody in the YAML, if `name` is NULL. */
typedef struct {
    const Name *name;
    const Unit *unit; /* if it is a unit's */
    unsigned last_number;
    bool is_private;
} Owner;

static const char *spell(const Names *names, Name name)
{
    return c_spelling(names->arena, name);
}

const char *public_name(const Names *names, const char *what)
{
    return arena_format(names->arena, "%s_%s", names->agent, what);
}

const char *declared_name(const Names *names, const char *kind, Name name)
{
    return arena_format(names->arena, "%s_%s_%s", names->agent, kind, spell(names, name));
}

const char *library_name(const Names *names, const Library *library)
{
    return library ? spell(names, library->name) : NULL;
}

/* enemy_`what`, or npc_`what` if `name` is the library's */
static const char *shared_name(const Names *names, Name name, const char *what)
{
    return CONCAT(names->arena, name.library ? library_name(names, name.library) : names->agent,
                  "_", what);
}

const char *hook_name(const Names *names, const Hook *hook)
{
    const char *kind = hook->name.library ? NULL : "hook_";
    return shared_name(names, hook->name, CONCAT(names->arena, kind, spell(names, hook->name)));
}

const char *constant_name(const Names *names, const Constant *constant)
{
    return upper_case(names->arena, public_name(names, spell(names, constant->name)));
}

const char *enum_name(const Names *names, const Enum *enumeration)
{
    return shared_name(names, enumeration->name, spell(names, enumeration->name));
}

const char *member_name(const Names *names, const Enum *enumeration, size_t index)
{
    const char *member = spell(names, *enumeration->members.items[index]);
    return upper_case(names->arena,
                      CONCAT(names->arena, enum_name(names, enumeration), "_", member));
}

const char *memory_name(const Names *names, const Hook *task)
{
    return shared_name(names, task->name,
                       CONCAT(names->arena, spell(names, task->name), "_memory"));
}

const char *record_name(const Names *names, const Record *record)
{
    const char *own =
        CONCAT(names->arena, spell(names, record->name), record->role ? "_" : NULL, record->role);
    return record->c_type ? record->c_type : shared_name(names, record->name, own);
}

/* The game's field is called what it is called. */
const char *record_field_name(const Names *names, const Record *record, const Variable *field)
{
    return record && record->c_type ? spell(names, field->name) : field_name(names, field->name);
}

const char *part_path(const Names *names, const Variable *part)
{
    if (!part->whole) {
        return "";
    }
    const Record *record = part->whole->type.record;
    const char *outer = part_path(names, part->whole);
    return record ? CONCAT(names->arena, outer, ".",
                           record_field_name(names, record, record->fields.items[part->index]))
                  : arena_format(names->arena, "%s[%zu]", outer, part->index);
}

static const char *avoiding(const Names *names, const char *word, bool is_taken)
{
    const Owner *global = map_get(&names->globals, word);
    size_t length = strlen(names->agent);
    bool is_ours = global && !global->is_private &&
                   (text_starts_with(word, names->agent) || text_starts_with(word, names->upper)) &&
                   word[length] == '_';
    return is_taken || is_ours || is_reserved_word(word) ? arena_format(names->arena, "%s_", word)
                                                         : word;
}

const char *field_name(const Names *names, Name name)
{
    return avoiding(names, spell(names, name), false);
}

const char *hook_field(const Names *names, const Hook *hook, bool abort)
{
    const char *word =
        arena_format(names->arena, "%s%s", spell(names, hook->name), abort ? "_abort" : "");
    /* The game may call these, and a macro with arguments would catch that. */
    return avoiding(names, word, is_among(word, "|min|max|assert|") || text_equal(word, "missing"));
}

const char *hook_row(const Names *names, const Hook *hook, bool abort)
{
    return arena_format(names->arena, "%s_HOOK_%s%s", names->upper, spell(names, hook->name),
                        abort ? "_abort" : "");
}

static void take(Names *names, Map *scope, const char *c_name, const Name *name)
{
    Owner *claim = NEW(names->arena, Owner);
    *claim = (Owner){.name = name, .last_number = 1};
    map_put(names->arena, scope, c_name, claim);
    if (scope == &names->globals) {
        PUSH(names->arena, names->taken, c_name);
    }
}

const Name *owner_of(const Names *names, const char *c_name)
{
    const Owner *owner = map_get(&names->globals, c_name);
    return owner->name ? owner->name : &names->model->root->name;
}

void keep_clear_of(Names *names, const char *c_name)
{
    if (!map_get(&names->globals, c_name)) {
        Owner *owner = NEW(names->arena, Owner);
        *owner = (Owner){.last_number = 1, .is_private = true};
        map_put(names->arena, &names->globals, c_name, owner);
    }
}

/* cc65 reads only this much of a name. */
enum { LONGEST_IN_C89 = 64, ROOM_FOR_A_NUMBER = 6 };

static const char *cut_for_c89(const Names *names, const char *name, size_t most)
{
    return is_c89(names->model) && strlen(name) > most ? arena_copy(names->arena, name, most)
                                                       : name;
}

const char *unique_name(Names *names, Map *scope, const char *wanted)
{
    wanted = cut_for_c89(names, wanted, LONGEST_IN_C89 - ROOM_FOR_A_NUMBER);
    Owner *first = map_get(scope, wanted);
    const char *name = wanted;
    while (first && map_get(scope, name)) {
        name = arena_format(names->arena, "%s_%u", wanted, ++first->last_number);
    }
    take(names, scope, name, NULL);
    return name;
}

const char *private_name(Names *names, const char *wanted)
{
    const char *name;
    do {
        name = unique_name(names, &names->globals, wanted);
        ((Owner *)map_get(&names->globals, name))->is_private = true;
    } while (is_reserved_word(name) || (names->run && !map_add(names->arena, names->run, name)));
    return name;
}

static bool claim_in(Names *names, Map *scope, const char *c_name, const Name *name)
{
    const char *cut = cut_for_c89(names, c_name, LONGEST_IN_C89);
    const Owner *other = map_get(scope, cut);
    if (!other && !(scope == &names->globals && is_reserved_word(c_name))) {
        take(names, scope, c_name, name);
        map_put(names->arena, scope, cut, map_get(scope, c_name));
        return true;
    }
    Diagnostic *error =
        report(names->diagnostics, CODE_C_NAME_CLASH, name->span,
               cut == c_name ? "`%s` would be `%s` in C, and that name is taken"
                             : "cc65 would cut `%s` to `%s`, and that name is taken",
               name->text, cut);
    if (other && other->name) {
        diagnostic_note(error, other->name->span, "`%s` has it", other->name->text);
    }
    diagnostic_help(error, "rename it, or give it a `c_name`");
    return false;
}

static bool claim(Names *names, const char *c_name, const Name *name)
{
    return claim_in(names, &names->globals, c_name, name);
}

/* What every agent declares, under any options. */
static void reserve_own_names(Names *names)
{
    static const char *const functions[] = {
        "agent",   "blackboard", "state", "hooks",  "init", "tick", "tick_all",   "stop",
        "restart", "in",         "bind",  "invoke", "save", "load", "definition", "state_name"};
    static const char *const macros[] = {"ROOT", "SAVE_SIZE"};
    Map *globals = &names->globals;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        take(names, globals, public_name(names, functions[i]), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        take(names, globals, arena_format(names->arena, "%s_%s", names->upper, macros[i]), NULL);
    }
    static const char *const crowds[] = {"crowd", "crowd_init", "crowd_wake", "crowd_tick"};
    for (size_t i = 0; names->model->target.has_crowd && i < COUNT_OF(crowds); i++) {
        take(names, globals, public_name(names, crowds[i]), NULL);
    }
    if (names->model->target.has_crowd) {
        take(names, globals, CONCAT(names->arena, names->upper, "_CROWD_BYTES"), NULL);
    }
}

static void claim_hook(Names *names, const Hook *hook)
{
    const char *function = hook_name(names, hook);
    if (!(hook->extern_name && hook->name.library) && !claim(names, function, &hook->name)) {
        return;
    }
    if (hook->has_abort) {
        claim(names, arena_format(names->arena, "%s_abort", function), &hook->name);
    }
    if (hook->memory.count > 0) {
        claim(names, memory_name(names, hook), &hook->name);
    }
    if (has_registered_hooks(names->model)) {
        claim(names, hook_row(names, hook, false), &hook->name);
    }
    /* Several hooks may stand for one function of the game. */
    if (hook->extern_name && !map_get(&names->externs, hook->extern_name)) {
        claim(names, hook->extern_name, &hook->name);
        map_put(names->arena, &names->externs, hook->extern_name, hook);
    }
}

static void claim_enum(Names *names, const Enum *enumeration)
{
    bool is_free = claim(names, enum_name(names, enumeration), &enumeration->name);
    for (size_t i = 0; is_free && i < enumeration->members.count; i++) {
        Name *member = NEW(names->arena, Name);
        *member = *enumeration->members.items[i];
        member->library = enumeration->name.library;
        claim(names, member_name(names, enumeration, i), member);
    }
}

static void claim_declarations(Names *names)
{
    const Model *model = names->model;
    EACH (const Constant, constant, model->constants) {
        claim(names, constant_name(names, constant), &constant->name);
    }
    EACH (const Enum, enumeration, model->enums) {
        claim_enum(names, enumeration);
    }
    if (model->queued) {
        claim_enum(names, event_kinds(model));
    }
    RecordList records = all_records(names);
    EACH (const Record, record, records) {
        if (!record->c_type) {
            claim(names, record_name(names, record), &record->name);
        }
    }
    EACH (const Variable, event, model->events) {
        claim(names, declared_name(names, "raise", event->name), &event->name);
    }
    EACH (const Curve, curve, model->curves) {
        claim(names, declared_name(names, "curve", curve->name), &curve->name);
    }
    EACH (const Name, phase, model->phases) {
        claim(names, declared_name(names, "phase", *phase), phase);
    }
    EACH (const Hook, hook, model->hooks) {
        claim_hook(names, hook);
    }
}

static void claim_tuning(Names *names)
{
    const Model *model = names->model;
    Map fields = {0};
    take(names, &names->globals, public_name(names, "tuning"), NULL);
    take(names, &names->globals, public_name(names, "tunables"), NULL);
    take(names, &names->globals, CONCAT(names->arena, names->upper, "_TUNABLE_COUNT"), NULL);
    EACH (const Preset, preset, model->presets) {
        claim(names, declared_name(names, "tuning", preset->name), &preset->name);
    }
    EACH (const Constant, constant, model->tuning) {
        claim_in(names, &fields, field_name(names, constant->name), &constant->name);
    }
    EACH (const Curve, curve, model->tunable_curves) {
        claim_in(names, &fields, field_name(names, curve->name), &curve->name);
    }
}

static void claim_each(Names *names, VariableList variables)
{
    Map scope = {0};
    EACH (const Variable, variable, variables) {
        if (!variable->event) {
            claim_in(names, &scope, field_name(names, variable->name), &variable->name);
        }
    }
}

static void claim_fields(Names *names)
{
    Map table = {0};
    claim_each(names, names->model->blackboard);
    RecordList records = all_records(names);
    EACH (const Record, record, records) {
        claim_each(names, record->fields);
    }
    EACH (const Hook, hook, names->model->hooks) {
        claim_each(names, hook->params);
        claim_each(names, hook->memory);
        if (has_registered_hooks(names->model) && names->diagnostics->errors == 0) {
            claim_in(names, &table, hook_field(names, hook, false), &hook->name);
        }
    }
}

/* The first thing of the author's that an expression mentions. */
static const Name *subject_of(const Expr *expr)
{
    const Name *name = expr->kind == EXPR_VARIABLE  ? &expr->variable->name
                       : expr->kind == EXPR_FORMULA ? &expr->formula->name
                       : expr->kind == EXPR_HOOK    ? &expr->hook->name
                                                    : NULL;
    for (size_t i = 0; !name && i < expr->operands.count; i++) {
        name = subject_of(expr->operands.items[i]);
    }
    return name;
}

/* An unnamed node is named by its content, so that its neighbours can change around it. */
static const char *own_word(const Names *names, const Unit *unit)
{
    if (unit->name.text) {
        return spell(names, unit->name);
    }
    if (unit->part) {
        return spell(names, (Name){.text = unit->part});
    }
    const Name *subject = unit->operand ? subject_of(unit->operand) : NULL;
    subject = unit->pick ? subject_of(unit->pick->into) : subject;
    if (unit->actions.count > 0) {
        const Action *first = unit->actions.items[0];
        subject = subject_of(first->target ? first->target : first->value);
    }
    if (!subject) {
        return body_key(unit->body);
    }
    return unit->body == BODY_TASK
               ? spell(names, *subject)
               : arena_format(names->arena, "%s_%s", body_key(unit->body), spell(names, *subject));
}

static const char *joined(const Names *names, const char *outer, const char *word)
{
    return outer ? arena_format(names->arena, "%s_%s", outer, word) : word;
}

static const char *unit_constant_for(Names *names, const Unit *unit, const char *path)
{
    const char *kind = unit->name.text ? "STATE" : "NODE";
    const char *constant =
        arena_format(names->arena, "%s_%s_%s", names->upper, kind, upper_case(names->arena, path));
    const Owner *other = map_get(&names->globals, constant);
    /* A name inside a part is written once, however often the part is used. */
    bool is_further_use = other && other->unit && same_place(other->unit->named_at, unit->named_at);
    if (unit->name.text && !is_further_use) {
        if (claim(names, constant, &unit->name)) {
            ((Owner *)map_get(&names->globals, constant))->unit = unit;
        }
        return constant;
    }
    return unique_name(names, &names->globals, constant);
}

/* What a unit passes down to the names of those inside it. NULL at the root. */
typedef struct {
    const char *path, *word;
} Prefix;

static void name_units(Names *names)
{
    UnitList units = names->model->units;
    Prefix *prefixes = NEW_ARRAY(names->arena, Prefix, units.count);
    Map words = {0};
    names->units[0] = (UnitNames){arena_format(names->arena, "%s_ROOT", names->upper),
                                  unique_name(names, &words, "root")};
    for (size_t id = 1; id < units.count; id++) {
        const Unit *unit = units.items[id];
        Prefix outer = prefixes[unit->parent->id];
        const char *own = own_word(names, unit);
        const char *path = joined(names, outer.path, own);
        bool stands_alone = unit->name.text && !map_get(&words, own);
        UnitNames *named = &names->units[id];
        named->word =
            unique_name(names, &words, stands_alone ? own : joined(names, outer.word, own));
        size_t errors = names->diagnostics->errors;
        named->constant = unit_constant_for(names, unit, path);
        if (names->diagnostics->errors > errors) {
            path = arena_format(names->arena, "%s_%zu", path,
                                id); /* or all inside it would clash too */
        }
        prefixes[id] = unit->name.text ? (Prefix){path, named->word} : outer;
    }
}

/* <stdatomic.h> and <threads.h> have atomic_init, cnd_init and mtx_init. */
static bool agent_name_is_free(Names *names)
{
    const Name *name = &names->model->root->name;
    Diagnostic *error = NULL;
    if (is_system_header(names->arena, names->agent)) {
        error = report(names->diagnostics, CODE_C_NAME_CLASH, name->span,
                       "the `%s.h` of this agent would hide the system's header of that name",
                       names->agent);
    } else if (is_reserved_word(arena_format(names->arena, "%s_ROOT", names->upper)) ||
               is_among(names->agent, "|atomic|cnd|mtx|")) {
        error = report(names->diagnostics, CODE_C_NAME_CLASH, name->span,
                       "an agent called `%s` would clash with the runtime or with C itself",
                       name->text);
    }
    if (error) {
        diagnostic_help(error, "give it another name with `agent:`");
    }
    return !error;
}

Names *name_agent(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    Names *names = NEW(arena, Names);
    *names = (Names){.arena = arena, .diagnostics = diagnostics, .model = model};
    names->agent = spell(names, names->model->root->name);
    names->upper = upper_case(names->arena, names->agent);
    names->units = NEW_ARRAY(names->arena, UnitNames, names->model->units.count);
    if (agent_name_is_free(names)) {
        reserve_own_names(names);
        if (has_tuning(model)) {
            claim_tuning(names);
        }
        claim_declarations(names);
        name_units(names);
        claim_fields(names);
        check_game_names(names);
    }
    return names;
}

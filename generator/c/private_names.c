#include "c/private_names.h"

#include "base/unreachable.h"
#include "c/identifiers.h"
#include "model/describe.h"
#include "model/expr_queries.h"
#include "model/records.h"

typedef struct {
    const char *name, *path;
} Member;

typedef struct PrivateNames {
    const char *implicit[USES_CONTEXT + 1];
    C89Names c89;
    Member *slots, *fields;
    const char **variables; /* their paths */
    StringList functions;   /* by id */
    Map labels;
} PrivateNames;

/* ---- Reactions, which have no target to go by. A number would change as others are added. ---- */

/* The first of them: do_bark, set_alarm or raise_noise. */
static const char *action_words(Arena *arena, ActionList actions)
{
    const Action *action = actions.count > 0 ? actions.items[0] : NULL;
    if (!action || action->kind == ACTION_IF) {
        return action ? action_words(arena, action->then) : "reacts";
    }
    if (action->kind == ACTION_CALL) {
        return CONCAT(arena, "do_", c_spelling(arena, action->value->hook->name));
    }
    const Expr *place = action->target;
    while (place->kind != EXPR_VARIABLE && place->operands.count > 0) {
        place = place->operands.items[0];
    }
    return place->kind != EXPR_VARIABLE
               ? "sets"
               : CONCAT(arena, action->kind == ACTION_RAISE ? "raise_" : "set_",
                        c_spelling(arena, place->variable->name));
}

/* on_gunshot_do_bark: the first variable that it reads, and its first action. */
static const char *reaction_words(Arena *arena, const Transition *reaction)
{
    const char *doing = action_words(arena, reaction->actions);
    ExprList inputs = reaction->when ? inputs_of(arena, reaction->when) : (ExprList){0};
    EACH (const Expr, input, inputs) {
        if (input->kind == EXPR_VARIABLE) {
            return CONCAT(arena, "on_", c_spelling(arena, input->variable->name), "_", doing);
        }
    }
    return doing;
}

/* ---- The agent's struct ---- */

static const char *holder_word(const Names *names, const Field *field)
{
    return field->trigger ? c_spelling(names->arena, field->trigger->name)
           : field->unit  ? unit_word(names, field->unit)
                          : NULL;
}

static const char *wanted_for(const Names *names, const Field *field)
{
    bool is_root_lane = field->kind == FIELD_LANE && !field->unit->parent;
    const char *holder = is_root_lane ? NULL : holder_word(names, field);
    const Variable *variable = field->watched ? field->watched : field->variable;
    const char *role = variable ? c_spelling(names->arena, variable->name) : field->role;
    bool is_of_reaction = field->transition && is_reaction(field->transition);
    const char *parts[] = {
        holder, is_of_reaction ? reaction_words(names->arena, field->transition) : NULL, role};
    return text_join_present(names->arena, "_", parts, COUNT_OF(parts));
}

const char *field_cause(const Names *names, const Field *field)
{
    const Unit *unit = field->unit;
    const char *holder = field->trigger ? field->trigger->name.text
                         : unit && unit->parent && unit->name.text
                             ? describe_path(names->arena, unit)
                             : holder_word(names, field);
    return holder ? arena_format(names->arena, "%s: %s", holder, field->cause) : field->cause;
}

static const char *union_word(FieldKind kind)
{
    switch (kind) {
    case FIELD_LANE:
        return "lanes";
    case FIELD_COUNTDOWN:
        return "timer";
    case FIELD_COUNTUP:
        return "clock";
    case FIELD_FLAG:
        return "flag";
    case FIELD_NUMBER:
    case FIELD_BITS:
    case FIELD_VALUE:
    case FIELD_MEMORY:
    case FIELD_RNG:
    case FIELD_QUEUE:
        return "data";
    }
    UNREACHABLE();
}

/* A shared slot is named after the lane of its first user, which edits elsewhere leave alone. */
static const char *union_name(const Names *names, const Plan *plan, const Field *first)
{
    const Unit *opener = storage_of(plan, first->scope)->lane->unit;
    const char *word = first->is_streak ? "streak" : union_word(first->kind);
    if (!opener->parent || first->kind == FIELD_LANE) {
        return word;
    }
    return arena_format(names->arena, "%s_%s", unit_word(names, opener), word);
}

static const char *member(Names *names, Map *scope, const char *wanted)
{
    return unique_name(names, scope, field_name(names, (Name){.text = wanted}));
}

static void name_slot(Names *names, const Plan *plan, const Slot *slot, Map *scope)
{
    PrivateNames *own = names->private_names;
    const Field *first = slot->fields.items[0];
    if (slot->fields.count == 1) {
        const char *name = member(names, scope, wanted_for(names, first));
        own->slots[slot->id] = own->fields[first->id] = (Member){name, name};
        if (first->variable) {
            own->variables[first->variable->index] = name;
        }
        return;
    }
    const char *name = own->slots[slot->id].name =
        member(names, scope, union_name(names, plan, first));
    Map members = {0};
    if (first->kind == FIELD_LANE || (is_timer(first) && !slot->is_left_to_units)) {
        own->slots[slot->id].path =
            arena_format(names->arena, "%s.%s", name, member(names, &members, "any"));
    }
    EACH (const Field, field, slot->fields) {
        const char *inner = member(names, &members, wanted_for(names, field));
        own->fields[field->id] = (Member){inner, arena_format(names->arena, "%s.%s", name, inner)};
    }
}

static void name_storage(Names *names, const Plan *plan)
{
    PrivateNames *own = names->private_names;
    Map scope = {0};
    own->slots = NEW_ARRAY(names->arena, Member, plan->storage->slots.count);
    own->fields = NEW_ARRAY(names->arena, Member, plan->storage->fields.count);
    own->variables = NEW_ARRAY(names->arena, const char *, plan->model->variables.count + 1);
    unique_name(names, &scope, "bb");
    EACH (const Slot, slot, plan->storage->slots) {
        name_slot(names, plan, slot, &scope);
    }
    EACH (const Variable, variable, plan->model->blackboard) {
        own->variables[variable->index] =
            arena_format(names->arena, "bb.%s", field_name(names, variable->name));
    }
}

const char *slot_name(const Names *names, const Slot *slot)
{
    return names->private_names->slots[slot->id].name;
}

const char *slot_path(const Names *names, const Slot *slot)
{
    return names->private_names->slots[slot->id].path;
}

const char *member_of_slot(const Names *names, const Field *field)
{
    return names->private_names->fields[field->id].name;
}

const char *field_path(const Names *names, const Field *field)
{
    return names->private_names->fields[field->id].path;
}

const char *variable_path(const Names *names, const Variable *variable)
{
    const char *whole = names->private_names->variables[outermost_whole(variable)->index];
    return variable->whole ? CONCAT(names->arena, whole, part_path(names, variable)) : whole;
}

/* ---- Functions, tables and constants ---- */

static const char *name_for(Names *names, Label label)
{
    bool is_of_reaction = label.transition && is_reaction(label.transition);
    const char *parts[] = {names->agent,
                           label.verb,
                           label.unit ? unit_word(names, label.unit) : NULL,
                           label.name ? c_spelling(names->arena, *label.name) : NULL,
                           label.variable ? field_name(names, label.variable->name) : NULL,
                           label.field ? member_of_slot(names, label.field) : NULL,
                           is_of_reaction ? reaction_words(names->arena, label.transition)
                                          : label.link,
                           label.other ? unit_word(names, label.other) : NULL};
    const char *name = text_join_present(names->arena, "_", parts, COUNT_OF(parts));
    name = label.is_upper ? upper_case(names->arena, name) : name;
    return label.is_public ? name : private_name(names, name);
}

const char *label_name(Names *names, Label label)
{
    const char *key = arena_format(names->arena, "%s %p %p %p %p %p %p %s",
                                   label.verb ? label.verb : "", (const void *)label.unit,
                                   (const void *)label.other, (const void *)label.transition,
                                   (const void *)label.name, (const void *)label.variable,
                                   (const void *)label.field, label.link ? label.link : "");
    const char *name = map_get(&names->private_names->labels, key);
    if (!name) {
        name = name_for(names, label);
        map_put(names->arena, &names->private_names->labels, key, name);
    }
    return name;
}

const char *function_name(const Names *names, const Function *function)
{
    const Callback *callback = function->callback;
    if (function->linkage != LINKAGE_GAME && function->linkage != LINKAGE_TABLE) {
        return names->private_names->functions.items[function->id];
    }
    if (callback->is_extern && names->model->target.live != LIVE_LIBRARY) {
        return callback->hook->extern_name;
    }
    return arena_format(names->arena, "%s%s", hook_name(names, callback->hook),
                        callback->is_abort ? "_abort" : "");
}

void name_module(Names *names, const Module *module)
{
    if (!names->private_names) {
        static const char *const words[] = {[USES_SELF] = "self",
                                            [USES_STEP] = "step",
                                            [USES_TUNING] = "tuning",
                                            [USES_HOOKS] = "hooks",
                                            [USES_CONTEXT] = "context"};
        names->private_names = NEW(names->arena, PrivateNames);
        for (unsigned parameter = USES_SELF; parameter <= USES_CONTEXT; parameter *= 2) {
            names->private_names->implicit[parameter] =
                unique_name(names, &names->globals, words[parameter]);
        }
        if (is_c89(names->model)) {
            names->private_names->c89 = (C89Names){unique_name(names, &names->globals, "room"),
                                                   unique_name(names, &names->globals, "returned"),
                                                   unique_name(names, &names->globals, "result")};
        }
        name_storage(names, module->plan);
    }
    StringList *named = &names->private_names->functions;
    while (named->count < module->functions.count) {
        const Function *function = module->functions.items[named->count];
        bool is_ours = function->linkage != LINKAGE_GAME;
        const char *name = is_ours ? name_for(names, function->label) : NULL;
        PUSH(names->arena, *named, name);
    }
}

/* ---- Locals ---- */

const char *implicit_name(const Names *names, Use parameter)
{
    return names->private_names->implicit[parameter];
}

C89Names c89_names(const Names *names)
{
    return names->private_names->c89;
}

/* A hook's parameter is in the header, where an underscore reads better than a number. */
static const char *free_name(Arena *arena, const Names *names, Map *taken, const Local *local)
{
    const char *own = local->declared ? field_name(names, local->declared->name) : NULL;
    const char *wanted = text_join_present(arena, "_", (const char *[]){local->word, own}, 2);
    const char *name = wanted;
    unsigned *number = map_get(taken, wanted);
    number = number ? number : NEW(arena, unsigned);
    while (map_get(taken, name) || map_get(&names->globals, name)) {
        name = local->word ? arena_format(arena, "%s_%u", wanted, ++*number + 1)
                           : arena_format(arena, "%s_", name);
    }
    map_put(arena, taken, wanted, number);
    map_put(arena, taken, name, number);
    return name;
}

const char **name_locals(Arena *arena, const Names *names, const Function *function)
{
    const char **by_index = NEW_ARRAY(arena, const char *, function->locals.count + 1);
    Map taken = {0};
    EACH (const Local, local, function->locals) {
        if (!local->implicit && (local->is_used || !local->is_temporary)) {
            by_index[local->index] = free_name(arena, names, &taken, local);
        }
    }
    return by_index;
}

#include "tools/picture/diagram.h"

#include "model/bodies.h"

typedef struct {
    Arena *arena;
    const char *prefix;
    Box **boxes; /* by unit */
    Map ends;    /* by id */
} Builder;

bool box_holds(const Box *outer, const Box *inner)
{
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

const char *arrow_id(Arena *arena, const Transition *transition)
{
    return arena_format(arena, "t%zu_%zu", transition->source->id, transition->index);
}

static BoxKind kind_of(const Unit *unit)
{
    switch (body_kind(unit->body)->holds) {
    case HOLDS_CALL:
    case HOLDS_ACTIONS:
        return BOX_ACTION;
    case HOLDS_CONDITION:
    case HOLDS_DURATION:
        return BOX_CONDITION;
    case HOLDS_NODES:
        return BOX_COMPOSITE;
    default:
        return is_layer(unit) ? BOX_LAYER : BOX_STATE;
    }
}

static void adopt(Builder *builder, const Unit *parent, Box *box)
{
    box->parent = builder->boxes[parent->id];
    PUSH(builder->arena, box->parent->children, box);
}

static void add_box(Builder *builder, const Unit *unit)
{
    Arena *arena = builder->arena;
    const Unit *parent = unit->parent;
    Box *box = NEW(arena, Box);
    box->id = arena_format(arena, "%su%zu", builder->prefix, unit->id);
    box->kind = kind_of(unit);
    box->unit = unit;
    box->title = unit_title(arena, unit);
    box->doc = unit->name.doc;
    box->rows = unit_rows(arena, unit);
    box->is_frame = !parent || (unit->children.count > 0 && box->kind != BOX_COMPOSITE);
    builder->boxes[unit->id] = box;
    if (parent) {
        bool order_matters = parent->body != BODY_STATES && parent->children.count > 1;
        box->priority = order_matters ? unit->index + 1 : 0;
        adopt(builder, parent, box);
    }
}

/* The one end of this kind inside a unit, made when it is first needed. */
static Box *end_in(Builder *builder, const Unit *unit, BoxKind kind)
{
    static const char *const names[] = {[BOX_START] = "start",
                                        [BOX_ANY] = "any",
                                        [BOX_REENTER] = "reenter",
                                        [BOX_SUCCESS] = "success",
                                        [BOX_FAILURE] = "failure"};
    const char *id =
        arena_format(builder->arena, "%s_%s", builder->boxes[unit->id]->id, names[kind]);
    Box *box = map_get(&builder->ends, id);
    if (!box) {
        box = MAKE(builder->arena, Box, .id = id, .kind = kind,
                   .title = kind == BOX_ANY ? "any state" : names[kind]);
        if (kind == BOX_REENTER) {
            box->title =
                arena_format(builder->arena, "reenter %s", builder->boxes[unit->id]->title);
        }
        map_put(builder->arena, &builder->ends, id, box);
        adopt(builder, unit, box);
    }
    return box;
}

static Box *destination(Builder *builder, const Transition *transition)
{
    const Unit *target = transition->target;
    if (!target) {
        BoxKind kind = transition->finish == OUTCOME_SUCCESS ? BOX_SUCCESS : BOX_FAILURE;
        return end_in(builder, finished_machine(transition), kind);
    }
    Box *box = builder->boxes[target->id];
    bool is_from_inside = box->is_frame && unit_holds(target, transition->source);
    return is_from_inside ? end_in(builder, target, BOX_REENTER) : box;
}

static Arrow *add_arrow(Builder *builder, const Transition *transition, Box *from, Box *to)
{
    Arrow *arrow = MAKE(builder->arena, Arrow, .from = from, .to = to, .doc = transition->doc);
    arrow->rows = transition_rows(builder->arena, transition);
    PUSH(builder->arena, from->arrows, arrow);
    return arrow;
}

static void add_initial_arrows(Builder *builder, const Unit *unit)
{
    for (size_t i = 0; i < unit->initial.count; i++) {
        const Transition *entry = unit->initial.items[i];
        Arrow *arrow = add_arrow(builder, entry, end_in(builder, unit, BOX_START),
                                 builder->boxes[entry->target->id]);
        arrow->id = arena_format(builder->arena, "%si%zu_%zu", builder->prefix, unit->id, i);
        arrow->priority = unit->initial.count > 1 ? i + 1 : 0;
    }
}

static void add_transition(Builder *builder, const Unit *unit, const Transition *transition)
{
    Arena *arena = builder->arena;
    Box *box = builder->boxes[unit->id];
    size_t priority = unit->transitions.count > 1 ? transition->index + 1 : 0;
    if (is_reaction(transition)) {
        add_row(arena, &box->rows, priority ? arena_format(arena, "%zu react", priority) : "react",
                join_rows(arena, transition_rows(arena, transition), "\n"));
        return;
    }
    Box *to = destination(builder, transition);
    Box *from = box->is_frame && box_holds(box, to) ? end_in(builder, unit, BOX_ANY) : box;
    Arrow *arrow = add_arrow(builder, transition, from, to);
    arrow->id = arena_format(arena, "%s%s", builder->prefix, arrow_id(arena, transition));
    arrow->priority = priority;
}

Box *diagram_of(Arena *arena, const Model *model, const char *prefix)
{
    Builder builder = {.arena = arena, .prefix = prefix};
    builder.boxes = NEW_ARRAY(arena, Box *, model->units.count);
    EACH (Unit, unit, model->units) {
        add_box(&builder, unit);
    }
    EACH (Unit, unit, model->units) {
        add_initial_arrows(&builder, unit);
        EACH (Transition, transition, unit->transitions) {
            add_transition(&builder, unit, transition);
        }
    }
    Box *root = builder.boxes[model->root->id];
    add_declaration_rows(arena, &root->rows, model);
    return root;
}

#include "tools/import/controller.h"

#include "base/limits.h"

typedef struct {
    Controller *controller;
    RouteEnd end;
    StringList conditions; /* of the way so far */
    size_t depth;
    EdgeList routes;
} Walk;

const char *all_of(Arena *arena, StringList conditions)
{
    return text_join(arena, conditions, " and ");
}

static void add_route(Walk *walk, Node *target)
{
    Arena *arena = walk->controller->asset->arena;
    Edge *route = MAKE(arena, Edge, .target = target);
    PUSH_ALL(arena, route->conditions, walk->conditions);
    PUSH(arena, walk->routes, route);
}

static bool can_go_on(Walk *walk, const Node *machine)
{
    Asset *asset = walk->controller->asset;
    if (asset->diagnostics->errors > 0) {
        return false;
    }
    if (machine->is_expanding) {
        report(asset->diagnostics, CODE_UNITY, machine->fields->span,
               "the Entry transitions of `%s` lead round in a circle", machine->unity_name);
    } else if (walk->controller->routes > LIMIT_UNITS || walk->depth > LIMIT_UNIT_DEPTH) {
        report(asset->diagnostics, CODE_LIMIT, machine->fields->span,
               "there are too many ways through Entry nodes to write out");
    }
    return asset->diagnostics->errors == 0;
}

static void walk_into(Walk *walk, Node *node);

/* An Entry transition to Exit passes the machine by. */
static void walk_edges(Walk *walk, Node *machine, EdgeList edges)
{
    size_t conditions = walk->conditions.count;
    walk->depth++;
    EACH (const Edge, edge, edges) {
        PUSH_ALL(walk->controller->asset->arena, walk->conditions, edge->conditions);
        walk->controller->routes += 1 + walk->conditions.count / 8;
        if (edge->target || !machine->parent) {
            walk_into(walk, edge->target ? edge->target : machine);
        } else if (edges.items == machine->entries.items) {
            walk_edges(walk, machine, machine->edges);
        } else if (can_go_on(walk, machine->parent)) {
            Node *parent = machine->parent;
            walk_edges(walk, parent, parent->parent ? parent->edges : parent->entries);
        }
        walk->conditions.count = conditions;
    }
    walk->depth--;
}

static void walk_into(Walk *walk, Node *node)
{
    if (!node->is_machine || (walk->end == TO_TARGETS && node->enters_itself && node->parent)) {
        add_route(walk, node);
    } else if (can_go_on(walk, node)) {
        node->is_expanding = true;
        walk_edges(walk, node, node->entries);
        node->is_expanding = false;
    }
}

EdgeList routes_into(Controller *controller, Node *node, RouteEnd end)
{
    Walk walk = {.controller = controller, .end = end};
    walk_into(&walk, node);
    return walk.routes;
}

/* The machine's child that is or holds the node, or NULL. */
static Node *child_toward(const Node *machine, Node *node)
{
    while (node && node->parent != machine) {
        node = node->parent;
    }
    return node;
}

/* Whether entering the child by default ends at the target. */
static bool leads_to(const Node *child, const Node *target)
{
    while (child->enters_itself && child != target && child->initial.count == 1) {
        child = child->initial.items[0]->target;
    }
    return child == target && (!child->is_machine || child->enters_itself);
}

static void add_initial(Arena *arena, Node *machine, StringList conditions, Node *child)
{
    PUSH(arena, machine->initial, MAKE(arena, Edge, .conditions = conditions, .target = child));
}

static void plan_own_entry(Arena *arena, Node *machine)
{
    EACH (const Edge, entry, machine->entries) {
        Node *child = child_toward(machine, entry->target);
        if (!child || !leads_to(child, entry->target)) {
            machine->initial = (EdgeList){0};
            return;
        }
        add_initial(arena, machine, entry->conditions, child);
    }
    machine->enters_itself = true;
}

/* A layer starts without a transition, so the machines on the way must do the steering. Each tries
 * the routes that end inside it: the first of those to hold is the first of all to hold. */
static void steer_start(Controller *controller, Node *layer)
{
    EdgeList routes = routes_into(controller, layer, TO_STATES);
    EACH (const Edge, route, routes) {
        for (Node *machine = route->target->parent; machine; machine = machine->parent) {
            machine->enters_itself = false;
            machine->initial = (EdgeList){0};
        }
    }
    EACH (const Edge, route, routes) {
        for (Node *child = route->target; child->parent; child = child->parent) {
            add_initial(controller->asset->arena, child->parent, route->conditions, child);
        }
    }
}

void plan_entries(Controller *controller)
{
    for (size_t i = controller->nodes.count; i-- > 0;) {
        Node *node = controller->nodes.items[i];
        if (node->is_machine) {
            plan_own_entry(controller->asset->arena, node);
        }
        if (!node->parent && !node->enters_itself) {
            steer_start(controller, node);
        }
    }
}

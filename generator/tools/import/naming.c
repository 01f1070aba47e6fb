/* A name means the nearest state so called. So that no reference can be caught by the wrong state,
 * machines and the root's own states have names that are unique in the file, and any other state
 * can be written `machine.state`. */
#include "tools/import/controller.h"

typedef struct {
    Arena *arena;
    Controller *controller;
    Map wanted_by_states;
    Map unique;    /* names that nothing else may have */
    Map used;      /* the first node with each name */
    Map repeated;  /* names that several have */
    Map constants; /* paths as C joins them, where `a.b_c` and `a_b.c` are one */
} Namer;

static bool is_root(const Namer *namer, const Node *node)
{
    return !node || (!node->parent && namer->controller->layers.count == 1);
}

static const char *wanted_name(Arena *arena, const Node *node)
{
    return snake_name(arena, node->unity_name,
                      !node->is_machine ? "state"
                      : node->parent    ? "machine"
                                        : "layer");
}

static const char *constant_of(const Namer *namer, const Node *parent, const char *name)
{
    for (; !is_root(namer, parent); parent = parent->parent) {
        name = arena_format(namer->arena, "%s_%s", parent->name, name);
    }
    return name;
}

static bool needs_unique_name(const Namer *namer, const Node *node)
{
    return node->is_machine || is_root(namer, node->parent);
}

static bool is_free(const Namer *namer, const Node *node, const char *name)
{
    return !map_get(&namer->unique, name) &&
           !map_get(&namer->constants, constant_of(namer, node->parent, name)) &&
           !(needs_unique_name(namer, node) && map_get(&namer->used, name)) &&
           !(node->is_machine && map_get(&namer->wanted_by_states, name));
}

static const char *choose_name(const Namer *namer, const Node *node)
{
    const char *stem = wanted_name(namer->arena, node);
    if (node->is_machine && map_get(&namer->wanted_by_states, stem)) {
        stem = arena_format(namer->arena, "%s_%s", stem, node->parent ? "machine" : "layer");
    } else if (map_get(&namer->unique, stem) && !is_root(namer, node->parent)) {
        stem = arena_format(namer->arena, "%s_%s", wanted_name(namer->arena, node->parent), stem);
    }
    const char *name = stem;
    for (unsigned number = 2; !is_free(namer, node, name); number++) {
        name = arena_format(namer->arena, "%s_%u", stem, number);
    }
    return name;
}

static void name_node(Namer *namer, Node *node)
{
    node->name = choose_name(namer, node);
    map_put(namer->arena, &namer->constants, constant_of(namer, node->parent, node->name), node);
    map_put(namer->arena, map_get(&namer->used, node->name) ? &namer->repeated : &namer->used,
            node->name, node);
    if (needs_unique_name(namer, node)) {
        map_put(namer->arena, &namer->unique, node->name, node);
    }
}

void name_nodes(Controller *controller)
{
    Arena *arena = controller->asset->arena;
    Namer namer = {.arena = arena, .controller = controller};
    EACH (Node, node, controller->nodes) {
        if (!node->is_machine) {
            map_put(arena, &namer.wanted_by_states, wanted_name(arena, node), node);
        }
    }
    EACH (Node, node, controller->nodes) {
        if (is_root(&namer, node)) {
            node->name = wanted_name(arena, node);
        } else {
            name_node(&namer, node);
        }
    }
    Map words = {0};
    EACH (Node, node, controller->nodes) {
        node->reference = node->word = node->name;
        if (map_get(&namer.repeated, node->name) && node->parent) {
            node->reference = arena_format(arena, "%s.%s", node->parent->name, node->name);
            node->word = arena_format(arena, "%s_%s", node->parent->name, node->name);
        }
        node->word = claim_name(arena, &words, node->word);
    }
}

const char *declare_after(Controller *controller, const Node *node, const char *suffix)
{
    Arena *arena = controller->asset->arena;
    return claim_name(arena, &controller->declared,
                      arena_format(arena, "%s_%s", node->word, suffix));
}

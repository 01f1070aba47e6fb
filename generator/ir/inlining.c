#include "ir/inlining.h"

#include "base/sizes.h"

#include <stdlib.h>

enum {
    LONGEST_INLINED = 400,   /* lines */
    MOST_UNITS_INLINED = 64, /* a larger agent's tick is not worth a second copy */
    HEAVIEST = 2000,         /* lines: compilers take quadratic time on much longer functions */
    LIGHT = 4,               /* lines: no more than a call */
};

typedef struct {
    Module *module;
    FunctionList reached, arranged;
} Graph;

static void reach(Graph *graph, Function *function, bool is_for_crowds)
{
    if (function->placement.callers++ == 0) {
        function->placement.order = graph->reached.count;
        PUSH(graph->module->arena, graph->reached, function);
        EACH (Function, callee, function->callees) {
            reach(graph, callee, function->section == SECTION_CROWDS);
        }
    }
    function->placement.callers_in_tick += !is_for_crowds;
}

/* A compiler inlines a function that has one caller, but the crowd's loop is a second. */
static void inline_hot_path(Function *function)
{
    function->placement.hint = HINT_INLINE;
    EACH (Function, callee, function->callees) {
        if (callee->section >= SECTION_DECIDING && callee->placement.callers_in_tick == 1) {
            inline_hot_path(callee);
        }
    }
}

/* A local belongs to its function, wherever it is declared: at the top, in a block or by a loop. */
static bool has_locals(const Function *function)
{
    EACH (const Local, local, function->locals) {
        if (local->is_used || !local->is_temporary) {
            return true;
        }
    }
    return false;
}

/* A routine that only calls another is inlined, unless that one is inlined in it. */
static bool is_inlined(const Function *function)
{
    if (function->linkage != LINKAGE_PRIVATE || function->has_return || has_locals(function)) {
        return false;
    }
    const Stmt *first = function->body.statements.items[0];
    if (function->length == 1 && first->kind == STMT_RUN && !function->may_inline) {
        return !first->value->function->placement.is_inlined;
    }
    return function->may_inline && function->placement.callers == 1 &&
           function->length <= LONGEST_INLINED;
}

static void keep_callees_apart(Function *function)
{
    EACH (Function, callee, function->callees) {
        if (callee->placement.is_inlined) {
            keep_callees_apart(callee);
        } else if (callee->placement.weight > LIGHT && !callee->placement.hint) {
            callee->placement.hint = HINT_KEEP_APART;
        }
    }
}

/* Left alone, a compiler would inline a whole large agent into its tick, as each part has one
 * caller. */
static void weigh(Function *function)
{
    size_t weight = function->length;
    EACH (const Function, callee, function->callees) {
        weight += callee->placement.callers == 1 ? callee->placement.weight : 0;
    }
    if (weight > HEAVIEST) {
        keep_callees_apart(function);
        weight = function->length;
    }
    function->placement.weight = weight;
}

static void arrange(Graph *graph, Function *function)
{
    if (function->placement.weight > 0) {
        return;
    }
    EACH (Function, callee, function->callees) {
        arrange(graph, callee);
    }
    weigh(function);
    const Model *model = graph->module->plan->model;
    if (function->is_rare && !wants_small(model) && is_tuned(model)) {
        function->placement.hint = HINT_KEEP_APART;
    }
    function->placement.is_inlined = is_inlined(function);
    if (!function->placement.is_inlined && function->linkage != LINKAGE_HEADER) {
        PUSH(graph->module->arena, graph->arranged, function);
    }
}

/* By section, then in written order with each unit after what it holds. */
static int compare_functions(const void *left, const void *right)
{
    const Function *a = *(Function *const *)left;
    const Function *b = *(Function *const *)right;
    int order = compare_sizes(a->section, b->section);
    order = order ? order : compare_sizes(!a->unit, !b->unit);
    if (!order && a->unit && b->unit) {
        order = compare_sizes(a->unit->last, b->unit->last);
        order = order ? order : compare_sizes(b->unit->id, a->unit->id);
    }
    return order ? order : compare_sizes(a->placement.order, b->placement.order);
}

FunctionList arrange_functions(Module *module)
{
    Graph graph = {.module = module};
    EACH (Function, function, module->entry_points) {
        reach(&graph, function, false);
    }
    EACH (Function, function, graph.reached) {
        if (function->is_hot && module->plan->model->units.count <= MOST_UNITS_INLINED) {
            inline_hot_path(function);
        }
    }
    if (graph.reached.count > 1) {
        qsort(graph.reached.items, graph.reached.count, sizeof(void *), compare_functions);
    }
    EACH (Function, function, graph.reached) {
        arrange(&graph, function);
    }
    return graph.arranged;
}

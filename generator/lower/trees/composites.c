#include "lower/trees/composites.h"

#include "base/sizes.h"
#include "lower/trees/leaves.h"
#include "lower/trees/nodes.h"
#include "lower/trees/reactive.h"
#include "lower/trees/statuses.h"

/* More children than this are tested in groups, so that resuming takes logarithmic time. */
enum { WIDEST_RUN = 12 };

/* One visit to a sequence or a selector. */
typedef struct {
    Block *out;
    const Unit *node;
    const IrExpr *position; /* a unit in the child to go on with; NULL if it is reactive */
} Pass;

/* The children from `first` to before `end` are tried unless one before them has decided the
 * result, or one after them is running.
 *     status == ETHO_SUCCESS && self->state <= GUARD_NODE_PATROL_MOVE_TO */
static const IrExpr *has_turn(const Pass *pass, size_t first, size_t end, unsigned possible)
{
    Block *out = pass->out;
    const Unit *last = pass->node->children.items[end - 1];
    bool can_be_passed = pass->position && later_sibling_runs(out->plan, last);
    for (size_t i = first; i < end; i++) {
        can_be_passed = can_be_passed && !is_observer(out->plan, pass->node->children.items[i]);
    }
    const IrExpr *bound = ir_state(out, out->model->units.items[last->last]);
    return ir_and(out, status_is(out, possible, passing_status(pass->node)),
                  can_be_passed ? ir_compare(out, pass->position, IS_AT_MOST, bound)
                                : ir_truth(out, true));
}

/*     status = tick_chase(self); */
static void visit(Block *out, const Unit *child, Arm *turn)
{
    if (!is_plain_leaf(out->plan, child)) {
        set_status(out, tick_node(out, child));
        return;
    }
    ir_heading(out, turn, comment_on_node(out->module->arena, child));
    out->origin.unit = child;
    visit_plain_leaf(out, child);
    out->origin.unit = child->parent;
}

/* Takes the statuses possible before, and gives those possible afterwards. */
static unsigned visit_run(const Pass *pass, size_t first, size_t end, unsigned possible)
{
    Block *out = pass->out;
    size_t stride = 1;
    while (pass->position && end - first > stride * WIDEST_RUN) {
        stride *= WIDEST_RUN;
    }
    for (size_t from = first; from < end; from += stride) {
        size_t to = smaller(from + stride, end);
        const Unit *child = pass->node->children.items[from];
        Chain chain = {out, false};
        out->origin.span = &child->name.span;
        Arm *turn = chain_if(&chain, has_turn(pass, from, to, possible));
        if (to - from > 1) {
            possible |= visit_run(pass, from, to, passing_status(pass->node));
        } else {
            visit(out, child, turn);
            note_kept_turn(out, child);
            possible |= statuses_of(out->plan, child)->visit;
        }
        if (!pass->position && turn) {
            abort_passed_over(&chain, child);
        }
        chain_end(&chain);
    }
    return possible;
}

/*     position = self->patrol_history != ETHO_INACTIVE ? self->patrol_history : self->state;
 *     self->patrol_history = ETHO_INACTIVE; */
static const IrExpr *take_position(Block *out, const Unit *node)
{
    const Field *field = storage_of(out->plan, node)->history;
    if (!field) {
        return node->is_reactive ? NULL : lane_of(out, node);
    }
    const IrExpr *history = ir_field(out, field);
    const IrExpr *none = ir_state(out, NULL);
    const IrExpr *position = ir_declare(out, (Local){"position", .type = history->type});
    ir_set(out, position,
           ir_choice(out, ir_compare(out, history, IS_UNEQUAL, none), history, lane_of(out, node)));
    ir_set(out, history, none);
    return position;
}

/*     etho_status status = ETHO_SUCCESS;
 *     if (self->state <= GUARD_NODE_FIND) { status = tick_find(self); }
 *     if (status == ETHO_SUCCESS) { status = tick_walk(self); } */
void run_in_order(Block *out, const Unit *node)
{
    unsigned possible = passing_status(node);
    start_with_status(out, possible);
    Pass pass = {out, node, take_position(out, node)};
    size_t reached = statuses_of(out->plan, node)->reached;
    size_t checks = 0;
    if (storage_of(out->plan, node)->guard_was_shut && leading_checks(node) > 0) {
        checks = smaller(leading_checks(node), reached);
        possible = visit_run(&pass, 0, checks, possible);
        note_guard(out, node, status_is(out, possible, MAY_SUCCEED));
    }
    visit_run(&pass, checks, reached, possible);
    out->origin.span = &node->name.span;
}

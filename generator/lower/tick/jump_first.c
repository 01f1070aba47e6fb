#include "lower/tick/jump_first.h"

#include "lower/lanes.h"
#include "lower/machines/enter.h"
#include "lower/tick/fused.h"

enum { MOST_LINES_COPIED = 160 };

/* Among so few states, a processor guesses comparisons better than one jump. */
enum { MOST_COMPARED = 8 };

bool root_only_dispatches(const Plan *plan)
{
    const Unit *root = plan->model->root;
    return facts_of(plan, root)->is_fused && root->transitions.count == 0;
}

/*     begin_tick(self, step);
 *     tick_idle(self);
 *     end_tick(self); */
void tick_from(Block *out, const Tick *tick, const Unit *child)
{
    ir_run(out, tick->begin);
    ir_run(out, fused_routine(out, child));
    ir_run(out, tick->end);
}

bool can_jump_first(const Plan *plan, const Tick *tick)
{
    size_t cases = plan->model->root->children.count;
    return is_tuned(plan->model) && root_only_dispatches(plan) && !has_saves(plan->model) &&
           !plan->model->target.live && cases > 2 &&
           cases * tick->begin->function->length <= MOST_LINES_COPIED;
}

/*     begin_tick(self, step);
 *     enter_root(self);
 *     tick_idle(self); ... */
static const Block *first_tick(const Block *host, const Tick *tick)
{
    const Unit *root = host->model->root;
    Block *out = ir_piece(host);
    Fork entered = {.subject = lane_of(out, root), .is_complete = true};
    EACH (const Unit, state, root->children) {
        EACH (const Transition, entry, root->initial) {
            if (entry->target == state) {
                add_branch(&entered, state, fused_routine(out, state));
                break;
            }
        }
    }
    ir_run(out, tick->begin);
    ir_run(out, enter_routine(out, root));
    run_fork(out, entered, NULL);
    ir_run(out, tick->end);
    return out;
}

/* Compilers would turn a chain of `==` back into a table of jumps.
 *     if (self->state < PLAYER_STATE_JUMP) { the first half } else { the second } */
static void halve(Block *out, const Tick *tick, size_t first, size_t end)
{
    const Unit *root = out->model->root;
    size_t middle = (first + end) / 2;
    if (middle == first) {
        tick_from(out, tick, root->children.items[first]);
        return;
    }
    ir_if(out, ir_compare(out, lane_of(out, root), IS_LESS,
                          ir_state(out, root->children.items[middle])));
    halve(out, tick, first, middle);
    ir_else(out);
    halve(out, tick, middle, end);
    ir_end(out);
}

/*     if (ETHO_RARELY(self->state < PLAYER_ROOT)) { it has ended, or this is its first tick }
 *     else { the tick from its state } */
static void compare_first(Block *out, const Tick *tick)
{
    const Unit *root = out->model->root;
    const IrExpr *lane = lane_of(out, root);
    const IrExpr *is_at_rest = ir_compare(out, lane, IS_LESS, ir_state(out, root));
    ir_if(out, ir_runtime_test(out, "ETHO_RARELY", IR_ARGS(is_at_rest)));
    ir_run_if(out, ir_compare(out, lane, IS_EQUAL, ir_state(out, NULL)), first_tick(out, tick));
    ir_else(out);
    halve(out, tick, 0, root->children.count);
    ir_end(out);
}

/*     switch (self->state) {
 *     case ETHO_INACTIVE: the first tick
 *     case PLAYER_STATE_IDLE: the tick from there */
void jump_first(Block *out, const Tick *tick)
{
    const Unit *root = out->model->root;
    tick->begin->function->is_hot = tick->end->function->is_hot = true;
    EACH (const Unit, state, root->children) {
        fused_routine(out, state)->function->is_hot = true;
    }
    if (root->children.count <= MOST_COMPARED) {
        compare_first(out, tick);
        return;
    }
    Fork fork = {.subject = lane_of(out, root), .if_inactive = first_tick(out, tick)};
    EACH (const Unit, state, root->children) {
        Block *steps = ir_piece(out);
        tick_from(steps, tick, state);
        add_branch(&fork, state, steps);
    }
    run_fork(out, fork, NULL);
}

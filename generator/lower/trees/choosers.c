#include "lower/trees/choosers.h"

#include "base/text.h"
#include "etho.h"
#include "ir/labels.h"
#include "lower/actions.h"
#include "lower/machines/exit.h"
#include "lower/rhythms.h"
#include "lower/trees/gates.h"
#include "lower/trees/nodes.h"
#include "lower/trees/statuses.h"

static const IrType INDEX = {.kind = IR_TYPE_INDEX};

/* The node's function, and what its parts work on. */
typedef struct {
    Block *out;
    const Unit *node;
    const IrExpr *tried, *count;
    const IrExpr *choice, *scores;
    const IrExpr *due; /* with `rescore` */
} Chooser;

static const IrExpr *choice_of(const Block *out, const Unit *child)
{
    return ir_name(out, choice_label(child), INDEX);
}

/* The integer that a real is, if a float would hold that and any sum of two exactly; or NULL. */
static const Expr *as_integer(const Block *out, const Expr *real)
{
    const Expr *whole = real->kind == EXPR_TO_REAL ? real->operands.items[0] : NULL;
    if (real->kind == EXPR_LITERAL && real->value.real == 1) { /* as a weight is if left out */
        static const Expr one = {EXPR_LITERAL, .type.kind = TYPE_INTEGER, .is_constant = true,
                                 .value.integer = 1};
        whole = &one;
    }
    bool is_exact =
        whole && whole->type.kind == TYPE_INTEGER &&
        range_within(expr_range(this_use(out->model), whole), (Range){-(1L << 23), 1L << 23});
    return is_exact ? whole : NULL;
}

static Range range_as_integer(const Block *out, const Expr *real)
{
    const Expr *whole = as_integer(out, real);
    return whole ? expr_range(this_use(out->model), whole) : EVERY_INTEGER;
}

/* What holds the scores if they are worked out as integers, and otherwise EVERY_INTEGER. A float
 * rounds the mark among weights, so those are integers only under fixed point. */
static Range integer_scores(const Block *out, const Unit *node)
{
    const Range shorts = {INT16_MIN, INT16_MAX};
    Range inertia = node->inertia ? range_as_integer(out, node->inertia) : (Range){0, 0};
    Range all = inertia;
    int64_t total = 0;
    EACH (const Unit, child, node->children) {
        Range score = range_as_integer(out, child->score);
        all = range_hull(range_hull(all, score), corners(etho_add64, score, inertia));
        total = etho_add64(total, etho_max64(score.high, 0));
    }
    if (node->body == BODY_RANDOM) {
        bool are_short = range_within(all, shorts) && total <= shorts.high;
        return are_short && has_fixed_numbers(out->model) ? shorts : EVERY_INTEGER;
    }
    return range_within(all, shorts)           ? shorts
           : range_within(all, RANGE_OF_INT32) ? RANGE_OF_INT32
                                               : EVERY_INTEGER;
}

/* For a score or the inertia. */
static const IrExpr *evaluate_score(Where where, const IrExpr *scores, const Expr *score)
{
    return evaluate(where,
                    scores->type.kind == IR_TYPE_INTEGER ? as_integer(where.out, score) : score);
}

/* Scores decide, so under fixed point they must not saturate. */
static IrType score_type(const Block *out, const Unit *node)
{
    Range integers = integer_scores(out, node);
    if (range_within(integers, RANGE_OF_INT32)) {
        return ir_integer_type(integers);
    }
    Viewpoint view = this_use(out->model);
    IrType type = ir_real_type();
    EACH (const Unit, child, node->children) {
        if (has_fixed_numbers(out->model) &&
            !range_within(expr_range(view, child->score), RANGE_OF_INT32)) {
            type.range = EVERY_INTEGER;
        }
    }
    return type;
}

/* ---- Routines that go by the children's numbers ---- */

/*     scores[CHOICE_EAT] = villager_curve_hunger(self->bb.hunger); */
static void build_scores(Block *out, const Unit *node)
{
    const IrExpr *scores =
        ir_parameter(out, (Local){"scores", .type = ir_pointer_to(score_type(out, node))});
    EACH (const Unit, child, node->children) {
        bool can_be_running = node->rescore && can_stay(out->plan, child);
        Where where = {out, child, .presence = can_be_running ? HOLDER_EITHER : HOLDER_INACTIVE};
        out->origin.span = &child->name.span;
        ir_set(out, ir_element(out, scores, choice_of(out, child)),
               evaluate_score(where, scores, child->score));
    }
}

/*     score_day(self, scores);
 *     ETHO_TRACE_SCORES(VILLAGER_STATE_DAY, scores, CHOICES_IN_DAY, etho_float_value); */
static void read_scores(Block *out, const Chooser *chooser)
{
    static const Routine kind = {"score", SECTION_ACTING, .build = build_scores};
    ir_do(out,
          ir_call(out, routine(out, &kind, chooser->node)->function, IR_ARGS(chooser->scores)));
    IrType type = chooser->scores->type;
    const char *value_of = ir_is_wide(type)                ? "etho_wide_value"
                           : type.kind == IR_TYPE_INTEGER  ? "etho_integer_value"
                           : has_fixed_numbers(out->model) ? "etho_fixed_value"
                                                           : "etho_float_value";
    ir_trace(out, TRACE_SCORES,
             IR_ARGS(ir_state(out, chooser->node), chooser->scores, chooser->count,
                     ir_runtime_name(out, value_of, ir_type(IR_TYPE_VOID))));
}

/*     switch (choice) {
 *     case CHOICE_EAT:
 *         return tick_eat(self); */
static void build_cases(Block *out, const Unit *node, void (*build_case)(Block *, const Unit *),
                        unsigned otherwise)
{
    out->function->returns = ir_type(IR_TYPE_STATUS);
    ir_switch(out, ir_parameter(out, (Local){"choice", .type = INDEX}));
    EACH (const Unit, child, node->children) {
        Block *work = ir_piece(out);
        work->origin.span = &child->name.span;
        build_case(work, child);
        if (!ir_is_empty(work)) {
            ir_case(out, choice_of(out, child));
            ir_run(out, work);
        }
    }
    ir_default(out);
    ir_return(out, ir_status(out, otherwise));
    ir_end(out);
}

static void tick_case(Block *out, const Unit *child)
{
    ir_return(out, tick_node(out, child));
}

static void build_visits(Block *out, const Unit *node)
{
    build_cases(out, node, tick_case, MAY_FAIL);
}

/*     status = tick_choice_of_day(self, choice); */
static void visit_choice(Block *out, const Chooser *chooser)
{
    static const Routine kind = {"tick_choice_of", SECTION_ACTING, .build = build_visits};
    set_status(
        out, ir_call(out, routine(out, &kind, chooser->node)->function, IR_ARGS(chooser->choice)));
}

/*     if (!self->bb.has_food) { return ETHO_FAILURE; }
 *     return ETHO_RUNNING; */
static void gate_case(Block *out, const Unit *child)
{
    if (child->when || child->cooldown) {
        ir_if(out, ir_not(out, gate_is_open(out, child)));
        trace_shut_gate(out, child);
        ir_return(out, refusal(out, child));
        ir_end(out);
        use_triggers(out, child->when);
        ir_return(out, ir_status(out, MAY_RUN));
    }
}

static void build_gates(Block *out, const Unit *node)
{
    out->function->doc = "Running if the child may start.";
    build_cases(out, node, gate_case, MAY_RUN);
}

/* With `rescore` the node asks its children's gates itself. NULL if there is nothing to ask. */
static const IrExpr *ask_gate(const Chooser *chooser, const IrExpr *choice)
{
    static const Routine kind = {"try_gate_in", SECTION_ACTING, .build = build_gates};
    const Block *out = chooser->out;
    EACH (const Unit, child, chooser->node->children) {
        if (chooser->node->rescore && (child->when || child->cooldown)) {
            return ir_call(out, routine(out, &kind, chooser->node)->function, IR_ARGS(choice));
        }
    }
    return NULL;
}

/* ---- Choosing ---- */

/* The runtime's function for scores of that type. */
static const char *for_scores(const Block *out, IrType type, const char *name)
{
    Arena *arena = out->module->arena;
    if (type.kind == IR_TYPE_INTEGER) {
        return CONCAT(arena, type.range.high > INT16_MAX ? "etho_integer_" : "etho_short_", name);
    }
    return ir_is_wide(type) ? CONCAT(arena, "etho_wide_", name) : for_reals(out, name);
}

/* etho_pick_best(scores, CHOICES_IN_DAY, self->day_tried, bar) */
static const IrExpr *pick(const Chooser *chooser, const IrExpr *bar)
{
    const Block *out = chooser->out;
    IrType type = chooser->scores->type;
    bool is_random = chooser->node->body == BODY_RANDOM;
    const char *name = for_scores(out, type, is_random ? "pick_random" : "pick_best");
    if (is_random) {
        return ir_runtime_call(
            out, INDEX, name,
            IR_ARGS(random_stream(out), chooser->scores, chooser->count, chooser->tried));
    }
    if (type.kind == IR_TYPE_INTEGER && bar->kind == IR_CONSTANT) {
        bar = ir_integer(out, 0);
    }
    return ir_runtime_call(out, INDEX, name,
                           IR_ARGS(chooser->scores, chooser->count, chooser->tried,
                                   ir_is_wide(type) ? ir_raw(out, bar) : bar));
}

static void set_tried(Block *out, const Chooser *chooser, bool is_tried)
{
    ir_do_runtime(out, is_tried ? "etho_set_bit" : "etho_clear_bit",
                  IR_ARGS(chooser->tried, chooser->choice));
}

static void forget_tried(const Chooser *chooser)
{
    Block *out = chooser->out;
    ir_do_runtime(out, "etho_clear", IR_ARGS(chooser->tried, ir_size_of(out, chooser->tried)));
}

static Local scores_array(const Chooser *chooser)
{
    return (Local){"scores", .type = score_type(chooser->out, chooser->node),
                   .length = chooser->count};
}

/* Each pick zeroes a score, which bounds the loop.
 *     do {
 *         choice = etho_pick_best(scores, CHOICES_IN_DAY, self->day_tried, 0.0f); ...
 *     } while (status == ETHO_FAILURE); */
static void choose(Chooser chooser)
{
    Block *out = chooser.out;
    if (!chooser.scores) {
        chooser.scores = ir_declare_here(out, scores_array(&chooser));
    }
    Block *scores = ir_piece(out);
    read_scores(scores, &chooser);
    ir_run_if(out, chooser.due ? ir_not(out, chooser.due) : ir_truth(out, true), scores);
    ir_repeat(out);
    ir_set(out, chooser.choice, pick(&chooser, ir_real(out, 0)));
    ir_if(out, ir_compare(out, chooser.choice, IS_EQUAL, chooser.count));
    ir_break(out);
    ir_end(out);
    const IrExpr *gate = ask_gate(&chooser, chooser.choice);
    Block *visit = ir_piece(out);
    set_tried(visit, &chooser, true);
    visit_choice(visit, &chooser);
    if (gate) {
        set_status(out, gate);
    }
    if_status(out, gate ? MAY_RUN | MAY_END : MAY_RUN, MAY_RUN, visit);
    ir_end_while(out, status_is(out, MAY_RUN | MAY_END, MAY_FAIL));
}

/* ---- `rescore` ---- */

static const IrExpr *or_zero(const Block *out, const IrExpr *real)
{
    return has_fixed_numbers(out->model) || real->kind == IR_CONSTANT
               ? real
               : ir_runtime_call(out, real->type, "etho_or_zero", IR_ARGS(real));
}

/*     const float bar = etho_or_zero(scores[choice]) + 0.1f; */
static const IrExpr *declare_bar(const Chooser *chooser)
{
    Block *out = chooser->out;
    const Expr *inertia = chooser->node->inertia;
    const IrExpr *bar = ir_element(out, chooser->scores, chooser->choice);
    if (inertia && bar->type.kind == IR_TYPE_INTEGER) {
        const IrExpr *lead = evaluate_score(inside(out, chooser->node), chooser->scores, inertia);
        bar = ir_arithmetic(out, OP_ADD, bar->type, IR_ARGS(bar, lead));
    } else if (inertia) {
        const IrExpr *lead = or_zero(out, evaluate(inside(out, chooser->node), inertia));
        IrType sum = bar->type;
        if (has_fixed_numbers(out->model)) {
            sum.range = corners(etho_add64, sum.range, lead->type.range);
        }
        bar = ir_arithmetic(out, OP_ADD, sum, IR_ARGS(or_zero(out, bar), lead));
    }
    Local local = {"bar", .type = ir_const(score_type(out, chooser->node)), .initial = bar};
    local.comment = inertia ? "inertia" : NULL;
    return ir_declare_here(out, local);
}

/*     rival = etho_pick_best(scores, CHOICES_IN_DAY, self->day_tried, bar);
 *     if (rival < CHOICES_IN_DAY) {
 *         abort_inside_day(self); ... */
static void challenge(const Chooser *chooser)
{
    Block *out = chooser->out;
    read_scores(out, chooser);
    const IrExpr *bar = declare_bar(chooser);
    const IrExpr *rival = ir_declare_here(out, (Local){"rival", .type = INDEX});
    const IrExpr *is_found = ir_compare(out, rival, IS_LESS, chooser->count);
    const IrExpr *gate = ask_gate(chooser, rival);
    if (gate) {
        ir_repeat(out);
    }
    ir_set(out, rival, pick(chooser, bar));
    if (gate) {
        ir_end_while(
            out, ir_and(out, is_found, ir_compare(out, gate, IS_UNEQUAL, ir_status(out, MAY_RUN))));
    }
    ir_if(out, is_found);
    ir_trace(out, TRACE_PREFER, IR_ARGS(ir_state(out, chooser->node), rival));
    ir_run(out, leave_inside_routine(out, chooser->node));
    mark(out, chooser->node);
    set_tried(out, chooser, false);
    ir_set(out, chooser->choice, rival);
    set_tried(out, chooser, true);
    ir_end(out);
}

/* A rescore that falls due while no child runs lapses.
 *     due = self->day_rescore >= ETHO_MS(500) && self->state != VILLAGER_STATE_DAY; */
static void check_rescore(Chooser *chooser)
{
    Block *out = chooser->out;
    const Periodic *rescore = &storage_of(out->plan, chooser->node)->rescore;
    Beat beat = look_at_beat(inside(out, chooser->node), rescore);
    const IrExpr *is_up = beat.is_due;
    chooser->due = ir_declare(out, (Local){"due", .type = ir_type(IR_TYPE_BOOL)});
    chooser->scores = ir_declare(out, scores_array(chooser));
    ir_set(out, chooser->due, ir_and(out, is_up, ir_not(out, is_innermost(out, chooser->node))))
        ->comment = "rescore";
    Block *renew = ir_piece(out);
    take_beat(renew, beat);
    draw_period(inside(renew, chooser->node), rescore);
    ir_run_if(out, is_up, renew);
}

/* ---- The body ---- */

/*     case VILLAGER_STATE_DAY_EAT:
 *         choice = CHOICE_EAT; */
static Fork running_choices(const Chooser *chooser)
{
    const Block *out = chooser->out;
    Fork fork = {.subject = lane_of(out, chooser->node), .is_complete = true};
    EACH (const Unit, child, chooser->node->children) {
        if (can_stay(out->plan, child)) {
            Block *note = ir_piece(out);
            ir_set(note, chooser->choice, choice_of(out, child));
            add_branch(&fork, child, note);
        }
    }
    return fork;
}

/*     if (self->state == VILLAGER_STATE_DAY) { forget what was tried } else { go on with the child
 * } if (status == ETHO_FAILURE) { choose } */
void run_chooser(Block *out, const Unit *node)
{
    Chooser chooser = {out, node, .tried = ir_field(out, storage_of(out->plan, node)->tried),
                       .count = ir_name(out, choice_count_label(node), INDEX)};
    start_with_status(out, MAY_FAIL);
    chooser.choice =
        ir_declare(out, (Local){"choice", .type = INDEX, .initial = ir_integer(out, 0)});
    Fork running = running_choices(&chooser);
    if (running.branches.count == 0) {
        forget_tried(&chooser);
        choose(chooser);
        return;
    }
    if (node->rescore) {
        check_rescore(&chooser);
    }
    ir_if(out, is_innermost(out, node))->comment = "a new round";
    forget_tried(&chooser);
    ir_else(out);
    run_fork(out, running, NULL);
    if (node->rescore) {
        ir_if(out, chooser.due);
        challenge(&chooser);
        ir_end(out);
    }
    visit_choice(out, &chooser);
    ir_end(out);
    ir_if(out, status_is(out, MAY_RUN | MAY_END, MAY_FAIL));
    choose(chooser);
    ir_end(out);
}

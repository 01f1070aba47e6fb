#include "lower/tables/tables.h"

#include "ir/walk.h"
#include "lower/machines/act.h"
#include "lower/machines/decide.h"
#include "lower/machines/enter.h"
#include "lower/machines/exit.h"
#include "lower/machines/transitions.h"
#include "lower/tables/rows.h"
#include "plan/tables.h"

static const IrType INDEX = {.kind = IR_TYPE_INDEX};

typedef void Build(Block *out, const MachineRows *rows);

/* Each is built once for a table, when it is first asked for. */
static Function *function_for(const Block *caller, const MachineRows *rows, Section section,
                              const char *verb, Build *build)
{
    Module *module = caller->module;
    const char *key = arena_format(module->arena, "%s %zu", verb, rows->head->id);
    if (!map_get(&module->shared, key)) {
        Block *out = begin_function(module, section, label_for(rows->head, verb));
        out->origin = (Origin){&rows->head->name.span, rows->head};
        build(out, rows);
        map_put(module->arena, &module->shared, key, ir_finish(out));
    }
    return map_get(&module->shared, key);
}

static const IrExpr *take_state(Block *out, const MachineRows *rows, const char *word)
{
    return ir_parameter(out, (Local){word, .type = rows->state_type});
}

static const IrExpr *declare_state(Block *out, const MachineRows *rows, const char *word,
                                   const IrExpr *initial)
{
    return ir_declare_here(out, (Local){word, .type = rows->state_type, .initial = initial});
}

static const IrExpr *differ(const Block *out, const IrExpr *a, const IrExpr *b)
{
    return ir_compare(out, a, IS_UNEQUAL, b);
}

/* ---- Cells ---- */

/* state - ENEMY_STATE_IDLE */
static const IrExpr *row_of(const Block *out, const MachineRows *rows, const IrExpr *state)
{
    const IrExpr *place = ir_arithmetic(
        out, OP_SUBTRACT, INDEX,
        IR_ARGS(ir_known_within(out, state, (Range){0, 0}), ir_state(out, rows->states.items[0])));
    return rows->row ? ir_stored_cell(out, rows->row, place) : place;
}

static const IrExpr *parent_of(const Block *out, const MachineRows *rows, const IrExpr *state)
{
    return ir_cell(out, rows->parent, row_of(out, rows, state));
}

/* The innermost active state that is a row. */
static const IrExpr *innermost(const Block *out, const MachineRows *rows)
{
    const IrExpr *lane = lane_of(out, rows->head);
    return rows->state ? ir_stored_cell(out, rows->state, row_of(out, rows, lane)) : lane;
}

static void perform(Block *out, const MachineRows *rows, Column *actions, const IrExpr *row)
{
    if (!actions->is_idle) {
        ir_do(out, ir_call(out, rows->perform, IR_ARGS(ir_cell(out, actions, row))));
    }
}

/*     if (enemy_states[row].enter != NULL) { enemy_states[row].enter(self); }
 *     enemy_perform(self, enemy_states[row].enter_action); */
static void do_work(Block *out, const MachineRows *rows, Work work, const IrExpr *row)
{
    if (work.hook) {
        bool is_sure = true;
        EACH (const IrExpr, cell, work.hook->cells) {
            is_sure = is_sure && cell->kind == IR_CALL;
        }
        Block *call = ir_piece(out);
        ir_do(call, ir_call_cell(out, work.hook, row));
        ir_run_if(out,
                  is_sure ? ir_truth(out, true)
                          : differ(out, ir_stored_cell(out, work.hook, row), ir_null(out)),
                  call);
    }
    perform(out, rows, work.action, row);
}

/*     while (enemy_states[inner - ENEMY_STATE_IDLE].parent != machine) { inner = that parent; }
 *     return inner; */
static void build_child_toward(Block *out, const MachineRows *rows)
{
    const IrExpr *machine = take_state(out, rows, "machine");
    const IrExpr *inner = take_state(out, rows, "inner");
    out->function->returns = rows->state_type;
    ir_loop(out, NULL, differ(out, parent_of(out, rows, inner), machine), NULL);
    ir_set(out, inner, parent_of(out, rows, inner));
    ir_end(out);
    ir_return(out, inner);
}

/*     state = enemy_child_toward(state, inner); */
static void step_toward(Block *out, const MachineRows *rows, const IrExpr *state,
                        const IrExpr *inner)
{
    Function *function = function_for(out, rows, SECTION_ROWS, "child_toward", build_child_toward);
    ir_set(out, state, ir_call(out, function, IR_ARGS(state, inner)));
}

typedef void Visit(Block *out, const MachineRows *rows, const IrExpr *state);

/* From the outside in. */
static void for_active_rows(Block *out, const MachineRows *rows, Visit *visit)
{
    Block *work = ir_piece(out);
    if (!rows->nests) {
        Local *state = ir_new_local(
            out, (Local){"state", .type = rows->state_type, .initial = innermost(out, rows)});
        visit(work, rows, ir_local(out, state));
        if (ir_uses(work->statements) & USES_LOCAL) {
            ir_add_declaration(out, state);
        }
        ir_run(out, work);
        return;
    }
    const IrExpr *last = declare_state(out, rows, "innermost", innermost(out, rows));
    const IrExpr *state = declare_state(out, rows, "state", ir_state(out, rows->head));
    ir_repeat(out);
    step_toward(out, rows, state, last);
    visit(out, rows, state);
    ir_end_while(out, differ(out, state, last));
}

typedef void Rest(Block *out, const MachineRows *rows, const Unit *state);

/* What rows leave to the plain meaning.
 *     if (state == ENEMY_STATE_WORK) { enemy_enter_child_of_work(self); } */
static void do_the_rest(Block *out, const MachineRows *rows, const IrExpr *state, Rest *rest)
{
    bool has_switch = false;
    EACH (const Unit, unit, rows->states) {
        Block *work = ir_piece(out);
        rest(work, rows, unit);
        if (ir_is_empty(work)) {
            continue;
        }
        if (!has_switch) {
            ir_switch(out, state);
            has_switch = true;
        }
        ir_case(out, ir_state(out, unit));
        ir_run(out, work);
        if (!ir_ends_in_return(out)) {
            ir_break(out);
        }
    }
    if (has_switch) {
        ir_default(out);
        ir_break(out);
        ir_end(out);
    }
}

/* ---- Entering ---- */

/*     self->state = state;
 *     if (enemy_states[row].timer != 0) { self->timer.any = enemy_states[row].timer; }
 *     enemy_states[row].enter(self); */
static void build_begin(Block *out, const MachineRows *rows)
{
    const IrExpr *state = take_state(out, rows, "state");
    const IrExpr *row = row_of(out, rows, state);
    ir_trace(out, TRACE_ENTER, IR_ARGS(state));
    ir_set(out, lane_of(out, rows->head), state);
    EACH (const TimerColumn, timer, rows->timers) {
        const IrExpr *length = ir_cell(out, timer->column, row);
        Block *start = ir_piece(out);
        ir_set(start, timer->slot, length);
        ir_run_if(out,
                  length->is_known ? ir_truth(out, true) : differ(out, length, ir_integer(out, 0)),
                  start);
    }
    do_work(out, rows, rows->enter, row);
}

static void begin(Block *out, const MachineRows *rows, const IrExpr *state)
{
    Function *function = function_for(out, rows, SECTION_ENTERING, "begin_row", build_begin);
    ir_do(out, ir_call(out, function, IR_ARGS(state)));
}

bool begin_by_row(Block *out, const Unit *state)
{
    const Unit *head = head_of(out->plan, state);
    if (head) {
        begin(out, rows_of(out->module, head), ir_state(out, state));
    }
    return head;
}

static void enter_the_rest(Block *out, const MachineRows *rows, const Unit *state)
{
    (void)rows;
    if (!has_plain_initial(out->plan, state)) {
        enter_body(out, state, NULL);
    }
}

/* `state` is the machine that has stayed active.
 *     do {
 *         state = enemy_child_toward(state, target);
 *         enemy_begin_row(self, state);
 *         if (state == target) { target = enemy_states[row].initial; }
 *     } while (target != ETHO_INACTIVE); */
static void enter_down_to(Block *out, const MachineRows *rows, const IrExpr *state,
                          const IrExpr *target)
{
    if (!rows->nests) {
        begin(out, rows, target);
        do_the_rest(out, rows, target, enter_the_rest);
        return;
    }
    ir_repeat(out);
    step_toward(out, rows, state, target);
    begin(out, rows, state);
    ir_if(out, ir_compare(out, state, IS_EQUAL, target));
    ir_set(out, target, ir_cell(out, rows->initial, row_of(out, rows, state)));
    ir_end(out);
    ir_end_while(out, differ(out, target, ir_state(out, NULL)));
    do_the_rest(out, rows, state, enter_the_rest);
}

/* ---- Leaving ---- */

/*     while (self->state > machine) {
 *         enemy_states[row].exit(self);
 *         self->state = enemy_states[row].parent; */
static void build_leave(Block *out, const MachineRows *rows)
{
    const IrExpr *machine =
        rows->nests ? take_state(out, rows, "machine") : ir_state(out, rows->head);
    const IrExpr *lane = lane_of(out, rows->head);
    EACH (const Unit, state, rows->states) {
        Block *remembering = ir_piece(out);
        if (is_plain_machine(state)) {
            remember_child(remembering, state);
            ir_run_if(out,
                      ir_and(out, ir_compare(out, machine, IS_LESS, ir_state(out, state)),
                             is_active(out, state)),
                      remembering);
        }
    }
    const IrExpr *is_inside = ir_compare(out, lane, IS_GREATER, machine);
    if (rows->nests) {
        ir_loop(out, NULL, is_inside, NULL);
    } else {
        ir_if(out, is_inside);
    }
    const IrExpr *row = row_of(out, rows, lane);
    if (rows->nests || rows->row) { /* leaving a state's inside changes the lane */
        bool is_read = rows->nests || rows->exit.hook || !rows->exit.action->is_idle;
        row = !is_read ? row
                       : ir_declare_here(out, (Local){"row", .type = ir_const(INDEX),
                                                      .initial = ir_cast(out, INDEX, row)});
    }
    do_work(out, rows, rows->exit, row);
    ir_set(out, lane, ir_cell(out, rows->parent, row));
    ir_end(out);
}

static void leave_inside(Block *out, const MachineRows *rows, const IrExpr *machine)
{
    Function *function = function_for(out, rows, SECTION_LEAVING, "leave_rows", build_leave);
    ir_do(out, ir_call(out, function, rows->nests ? IR_ARGS(machine) : IR_NO_ARGS));
}

/* ---- Deciding ---- */

static const IrExpr *count_of(const Block *out, const Column *column)
{
    return ir_runtime_call(out, INDEX, "ETHO_COUNT",
                           IR_ARGS(ir_name(out, column->table->label, INDEX)));
}

/* A binary search, so that no row has to know where its transitions are. */
static void build_search(Block *out, const MachineRows *rows)
{
    const IrExpr *state = take_state(out, rows, "state");
    const IrExpr *low =
        ir_declare(out, (Local){"low", .type = INDEX, .initial = ir_integer(out, 0)});
    const IrExpr *high =
        ir_declare(out, (Local){"high", .type = INDEX, .initial = count_of(out, rows->from)});
    out->function->returns = INDEX;
    ir_loop(out, NULL, ir_compare(out, low, IS_LESS, high), NULL);
    const IrExpr *sum = ir_arithmetic(out, OP_ADD, INDEX, IR_ARGS(low, high));
    const IrExpr *half = ir_arithmetic(out, OP_DIVIDE, INDEX, IR_ARGS(sum, ir_integer(out, 2)));
    const IrExpr *middle =
        ir_declare_here(out, (Local){"middle", .type = ir_const(INDEX), .initial = half});
    ir_if(out, ir_compare(out, ir_stored_cell(out, rows->from, middle), IS_LESS, state));
    ir_set(out, low, ir_arithmetic(out, OP_ADD, INDEX, IR_ARGS(middle, ir_integer(out, 1))));
    ir_else(out);
    ir_set(out, high, middle);
    ir_end(out);
    ir_end(out);
    ir_return(out, low);
}

/* Makes `state` the innermost machine around both it and the target.
 *     while (state != machine) { the later of the two becomes its parent } */
static void find_machine(Block *out, const MachineRows *rows, const IrExpr *state,
                         const IrExpr *target)
{
    const IrExpr *machine = declare_state(out, rows, "around", parent_of(out, rows, target));
    ir_loop(out, NULL, differ(out, state, machine), NULL)->comment =
        "up to the machine that stays active";
    ir_if(out, ir_compare(out, state, IS_GREATER, machine));
    ir_set(out, state, parent_of(out, rows, state));
    ir_else(out);
    ir_set(out, machine, parent_of(out, rows, machine));
    ir_end(out);
    ir_end(out);
}

/*     enemy_leave_rows(self, state);
 *     enemy_perform(self, enemy_transitions[at].action);
 *     enter down to the target, and return */
static void change_state(Block *out, const MachineRows *rows, const IrExpr *state,
                         const IrExpr *target, const IrExpr *at)
{
    if (rows->nests) {
        find_machine(out, rows, state, target);
    }
    leave_inside(out, rows, state);
    perform(out, rows, rows->action, at);
    enter_down_to(out, rows, state, target);
    stop_deciding(out, rows->head);
}

/*     for (unsigned at = first; at < count && enemy_transitions[at].from == state; at++) {
 *         if (enemy_holds(self, enemy_transitions[at].when)) { fire } */
static void try_rows(Block *out, const MachineRows *rows, const IrExpr *state)
{
    size_t reactions = 0;
    EACH (const IrExpr, to, rows->to->cells) {
        reactions += !to->constant.unit;
    }
    Function *search = function_for(out, rows, SECTION_ROWS, "first_transition", build_search);
    const IrExpr *first =
        ir_declare_here(out, (Local){"first", .type = ir_const(INDEX),
                                     .initial = ir_call(out, search, IR_ARGS(state))});
    Local *counter = ir_new_local(out, (Local){"at", .type = INDEX, .initial = first});
    const IrExpr *at = ir_local(out, counter);
    const IrExpr *is_its =
        ir_and(out, ir_compare(out, at, IS_LESS, count_of(out, rows->from)),
               ir_compare(out, ir_stored_cell(out, rows->from, at), IS_EQUAL, state));
    ir_loop(out, counter, is_its, ir_count(out, at, 1));
    ir_if(out, ir_call(out, rows->holds, IR_ARGS(ir_cell(out, rows->when, at))));
    ir_trace(out, TRACE_FIRE,
             IR_ARGS(state, ir_arithmetic(out, OP_SUBTRACT, INDEX, IR_ARGS(at, first))));
    if (reactions < rows->to->cells.count) {
        const IrExpr *target = declare_state(out, rows, "target", ir_cell(out, rows->to, at));
        Block *change = ir_piece(out);
        change_state(change, rows, state, target, at);
        ir_run_if(out,
                  reactions > 0 ? differ(out, target, ir_state(out, NULL)) : ir_truth(out, true),
                  change);
    }
    if (reactions > 0) {
        perform(out, rows, rows->action, at);
    }
    ir_end(out);
    ir_end(out);
}

static void build_attempt(Block *out, const Unit *state)
{
    Block *none = ir_piece(out);
    out->function->doc = "Gives the state that stays active, if a transition fires.";
    out->function->returns = ir_type(IR_TYPE_STATE);
    ir_return(none, ir_cast(out, out->function->returns, ir_state(out, NULL)));
    try_transitions(out, state, none, NULL);
}

/*     kept = enemy_try_work(self);
 *     if (kept != ETHO_INACTIVE) { return; }
 *     enemy_decide_inside_work(self); */
static void decide_the_rest(Block *out, const MachineRows *rows, const Unit *state)
{
    static const Routine attempt = {"try", SECTION_DECIDING, .build = build_attempt};
    if (!has_plain_transitions(out->plan, rows->head, state)) {
        const IrExpr *call = ir_call(out, routine(out, &attempt, state)->function, IR_NO_ARGS);
        const IrExpr *kept = ir_local(out, ir_declare_once(out, "kept", call->type));
        ir_set(out, kept, call);
        ir_if(out, ir_compare(out, kept, IS_AT_LEAST, ir_state(out, out->model->root)));
        ir_return(out, reports_kept(out) ? kept : NULL);
        ir_end(out);
    }
    if (!is_plain_machine(state)) {
        go_on_with(out, decide_inside_routine(out, state));
    }
}

static void decide_row(Block *out, const MachineRows *rows, const IrExpr *state)
{
    if (rows->holds) {
        try_rows(out, rows, state);
    }
    do_the_rest(out, rows, state, decide_the_rest);
}

static void build_decide(Block *out, const MachineRows *rows)
{
    begin_deciding(out, rows->head);
    for_active_rows(out, rows, decide_row);
    end_deciding(out, rows->head);
}

/* ---- Acting ---- */

static void act_row(Block *out, const MachineRows *rows, const IrExpr *state)
{
    do_work(out, rows, rows->update, row_of(out, rows, state));
}

static void build_act(Block *out, const MachineRows *rows)
{
    if (rows->update.hook || !rows->update.action->is_idle) {
        for_active_rows(out, rows, act_row);
    }
}

bool for_rows(Block *out, const Unit *machine, WorkFor work_for)
{
    const Unit *head = head_of(out->plan, machine->children.items[0]);
    bool decides = work_for == decide_routine;
    if (head && work_for == leave_routine) {
        leave_inside(out, rows_of(out->module, head), ir_state(out, machine));
        return true;
    }
    if (head != machine || (!decides && work_for != act_routine)) {
        return false;
    }
    const MachineRows *rows = rows_of(out->module, head);
    Function *function =
        decides ? function_for(out, rows, SECTION_DECIDING, "decide_rows", build_decide)
                : function_for(out, rows, SECTION_ACTING, "act_rows", build_act);
    const IrExpr *has_child = ir_compare(out, lane_of(out, head), IS_GREATER, ir_state(out, head));
    ir_run_if(out, head->is_node ? has_child : ir_truth(out, true), &function->body);
    return true;
}

#include "lower/tables/rows.h"

#include "base/text.h"
#include "lower/actions.h"
#include "lower/lanes.h"
#include "lower/machines/act.h"
#include "lower/machines/exit.h"
#include "lower/machines/transitions.h"
#include "lower/tables/cases.h"
#include "model/describe.h"
#include "model/keywords.h"
#include "plan/firings.h"
#include "plan/tables.h"

/* A column costs every row its width, so it has to serve one row in this many. */
enum { ROWS_FOR_EACH_HOOK = 3, ROWS_FOR_EACH_TIMER = 8 };

typedef struct {
    Arena *arena;
    MachineRows *rows;
    Table *table;
    Cases actions;
    const Block *out; /* for constants */
} Builder;

Label label_for(const Unit *head, const char *verb)
{
    return head->parent ? (Label){.verb = verb, .link = "of", .other = head}
                        : (Label){.verb = verb};
}

bool has_plain_initial(const Plan *plan, const Unit *state)
{
    return is_plain_machine(state) && !state->initial.items[0]->when &&
           !(state->history && storage_of(plan, state)->history);
}

static Table *new_table(const Builder *builder, const char *verb, const char *doc)
{
    Table *table = NEW(builder->arena, Table);
    *table = (Table){label_for(builder->rows->head, verb), .doc = doc};
    return table;
}

/* ---- What states do ---- */

/* Without its calls of routines, so that it shows whether two states do the same. */
static void add_flattened(Block *piece, StmtList statements)
{
    EACH (const Stmt, stmt, statements) {
        const Function *callee = stmt->kind == STMT_RUN ? stmt->value->function : NULL;
        if (callee && callee->may_inline && callee->locals.count == 0 && !callee->has_return) {
            add_flattened(piece, callee->body.statements);
        } else {
            PUSH(piece->module->arena, piece->statements, stmt);
        }
    }
}

static void build_update(Block *out, const Unit *state)
{
    if (is_plain_machine(state) || state->children.count == 0) {
        run_updates(out, state);
    } else {
        ir_run(out, act_routine(out, state));
    }
}

static void build_exit(Block *out, const Unit *state)
{
    bool is_alone = is_plain_machine(state) || state->children.count == 0;
    const Block *work = (is_alone ? exit_routine : leave_routine)(out, state);
    if (is_alone && work->function->locals.count == 0) {
        add_flattened(out, work->statements);
    } else {
        ir_run(out, work);
    }
}

static Block **pieces_for(const Builder *builder, void (*build)(Block *out, const Unit *state))
{
    UnitList states = builder->rows->states;
    Block **pieces = NEW_ARRAY(builder->arena, Block *, states.count);
    for (size_t i = 0; i < states.count; i++) {
        pieces[i] = ir_piece(builder->actions.out);
        pieces[i]->origin = (Origin){&states.items[i]->name.span, states.items[i]};
        build(pieces[i], states.items[i]);
    }
    return pieces;
}

/* The call, if all that the piece does is call a hook that takes the agent and nothing of its own.
 */
static const IrExpr *lone_hook(const Block *piece)
{
    const Stmt *stmt = piece->statements.count == 1 ? piece->statements.items[0] : NULL;
    const IrExpr *call = stmt && stmt->kind == STMT_EVALUATE ? stmt->value : NULL;
    if (!call || call->kind != IR_CALL || call->function->linkage != LINKAGE_GAME) {
        return NULL;
    }
    const Callback *callback = call->function->callback;
    size_t most = piece->model->context && !is_c89(piece->model) ? 2 : 1; /* as on the 8051 */
    bool is_plain = callback->takes_agent && !callback->is_extern && ir_is_void(call->type) &&
                    callback->hook->params.count == 0 && call->operands.count <= most;
    return is_plain ? call : NULL;
}

/* NULL if there are so few hooks that cases are smaller. */
static Column *hook_column(Builder *builder, Block **pieces, const char *word)
{
    size_t count = builder->rows->states.count;
    Map distinct = {0};
    IrType type = ir_type(IR_TYPE_FUNCTION);
    for (size_t i = 0; i < count; i++) {
        const IrExpr *call = lone_hook(pieces[i]);
        if (call) {
            map_add(builder->arena, &distinct, call->function->callback->name);
            type.function = call->function;
        }
    }
    if (distinct.count * ROWS_FOR_EACH_HOOK < count) {
        return NULL;
    }
    Column *column = ir_column(builder->out, builder->table, word, type);
    for (size_t i = 0; i < count; i++) {
        const IrExpr *call = lone_hook(pieces[i]);
        PUSH(builder->arena, column->cells, call ? call : ir_null(builder->out));
        pieces[i]->statements.count = call ? 0 : pieces[i]->statements.count;
    }
    return column;
}

static const char *words_for(Arena *arena, ActionList actions, const char *verb, const Unit *state)
{
    return actions.count > 0 ? CONCAT(arena, "do ", describe_actions(arena, actions))
                             : CONCAT(arena, "do ", verb, " ", state->name.text);
}

static Work add_work(Builder *builder, Block **pieces, const char *word)
{
    Arena *arena = builder->arena;
    Work work = {hook_column(builder, pieces, word), NULL};
    work.action =
        ir_column(builder->out, builder->table, work.hook ? CONCAT(arena, word, "_action") : word,
                  ir_type(IR_TYPE_VOID));
    for (size_t i = 0; i < builder->rows->states.count; i++) {
        const Unit *state = builder->rows->states.items[i];
        ActionList actions = text_equal(word, "enter")  ? state->enter
                             : text_equal(word, "exit") ? state->exit
                                                        : state->update;
        PUSH(arena, work.action->cells,
             case_for(&builder->actions, pieces[i], words_for(arena, actions, word, state), state));
        work.action->is_idle = (i == 0 || work.action->is_idle) && ir_is_empty(pieces[i]);
    }
    return work;
}

/* ---- Timers ---- */

/* The place of `self->timer.any = 180;` among the constants that the piece begins by storing, whose
 * order cannot show; or the piece's length. */
static size_t find_start(const Block *piece, const Slot *slot)
{
    for (size_t i = 0; i < piece->statements.count; i++) {
        const Stmt *stmt = piece->statements.items[i];
        if (stmt->kind != STMT_EVALUATE || stmt->value->kind != IR_ASSIGN ||
            !stmt->value->operands.items[1]->is_known) {
            break;
        }
        const IrExpr *place = stmt->value->operands.items[0];
        const IrExpr *value = stmt->value->operands.items[1];
        if (place->kind == IR_SLOT && place->slot == slot && value->type.range.low > 0 &&
            !(value->uses & USES_SELF) && value->type.range.high <= UINT32_MAX) {
            return i;
        }
    }
    return piece->statements.count;
}

static void add_timer(Builder *builder, Block **pieces, const Slot *slot)
{
    Arena *arena = builder->arena;
    MachineRows *rows = builder->rows;
    size_t users = 0;
    for (size_t i = 0; i < rows->states.count; i++) {
        users += find_start(pieces[i], slot) < pieces[i]->statements.count;
    }
    if (users < 2 || users * ROWS_FOR_EACH_TIMER < rows->states.count) {
        return;
    }
    const char *word =
        rows->timers.count > 0 ? arena_format(arena, "timer_%zu", rows->timers.count + 1) : "timer";
    TimerColumn *timer = NEW(arena, TimerColumn);
    *timer =
        (TimerColumn){ir_slot(builder->out, slot), ir_column(builder->out, builder->table, word,
                                                             ir_integer_type((Range){0, 0}))};
    PUSH(arena, rows->timers, timer);
    for (size_t i = 0; i < rows->states.count; i++) {
        StmtList *statements = &pieces[i]->statements;
        size_t at = find_start(pieces[i], slot);
        const IrExpr *value = ir_integer(builder->out, 0);
        if (at < statements->count) {
            const Stmt *start = statements->items[at];
            const char **name = &builder->table->row_names.items[i];
            value = start->value->operands.items[1];
            *name = start->comment ? CONCAT(arena, *name, ", ", start->comment) : *name;
            for (statements->count--; at < statements->count; at++) {
                statements->items[at] = statements->items[at + 1];
            }
        }
        timer->column->type.range = range_hull(timer->column->type.range, value->type.range);
        PUSH(arena, timer->column->cells, value);
    }
}

/* ---- The tables ---- */

/*     ENEMY_ROW_PATROL, for that state and for each node of its tree */
static void add_row_numbers(Builder *builder)
{
    Arena *arena = builder->arena;
    MachineRows *rows = builder->rows;
    const Block *out = builder->out;
    Table *table =
        new_table(builder, "rows", "For each state and node, the row that it is or lies in.");
    Numbering *numbering = NEW(arena, Numbering);
    PUSH(arena, out->module->numberings, numbering);
    rows->row =
        ir_column(out, table, "row", ir_integer_type((Range){0, (int64_t)rows->states.count - 1}));
    rows->state = ir_column(out, builder->table, "state", rows->state_type);
    const IrExpr *row = NULL;
    for (size_t id = rows->head->id + 1; id <= rows->head->last; id++) {
        const Unit *unit = out->model->units.items[id];
        if (head_of(out->plan, unit) == rows->head) {
            row = ir_name(out, (Label){.is_upper = true, .verb = "ROW", .unit = unit},
                          ir_type(IR_TYPE_INDEX));
            PUSH(arena, *numbering, row->label);
            PUSH(arena, rows->state->cells, ir_state(out, unit));
        }
        PUSH(arena, rows->row->cells, row);
        PUSH(arena, table->row_names,
             (unit->name.text ? describe_path : describe_body)(arena, unit));
    }
}

/*     {enemy_hook_look, NULL, enemy_hook_relax, 180, ENEMY_ROOT, ETHO_INACTIVE}, */
static void add_states(Builder *builder)
{
    Arena *arena = builder->arena;
    MachineRows *rows = builder->rows;
    const Block *out = builder->out;
    EACH (const Unit, state, rows->states) {
        PUSH(arena, builder->table->row_names, describe_path(arena, state));
    }
    Block **entering = pieces_for(builder, start_unit);
    EACH (const Slot, slot, out->plan->storage->slots) {
        if (is_timer(slot->fields.items[0])) {
            add_timer(builder, entering, slot);
        }
    }
    rows->enter = add_work(builder, entering, "enter");
    rows->update = add_work(builder, pieces_for(builder, build_update), "update");
    rows->exit = add_work(builder, pieces_for(builder, build_exit), "exit");
    rows->parent = ir_column(out, builder->table, "parent", rows->state_type);
    rows->initial = ir_column(out, builder->table, "initial", rows->state_type);
    EACH (const Unit, state, rows->states) {
        const Unit *initial =
            has_plain_initial(out->plan, state) ? state->initial.items[0]->target : NULL;
        PUSH(arena, rows->parent->cells, ir_state(out, state->parent));
        PUSH(arena, rows->initial->cells, ir_state(out, initial));
        rows->nests |= state->parent != rows->head;
    }
    if (rows->states.count < rows->head->last - rows->head->id) {
        add_row_numbers(builder);
    }
}

static const char *words_and(Arena *arena, const char *key, const Expr *value)
{
    return value ? CONCAT(arena, key, " ", describe_expr(arena, value)) : NULL;
}

/* `on success when sees`. It has no length of an `after`, so that states can share the test. */
static const char *test_words(Arena *arena, const Transition *transition)
{
    const char *words[] = {transition->on ? CONCAT(arena, "on ", outcome_word(transition->on))
                                          : NULL,
                           transition->after ? "when time is up" : NULL,
                           words_and(arena, transition->after ? "and" : "when", transition->when),
                           words_and(arena, "for", transition->held_for),
                           words_and(arena, "cooldown", transition->cooldown)};
    const char *text = text_join_present(arena, " ", words, COUNT_OF(words));
    return *text ? text : "always";
}

/* What the row's names do not show: `after: 1s`, and the author's `doc`. */
static const char *row_comment(Arena *arena, const Transition *transition, bool can_pass)
{
    Transition shown = {.after = transition->after};
    if (!can_pass) {
        shown.on = transition->on;
        shown.when = transition->when;
    }
    const char *keys = describe_transition(arena, &shown);
    const char *parts[] = {*keys ? keys : NULL, transition->doc};
    return *keys || transition->doc ? text_join_present(arena, ". ", parts, COUNT_OF(parts)) : NULL;
}

static void add_test(const MachineRows *rows, Cases *tests, const Transition *transition)
{
    Arena *arena = tests->out->module->arena;
    Block *out = ir_piece(tests->out);
    Block *spending = ir_piece(out);
    out->origin = spending->origin = (Origin){&transition->span, transition->source};
    const IrExpr *condition = transition_condition(out, transition);
    begin_firing(spending, transition);
    bool can_pass = !ir_is_false(condition);
    if (!can_pass) {
        ir_heading(out, NULL,
                   "A `finish` inside the state fires such a row itself, or nothing does.");
    }
    if (ir_is_empty(spending) || !can_pass) {
        ir_return(out, condition);
    } else {
        ir_return(spending, ir_truth(out, true));
        ir_run_if(out, condition, spending);
    }
    if (!ir_ends_in_return(out)) {
        ir_return(out, ir_truth(out, false));
    }
    const char *words = can_pass ? test_words(arena, transition) : "never here";
    PUSH(arena, rows->when->cells, case_for(tests, out, words, transition->source));
    PUSH(arena, rows->when->table->row_names, row_comment(arena, transition, can_pass));
}

static const IrExpr *action_for(Builder *builder, const Transition *transition)
{
    Block *out = ir_piece(builder->actions.out);
    out->origin = (Origin){&transition->span, transition->source};
    if (is_reaction(transition)) {
        run_actions(inside(out, transition->source), transition->actions);
    } else {
        run_between(out, transition, firing_of(out->plan, transition)->kept, true);
    }
    Column *column = builder->rows->action;
    column->is_idle = (column->cells.count == 0 || column->is_idle) && ir_is_empty(out);
    return case_for(&builder->actions, out,
                    words_for(builder->arena, transition->actions, "leave", transition->source),
                    transition->source);
}

/*     {ENEMY_STATE_IDLE, ENEMY_WHEN_SEES, ENEMY_DO_SHOUT, ENEMY_STATE_TRACK}, */
static void add_transitions(Builder *builder)
{
    Arena *arena = builder->arena;
    MachineRows *rows = builder->rows;
    const Block *out = builder->out;
    Table *table =
        new_table(builder, "transitions", "In written order. A reaction goes to no state.");
    Cases tests = begin_cases(out->module, label_for(rows->head, "holds"), "test");
    tests.out->function->returns = ir_type(IR_TYPE_BOOL);
    rows->from = ir_column(out, table, "from", rows->state_type);
    rows->when = ir_column(out, table, "when", ir_type(IR_TYPE_VOID));
    rows->action = ir_column(out, table, "action", ir_type(IR_TYPE_VOID));
    rows->to = ir_column(out, table, "to", rows->state_type);
    EACH (const Unit, state, rows->states) {
        bool is_plain = has_plain_transitions(out->plan, rows->head, state);
        for (size_t i = 0; is_plain && i < state->transitions.count; i++) {
            const Transition *transition = state->transitions.items[i];
            const IrExpr *action = action_for(builder, transition);
            PUSH(arena, rows->from->cells, ir_state(out, state));
            add_test(rows, &tests, transition);
            PUSH(arena, rows->action->cells, action);
            PUSH(arena, rows->to->cells, ir_state(out, transition->target));
        }
    }
    rows->when->type = number_type(&tests);
    rows->holds = finish_cases(&tests);
}

const MachineRows *rows_of(Module *module, const Unit *head)
{
    Arena *arena = module->arena;
    const char *key = arena_format(arena, "rows %zu", head->id);
    MachineRows *rows = map_get(&module->shared, key);
    if (rows) {
        return rows;
    }
    rows = NEW(arena, MachineRows);
    Builder builder = {arena, rows,
                       .actions = begin_cases(module, label_for(head, "perform"), "action")};
    builder.out = builder.actions.out;
    *rows = (MachineRows){head, .state_type = lane_of(builder.out, head)->type};
    builder.table = new_table(&builder, "states", "In written order, each before what it holds.");
    for (size_t id = head->id + 1; id <= head->last; id++) {
        Unit *unit = module->plan->model->units.items[id];
        if (head_of(module->plan, unit) == head) {
            PUSH(arena, rows->states, unit);
        }
    }
    add_states(&builder);
    add_transitions(&builder);
    rows->enter.action->type = rows->update.action->type = rows->exit.action->type =
        rows->action->type = number_type(&builder.actions);
    rows->perform = finish_cases(&builder.actions);
    map_put(arena, &module->shared, key, rows);
    return rows;
}

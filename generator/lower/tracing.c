/* What an agent says about itself under ETHO_TRACE, beside the trace statements in its logic. */
#include "base/text.h"
#include "base/unreachable.h"
#include "ir/labels.h"
#include "ir/walk.h"
#include "lower/expressions.h"
#include "lower/hooks.h"
#include "lower/lower.h"
#include "lower/records.h"
#include "lower/rhythms.h"
#include "lower/timers.h"
#include "lower/traced_values.h"
#include "model/describe.h"
#include "model/records.h"

#include <string.h>

/* ---- What the logic reaches ---- */

typedef struct {
    Module *module;
    bool *is_reached;   /* by function */
    Function **callees; /* by callback */
    bool *is_in_table;  /* by callback, so it needs a function to stand in for it */
} Search;

static void search_function(Search *search, const Function *function);

static void note_call(void *context, const IrExpr *expr)
{
    Search *search = context;
    Function *callee = expr->kind == IR_CALL ? expr->function : NULL;
    for (size_t i = 0; expr->kind == IR_CELL && i < expr->column->cells.count; i++) {
        const IrExpr *cell = expr->column->cells.items[i];
        if (cell->kind == IR_CALL) {
            search->is_in_table[cell->function->callback->index] = true;
            note_call(search, cell);
        }
    }
    if (callee && callee->callback) {
        search->callees[callee->callback->index] = callee;
    } else if (callee && callee->linkage == LINKAGE_PRIVATE && !search->is_reached[callee->id]) {
        search->is_reached[callee->id] = true;
        search_function(search, callee);
    }
}

static void search_function(Search *search, const Function *function)
{
    ir_walk(&(Walker){search, NULL, note_call, USES_FUNCTION}, function->body.statements);
}

/* ---- Functions that the trace's tables point to ---- */

static const IrExpr *any_agent(Block *out)
{
    return ir_parameter(out,
                        (Local){"agent", .type = ir_pointer_to(ir_const(ir_type(IR_TYPE_VOID)))});
}

/* An agent does not hold its tuning, so each call leaves a copy for the trace.
 *     const grunt_tuning *tuning = &grunt_traced_tuning; */
static const Function *finish_reading(Block *out)
{
    if (ir_uses(out->statements) & USES_TUNING) {
        const IrExpr *copy = ir_name(out, traced_tuning_label(), ir_type(IR_TYPE_VOID));
        ir_declare(out, (Local){.implicit = USES_TUNING,
                                .type = ir_implicit_type(USES_TUNING),
                                .initial = ir_address(out, copy)});
    }
    return ir_finish(out);
}

/*     ETHO_REPORT_VARIABLE(out, "sight", "float", etho_float_value(tuning->sight)); */
static void report_tuning(Block *out, const IrExpr *visitor)
{
    EACH (const Constant, constant, out->model->tuning) {
        Type type = constant->tuning->type;
        const IrExpr *value = evaluate(outside(out, NULL), constant->tuning->reading.value);
        ir_do_runtime(out, "ETHO_REPORT_VARIABLE",
                      IR_ARGS(visitor, ir_text(out, constant->name.text),
                              ir_text(out, describe_type(out->module->arena, type)),
                              traced_value(out, type, value)));
    }
    out->module->tracing.variable_count += out->model->tuning.count;
}

/*     const guard_agent *self = (const guard_agent *)agent;
 *     ETHO_REPORT_VARIABLE(out, "ammo", "uint8", etho_integer_value(self->bb.ammo)); */
static const Function *read_function(Module *module)
{
    Block *out = ir_begin(module, SECTION_TRACING, (Label){.verb = "trace_read"});
    ir_declare_self(out, ir_const(ir_implicit_type(USES_SELF)), any_agent(out));
    const IrExpr *visitor =
        ir_parameter(out, (Local){"out", .type = ir_pointer_to(ir_runtime_type("etho_visitor"))});
    Block *reports = ir_piece(out);
    EACH (const Variable, variable, out->model->variables) {
        const IrExpr *value = (variable->is_trigger ? trigger_is_true : ir_variable)(out, variable);
        VariableList parts = plain_parts(module->arena, variable);
        EACH (const Variable, part, parts) {
            ir_do_runtime(reports, "ETHO_REPORT_VARIABLE",
                          IR_ARGS(visitor, ir_text(out, describe_variable(module->arena, part)),
                                  ir_text(out, describe_type_of(module->arena, part)),
                                  traced_value(out, part->type, place_of_part(out, value, part))));
        }
        module->tracing.variable_count += parts.count;
    }
    if (!(ir_uses(reports->statements) & USES_SELF)) {
        ir_do(out, ir_discard(out, ir_implicit(out, USES_SELF)));
    }
    ir_run(out, reports);
    report_tuning(out, visitor);
    return finish_reading(out);
}

/*     ETHO_REPORT_TIMER(out, ETHO_TIMER, GUARD_STATE_SEARCH, 0, "wait: 8s", self->wait); */
static void report_timer(Block *out, const IrExpr *visitor, const Field *timer, const IrExpr *left)
{
    static const char *const kinds[2][2] = {{"ETHO_TIMER", "ETHO_COOLDOWN"},
                                            {"ETHO_TICK_TIMER", "ETHO_TICK_COOLDOWN"}};
    Arena *arena = out->module->arena;
    const char *kind = kinds[timer->in_ticks][!timer->scope];
    int key = (int)strcspn(timer->cause, " ");
    const char *text = arena_format(arena, "%.*s:%s", key, timer->cause, timer->cause + key);
    if (timer->trigger) {
        text = arena_format(arena, "%s's %s", timer->trigger->name.text, text);
    }
    const IrExpr *transition = ir_integer(out, timer->transition != NULL);
    if (timer->transition) {
        const IrExpr *number =
            ir_name(out, transition_label(timer->transition), ir_type(IR_TYPE_INDEX));
        transition = ir_calculate(out, number, OP_ADD, transition);
    }
    ir_do_runtime(out, "ETHO_REPORT_TIMER",
                  IR_ARGS(visitor, ir_runtime_name(out, kind, ir_runtime_type("etho_timer_kind")),
                          ir_state(out, timer->unit ? timer->unit : out->model->root), transition,
                          ir_text(out, text), left));
    out->module->tracing.timer_count++;
}

/* Which functions the logic calls. Only those are printed. */
typedef struct {
    const bool *by_id;
    size_t count;
} Reached;

static bool calls_only(Reached reached, const IrExpr *expr)
{
    bool is_there = expr->kind != IR_CALL ||
                    (expr->function->id < reached.count && reached.by_id[expr->function->id]) ||
                    expr->function->linkage != LINKAGE_PRIVATE;
    for (size_t i = 0; is_there && i < expr->operands.count; i++) {
        is_there = calls_only(reached, expr->operands.items[i]);
    }
    return is_there;
}

static void report_period(Block *out, const IrExpr *visitor, const Periodic *periodic,
                          Reached reached)
{
    bool counts_up = periodic->timer && periodic->timer->kind == FIELD_COUNTUP;
    const IrExpr *left = counts_up ? left_of_period(out, periodic) : NULL;
    if (left && calls_only(reached, left)) {
        report_timer(out, visitor, periodic->timer, left);
    }
}

/* That of a `for` runs only if its condition was found true in this tick. */
static const IrExpr *left_of_countdown(const Block *out, const Field *timer)
{
    const Hold *hold = timer->transition ? &transition_storage(out->plan, timer->transition)->hold
                       : timer->unit     ? &storage_of(out->plan, timer->unit)->hold
                                         : NULL;
    if (!hold || hold->timer != timer) {
        return ir_field(out, timer);
    }
    const IrExpr *is_true =
        ir_compare(out, ir_field(out, hold->streak), IS_EQUAL, ir_integer(out, STREAK_TICKS));
    return ir_choice(out, is_true, ir_field(out, timer), ir_integer(out, 0));
}

/* NULL if nothing ever runs out. */
static const Function *read_timers_function(Module *module, Reached reached)
{
    Block *out = ir_begin(module, SECTION_TRACING, (Label){.verb = "trace_read_timers"});
    ir_declare_self(out, ir_const(ir_implicit_type(USES_SELF)), any_agent(out));
    const IrExpr *visitor =
        ir_parameter(out, (Local){"out", .type = ir_pointer_to(ir_runtime_type("etho_visitor"))});
    EACH (const Field, field, out->plan->storage->fields) {
        if (field->kind == FIELD_COUNTDOWN && !field->is_streak) {
            report_timer(out, visitor, field, left_of_countdown(out, field));
        }
    }
    EACH (const Unit, unit, out->model->units) {
        const UnitStorage *storage = storage_of(out->plan, unit);
        for (size_t i = 0; i < unit->every.count; i++) {
            report_period(out, visitor, &storage->every[i], reached);
        }
        report_period(out, visitor, &storage->rescore, reached);
        report_period(out, visitor, &storage->period, reached);
    }
    return module->tracing.timer_count > 0 ? finish_reading(out) : NULL;
}

/*     return guard_in((const guard_agent *)agent, (guard_state)unit); */
static const Function *is_active_function(Module *module)
{
    Block *out = ir_begin(module, SECTION_TRACING, (Label){.verb = "trace_in"});
    const IrExpr *agent = ir_cast(out, ir_const(ir_implicit_type(USES_SELF)), any_agent(out));
    const IrExpr *unit = ir_parameter(out, (Local){"unit", .type = ir_type(IR_TYPE_INDEX)});
    out->function->returns = ir_type(IR_TYPE_BOOL);
    ir_return(out, ir_call_for(out, module->in, agent,
                               IR_ARGS(ir_cast(out, ir_type(IR_TYPE_STATE), unit))));
    return ir_finish(out);
}

/*     return etho_unit_name(&guard_definition, state); */
static const Function *state_name_function(Module *module)
{
    Block *out = ir_begin(module, SECTION_TRACING, public_label("state_name"));
    const IrExpr *state = ir_parameter(out, (Local){"state", .type = ir_type(IR_TYPE_STATE)});
    const IrExpr *definition = ir_name(out, public_label("definition"), ir_type(IR_TYPE_VOID));
    out->function->linkage = LINKAGE_PUBLIC;
    out->function->returns = ir_text(out, "")->type;
    ir_return(out, ir_runtime_call(out, out->function->returns, "etho_unit_name",
                                   IR_ARGS(ir_address(out, definition), state)));
    return ir_finish(out);
}

/* ---- Hooks ---- */

/*     const etho_value values[] = {etho_integer_value(cell)};
 *     ETHO_REPORT(etho_trace_call, ETHO_TEXT("move_to"), values, 1); */
static void report_values(Block *out, TraceEvent event, const Callback *callback, IrExprList values)
{
    const IrExpr *count = ir_integer(out, (int64_t)values.count);
    const IrExpr *array = ir_null(out);
    if (values.count > 0) {
        array = ir_declare_here(out, (Local){event == TRACE_CALL ? "values" : "fields",
                                             .type = ir_const(values.items[0]->type),
                                             .length = count, .initial = ir_list(out, values)});
    }
    ir_trace(out, event, IR_ARGS(traced_name(out, callback->name), array, count));
}

/* An `out` parameter shows what it holds beforehand. */
static void report_call(Block *out, const Callback *callback, IrExprList own)
{
    IrExprList values = {0};
    EACH (const IrExpr, parameter, own) {
        const Variable *declared = parameter->local->declared;
        if (declared) {
            bool is_pointer = declared->is_out && !declared->type.count;
            add_traced_values(out, declared->type,
                              is_pointer ? ir_dereference(out, parameter) : parameter, &values);
        }
    }
    report_values(out, TRACE_CALL, callback, values);
}

/*     etho_status answer = guard_hook_move_to(self, cell);
 *     ETHO_REPORT(etho_trace_answer, ETHO_TEXT("move_to"), etho_status_value(answer));
 *     return answer; */
static void report_answer(Block *out, const Callback *callback, const IrExpr *call)
{
    const IrExpr *answer =
        ir_declare_here(out, (Local){"answer", .type = call->type, .initial = call});
    Type type = callback->hook->returns;
    IrExprList values = {0};
    if (callback->hook->kind == HOOK_TASK) {
        PUSH(out->module->arena, values,
             ir_runtime_call(out, ir_runtime_type("etho_value"), "etho_status_value",
                             IR_ARGS(answer)));
    } else {
        add_traced_values(out, type, answer, &values);
    }
    if (is_compound(type)) {
        report_values(out, TRACE_ANSWERS, callback, values);
    } else {
        ir_trace(out, TRACE_ANSWER, IR_ARGS(traced_name(out, callback->name), values.items[0]));
    }
    ir_return(out, answer);
}

/* It takes what its callee takes, and always the agent. */
static const Function *wrapper_function(Module *module, Function *callee, bool is_in_table)
{
    const Callback *callback = callee->callback;
    bool has_values = !callback->is_abort && callback->hook->params.count > 0;
    bool lacks_agent = !callback->takes_agent && !callback->is_indirect;
    bool is_plain = ir_is_void(callee->returns) || callback->hook->kind == HOOK_TASK;
    if (!has_values && is_plain && !lacks_agent && !is_in_table) {
        return NULL;
    }
    Block *out = ir_begin(module, SECTION_TRACING, callback_label("traced", callback));
    out->function->returns = callee->returns;
    if (!callback->is_indirect) {
        take_agent_parameters(out, callback);
    }
    IrExprList own = take_own_parameters(out, callback);
    report_call(out, callback, own);
    if (ir_is_void(callee->returns)) {
        ir_do(out, ir_call(out, callee, own));
    } else {
        report_answer(out, callback, ir_call(out, callee, own));
    }
    return ir_finish(out);
}

void lower_tracing(Module *module)
{
    const Model *model = module->plan->model;
    Arena *arena = module->arena;
    Tracing *tracing = &module->tracing;
    CallbackList callbacks = module->plan->callbacks->all;
    Search search = {module, NEW_ARRAY(arena, bool, module->functions.count),
                     NEW_ARRAY(arena, Function *, callbacks.count + 1),
                     NEW_ARRAY(arena, bool, callbacks.count + 1)};
    EACH (const Function, function, module->entry_points) {
        search_function(&search, function);
    }
    const Reached reached = {search.is_reached, module->functions.count};
    tracing->is_active = is_active_function(module);
    tracing->read = model->variables.count + model->tuning.count > 0 ? read_function(module) : NULL;
    tracing->read_timers = read_timers_function(module, reached);
    tracing->state_name = state_name_function(module);
    EACH (const Callback, callback, callbacks) {
        Function *callee = search.callees[callback->index];
        if (callee) {
            TracedHook *hook = NEW(arena, TracedHook);
            *hook =
                (TracedHook){callback, callee,
                             wrapper_function(module, callee, search.is_in_table[callback->index])};
            PUSH(arena, tracing->hooks, hook);
        }
    }
}

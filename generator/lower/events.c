#include "lower/events.h"

#include "base/text.h"
#include "ir/builder.h"
#include "ir/conditions.h"
#include "ir/expressions.h"
#include "ir/functions.h"
#include "ir/labels.h"
#include "ir/types.h"
#include "lower/records.h"
#include "lower/tick/entry_points.h"
#include "lower/timers.h"
#include "lower/traced_values.h"
#include "model/records.h"

static const IrType INDEX = {.kind = IR_TYPE_INDEX};

static const IrExpr *queue_of(const Block *out)
{
    return ir_address(out, ir_field(out, out->plan->storage->queue));
}

/* `name`(&self->queue, 4), and perhaps one more argument */
static const IrExpr *call_queue(const Block *out, const char *name, const IrExpr *more)
{
    IrExprList arguments = IR_ARGS(queue_of(out), ir_integer(out, out->model->queue), more);
    arguments.count -= !more;
    return ir_runtime_call(out, INDEX, name, arguments);
}

/* self->events[place].kind for 0, and its `values` for 1 */
static const IrExpr *queued(const Block *out, const IrExpr *place, size_t field)
{
    const IrExpr *event = ir_element(out, ir_field(out, out->plan->storage->events), place);
    return ir_member(out, event, out->model->queued->fields.items[field]);
}

static const IrExpr *queued_values(const Block *out, const IrExpr *place, const Variable *event)
{
    const IrExpr *all = queued(out, place, 1);
    return ir_member(out, all, find_field(all->type.record, event->name.text));
}

static const IrExpr *kind_of(const Block *out, const Variable *event)
{
    Value kind = {0};
    while (out->model->events.items[kind.integer] != event) {
        kind.integer++;
    }
    return ir_constant(out, out->model->queued->fields.items[0]->type, kind);
}

static VariableList parameters_of(const Variable *event)
{
    return event->values ? event->values->type.record->fields : (VariableList){0};
}

/* ---- Raising ---- */

/*     const unsigned place = etho_queue_room(&self->queue, 4);
 *     if (place == ETHO_NO_PLACE) { return false; }
 *     self->events[place].kind = ROBOT_EVENT_REMOTE;
 *     self->events[place].values.remote.button = button; */
static void fill_place(Block *out, const Variable *event, const IrExpr *room, const IrExpr *refusal)
{
    Arena *arena = out->module->arena;
    VariableList parameters = parameters_of(event);
    IrExprList values = {0};
    IrExprList report = {0};
    out->origin.span = &event->name.span;
    PUSH(arena, report, traced_word(out, event->name.text));
    EACH (const Variable, parameter, parameters) {
        const IrExpr *value =
            ir_parameter(out, (Local){.declared = parameter, .type = ir_parameter_type(parameter)});
        PUSH(arena, values, value);
        add_traced_values(out, parameter->type, value, &report);
    }
    const IrExpr *place =
        ir_declare(out, (Local){"place", .type = ir_const(INDEX), .initial = room});
    ir_if(out, ir_compare(out, place, IS_EQUAL, ir_runtime_name(out, "ETHO_NO_PLACE", INDEX)));
    ir_trace(out, TRACE_OVERFLOW, report);
    ir_return(out, refusal);
    ir_end(out);
    ir_set(out, queued(out, place, 0), kind_of(out, event));
    EACH (const Variable, parameter, parameters) {
        const IrExpr *field = ir_member(out, queued_values(out, place, event), parameter);
        ir_do(out, assignment_of(out, field, values.items[parameter->index]));
    }
}

void lower_raising(Module *module)
{
    EACH (const Variable, event, module->plan->model->events) {
        Label label = public_label("raise");
        label.name = &event->name;
        const char *doc = CONCAT(module->arena, event->name.doc, event->name.doc ? " " : NULL,
                                 "False if the queue is full. One interrupt or thread may raise "
                                 "events while the agent ticks.");
        Block *out = begin_entry_point(module, label, ir_type(IR_TYPE_BOOL), USES_SELF, doc);
        fill_place(out, event, call_queue(out, "etho_queue_room", NULL), ir_truth(out, false));
        ir_do(out, call_queue(out, "etho_queue_add", NULL));
        ir_return(out, ir_truth(out, true));
        ir_finish(out);
    }
}

/*     robot_queue_remote(self, ROBOT_KEY_HALT); */
void raise_event(Where where, const Action *action)
{
    Module *module = where.out->module;
    const Variable *event = action->target->variable;
    const char *key = CONCAT(module->arena, "raise ", event->name.text);
    Function *function = map_get(&module->shared, key);
    if (!function) {
        Block *out =
            ir_begin(module, SECTION_EVENTS, (Label){.verb = "queue", .name = &event->name});
        const IrExpr *turns = ir_field(out, out->plan->storage->turns);
        fill_place(out, event, call_queue(out, "etho_queue_add_own", turns), NULL);
        function = ir_finish(out);
        map_put(module->arena, &module->shared, key, function);
    }
    IrExprList values = action->value ? evaluate_parts(where, action->value) : IR_NO_ARGS;
    ir_do(where.out, ir_call(where.out, function, values))->comment = "raise";
}

/* ---- Taking ---- */

static void drop_if(Block *out, bool drops, const IrExpr *place)
{
    if (drops) {
        ir_do(out, call_queue(out, "etho_queue_drop", place));
    }
}

/*     self->bb.remote.button = self->events[place].values.remote.button;
 *     self->remote_holds = true; */
static void make_true(Block *out, const IrExpr *place, const Variable *event, bool drops)
{
    const TriggerStorage *storage = trigger_storage(out->plan, event);
    VariableList parameters = parameters_of(event);
    out->origin.span = &event->name.span;
    EACH (const Variable, parameter, parameters) {
        ir_do(out, assignment_of(out, ir_member(out, ir_variable(out, event->values), parameter),
                                 ir_member(out, queued_values(out, place, event), parameter)));
    }
    drop_if(out, drops, place);
    if (storage->holds) {
        ir_set(out, ir_field(out, storage->holds), ir_truth(out, true));
    }
    if (storage->left) {
        start_timer(outside(out, out->model->root), storage->left, event->keep_for);
    }
}

/* Such a hook may raise an event, so the one that is taken has to make room first. */
static bool a_keep_calls_hooks(VariableList events)
{
    EACH (const Variable, event, events) {
        if (event->keep_for && (event->keep_for->effects & EFFECT_CALLS)) {
            return true;
        }
    }
    return false;
}

/*     const unsigned place = etho_queue_first(&self->queue, 4, NULL);
 *     switch (self->events[place].kind) { ... }
 *     etho_queue_drop(&self->queue, 4, place); */
static Function *taking_function(Module *module)
{
    Block *out = ir_begin(module, SECTION_EVENTS, (Label){.verb = "take_event"});
    const Field *turns = out->plan->storage->turns;
    const IrExpr *first =
        call_queue(out, "etho_queue_first", turns ? ir_field(out, turns) : ir_null(out));
    const IrExpr *place =
        ir_declare(out, (Local){"place", .type = ir_const(INDEX), .initial = first});
    VariableList events = out->model->events;
    bool drops_early = a_keep_calls_hooks(events);
    if (events.count == 1) {
        make_true(out, place, events.items[0], drops_early);
    } else {
        ir_switch(out, queued(out, place, 0));
        EACH (const Variable, event, events) {
            ir_case(out, kind_of(out, event));
            make_true(out, place, event, drops_early);
            ir_break(out);
        }
        ir_default(out);
        drop_if(out, drops_early, place);
        ir_break(out);
        ir_end(out);
    }
    drop_if(out, !drops_early, place);
    return ir_finish(out);
}

/*     if (!etho_queue_is_empty(&self->queue)) {
 *         robot_take_event(self); */
void take_event(Block *out)
{
    Module *module = out->module;
    if (!out->model->queued) {
        return;
    }
    if (!map_get(&module->shared, "take")) {
        map_put(module->arena, &module->shared, "take", taking_function(module));
    }
    ir_if(out, ir_not(out, ir_runtime_test(out, "etho_queue_is_empty", IR_ARGS(queue_of(out)))));
    ir_do(out, ir_call(out, map_get(&module->shared, "take"), IR_NO_ARGS));
    ir_end(out);
}

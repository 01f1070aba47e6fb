#include "lower/tick/validity.h"

#include "lower/lanes.h"
#include "lower/records.h"
#include "lower/tick/entry_points.h"
#include "model/records.h"

typedef struct {
    Block *out;
    const IrExpr *is_valid;
} Validity;

/* A line for each, so that a new field adds one line.
 *     is_valid = is_valid && self->state != ROVER_ROOT; */
static void require(const Validity *validity, const IrExpr *condition)
{
    Block *out = validity->out;
    if (!ir_is_true(condition)) {
        ir_set(out, validity->is_valid, ir_and(out, validity->is_valid, condition));
    }
}

static void forbid(const Validity *validity, const IrExpr *condition)
{
    require(validity, ir_not(validity->out, condition));
}

/* ---- What is active ---- */

static const IrExpr *is_at_rest(const Block *out, const IrExpr *lane)
{
    return ir_compare(out, lane, IS_LESS, ir_state(out, out->model->root));
}

/* A further lane is in use only while its parent is active, and only it holds its units. A node's
 * may have ended by then, and a load may have left a layer's to the next tick. */
static void check_opened_lane(const Validity *validity, const Unit *unit)
{
    Block *out = validity->out;
    const IrExpr *lane = lane_of(out, unit);
    const IrExpr *is_in_use = ir_names_part_of(out, lane, unit);
    const IrExpr *is_due = unit->parent->parent ? is_active(out, unit->parent) : is_running(out);
    const IrExpr *is_waiting = unit->is_node ? is_at_rest(out, lane)
                               : has_saves(out->model)
                                   ? ir_compare(out, lane, IS_EQUAL, ir_state(out, NULL))
                                   : ir_truth(out, false);
    bool is_shared = storage_of(out->plan, unit)->lane->slot->fields.count > 1;
    require(validity, ir_choice(out, is_due, ir_any(out, IR_ARGS(is_in_use, is_waiting)),
                                is_shared ? ir_not(out, is_in_use) : is_at_rest(out, lane)));
    forbid(validity, ir_names_part_of(out, lane_of(out, unit->parent), unit));
}

/* While none of its units is active, it must not hold anything else. */
static void check_shared_lane(const Validity *validity, const Slot *slot)
{
    Block *out = validity->out;
    const IrExpr *lane = ir_field(out, slot->fields.items[0]);
    IrExprList uses = {0};
    PUSH(out->module->arena, uses, is_at_rest(out, lane));
    EACH (const Field, field, slot->fields) {
        PUSH(out->module->arena, uses, ir_names_part_of(out, lane, field->unit));
    }
    require(validity, ir_any(out, uses));
}

/* ---- Values ---- */

/* A `bool` that is neither 0 nor 1 must not be read as one.
 *     etho_byte(&self->bb.sees) <= 1 */
static const IrExpr *byte_is_at_most(const Block *out, const IrExpr *place, size_t most)
{
    const IrExpr *byte =
        ir_runtime_call(out, ir_unsigned_type(1), "etho_byte", IR_ARGS(ir_address(out, place)));
    return ir_compare(out, byte, IS_AT_MOST, ir_integer(out, (int64_t)most));
}

static const IrExpr *is_in_range(const Block *out, const IrExpr *place, Type type)
{
    if (type.kind == TYPE_BOOL || (type.kind == TYPE_ENUM && !type.enumeration->values)) {
        return byte_is_at_most(out, place,
                               type.enumeration ? type.enumeration->members.count - 1 : 1);
    }
    IrExprList tests = {0};
    for (size_t i = 0; type.kind == TYPE_ENUM && i < type.enumeration->members.count; i++) {
        PUSH(out->module->arena, tests,
             ir_compare(out, place, IS_EQUAL,
                        ir_constant(out, type, (Value){.integer = (int64_t)i})));
    }
    for (size_t i = 0; i < part_count(type); i++) {
        PUSH(out->module->arena, tests,
             is_in_range(out, part_of(out, place, type, i), part_type(type, i)));
    }
    return (type.kind == TYPE_ENUM ? ir_any : ir_all)(out, tests);
}

static void check_remembered(const Validity *validity, const Unit *unit)
{
    Block *out = validity->out;
    const UnitStorage *storage = storage_of(out->plan, unit);
    if (storage->history) {
        /* A sequence uses its history up as it starts. */
        const IrExpr *history = ir_field(out, storage->history);
        bool is_sequence = unit->body == BODY_SEQUENCE;
        const IrExpr *is_empty = is_sequence
                                     ? ir_compare(out, history, IS_EQUAL, ir_state(out, NULL))
                                     : is_at_rest(out, history);
        const IrExpr *may_remember =
            is_sequence ? ir_not(out, is_active(out, unit)) : ir_truth(out, true);
        require(validity,
                ir_any(out, IR_ARGS(is_empty, ir_and(out, may_remember,
                                                     ir_names_part_of(out, history, unit)))));
    }
    EACH (const Field, snapshot, storage->snapshots) {
        const IrExpr *fits = is_in_range(out, ir_field(out, snapshot), snapshot->type);
        if (can_stay(out->plan, unit) && !ir_is_true(fits)) {
            require(validity, ir_any(out, IR_ARGS(ir_not(out, is_active(out, unit)), fits)));
        }
    }
}

/* All the fields of a slot of lanes, flags or timers have one type. */
static void check_slot(const Validity *validity, const Slot *slot)
{
    Block *out = validity->out;
    const Field *first = slot->fields.items[0];
    const IrExpr *place = ir_field(out, first);
    int64_t most = 0;
    EACH (const Field, field, slot->fields) {
        most = field->limit > most ? field->limit : most;
    }
    if (first == out->plan->storage->call) {
        require(validity, ir_compare(out, place, IS_EQUAL, ir_integer(out, 0)));
    } else if (first->kind == FIELD_LANE && slot->fields.count > 1) {
        check_shared_lane(validity, slot);
    } else if (first->kind == FIELD_QUEUE) {
        require(validity, ir_runtime_test(
                              out, "etho_queue_is_valid",
                              IR_ARGS(ir_address(out, place), ir_integer(out, out->model->queue))));
    } else if (first->kind == FIELD_FLAG && !slot->bits) {
        require(validity, byte_is_at_most(out, place, 1));
    }
    bool is_long = is_timer(first) && first->alignment == 8;
    if (is_long) {
        require(validity, ir_compare(out, place, IS_AT_LEAST, ir_integer(out, 0)));
    }
    if ((is_long || first->kind == FIELD_COUNTDOWN) && most < place->type.range.high) {
        require(validity, ir_compare(out, place, IS_AT_MOST, ir_integer(out, most)));
    }
}

void lower_validity(Module *module)
{
    Block *out = begin_entry_point(
        module, (Label){.verb = "valid"}, ir_type(IR_TYPE_BOOL), USES_SELF,
        "Whether the bytes are those of an agent between two ticks, as a kept copy should be.");
    Local is_valid = {"is_valid", .type = ir_type(IR_TYPE_BOOL),
                      .initial = lane_stands(out, IS_AT_MOST, out->model->root)};
    const Validity validity = {out, ir_declare_here(out, is_valid)};
    EACH (const Unit, unit, out->model->units) {
        if (unit->parent && opens_lane(unit)) {
            check_opened_lane(&validity, unit);
        }
        if (!unit->is_node && !can_rest(out->plan, unit)) {
            forbid(&validity, is_innermost(out, unit));
        }
        check_remembered(&validity, unit);
    }
    EACH (const Variable, variable, out->model->variables) {
        bool is_flag_of_a_slot =
            variable->owner && variable->type.kind == TYPE_BOOL && !variable->is_addressed;
        if (!is_packed(out->model, variable) && !is_flag_of_a_slot && !variable->is_event) {
            require(&validity, is_in_range(out, ir_variable(out, variable), variable->type));
        }
    }
    EACH (const Slot, slot, out->plan->storage->slots) {
        check_slot(&validity, slot);
    }
    ir_return(out, validity.is_valid);
    out->function->only_reads = true;
    out->function->section = SECTION_RESUMING;
    ir_finish(out);
}

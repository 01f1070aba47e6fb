#include "lower/hooks.h"

#include "ir/labels.h"
#include "lower/lower.h"
#include "lower/records.h"

Label callback_label(const char *verb, const Callback *callback)
{
    return (Label){
        .verb = verb, .name = &callback->hook->name, .link = callback->is_abort ? "abort" : NULL};
}

static IrType return_type(const Callback *callback)
{
    return callback->is_abort ? ir_type(IR_TYPE_VOID) : ir_result_type(callback->hook);
}

void take_agent_parameters(Block *out, const Callback *callback)
{
    if (!callback || callback->takes_agent) {
        ir_implicit_parameter(out, USES_SELF);
    }
    if (!callback || !callback->is_extern) {
        ir_implicit_parameter(out, USES_CONTEXT);
    }
}

IrExprList take_own_parameters(Block *out, const Callback *callback)
{
    Arena *arena = out->module->arena;
    const Hook *hook = callback->hook;
    IrExprList own = {0};
    if (hook->memory.count > 0) {
        IrType type = {.kind = IR_TYPE_MEMORY, .is_pointer = true, .task = hook};
        PUSH(arena, own, ir_parameter(out, (Local){"memory", .type = type}));
    }
    for (size_t i = 0; !callback->is_abort && i < hook->params.count; i++) {
        const Variable *variable = hook->params.items[i];
        PUSH(arena, own,
             ir_parameter(out, (Local){.declared = variable, .type = ir_parameter_type(variable)}));
    }
    return own;
}

/*     etho_status guard_hook_move_to(guard_agent *self, guard_move_to_memory *memory, int16_t cell)
 */
static Block *begin_hook(Module *module, const Callback *callback, Linkage linkage)
{
    Block *out = ir_begin(module, SECTION_HOOKS, callback_label("hook", callback));
    out->function->callback = callback;
    out->function->linkage = linkage;
    out->function->returns = return_type(callback);
    out->function->doc = callback->is_abort ? NULL : callback->hook->name.doc;
    take_agent_parameters(out, callback);
    take_own_parameters(out, callback);
    return out;
}

void declare_hooks(Module *module)
{
    EACH (const Callback, callback, module->plan->callbacks->all) {
        Linkage linkage = callback->is_registered ? LINKAGE_TABLE : LINKAGE_GAME;
        module->hooks[callback->index] = begin_hook(module, callback, linkage)->function;
    }
    if (has_registered_hooks(module->plan->model)) {
        Block *out = ir_begin(module, SECTION_HOOKS, (Label){.verb = "missing"});
        take_agent_parameters(out, NULL);
        ir_parameter(out, (Local){"name", .type = ir_text(out, "")->type});
        module->missing = out->function;
        module->missing->linkage = LINKAGE_TABLE;
    }
}

/* What an unbound query gives, and an empty stub.
 *     struct pose nothing;
 *     etho_clear(&nothing, sizeof nothing);
 *     return nothing; */
static const IrExpr *zero_of(Block *out, Type type)
{
    if (type.kind == TYPE_OPAQUE && !is_c89(out->model)) {
        const IrExpr *nothing = ir_declare(out, (Local){"nothing", .type = ir_type_of(type)});
        ir_do_runtime(out, "etho_clear",
                      IR_ARGS(ir_address(out, nothing), ir_size_of(out, nothing)));
        return nothing;
    }
    if (type.kind == TYPE_RECORD || type.kind == TYPE_OPAQUE) {
        return declare_empty(out, "nothing", type);
    }
    return type.kind == TYPE_ENUM && !type.enumeration->values ? ir_integer(out, 0)
                                                               : ir_constant(out, type, (Value){0});
}

static void return_fallback(Block *out, const Callback *callback, unsigned of_task)
{
    if (callback->hook->kind == HOOK_QUERY) {
        ir_return(out, zero_of(out, callback->hook->returns));
    } else if (!ir_is_void(out->function->returns)) {
        ir_return(out, ir_status(out, of_task));
    }
}

/*     etho_status guard_hook_patrol(guard_agent *self)
 *     {
 *         (void)self;
 *         return ETHO_SUCCESS; */
FunctionList lower_stubs(Module *module)
{
    FunctionList stubs = {0};
    EACH (const Callback, callback, module->plan->callbacks->all) {
        if (!callback->is_extern) {
            Block *out = begin_hook(module, callback, LINKAGE_GAME);
            return_fallback(out, callback, MAY_SUCCEED);
            PUSH(module->arena, stubs, ir_finish(out));
        }
    }
    return stubs;
}

/* ---- Calls through a private function ---- */

const IrExpr *hook_names(const Block *out)
{
    return ir_name(out, hook_names_label(), ir_pointer_to(ir_type(IR_TYPE_CHAR)));
}

const IrExpr *hook_name_width(const Block *out)
{
    return ir_size_of(out, ir_element(out, hook_names(out), ir_integer(out, 0)));
}

void report_missing(Block *out, const Block *before, const IrExpr *name)
{
    ir_if(out, ir_hook_pointer(out, out->module->missing));
    if (before) {
        ir_run(out, before);
    }
    ir_do(out, ir_call(out, out->module->missing, IR_ARGS(name)));
    ir_end(out);
}

/* The name is copied, since on AVR the table is not in RAM.
 *     char name[sizeof hook_names[0]];
 *     etho_read_flash(name, hook_names[hook], sizeof name);
 *     hooks->missing(self, name); */
static Function *reporting_function(Module *module)
{
    Function *function = map_get(&module->shared, "report");
    if (!function) {
        Block *out = ir_begin(module, SECTION_HOOKS, (Label){.verb = "report_missing"});
        const IrExpr *row = ir_parameter(out, (Local){"hook", .type = ir_type(IR_TYPE_INDEX)});
        Block *copy = ir_piece(out);
        const IrExpr *name = ir_declare_here(
            copy, (Local){"name", .type = ir_type(IR_TYPE_CHAR), .length = hook_name_width(out)});
        ir_do_runtime(copy, "etho_read_flash",
                      IR_ARGS(name, ir_element(out, hook_names(out), row), ir_size_of(out, name)));
        report_missing(out, copy, name);
        function = ir_finish(out);
        map_put(module->arena, &module->shared, "report", function);
    }
    return function;
}

/*     if (hooks->can_see) {
 *         return hooks->can_see(self, range);
 *     }
 *     report_missing(self, GUARD_HOOK_can_see, hooks);
 *     return false; */
static void call_if_bound(Block *out, const Callback *callback, const IrExpr *call)
{
    const IrExpr *report =
        ir_call(out, reporting_function(out->module), IR_ARGS(ir_hook_row(out, callback)));
    ir_if(out, ir_hook_pointer(out, call->function));
    if (ir_is_void(call->type)) {
        ir_do(out, call);
        ir_else(out);
        ir_do(out, report);
        ir_end(out);
        return;
    }
    ir_return(out, call);
    ir_end(out);
    ir_do(out, report);
    return_fallback(out, callback, MAY_FAIL);
}

/* The compiler refuses any conversion here that can lose something. The casts are for those that
 * are meant: from a `double`, and from the game's own enums.
 *     ETHO_RETURNS_INTEGER(read_level(pin), 8);
 *     return read_level(pin); */
static const IrExpr *checked_result(Block *out, const Hook *hook, const IrExpr *call)
{
    TypeKind kind = hook->returns.kind;
    bool is_float = kind == TYPE_REAL && !has_fixed_numbers(out->model);
    if (is_float) {
        ir_do_runtime(out, "ETHO_RETURNS_FLOAT", IR_ARGS(call));
    } else if (kind == TYPE_INTEGER) {
        ir_do_runtime(out, "ETHO_RETURNS_INTEGER",
                      IR_ARGS(call, ir_integer(out, hook->returns.bits)));
    }
    bool is_meant = is_float || kind == TYPE_ENUM || hook->kind == HOOK_TASK;
    return is_meant ? ir_cast(out, call->type, call) : call;
}

static Function *indirect_call(Module *module, const Callback *callback)
{
    Function **function = &module->indirect_calls[callback->index];
    if (!*function) {
        Block *out = ir_begin(module, SECTION_HOOKS, callback_label("call", callback));
        out->function->callback = callback;
        out->function->returns = return_type(callback);
        const IrExpr *call =
            ir_call(out, module->hooks[callback->index], take_own_parameters(out, callback));
        if (callback->is_registered) {
            call_if_bound(out, callback, call);
        } else if (ir_is_void(call->type)) {
            ir_do(out, call);
        } else {
            ir_return(out, callback->is_checked ? checked_result(out, callback->hook, call) : call);
        }
        *function = ir_finish(out);
    }
    return *function;
}

/* enemy_hook_shout(self), or call_shout(self, hooks) */
const IrExpr *call_hook(const Block *out, const Callback *callback, IrExprList arguments)
{
    Module *module = out->module;
    return ir_call(out,
                   callback->is_indirect ? indirect_call(module, callback)
                                         : module->hooks[callback->index],
                   arguments);
}

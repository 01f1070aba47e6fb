#include "lower/tick/entry_points.h"

static Block *begin_public(Module *module, Label label, IrType returns, unsigned given,
                           const char *doc)
{
    Block *out = begin_function(module, SECTION_INTERFACE, label);
    Function *function = out->function;
    function->linkage = LINKAGE_PUBLIC;
    function->returns = returns;
    function->given = given;
    function->doc = doc;
    PUSH(module->arena, module->entry_points, function);
    return out;
}

Block *begin_entry_point(Module *module, Label label, IrType returns, unsigned given,
                         const char *doc)
{
    Block *out = begin_public(module, label, returns, given, doc);
    if (!module->plan->model->target.is_untraced &&
        (ir_available(out->model, given & USES_TUNING))) {
        ir_do_runtime(out, "ETHO_TRACE_TUNING", IR_ARGS(ir_implicit(out, USES_TUNING)));
    }
    return out;
}

Block *begin_header_function(Module *module, Label label, IrType returns, const char *doc)
{
    Block *out = begin_public(module, label, returns, USES_IMPLICIT, doc);
    out->function->linkage = LINKAGE_HEADER;
    return out;
}

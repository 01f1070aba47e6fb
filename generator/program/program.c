#include "program/program.h"

#include "base/unreachable.h"
#include "c/declarations.h"
#include "c/description.h"
#include "c/expressions.h"
#include "c/files.h"
#include "c/functions.h"
#include "c/literals.h"
#include "c/live.h"
#include "c/neighbours.h"
#include "c/private_names.h"
#include "c/types.h"
#include "ir/dump.h"
#include "ir/inlining.h"
#include "ir/labels.h"
#include "lower/lower.h"
#include "saves/compare.h"

struct Program {
    Arena *arena;
    Names *names;
    const Plan *plan;
    const Saves *saves; /* or NULL */
    Module *module;
    FunctionList logic; /* empty until the module is complete */
};

static const Plan *plan_of(Program *program)
{
    if (!program->plan) {
        program->plan = make_plan(program->arena, program_model(program));
    }
    return program->plan;
}

static Module *module_of(Program *program)
{
    if (!program->module) {
        program->module = lower_agent(program->arena, plan_of(program), program->saves);
        name_module(program->names, program->module);
    }
    return program->module;
}

static Names *names_of(Program *program)
{
    name_module(program->names, module_of(program));
    return program->names;
}

static FunctionList logic_of(Program *program)
{
    if (program->logic.count == 0) {
        if (!program_model(program)->target.is_untraced) {
            lower_tracing(module_of(program));
        }
        program->logic = arrange_functions(module_of(program));
    }
    return program->logic;
}

Program *program_of(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    Program *program = NEW(arena, Program);
    program->arena = arena;
    program->names = name_agent(arena, diagnostics, model);
    if (has_saves(model) && diagnostics->errors == 0) {
        program->saves = plan_saves(arena, diagnostics, plan_of(program));
    }
    return program;
}

void program_join_run(Program *program, Diagnostics *diagnostics, Map *run)
{
    join_run(diagnostics, run, program->names);
}

const Model *program_model(const Program *program)
{
    return program->names->model;
}

const char *program_agent(const Program *program)
{
    return program->names->agent;
}

void program_compare_saves(const Program *program, const Program *old, Diagnostics *diagnostics)
{
    compare_saves(program->arena, diagnostics, old->saves, program->saves);
}

json_t *program_variables(Program *program, bool line_directives)
{
    FunctionList logic = logic_of(program);
    program->names->diagnostics = diagnostics_create(program->arena);
    return agent_to_json(names_of(program), program->module, logic, program->saves,
                         line_directives);
}

void program_report_dialect(const Program *program, Diagnostics *diagnostics)
{
    diagnostics_pass_on(program->names->diagnostics, diagnostics);
}

json_t *program_take_variables(Program *program, bool line_directives)
{
    assert(!program->module);
    Arena *code = arena_create();
    program->module = lower_agent(code, plan_of(program), program->saves);
    json_t *variables = program_variables(program, line_directives);
    program->module = NULL;
    arena_destroy(code);
    return variables;
}

LinkSpans program_add_live_variables(Program *program, json_t *variables)
{
    SpanList spans = {0};
    add_live_json(names_of(program), program->module, variables, &spans);
    return (LinkSpans){spans.items, spans.count};
}

size_t program_usual_room(Program *program)
{
    return usual_room(plan_of(program));
}

json_t *program_stub_variables(Program *program)
{
    FunctionList stubs = lower_stubs(module_of(program));
    return stubs_to_json(names_of(program), stubs);
}

json_t *program_description(Program *program)
{
    const char *logic = program_dump(program);
    return description_to_json(names_of(program), program->module, logic);
}

StringList program_calls(Program *program)
{
    StringList calls = {0};
    FunctionList functions = public_calls(module_of(program));
    EACH (const Function, function, functions) {
        PUSH(program->arena, calls, function_name(program->names, function));
    }
    return calls;
}

static void add_member(Arena *arena, AgentMemberList *members, AgentMember value)
{
    AgentMember *member = NEW(arena, AgentMember);
    *member = value;
    PUSH(arena, *members, member);
}

AgentMemberList program_members(Program *program)
{
    Arena *arena = program->arena;
    const Names *names = names_of(program);
    AgentMemberList members = {0};
    VariableList variables = ordered_variables(names, names->model->blackboard, true);
    SlotList slots = ordered_slots(names, program->plan);
    EACH (const Variable, variable, variables) {
        add_member(arena, &members,
                   (AgentMember){variable_path(names, variable),
                                 CONCAT(arena, "blackboard: ", variable->name.text),
                                 is_packed(names->model, variable)});
    }
    EACH (const Slot, slot, slots) {
        StringList causes = {0};
        for (size_t i = 0; slot && i < slot->fields.count; i++) {
            PUSH(arena, causes, field_cause(names, slot->fields.items[i]));
        }
        if (slot) {
            add_member(
                arena, &members,
                (AgentMember){slot_name(names, slot), text_join(arena, causes, "; "), slot->bits});
        }
    }
    return members;
}

PrintedFunctionList program_functions(Program *program)
{
    Arena *arena = program->arena;
    PrintedFunctionList functions = {0};
    FunctionList logic = logic_of(program);
    EACH (const Function, function, logic) {
        PrintedFunction *listing = NEW(arena, PrintedFunction);
        *listing = list_function(arena, names_of(program), function, false);
        PUSH(arena, functions, listing);
    }
    return functions;
}

const char *program_dump(Program *program)
{
    FunctionList logic = logic_of(program);
    return dump_module(program->module, logic);
}

GameFunctionList program_hooks(Program *program)
{
    GameFunctionList hooks = {0};
    Names *names = names_of(program);
    EACH (const Callback, callback, program->plan->callbacks->all) {
        const Function *function = program->module->hooks[callback->index];
        GameFunction *hook = NEW(program->arena, GameFunction);
        *hook = (GameFunction){.hook = callback->hook,
                               .name = callback->name,
                               .is_abort = callback->is_abort,
                               .function = function_name(names, function),
                               .prototype = prototype_of(names, function),
                               .returns = c_type(names, function->returns),
                               .field = table_field(names, function)};
        PUSH(program->arena, hooks, hook);
    }
    return hooks;
}

const char *program_self(Program *program)
{
    return implicit_name(names_of(program), USES_SELF);
}

const char *program_phase(Program *program, const Name *phase)
{
    return declared_name(program->names, "phase", *phase);
}

const char *program_preset(Program *program, const Preset *preset)
{
    return declared_name(program->names, "tuning", preset->name);
}

const char *program_variable(Program *program, const Variable *variable)
{
    return variable_path(names_of(program), variable);
}

const char *program_trigger(Program *program, const Variable *trigger)
{
    const TriggerStorage *storage = trigger_storage(plan_of(program), trigger);
    return field_path(names_of(program), storage->holds ? storage->holds : storage->left);
}

const char *program_raise(Program *program, const Variable *event)
{
    return declared_name(program->names, "raise", event->name);
}

const char *program_type(Program *program, Type type)
{
    return c_type(program->names, ir_type_of(type));
}

const char *program_transition(Program *program, const Transition *transition)
{
    return label_name(program->names, transition_label(transition));
}

const char *program_field(Program *program, const Record *record, const Variable *field)
{
    return record_field_name(program->names, record, field);
}

const char *program_parameter(Program *program, const Hook *hook, const Variable *parameter)
{
    const Function *function = module_of(program)->hooks[callback_of(program->plan, hook)->index];
    const Local *local =
        function->parameters
            .items[function->parameters.count - hook->params.count + parameter->index];
    return name_locals(program->arena, names_of(program), function)[local->index];
}

const char *program_random_stream(Program *program)
{
    const Field *rng = plan_of(program)->storage->rng;
    return rng ? field_path(names_of(program), rng) : NULL;
}

const char *program_literal(Program *program, Type type, Value value)
{
    Printer printer = {.arena = program->arena, .names = program->names};
    IrType stored = ir_type_of(type);
    return boxed_text(&printer, value_literal(&printer, stored, value), stored.kind);
}

const char *program_add_probe(Program *program, const Expr *expr)
{
    assert(program->logic.count == 0);
    const Function *probe = lower_probe(module_of(program), expr);
    return function_name(names_of(program), probe);
}

#include "c/files.h"

#include "base/json.h"
#include "base/sizes.h"
#include "c/c89.h"
#include "c/curve_tables.h"
#include "c/declarations.h"
#include "c/expressions.h"
#include "c/functions.h"
#include "c/records.h"
#include "c/save_tables.h"
#include "c/tables.h"
#include "c/trace_tables.h"
#include "c/tuning.h"
#include "ir/labels.h"
#include "ir/walk.h"

#include <string.h>

/* The text of this many functions is dropped at a time. */
enum { FUNCTIONS_AN_ARENA = 64 };

/* ---- Hooks ---- */

static json_t *hooks_to_json(Names *names, const Module *module)
{
    json_t *hooks = json_array();
    EACH (const Callback, callback, module->plan->callbacks->all) {
        const Function *hook = module->hooks[callback->index];
        const char *declaration =
            (callback->is_registered ? table_entry_of : prototype_of)(names, hook);
        json_array_append_new(hooks, json_pack("{ss ss? sb sb}", "declaration", declaration, "doc",
                                               hook->doc, "is_extern", callback->is_extern,
                                               "is_registered", callback->is_registered));
    }
    return hooks;
}

static json_t *hook_table_to_json(Names *names, const Module *module)
{
    if (!module->missing) {
        return json_null();
    }
    json_t *rows = json_array();
    size_t width = 1;
    EACH (const Callback, row, module->plan->callbacks->named) {
        json_array_append_new(rows, json_pack("{ss ss}", "name", row->name, "constant",
                                              hook_row(names, row->hook, row->is_abort)));
        width = larger(width, strlen(row->name) + 1);
    }
    return json_pack("{ss so si ss}", "name", label_name(names, hook_names_label()), "rows", rows,
                     "width", (int)width, "missing", table_entry_of(names, module->missing));
}

json_t *stubs_to_json(Names *names, FunctionList stubs)
{
    json_t *rows = json_array();
    EACH (const Function, stub, stubs) {
        json_array_append_new(rows, json_pack("{so ss}", "function",
                                              function_to_json(names->arena, names, stub, false),
                                              "field", table_field(names, stub)));
    }
    return json_pack("{ss so sb sb}", "agent", names->agent, "stubs", rows, "has_table",
                     has_registered_hooks(names->model), "c89", is_c89(names->model));
}

/* ---- The rest ---- */

static json_t *headers_to_json(const Model *model)
{
    json_t *headers = json_array();
    EACH (const Name, header, model->c_headers) {
        json_add_string(headers, header->text);
    }
    return headers;
}

static json_t *curves_to_json(Names *names, const Module *module)
{
    json_t *curves = json_array();
    for (size_t i = 0; i < module->curves.count; i++) {
        json_array_append_new(
            curves, curve_to_json(names, names->model->curves.items[i], module->curves.items[i]));
    }
    return curves;
}

/* For each `random` and `utility`, the constants that number its children. Then those of tables. */
static json_t *choices_to_json(Names *names, const Module *module)
{
    json_t *enums = json_array();
    EACH (const Unit, node, names->model->units) {
        if (is_chooser(node)) {
            json_t *constants = json_array();
            EACH (const Unit, child, node->children) {
                json_add_string(constants, label_name(names, choice_label(child)));
            }
            json_add_string(constants, label_name(names, choice_count_label(node)));
            json_array_append_new(enums, constants);
        }
    }
    EACH (const Numbering, numbering, module->numberings) {
        json_t *constants = json_array();
        EACH (const Label, label, *numbering) {
            json_add_string(constants, label_name(names, *label));
        }
        json_array_append_new(enums, constants);
    }
    return enums;
}

FunctionList public_calls(const Module *module)
{
    FunctionList calls = {0};
    EACH (Function, function, module->entry_points) {
        if (function->linkage == LINKAGE_PUBLIC || function->linkage == LINKAGE_HEADER) {
            PUSH(module->arena, calls, function);
        }
    }
    EACH (Function, function, module->saving.calls) {
        PUSH(module->arena, calls, function);
    }
    return calls;
}

/* What a function that the header defines needs declared before it. */
static json_t *parts_to_json(Names *names, const Module *module)
{
    json_t *parts = json_array();
    EACH (const Function, function, module->entry_points) {
        if (function->linkage == LINKAGE_FOR_HEADER) {
            json_add_string(parts, prototype_of(names, function));
        }
    }
    return parts;
}

static json_t *calls_to_json(Names *names, const Module *module)
{
    json_t *calls = json_array();
    FunctionList functions = public_calls(module);
    EACH (const Function, function, functions) {
        if (function->section == SECTION_SAVING && !names->model->target.offers_saves) {
            continue;
        }
        json_t *call =
            json_pack("{ss ss?}", "prototype", prototype_of(names, function), "doc", function->doc);
        if (function->linkage == LINKAGE_HEADER) {
            json_object_set_new(call, "body",
                                function_to_json(names->arena, names, function, false));
            json_object_set_new(call, "parts", parts_to_json(names, module));
        }
        json_array_append_new(calls, call);
    }
    return calls;
}

static json_t *sections_to_json(Names *names, FunctionList logic, bool line_directives)
{
    static const char *const titles[] = {[SECTION_HOOKS] = "Hooks",
                                         [SECTION_RECORDS] = "Records and arrays",
                                         [SECTION_FORMULAS] = "Formulas",
                                         [SECTION_ROWS] = "Reading the tables",
                                         [SECTION_EVENTS] = "Events",
                                         [SECTION_ENTERING] = "Entering",
                                         [SECTION_LEAVING] = "Leaving",
                                         [SECTION_DECIDING] = "Deciding",
                                         [SECTION_ACTING] = "Acting",
                                         [SECTION_FUSED] = "Deciding and acting",
                                         [SECTION_TIME] = "Time",
                                         [SECTION_TICK] = "One tick",
                                         [SECTION_PHASES] = "Phases",
                                         [SECTION_INTERFACE] = "Interface",
                                         [SECTION_RESUMING] =
                                             "Checking a copy, which a tick never does",
                                         [SECTION_SLEEPING] = "Sleeping, which a tick never calls",
                                         [SECTION_CROWDS] = "Crowds"};
    json_t *sections = json_array();
    json_t *functions = NULL;
    Arena *scratch = arena_create();
    for (size_t i = 0; i < logic.count; i++) {
        const Function *function = logic.items[i];
        if (i == 0 || function->section != logic.items[i - 1]->section) {
            functions = json_array();
            json_array_append_new(sections, json_pack("{ss so}", "title", titles[function->section],
                                                      "functions", functions));
        }
        json_array_append_new(functions,
                              function_to_json(scratch, names, function, line_directives));
        if (i % FUNCTIONS_AN_ARENA == 0) {
            arena_destroy(scratch);
            scratch = arena_create();
        }
    }
    arena_destroy(scratch);
    return sections;
}

static void note_switch(void *is_found, const Stmt *stmt)
{
    bool only_picks = stmt->kind == STMT_SWITCH;
    EACH (const Arm, arm, stmt->arms) {
        only_picks = only_picks && !(ir_uses(arm->body) & (USES_FUNCTION | USES_COMPARISON));
    }
    *(bool *)is_found |= only_picks;
}

/* One that a compiler could turn into a table of its own. */
static bool has_switch_of_constants(FunctionList logic)
{
    bool is_found = false;
    EACH (const Function, function, logic) {
        ir_walk(&(Walker){&is_found, note_switch, NULL, 0}, function->body.statements);
    }
    return is_found;
}

/* Its name gives way to a constant of the author's. */
static json_t *layout_to_json(Names *names, const Plan *plan)
{
    Label label = {.is_upper = true, .verb = "layout"};
    return json_pack(
        "{ss ss}", "name", label_name(names, label), "hash",
        arena_format(names->arena, "0x%08lx", (unsigned long)layout_hash(names->arena, plan)));
}

json_t *agent_to_json(Names *names, const Module *module, FunctionList logic, const Saves *saves,
                      bool line_directives)
{
    const Model *model = names->model;
    // clang-format off
    json_t *agent = json_pack("{ss ss ss ss? sb so so}",
        "agent", names->agent,
        "AGENT", names->upper,
        "agent_parameter", implicit_name(names, USES_SELF),
        "doc", model->root->name.doc,
        "line_directives", line_directives,
        "c_headers", headers_to_json(model),
        "ram_budget", model->ram.span.source ? json_integer(model->ram.bytes) : json_null());
    // clang-format on
    add_declarations_json(names, module->plan, agent);
    add_records_json(names, agent);
    json_object_set_new(agent, "hook_table", hook_table_to_json(names, module));
    json_object_set_new(agent, "hooks", hooks_to_json(names, module));
    json_object_set_new(agent, "tuning", tuning_to_json(names));
    json_object_set_new(agent, "curves", curves_to_json(names, module));
    json_object_set_new(agent, "choices", choices_to_json(names, module));
    json_object_set_new(agent, "tables", tables_to_json(names, logic));
    json_object_set_new(agent, "calls", calls_to_json(names, module));
    json_object_set_new(agent, "sections", sections_to_json(names, logic, line_directives));
    json_object_set_new(agent, "crowd_groups", json_integer(module->crowd_groups));
    json_object_set_new(agent, "crowd_shift", json_integer(module->crowd_shift));
    json_object_set_new(agent, "trace",
                        model->target.is_untraced ? json_null()
                                                  : trace_to_json(names, &module->tracing));
    json_object_set_new(agent, "has_switch_of_constants",
                        json_boolean(has_switch_of_constants(logic)));
    check_types_in_c89(names);
    json_object_set_new(agent, "c89", json_boolean(is_c89(model)));
    json_object_set_new(agent, "standalone", json_boolean(model->target.is_standalone));
    json_object_set_new(agent, "layout", layout_to_json(names, module->plan));
    json_object_set_new(agent, "save", saves ? saves_to_json(names, module, saves) : json_null());
    return agent;
}

#include "tools/scenario/scenario.h"

#include "base/json.h"
#include "model/keywords.h"
#include "model/records.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Program *program;
    Map probes; /* by their conditions' text, since scenarios repeat them */
} Planner;

static const char *datum_text(const Planner *planner, const Datum *datum)
{
    Arena *arena = planner->arena;
    int64_t number = datum->value.integer;
    StringList parts = {0};
    EACH (const Datum, part, datum->parts) {
        const char *text = datum_text(planner, part);
        PUSH(arena, parts, part->type.kind == TYPE_ARRAY ? strchr(text, '{') : text);
    }
    if (is_compound(datum->type)) {
        const Type *element = datum->type.element;
        return CONCAT(arena, "(", program_type(planner->program, element ? *element : datum->type),
                      element ? "[]){" : "){", text_join(arena, parts, ", "), "}");
    }
    if (datum->type.record && datum->type.kind == TYPE_POINTER && number > 0) {
        return arena_format(arena, "(&etho_made_up.record_%" PRId64 ")", number);
    }
    if (is_foreign(datum->type)) {
        return arena_format(arena, "(void *)(uintptr_t)%" PRId64, number);
    }
    return program_literal(planner->program, datum->type, datum->value);
}

/* Adds a test for each pointer on the way. `mock` is the hook whose `out` it starts from. */
static const char *place_text(const Planner *planner, const Expr *place, const Hook *mock,
                              StringList *tests)
{
    Arena *arena = planner->arena;
    Program *program = planner->program;
    const Expr *whole = is_access(place) ? place->operands.items[0] : NULL;
    const char *outer = whole ? place_text(planner, whole, mock, tests) : NULL;
    switch (place->kind) {
    case EXPR_FIELD:
        assert(whole);
        return CONCAT(arena, outer, ".",
                      program_field(program, whole->type.record, place->variable));
    case EXPR_ELEMENT:
        return arena_format(arena, "%s[%" PRId64 "]", outer,
                            place->operands.items[1]->value.integer);
    case EXPR_POINTEE:
        PUSH(arena, *tests, outer);
        return CONCAT(arena, "(*", outer, ")");
    case EXPR_LITERAL:
        return datum_text(planner, &(Datum){place->type, .value = place->value});
    case EXPR_EXTERN:
        return place->name;
    case EXPR_HOOK:
        return "etho_answer";
    default:
        return mock ? CONCAT(arena, place->type.count ? "(" : "(*",
                             program_parameter(program, mock, place->variable), ")")
                    : CONCAT(arena, "etho_self->", program_variable(program, place->variable));
    }
}

static const char *write_text(const Planner *planner, const Write *write, const Hook *mock)
{
    Arena *arena = planner->arena;
    StringList parts = {0};
    if (write->event) {
        PUSH(arena, parts, "&etho_agent");
        EACH (const Datum, value, write->datum.parts) {
            PUSH(arena, parts, datum_text(planner, value));
        }
        return CONCAT(arena, program_raise(planner->program, write->event), "(",
                      text_join(arena, parts, ", "), ")");
    }
    const char *place =
        place_text(planner, write->place, write->is_to_parameter ? mock : NULL, &parts);
    const char *test =
        parts.count > 0 ? CONCAT(arena, "if (", text_join(arena, parts, " && "), ") ") : NULL;
    return CONCAT(arena, test, place, " = ", datum_text(planner, &write->datum));
}

static json_t *writes_to_json(const Planner *planner, WriteList writes, const Hook *mock)
{
    json_t *rows = json_array();
    EACH (const Write, write, writes) {
        json_add_string(rows, write_text(planner, write, mock));
    }
    return rows;
}

/* For each: its number, and its type. */
static json_t *made_up_to_json(Program *program, const Script *script)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < script->made_up.count; i++) {
        if (script->made_up.items[i]) {
            json_add(rows, "[Is]", (json_int_t)i + 1,
                     program_type(program, record_type(script->made_up.items[i])));
        }
    }
    return rows;
}

/* Each scenario starts with these at zero. */
static json_t *externs_to_json(Program *program)
{
    json_t *rows = json_array();
    EACH (const Constant, constant, program_model(program)->constants) {
        const Expr *value = constant->value;
        if (value->kind == EXPR_EXTERN) {
            json_add(rows, "[ss]", program_type(program, value->type), value->name);
        }
    }
    return rows;
}

/* Grouped by hook. */
static json_t *replies_to_json(const Planner *planner, const Script *script)
{
    json_t *hooks = json_object();
    EACH (const Reply, reply, script->replies) {
        const char *result = NULL;
        if (reply->status) {
            result =
                arena_format(planner->arena, "ETHO_%s", upper_case(planner->arena, reply->status));
        }
        if (!json_object_get(hooks, reply->hook->name.text)) {
            json_object_set_new(hooks, reply->hook->name.text, json_array());
        }
        json_add(json_object_get(hooks, reply->hook->name.text), "{sI ss? so}", "number",
                 (json_int_t)reply->number, "result", result, "writes",
                 writes_to_json(planner, reply->writes, reply->hook));
    }
    return hooks;
}

static json_t *mocks_to_json(const Step *step)
{
    json_t *rows = json_array();
    EACH (const Mock, mock, step->mocks) {
        json_add(rows, "[sII]", mock->hook->name.text, (json_int_t)mock->replies.items[0]->number,
                 (json_int_t)LAST(mock->replies)->number);
    }
    return rows;
}

static const char *probe_for(Planner *planner, const Claim *claim)
{
    Program *program = planner->program;
    const char *key =
        arena_format(planner->arena, "%d %s", claim->kind <= CLAIM_NOT_IN, claim->text);
    const char *probe = map_get(&planner->probes, key);
    if (!probe) {
        probe = program_add_probe(program, claim->condition);
        map_put(planner->arena, &planner->probes, key, probe);
    }
    return probe;
}

static json_t *step_to_json(Planner *planner, const Step *step)
{
    static const char *const kinds[] = {"hooks", "set",   "seed", "preset",  "always",
                                        "run",   "phase", "stop", "restart", "expect"};
    json_t *probes = json_array();
    EACH (const Claim, claim, step->claims) {
        if (claim->condition) {
            json_add_string(probes, probe_for(planner, claim));
        }
    }
    return json_pack("{ss ss? so so so sI sI sI ss?}", "kind", kinds[step->kind], "preset",
                     step->preset ? program_preset(planner->program, step->preset) : NULL, "mocks",
                     mocks_to_json(step), "writes", writes_to_json(planner, step->writes, NULL),
                     "probes", probes, "seed", (json_int_t)step->seed, "ticks",
                     (json_int_t)step->ticks, "step_us", (json_int_t)step->step_us, "phase",
                     step->phase ? program_phase(planner->program, step->phase) : NULL);
}

/* For each: where the game raises it, where conditions read it, and whether it outlasts a tick. */
static json_t *triggers_to_json(Program *program)
{
    json_t *rows = json_array();
    EACH (const Variable, variable, program_model(program)->blackboard) {
        if (variable->is_trigger) {
            json_add(rows, "[s?sb]",
                     variable->is_event ? NULL : program_variable(program, variable),
                     program_trigger(program, variable), variable->keep != KEEP_ONE_TICK);
        }
    }
    return rows;
}

static json_t *hooks_to_json(Program *program)
{
    json_t *rows = json_array();
    GameFunctionList hooks = program_hooks(program);
    EACH (const GameFunction, hook, hooks) {
        Type type = hook->hook->returns;
        bool is_query = hook->hook->kind == HOOK_QUERY;
        json_add(rows, "{ss? ss ss ss ss ss ss}", "fallback",
                 is_query && (type.enumeration || type.kind == TYPE_TEXT)
                     ? program_literal(program, type, (Value){0})
                     : NULL,
                 "name", hook->name, "kind", hook->is_abort ? "abort" : hook_word(hook->hook->kind),
                 "function", hook->function, "prototype", hook->prototype, "returns", hook->returns,
                 "field", hook->field);
    }
    return rows;
}

json_t *script_to_json(Arena *arena, Program *program, const Script *script)
{
    const Model *model = program_model(program);
    Planner planner = {.arena = arena, .program = program};
    json_t *scenarios = json_array();
    EACH (const Scenario, scenario, script->scenarios) {
        json_t *steps = json_array();
        EACH (const Step, step, scenario->steps) {
            json_array_append_new(steps, step_to_json(&planner, step));
        }
        json_add(scenarios, "{sI so}", "seed", (json_int_t)scenario->seed, "steps", steps);
    }
    json_t *plan = json_pack("{so so so so so sb ss?}", "made_up", made_up_to_json(program, script),
                             "externs", externs_to_json(program), "scenarios", scenarios,
                             "triggers", triggers_to_json(program), "replies",
                             replies_to_json(&planner, script), "takes_step",
                             model->target.clock.ticks == 0, "rng", program_random_stream(program));
    return json_pack("{so sb ss ss so sb sb}", "script", plan, "tuning", has_tuning(model), "agent",
                     program_agent(program), "me", program_self(program), "hooks",
                     hooks_to_json(program), "hook_table",
                     model->target.binding == BINDING_REGISTERED, "context",
                     model->context != NULL);
}

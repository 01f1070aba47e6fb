/* Playing. The generated C runs as a process with mock hooks, and its trace is followed like a
 * game's. The page sends steps of a scenario, so what was played can be saved as one.
 *
 * A knob is something that the page can turn: a plain value of a variable or an event, or what a
 * query or a task answers.
 * templates/visual/player.c.j2 has the commands that the process takes. */
#include "model/keywords.h"
#include "model/records.h"
#include "tools/scenario/scenario.h"
#include "tools/visual/session.h"

#include <inttypes.h>
#include <string.h>

/* The compiler reads a snapshot's text, which the disk may have left behind. */
typedef struct {
    Observer observer;
    Project *project;
    Source steps; /* in place of any other file */
} Supplier;

static const Source *supply(Observer *observer, const char *path)
{
    Supplier *supplier = (Supplier *)observer;
    File *file = supplier->project ? project_file(supplier->project, path) : NULL;
    return file ? &file->source : supplier->project ? NULL : &supplier->steps;
}

/* ---- Knobs ---- */

static const char *type_word(const Model *model, Type type)
{
    return is_foreign(type)         ? "foreign"
           : is_time(type)          ? "duration"
           : type.kind == TYPE_BOOL ? "bool"
           : type.kind == TYPE_ENUM ? "enum"
           : type.kind == TYPE_INTEGER || type.kind == TYPE_HANDLE
               ? "integer"
               : numbers_words[model->target.numbers];
}

static json_t *knob_to_json(Arena *arena, const Model *model, const Name *name, const char *role,
                            Type type)
{
    bool is_integer = type.kind == TYPE_INTEGER;
    return json_pack(
        "{ss ss? so ss ss so* so*}", "name", name->text, "doc", name->doc, "was",
        json_strings(name->was), "role", role, "type", type_word(model, type), "members",
        type.kind == TYPE_ENUM ? json_strings(member_words(arena, type.enumeration)) : NULL,
        "range",
        is_integer ? json_pack("[II]", (json_int_t)least_of(type), (json_int_t)greatest_of(type))
                   : NULL);
}

/* A pointer inside a record stays null, and a query that gives a record or a pointer gives zero. */
static bool can_turn(Type type)
{
    return !is_compound(type) && !points_to_record(type);
}

/* After a pointer come the fields of its record, as parts of a variable with the same name. */
static VariableList turned_variables(Arena *arena, const Model *model)
{
    VariableList turned = {0};
    EACH (const Variable, variable, model->blackboard) {
        Variable *whole = (Variable *)variable;
        if (points_to_record(variable->type)) {
            PUSH(arena, turned, whole);
            whole = COPY(arena, variable);
            whole->type = record_type(variable->type.record);
        }
        VariableList parts = plain_parts(arena, whole);
        EACH (Variable, part, parts) {
            if (can_turn(part->type)) {
                PUSH(arena, turned, part);
            }
        }
    }
    return turned;
}

/* The pointer that a turned value lies behind, or NULL. */
static const Variable *pointer_to(const Model *model, const Variable *turned)
{
    const Variable *own = model->blackboard.items[outermost_whole(turned)->index];
    return own != turned && points_to_record(own->type) ? own : NULL;
}

/* As a scenario writes it, with each knob's name in braces: `heard(vec2({heard.at.x}, ...` */
static const char *written_with_knobs(Arena *arena, const Variable *value)
{
    StringList parts = {0};
    if (!is_compound(value->type)) {
        return can_turn(value->type) ? CONCAT(arena, "{", value->name.text, "}") : "null";
    }
    for (size_t i = 0; i < part_count(value->type); i++) {
        PUSH(arena, parts, written_with_knobs(arena, variable_part(arena, value, i)));
    }
    const char *inner = text_join(arena, parts, ", ");
    return value->type.record ? CONCAT(arena, value->type.record->name.text, "(", inner, ")")
                              : CONCAT(arena, "[", inner, "]");
}

/* The variables, the hooks, and last the choice of a preset. */
static json_t *knobs_to_json(Arena *arena, const Model *model)
{
    json_t *knobs = json_array();
    VariableList turned = turned_variables(arena, model);
    EACH (const Variable, variable, turned) {
        const char *role = variable->is_trigger               ? "trigger"
                           : outermost_whole(variable)->event ? "value"
                           : points_to_record(variable->type) ? "pointer"
                           : pointer_to(model, variable)      ? "field"
                                                              : "variable";
        json_t *knob = knob_to_json(arena, model, &variable->name, role, variable->type);
        if (variable->is_event) {
            json_object_set_new(knob, "call",
                                json_string(variable->values
                                                ? written_with_knobs(arena, variable->values)
                                                : variable->name.text));
        }
        json_array_append_new(knobs, knob);
    }
    EACH (const Hook, hook, model->hooks) {
        const char *role = hook_word(can_turn(hook->returns) ? hook->kind : HOOK_ACTION);
        json_array_append_new(knobs, knob_to_json(arena, model, &hook->name, role, hook->returns));
    }
    if (has_tuning(model)) {
        json_t *names = json_array();
        EACH (const Preset, preset, model->presets) {
            json_add_string(names, preset->name.text);
        }
        json_add(knobs, "{ss ss so s[]}", "name", "preset", "role", "preset", "members", names,
                 "was");
    }
    return knobs;
}

/* ---- The process ---- */

static const char *work_file(const Request *request, const char *name)
{
    return path_join(request->arena, request->session->folder, name);
}

/* Ends a batch of commands, and waits until the process has done them. */
static const char *await_reply(Request *request)
{
    Child *child = &request->session->player.child;
    char *line = NEW_ARRAY(request->arena, char, 32);
    if (!child->input || fputs("!\n", child->input) < 0 || fflush(child->input) != 0 ||
        !fgets(line, 32, child->output)) {
        return refuse(request, "the agent's process has ended; start playing again");
    }
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}

/* The values of an event are gathered in the blackboard of a spare agent. */
static const char *raising(Arena *arena, Program *program, const Variable *event)
{
    StringList arguments = {0};
    PUSH(arena, arguments, "self");
    for (size_t i = 0; event->values && i < part_count(event->values->type); i++) {
        const Variable *value = variable_part(arena, event->values, i);
        PUSH(arena, arguments, CONCAT(arena, "etho_spare.", program_variable(program, value)));
    }
    return CONCAT(arena, program_raise(program, event), "(", text_join(arena, arguments, ", "),
                  ")");
}

static const char *build(Request *request, Program *program)
{
    Arena *arena = request->arena;
    const Model *model = program_model(program);
    json_t *variables = script_to_json(arena, program, &(Script){0});
    json_t *places = json_array();
    json_t *phases = json_array();
    VariableList turned = turned_variables(arena, model);
    EACH (const Variable, variable, turned) {
        const Variable *pointer = pointer_to(model, variable);
        const char *place = variable->is_event ? raising(arena, program, variable)
                                               : program_variable(program, variable);
        const char *start = pointer ? program_variable(program, pointer) : "";
        json_add(places, "[ss]", start, place + strlen(start));
    }
    EACH (const Name, phase, model->phases) {
        json_add_string(phases, program_phase(program, phase));
    }
    json_t *presets = json_array();
    for (size_t i = 0; has_tuning(model) && i < model->presets.count; i++) {
        json_add_string(presets, program_preset(program, model->presets.items[i]));
    }
    json_put(variables, "{so so so so}", "presets", presets, "knobs", knobs_to_json(arena, model),
             "places", places, "phases", phases);
    Driver driver = {"visual/player.c.j2", variables, .saves = true};
    return build_driver(arena, request->diagnostics, program, driver, request->session->folder);
}

static void drop_player(Session *session)
{
    system_end_child(&session->player.child);
    stop_following(&session->follower);
    if (session->player.arena) {
        arena_destroy(session->player.arena);
    }
    session->player = (Player){0};
}

/* The old process leaves a save as it ends, and the new one begins by loading that. */
static bool renew_player(Request *request)
{
    Session *session = request->session;
    Arena *arena = arena_create();
    Supplier *supplier = MAKE(arena, Supplier, {supply, .wants_only_errors = true},
                              .project = session->good->project);
    Diagnostics *own = diagnostics_create(arena);
    own->observer = &supplier->observer;
    const char *path = session->good->files.items[0]->source.path;
    Model *model =
        load_without_game(arena, own, arena_string(arena, path), &session->options->parse);
    if (model) {
        prepare_for_saves(arena, model, session->player.model);
    }
    Program *program = model ? program_of(arena, own, model) : NULL;
    diagnostics_pass_on(own, request->diagnostics);
    drop_player(session);
    session->player = (Player){arena, model, .version = session->good->version};
    const char *words[] = {own->errors == 0 ? build(request, program) : NULL,
                           work_file(request, "trace"), work_file(request, "save")};
    if (words[0]) {
        session->player.child =
            system_start_child(request->arena, (StringList){words, COUNT_OF(words)});
    }
    return words[0];
}

/* ---- Steps ---- */

static size_t number_of_hook(const Model *model, const Hook *hook)
{
    size_t index = 0;
    while (index < model->hooks.count && model->hooks.items[index] != hook) {
        index++;
    }
    return index;
}

/* A stand-in goes by the first letter of its name, which is the same in each batch. */
static double number_of(const Script *script, Datum datum)
{
    int64_t integer = datum.value.integer;
    if (is_foreign(datum.type) && !datum.type.record && integer > 0) {
        return (unsigned char)script->stand_ins.items[integer - 1][0];
    }
    if (datum.type.kind == TYPE_ENUM) {
        return (double)member_value(datum.type.enumeration, (size_t)integer);
    }
    return datum.type.kind == TYPE_REAL ? datum.value.real : (double)integer;
}

static double answer_in(const Script *script, const Reply *reply)
{
    EACH (const Write, write, reply->writes) {
        if (write->place && write->place->kind == EXPR_HOOK) {
            return number_of(script, write->datum);
        }
    }
    return reply->status ? reply->status[0] : 0;
}

typedef struct {
    Arena *arena;
    FILE *input;
    const Script *script;
    VariableList turned;
} Sender;

/* `home.x`, as its knob is called. Any other place has a name that no knob has. */
static const char *path_of(Arena *arena, const Expr *place)
{
    if (place->kind == EXPR_POINTEE) {
        return path_of(arena, place->operands.items[0]);
    }
    if (place->kind != EXPR_FIELD && place->kind != EXPR_ELEMENT) {
        return place->kind == EXPR_VARIABLE ? place->variable->name.text : "";
    }
    const Expr *whole = place->operands.items[0];
    size_t index = place->kind == EXPR_FIELD ? place->variable->index
                                             : (size_t)LAST(place->operands)->value.integer;
    return CONCAT(arena, path_of(arena, whole), part_suffix(arena, whole->type, index));
}

/* The parts of an event come before the event itself. */
static void send_value(const Sender *sender, const char *path, const Datum *datum)
{
    for (size_t i = 0; i < datum->parts.count; i++) {
        send_value(sender, CONCAT(sender->arena, path, part_suffix(sender->arena, datum->type, i)),
                   datum->parts.items[i]);
    }
    for (size_t i = 0; i < sender->turned.count; i++) {
        if (text_equal(sender->turned.items[i]->name.text, path)) {
            fprintf(sender->input, "v %zu %.17g\n", i, number_of(sender->script, *datum));
        }
    }
}

static void send_step(Arena *arena, FILE *input, const Model *model, const Script *script,
                      const Step *step)
{
    const Sender sender = {arena, input, script, turned_variables(arena, model)};
    EACH (const Write, write, step->writes) {
        send_value(&sender, write->event ? write->event->name.text : path_of(arena, write->place),
                   &write->datum);
    }
    EACH (const Mock, mock, step->mocks) {
        fprintf(input, "v %zu %.17g %.17g\n",
                sender.turned.count + number_of_hook(model, mock->hook),
                answer_in(script, mock->replies.items[0]), answer_in(script, LAST(mock->replies)));
    }
    for (size_t i = 0; i < model->phases.count; i++) {
        if (model->phases.items[i] == step->phase) {
            fprintf(input, "p %zu\n", i);
        }
    }
    if (step->kind == STEP_RUN) {
        fprintf(input, "t %" PRIu32 " %.17g\n", (uint32_t)step->ticks, (double)step->step_us);
    } else if (step->kind == STEP_RESTART) {
        fputs("r\n", input);
    }
    for (size_t i = 0; i < model->presets.count; i++) {
        if (model->presets.items[i] == step->preset) {
            fprintf(input, "u %zu\n", i);
        }
    }
}

static void send_steps(Request *request, const json_t *steps)
{
    const Player *player = &request->session->player;
    const char *text =
        json_file_text(request->arena, json_pack("{s{sO}}", "scenarios", "play", steps));
    Supplier supplier = {{.read = supply}, .steps = {"play", text, strlen(text)}};
    Diagnostics *diagnostics = request->diagnostics;
    diagnostics->observer = &supplier.observer;
    const Yaml *file = read_scenario_file(request->arena, diagnostics, "play");
    diagnostics->observer = NULL;
    const Script *script =
        file ? parse_script(request->arena, diagnostics, file, player->model, NULL) : NULL;
    if (script && diagnostics->errors == 0) {
        EACH (const Step, step, script->scenarios.items[0]->steps) {
            send_step(request->arena, player->child.input, player->model, script, step);
        }
    }
}

/* The steps are done only if they were made for the agent that is in play: `playing` says which. */
json_t *answer_play(Request *request)
{
    Session *session = request->session;
    Player *player = &session->player;
    const json_t *steps = json_object_get(request->body, "steps");
    if (!session->good || session->options->trace) {
        return refuse(request, "only a definition without errors plays, and not under `--trace`");
    }
    bool is_known = number_in(request->body, "playing") == player->version;
    if (is_known && player->child.input && json_array_size(steps) > 0) {
        send_steps(request, steps);
    }
    if (player->version != session->good->version && !renew_player(request)) {
        return NULL;
    }
    const char *load = await_reply(request);
    json_t *result =
        load ? follow_trace(request, work_file(request, "trace"), player->model, 0) : NULL;
    if (result && number_in(request->body, "playing") != player->version) {
        Clock clock = player->model->target.clock;
        json_t *phases = json_array();
        EACH (const Name, phase, player->model->phases) {
            json_add_string(phases, phase->text);
        }
        json_object_set_new(result, "agent",
                            json_pack("{sI ss so so sf}", "version", player->version, "load", load,
                                      "knobs", knobs_to_json(request->arena, player->model),
                                      "phases", phases, "step",
                                      clock.ticks ? step_seconds(clock) : 1.0 / 60));
    }
    return result;
}

json_t *answer_stop(Request *request)
{
    drop_player(request->session);
    remove(work_file(request, "save"));
    return NULL;
}

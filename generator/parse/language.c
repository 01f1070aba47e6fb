
#include "model/keywords.h"
#include "parse/parser.h"

#define WORDS(title, list) (&(const Shape){title, .scalar = SCALAR_WORD, .words = (list)})
#define LIST_OF(title, shape) (&(const Shape){title, .items = (shape)})
#define NAMED(title, shape) (&(const Shape){title, .values = (shape), .names = SCALAR_NAME})
#define KEYED(title, shape, referent)                                                              \
    (&(const Shape){title, .values = (shape), .names = SCALAR_NAME, .refers = (referent)})

/* ---- Scalars ---- */

static const char *const finish_words[] = {"success", "failure", NULL};
static const char *const save_words[] = {"true", "false", "bytes", NULL};

#define SKIP_CODE(constant, name)
#define CODE_WORD(constant, name) name,
static const char *const warning_words[] = {MESSAGE_CODES(SKIP_CODE, CODE_WORD) NULL};

static const Shape name = {"a name", .scalar = SCALAR_NAME};
static const Shape names = {"a name or a list of names", .scalar = SCALAR_NAME, .items = &name,
                            .refers = REFERS_NOTHING};
static const Shape path = {"a name or a path", .scalar = SCALAR_CODE, .refers = REFERS_NOTHING};
static const Shape paths = {"a name, a path or a list of them", .scalar = SCALAR_CODE,
                            .items = &path, .refers = REFERS_NOTHING};
static const Shape c_type = {"a C type", .scalar = SCALAR_CODE, .refers = REFERS_NOTHING};
static const Shape type = {"a type", .scalar = SCALAR_CODE, .refers = REFERS_TYPE};
static const Shape expression = {"an expression", .scalar = SCALAR_CODE};
static const Shape duration = {"a duration", .scalar = SCALAR_CODE};
static const Shape rounds = {"a count or `forever`", .scalar = SCALAR_CODE};
static const Shape state_name = {"the name of a state", .scalar = SCALAR_CODE,
                                 .refers = REFERS_STATE};
static const Shape child_name = {"the name of a state", .scalar = SCALAR_CODE,
                                 .refers = REFERS_CHILD};
static const Shape part_name = {"a name", .scalar = SCALAR_NAME, .refers = REFERS_PART};
static const Shape actions;
static const Key conditional_keys[] = {
    {"when", &expression, "Chooses between `do` and `else`.", .is_required = true},
    {"do", &actions, "The actions to run if `when` is true.", .is_required = true},
    {"else", &actions, .description = "The actions to run if `when` is false."},
    {0},
};
static const Shape action = {"an action", .scalar = SCALAR_CODE, .keys = conditional_keys,
                             .refers = REFERS_ACTION};
static const Shape actions = {"an action or a list of actions", .scalar = SCALAR_CODE,
                              .items = &action, .keys = conditional_keys, .refers = REFERS_ACTION};
static const Shape file = {"a file name", .scalar = SCALAR_CODE, .refers = REFERS_NOTHING};
static const Shape files = {"a file name or a list of them", .scalar = SCALAR_CODE, .items = &file,
                            .refers = REFERS_NOTHING};
static const Shape variable_name = {"a variable", .scalar = SCALAR_CODE, .refers = REFERS_VARIABLE};
static const Shape variable_names = {"a variable or a list of variables", .scalar = SCALAR_CODE,
                                     .items = &variable_name, .refers = REFERS_VARIABLE};
static const Shape warning = {"a warning's code", .scalar = SCALAR_WORD, .words = warning_words};
static const Shape warnings = {"a warning's code or a list of them", .scalar = SCALAR_WORD,
                               .words = warning_words, .items = &warning};

#define DOC "What it is for. Becomes its comment in C and its tooltip in pictures."
#define C_NAME "What it is called in C, in place of its name."
#define WAS "Its earlier names, so that older saves still load."

/* ---- Declarations ---- */

/* Enum members and phases are names in a list, or the keys of a mapping. */
enum { LISTED = 1 << 0, MEMBER = 1 << 1, PHASE = 1 << 2 };
static const Key label_keys[] = {
    {"name", &name, "What it is called.", LISTED, .is_required = true},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, .description = C_NAME},
    {"was", &names, WAS, .places = MEMBER},
    {"value", &number_shape, "Its number in C. Otherwise one more than the member before.",
     .places = MEMBER},
    {0},
};
static const Shape listed_member = {"an enum member", .scalar = SCALAR_NAME, .keys = label_keys,
                                    .place = LISTED | MEMBER};
static const Shape mapped_member = {"a member's details", .keys = label_keys, .place = MEMBER};
static const Shape members = {"a list of members", .items = &listed_member,
                              .values = &mapped_member, .names = SCALAR_NAME};
static const Shape listed_phase = {"a phase", .scalar = SCALAR_NAME, .keys = label_keys,
                                   .place = LISTED | PHASE};
static const Shape mapped_phase = {"a phase's details", .keys = label_keys, .place = PHASE};
static const Shape phases = {"a list of phases", .items = &listed_phase, .values = &mapped_phase,
                             .names = SCALAR_NAME};

static const Key enum_keys[] = {
    {"members", &members, "Its values. The first is the default.", .is_required = true},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, .description = C_NAME},
    {0},
};
static const Shape enumeration = {"an enum", .items = &listed_member, .keys = enum_keys};

static const Shape argument, event_params;
static const Shape first_value = {"a value, or a list of them", .scalar = SCALAR_CODE,
                                  .items = &expression, .null_is_a_value = true};

enum {
    BLACKBOARD = 1 << 0,
    PARAMETER = 1 << 1,
    MEMORY = 1 << 2,
    RESULT = 1 << 3,
    PART = 1 << 4,
    INPUT = 1 << 5,
    FIELD = 1 << 6,

};
static const Key variable_keys[] = {
    {"type", &type,
     .description = "bool, int8 to int32, uint8 to uint32, int, float, duration, an enum, one of "
                    "the types or a pointer to a record; also trigger or event on the blackboard, "
                    "text for a parameter, and node, state, curve or action for a part."},
    {"c_type", &c_type, .description = "One of the game's own types, such as \"struct actor *\"."},
    {"count", &(const Shape){"a count", .scalar = SCALAR_CODE}, "Makes it an array of this many.",
     .places = BLACKBOARD | PARAMETER | MEMORY | PART | INPUT | FIELD},
    {"out", &bool_shape, "The hook gets a pointer, and writes the argument.", .places = PARAMETER},
    {"params", &event_params, "The names and types of an event's values.", .places = BLACKBOARD},
    {"default", &first_value, "Its value after init. Otherwise zero, or the first member.",
     .places = BLACKBOARD},
    {"default", &argument, "Its value where a use gives none.", .places = PART},
    {"max", &expression, "The longest that a duration can be. Timers that read it take less room.",
     .places = BLACKBOARD},
    {"keep", &duration, "How long a trigger waits to be used: until_used, or a duration.",
     .places = BLACKBOARD},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, C_NAME, .places = BLACKBOARD | PARAMETER | MEMORY | FIELD},
    {"was", &names, WAS, .places = BLACKBOARD | MEMORY | FIELD},
    {"save", WORDS("true, false or bytes", save_words),
     "Under `saves`: false leaves it out, and bytes copies a `c_type` as it is.",
     .places = BLACKBOARD | MEMORY | FIELD},
    {0},
};
#define VARIABLE(title, where)                                                                     \
    (&(const Shape){title, .scalar = SCALAR_CODE, .keys = variable_keys, .place = (where),         \
                    .refers = REFERS_TYPE})

static const Shape field = {"a field", .scalar = SCALAR_CODE, .keys = variable_keys, .place = FIELD,
                            .refers = REFERS_TYPE};
static const Shape event_params = {"an event's parameters", .values = &field, .names = SCALAR_NAME};
static const char *const number_words[] = {"int8",   "int16",  "int32",  "int64", "uint8",
                                           "uint16", "uint32", "uint64", NULL};

static const Key record_keys[] = {
    {"fields", NAMED("a record's fields", &field),
     .description = "Makes it a record. Of the game's, list only the fields that the agent needs."},
    {"as", WORDS("an integer type", number_words),
     .description = "Makes it an opaque number, which is stored as this."},
    {"c_type", &c_type, .description = "The game's name for it. Otherwise etho declares it."},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, .description = C_NAME},
    {0},
};

static const Shape record = {"a type's declaration", .keys = record_keys};
enum { CONSTANT = 1 << 0, FORMULA = 1 << 1 };
static const Key value_keys[] = {
    {"params", NAMED("a formula's parameters", VARIABLE("a formula's parameter", INPUT)),
     "The names and types of its parameters, in order.", .places = FORMULA},
    {"value", &expression, "The expression that the name stands for.", FORMULA,
     .is_required = true},
    {"value", &expression, "The expression that the name stands for.", .places = CONSTANT},
    {"extern", &c_name_shape, "In place of a value: a macro or a constant of the game's.",
     .places = CONSTANT},
    {"type", &type, "The type of an `extern`. With text, the value needs no quotes.",
     .places = CONSTANT},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, .description = C_NAME},
    {0},
};
static const Shape constant = {"a constant", .scalar = SCALAR_CODE, .keys = value_keys,
                               .place = CONSTANT};
static const Shape formula = {"a formula", .scalar = SCALAR_CODE, .keys = value_keys,
                              .place = FORMULA};

static const Key tuning_keys[] = {
    {"type", &type, .description = "bool, an integer type, float, duration or an enum."},
    {"default", &expression, .description = "Its value unless a preset or the game has another."},
    {"min", &expression, .description = "A lower value is read as this."},
    {"max", &expression, .description = "A higher value is read as this."},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, .description = C_NAME},
    {0},
};
static const Shape tuning = {"a tuning value", .scalar = SCALAR_CODE, .keys = tuning_keys};

enum { ACTION = 1 << 0, QUERY = 1 << 1, TASK = 1 << 2 };
static const Key hook_keys[] = {
    {"params", NAMED("a hook's parameters", VARIABLE("a hook's parameter", PARAMETER)),
     .description = "The names and types of its parameters, in order."},
    {"returns", VARIABLE("a query's result", RESULT), "The type of a query's answer.", QUERY,
     .is_required = true},
    {"memory", NAMED("a task's memory", VARIABLE("a field of a task's memory", MEMORY)),
     "A task's own scratch fields, zeroed at each start.", .places = TASK},
    {"abort", &bool_shape, "Whether the game writes a hook for when a running task is stopped.",
     .places = TASK},
    {"extern", &c_name_shape,
     .description = "An existing C function to call, with just the arguments."},
    {"doc", &text_shape, .description = DOC},
    {"c_name", &c_name_shape, .description = C_NAME},
    {0},
};
#define HOOK(title, kind) (&(const Shape){title, .keys = hook_keys, .place = (kind)})

static const Key budget_keys[] = {
    {"ram", &number_shape, .description = "The most bytes that one agent may take."},
    {"flash", &number_shape, .description = "The most bytes of code and tables."},
    {"stack", &number_shape, .description = "The most bytes of stack in one call."},
    {0},
};
static const Shape budget = {"a budget", .keys = budget_keys};

/* ---- Behaviour ---- */

static const Key every_keys[] = {
    {"period", &duration, "The time between runs. Zero is every tick.", .is_required = true},
    {"do", &actions, "The actions to run.", .is_required = true},
    {"offset", &duration,
     .description = "Where in the period the runs fall. A range spreads agents over the frames."},
    {"at_start", &bool_shape, .description = "Also runs them in the tick of entry."},
    {0},
};
static const Shape every_entry = {"an entry of `every`", .keys = every_keys};
static const Shape every = {"an `every`", .items = &every_entry, .keys = every_keys};

static const Shape outcome = {"an outcome", .scalar = SCALAR_WORD, .words = outcome_words,
                              .advice =
                                  "an event is a `trigger` on the blackboard: test it with `when`"};
static const Key transition_keys[] = {
    {"on", &outcome, .description = "Holds when the state's body has just finished so."},
    {"after", &duration, .description = "Holds once the state has been active for this long."},
    {"when", &expression, .description = "Holds while this is true."},
    {"for", &duration, .description = "How long `when` must have been true, in every tick."},
    {"cooldown", &duration, .description = "After it fires, it does not hold for this long."},
    {"do", &actions, .description = "Actions to run between leaving and entering."},
    {"to", &state_name, .description = "The state to go to: a name or a dotted path."},
    {"finish", WORDS("success or failure", finish_words),
     .description = "Ends the machine that the state is a child of, with this result."},
    {"reenter", &bool_shape,
     .description = "Fires even if the target, below this state, is already active."},
    {"doc", &text_shape, .description = DOC},
    {0},
};
static const Shape transition = {"a transition", .keys = transition_keys};

static const Key initial_keys[] = {
    {"when", &expression, .description = "Chooses this entry. The last entry has none."},
    {"to", &child_name, "The child to start in.", .is_required = true},
    {0},
};
static const Shape initial_entry = {"an entry of `initial`", .keys = initial_keys};
static const Shape initial = {"a child's name or a list of {when, to}", .scalar = SCALAR_CODE,
                              .items = &initial_entry, .refers = REFERS_CHILD};

static const Key pick_keys[] = {
    {"into", &variable_name, "Where the index of the best goes.", .is_required = true},
    {"among", &expression, "How many there are.", .is_required = true},
    {"max", &expression, .description = "A constant bound, for an `among` that is not constant."},
    {"as", &name, .description = "What the score calls the index. Otherwise i."},
    {"score", &expression, "How good one is. At 0 or less it is not picked.", .is_required = true},
    {0},
};

static const Shape pick = {"a pick", .keys = pick_keys};
static const Shape states = {"a mapping of states", .values = &state_shape, .names = SCALAR_NAME};
static const Shape nodes = {"a list of nodes", .items = &node_shape};
static const Shape cases = {"a mapping of cases", .values = &node_shape, .refers = REFERS_VALUE};
static const Shape ends = {"all, any, first or a count", .scalar = SCALAR_CODE,
                           .words = ends_words};
static const Shape part;

enum {
    FILE_TOP = 1 << 0, /* of a definition, or of a file that it includes */
    ROOT = 1 << 1,
    STATE = 1 << 2,
    NODE = 1 << 3,
    PART_TOP = 1 << 4,
    ARGUMENT = 1 << 5,
    UNIT = STATE | NODE,
};

static const Key unit_keys[] = {
    {"agent", &name, "The C prefix and the output's file name. Otherwise the file's stem.",
     .places = ROOT},
    {"doc", &text_shape, .description = DOC},
    {"include", &files,
     "Files of declarations and parts, beside this one or in a folder given with -I.",
     .places = FILE_TOP},
    {"extends", &file, "A definition that this one takes whole, and then changes.", .places = ROOT},
    {"library", &(const Shape){"a name", .scalar = SCALAR_NAME, .refers = REFERS_NOTHING},
     "The C prefix of this file's hooks and types, which all agents that include it share.",
     .places = FILE_TOP},
    {"constants", NAMED("a mapping of constants", &constant),
     "Named values that are known at build time.", .places = FILE_TOP},
    {"tuning", NAMED("a mapping of tuning values", &tuning),
     "Values that are read like constants, and that the game can change as it runs.",
     .places = FILE_TOP},
    {"presets",
     NAMED("a mapping of presets", KEYED("a preset", &preset_entry_shape, REFERS_TUNABLE)),
     "Named sets of tuning values and tunable curves, such as difficulties.", .places = FILE_TOP},
    {"enums", NAMED("a mapping of enums", &enumeration), "Types with named members.",
     .places = FILE_TOP},
    {"types", NAMED("a mapping of types", &record), "Records and opaque numbers.",
     .places = FILE_TOP},
    {"queue", &(const Shape){"a count", .scalar = SCALAR_CODE},
     "How many events can wait. Otherwise 4.", .places = ROOT},
    {"blackboard", NAMED("a mapping of variables", VARIABLE("a variable's type", BLACKBOARD)),
     "The variables and triggers that the game and the agent share.", .places = FILE_TOP},
    {"formulas", NAMED("a mapping of formulas", &formula),
     "Named expressions, evaluated where they are used.", .places = FILE_TOP},
    {"curves", NAMED("a mapping of curves", &curve_shape),
     "Functions that turn a measure into a probability, a score or a degree of truth.",
     .places = FILE_TOP},
    {"actions", NAMED("a mapping of actions", HOOK("an action's declaration", ACTION)),
     "The game's functions that do something. One without parameters needs no entry.",
     .places = FILE_TOP},
    {"queries", NAMED("a mapping of queries", HOOK("a query", QUERY)),
     "The game's functions that answer a question.", .places = FILE_TOP},
    {"tasks", NAMED("a mapping of tasks", HOOK("a task", TASK)),
     "The game's functions that run over several ticks. One without parameters needs no entry.",
     .places = FILE_TOP},
    {"phases", &phases, "Further calls that the game makes in each frame, such as ik.",
     .places = FILE_TOP},
    {"parts", NAMED("a mapping of parts", &part),
     "States and nodes that can be used in several places.", .places = FILE_TOP},
    {"context", &c_type, "A C type. A pointer to it goes through the tick to every hook.",
     .places = FILE_TOP},
    {"c_headers", &files, "Headers that the generated header includes.", .places = FILE_TOP},
    {"clock", &duration,
     "variable (each tick is told its step), or a fixed step such as 60hz or 10ms.",
     .places = ROOT},
    {"numbers", WORDS("float or fixed", numbers_words),
     "float, or fixed for saturating Q16.16 without any float code.", .places = ROOT},
    {"binding", WORDS("linked or registered", binding_words),
     "linked calls hooks directly; registered binds them by name at run time.", .places = ROOT},
    {"optimize", WORDS("speed or size", optimize_words),
     "speed, or size to pack flags and repeat no code. Behaviour is the same.", .places = ROOT},
    {"saves", &bool_shape, "Also generates functions that save and load an agent.", .places = ROOT},
    {"crowd", &bool_shape, "Also generates a scheduler that does not visit sleeping agents.",
     .places = ROOT},
    {"budget", &budget, "Limits in bytes on RAM, flash and stack.", .places = ROOT},

    {"params", NAMED("a part's parameters", VARIABLE("a part's parameter", PART)),
     "A part's parameters, each with a type or a default value.", .places = PART_TOP},
    {"variables", NAMED("a part's variables", VARIABLE("a part's variable", BLACKBOARD)),
     "Variables that each use of a part has for itself, hidden from the game.", .places = PART_TOP},
    {"use", &part_name, "Stands for a part, or inside one for a parameter of type node.",
     .places = UNIT},
    {"with", KEYED("a mapping of arguments", &argument, REFERS_PARAMETER),
     "The arguments for the part in `use`.", .places = UNIT},
    {"name", &name, "Names a node, for C identifiers, traces and in().", .places = NODE},
    {"c_name", &c_name_shape, C_NAME, .places = UNIT},
    {"was", &paths, "Its earlier names or paths, so that older saves still load.", .places = UNIT},
    {"allow", &warnings, "Codes of warnings that are not given for it or inside it.",
     .places = UNIT},

    {"enter", &actions, "Actions to run on entry.", .places = UNIT},
    {"update", &actions, "Actions to run in each tick.", .places = UNIT},
    {"exit", &actions, "Actions to run on leaving, by any way.", .places = UNIT},
    {"every", &every, "Actions on a timer of their own: {period, do}, or a list of those.",
     .places = UNIT},
    {"phase", KEYED("a mapping of phases to actions", &actions, REFERS_PHASE),
     "Actions for the calls that are named in `phases`.", .places = UNIT},

    {"transitions", LIST_OF("a list of transitions", &transition),
     "Ways out of a state or a machine, tried in order.", .places = UNIT},
    {"states", &states, "A machine: one of these children is active.", .places = UNIT},
    {"layers", &states, "A state's children that are all active, run in written order.",
     .places = STATE},
    {"tree", &node_shape, "A state's behavior tree: its top node.", .places = STATE},
    {"initial", &initial, "The child that a machine starts in. Otherwise the first.",
     .places = UNIT},
    {"history", WORDS("shallow or deep", history_words),
     "A machine or a sequence resumes the child that it last left; deep also resumes those below.",
     .places = UNIT},
    {"pause_while", &expression, "Freezes a state's body while this holds.", .places = STATE},
    {"sealed", &bool_shape, "No transition may cross this state's border.", .places = STATE},

    {"task", &(const Shape){"a task", .scalar = SCALAR_CODE, .refers = REFERS_TASK},
     "A node that calls a task in each tick and ends as it does.", .places = NODE},
    {"do", &actions, "A node that runs actions and succeeds at once.", .places = NODE},
    {"check", &expression, "A node that succeeds or fails at once, as this is true or false.",
     .places = NODE},
    {"wait", &duration, "A node that succeeds after a duration, or waits forever.", .places = NODE},
    {"wait_until", &expression, "A node that runs until this is true.", .places = NODE},
    {"pick", &pick, "A node that stores the index with the best score, or fails.", .places = NODE},
    {"sequence", &nodes, "A node that runs its children in turn until one fails.", .places = NODE},
    {"selector", &nodes, "A node that runs its children in turn until one succeeds.",
     .places = NODE},
    {"parallel", &nodes, "A node that runs all its children at once.", .places = NODE},
    {"random", &nodes, "A selector that tries its children in random order, by weight.",
     .places = NODE},
    {"utility", &nodes, "A selector that tries its children in order of score.", .places = NODE},
    {"switch", &expression, "A node that runs the one of its `cases` that this value names.",
     .places = NODE},
    {"cases", &cases, "The nodes of a `switch`, by enum member, integer or `else`.",
     .places = NODE},
    {"else", &actions, "In an action with `when` and `do`: what runs if `when` is false.",
     .places = ARGUMENT},

    {"when", &expression,
     "A node's gate: if false at the start, the node fails without being entered.", .places = NODE},
    {"abort", WORDS("an abort mode", abort_words),
     "What a change of a node's gate interrupts: itself, later children of its selector, or both.",
     .places = NODE},
    {"restart_on", &variable_names, "A node starts again when one of these variables changes.",
     .places = NODE},
    {"cooldown", &duration, "After a node is left, it fails without being entered for this long.",
     .places = NODE},
    {"timeout", &duration, "A node is aborted and fails after this long.", .places = NODE},
    {"repeat", &rounds, "Runs a node's body until it has succeeded this often, or fails once.",
     .places = NODE},
    {"retry", &rounds, "Runs a node's body until it has failed this often, or succeeds once.",
     .places = NODE},
    {"period", &duration, "The rounds of `repeat` or `retry` begin on this beat.", .places = NODE},
    {"for", &duration, "How long the condition of `wait_until` must have been true, in every tick.",
     .places = NODE},
    {"reactive", &bool_shape, "A sequence or selector starts at its first child in every tick.",
     .places = NODE},
    {"result", WORDS("a result", result_words), "Inverts or forces a node's result.",
     .places = NODE},
    {"ends", &ends,
     "A parallel node succeeds when all, any or so many children have, or ends as the first does.",
     .places = NODE},
    {"weight", &expression, "How likely a child of `random` is to be tried next. Otherwise 1.",
     .places = NODE},
    {"score", &expression, "How good a child of `utility` is. At 0 or less it is not tried.",
     .places = NODE},
    {"rescore", &duration,
     "How often a utility node looks for a better child than the running one.", .places = NODE},
    {"inertia", &expression,
     "By how much a child must beat the running one when a utility node rescores.", .places = NODE},
    {0},
};

const Shape definition_shape = {"a definition", .keys = unit_keys,
                                .place = FILE_TOP | ROOT | STATE};
const Shape included_shape = {"an included file", .keys = unit_keys, .place = FILE_TOP};
const Shape state_shape = {"a state", .keys = unit_keys, .place = STATE};
const Shape node_shape = {"a node", .keys = unit_keys, .place = NODE,
                          .advice = "write one such as `task: NAME` or `do: ACTION`; several go in "
                                    "a `sequence` or a `selector`"};
static const Shape part = {"a part", .keys = unit_keys, .place = UNIT | PART_TOP};
static const Shape argument = {"an argument", .scalar = SCALAR_CODE, .items = &action,
                               .keys = unit_keys, .place = NODE | ARGUMENT};

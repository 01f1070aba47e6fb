/* An Animator controller, as far as it bears on logic. Only what the controller leads to is read,
 * since most files also hold leftovers. */
#pragma once

#include "tools/import/asset.h"

typedef enum {
    PARAMETER_FLOAT = 1,
    PARAMETER_INT = 3,
    PARAMETER_BOOL,
    PARAMETER_TRIGGER = 9
} ParameterType;

typedef struct {
    const char *unity_name, *name;
    ParameterType type;
    double initial;
} Parameter;

typedef struct Node Node;
typedef LIST(Node) NodeList;

/* A transition of any kind. */
typedef struct {
    Span span;
    StringList conditions; /* as etho writes them */
    Node *target;          /* NULL is the Exit node */
    bool has_exit_time, can_reenter;
    bool holds_back;  /* it blends, and its target's transitions cannot interrupt that */
    double exit_time; /* in lengths of the clip that is playing */
    double offset;    /* where the target's clip starts, likewise */
} Edge;
typedef LIST(Edge) EdgeList;

/* The variables in which a layer counts how far its active state has played. */
typedef struct {
    const char *played, *stride;
} Progress;

/* A state, or a state machine. A layer is the machine without a parent. */
struct Node {
    const Yaml *fields;
    const char *unity_name;
    Node *parent;
    bool is_machine, has_behaviours;
    EdgeList edges; /* a machine's are tried when it exits */

    /* Machines. */
    NodeList children; /* states, then machines */
    size_t states;     /* at any depth */
    Node *default_state;
    EdgeList entries;   /* from the Entry node; the last has no condition */
    EdgeList any_state; /* only a layer has them */

    /* States. */
    Clip clip; /* found only if the state has exit times */
    double speed;
    const Parameter *speed_factor;

    /* Decided by later steps. */
    const char *name;      /* among its siblings */
    const char *reference; /* from anywhere in the file */
    const char *word;      /* unique, for its hooks and constants */
    EdgeList initial;
    bool enters_itself; /* `initial` does just what Entry does, so the machine can be a target */
    bool is_expanding;
    const char *length_name, *offset_name;
    double greatest_offset, last_exit_time;
    bool counts_progress; /* a timer cannot tell its exit times */

    /* Layers. */
    Progress progress, any_progress; /* for exit times of states, and of Any State */
    const char *loop_name, *repeats_name,
        *pacer_name;              /* what Any State knows of the active state */
    LIST(const Parameter) pacers; /* its states' speed parameters, which it numbers from 1 */
};

typedef struct {
    Asset *asset;
    const char *unity_name;
    LIST(Parameter) parameters;
    NodeList layers; /* none is empty */
    NodeList nodes;  /* of those layers, each before its children */
    Map declared;    /* the names of variables, constants, formulas and hooks */
    size_t routes;   /* how many have been made */
} Controller;

/* `layer` may be NULL. The result is whole only if no error was reported. */
Controller *read_controller(Asset *asset, const char *layer);

static inline Node *layer_of(Node *node)
{
    while (node->parent) {
        node = node->parent;
    }
    return node;
}

/* ---- edges.c ---- */

/* Reads a list of transitions, with their conditions. */

/* What transitions can name. */
typedef struct {
    Asset *asset;
    Map parameters; /* by Unity's name */
    Map nodes;      /* of the layer, by id */
} Scope;

/* Those of Entry nodes and of machines have no timing. */
typedef enum { EDGES_OF_STATE, EDGES_OF_ANY_STATE, EDGES_OF_MACHINE } EdgeKind;

/* Adds those that can fire, in order. */
void read_edges(Scope *scope, const Yaml *references, EdgeKind kind, EdgeList *edges);

/* NULL for no reference; and, with an error, for one that leads out of the layer. */
Node *follow_node(Scope *scope, const Yaml *reference, const char *kind);

/* ---- naming.c ---- */

/* Names for states and machines. Unity lets them repeat, and refers to them by number. */

/* Sets each node's name, reference and word. A lone layer is the root, and needs none but a word.
 */
void name_nodes(Controller *controller);

/* `WORD_suffix`, as a name that nothing else declares. */
const char *declare_after(Controller *controller, const Node *node, const char *suffix);

/* ---- routes.c ---- */

/* Where Entry nodes lead. etho's `initial` can only name a machine's own children, while Unity's
 * Entry can lead anywhere. Where it does, a transition to that machine is written out as one
 * transition for each way in. */

/* Sets each machine's `initial` and `enters_itself`. */
void plan_entries(Controller *controller);

typedef enum { TO_TARGETS, TO_STATES } RouteEnd;

/* The ways into a node, in order; the last has no condition. Each ends at a state, or with
 * TO_TARGETS also at a machine that enters itself. */
EdgeList routes_into(Controller *controller, Node *node, RouteEnd end);

/* `a and b` */
const char *all_of(Arena *arena, StringList conditions);

/* ---- timing.c ---- */

/* Exit times, which are fractions of a clip, as durations. Most become `after`. A state whose
 * speed can change, or that can play on past an exit time, counts its progress in a variable.
 * For exit times on Any State the layer counts, and each state tells it of its clip on entry. */

/* What exit times need declared, as the lines of each section. */
typedef struct {
    Controller *controller;
    Text constants, variables, formulas;
    Map formula_names;  /* by state and exit time */
    StringList guessed; /* constants that stand for a length which was not found */
    StringList assumed; /* states whose exit times depend on a looping that was not found */
} Timing;

/* One of the two is NULL. */
typedef struct {
    const char *after, *when;
} ExitTime;

/* Decides which states count their progress, and declares the variables that exit times need. */
void plan_timing(Timing *timing);

/* Adds what a state does on entry for the sake of exit times. */
void start_progress(Timing *timing, Node *state, StringList *actions);

/* The first transition of a state or a layer that counts progress. Its further lines are indented
 * as from `indent`. */
const char *progress_reaction(Timing *timing, Node *node, int indent);

/* Of a state's transition, or of a layer's from Any State. False, with a warning, if no clip ever
 * gets that far. */
bool exit_time_of(Timing *timing, Node *source, const Edge *edge, ExitTime *time);

void report_guesses(const Timing *timing);

/* ---- states.c ---- */

/* Writes a controller as a definition. */
const char *write_controller(Controller *controller);

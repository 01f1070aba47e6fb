#include "check/checker.h"

/* The unit itself or the nearest around it that is a node, or NULL. */
static const Unit *node_around(const Unit *unit)
{
    return !unit || unit->is_node ? unit : node_around(unit->parent);
}

static Diagnostic *refuse_target(Checker *checker, MessageCode code, const Transition *transition,
                                 const char *reason)
{
    return report(checker->diagnostics, code, transition->target_span, "`%s` %s",
                  transition->target_name, reason);
}

static bool check_target_kind(Checker *checker, const Transition *transition, const Unit *target)
{
    if (!target->is_node && !is_layer(target)) {
        return true;
    }
    Diagnostic *error = refuse_target(checker, CODE_TARGET, transition,
                                      target->is_node ? "is a node of a tree, so it is no target"
                                                      : "is a layer, so it is no target");
    diagnostic_note(error, target->name.span, "defined here");
    diagnostic_help(error,
                    target->is_node
                        ? "a tree chooses its own branch: set a variable that its `when` reads"
                        : "a layer is active whenever its parent is: go to the parent, or to "
                          "a state inside the layer");
    return false;
}

static bool check_node_border(Checker *checker, const Transition *transition, const Unit *target)
{
    const Unit *here = node_around(transition->source);
    const Unit *there = node_around(target);
    if (here == there) {
        return true;
    }
    bool leaves = here && !unit_holds(here, target);
    Diagnostic *error = refuse_target(checker, CODE_TARGET, transition,
                                      leaves ? "lies outside the `states` node that this is in"
                                             : "lies inside a `states` node of a tree");
    diagnostic_note(error, (leaves ? here : there)->name.span,
                    "no transition crosses the border of this node");
    diagnostic_help(error, leaves ? "end the machine with `finish`, and let its tree go on"
                                  : "the tree starts that machine, at its `initial`");
    return false;
}

static bool check_layers(Checker *checker, const Transition *transition, const Unit *target,
                         const Unit *common)
{
    if (common->body != BODY_LAYERS || common == transition->source || common == target) {
        return true;
    }
    const Unit *layer = child_toward(common, target);
    Diagnostic *error = refuse_target(checker, CODE_TARGET, transition, "is in another layer");
    diagnostic_note(error, layer->name.span, "it is in `%s`, and the transition is in `%s`",
                    layer->name.text, child_toward(common, transition->source)->name.text);
    diagnostic_help(error, "`raise` a trigger here, and give `%s` a transition that waits for it",
                    layer->name.text);
    return false;
}

/* The outermost sealed state that has `inner` strictly inside it, and lies below `top`. */
static const Unit *seal_between(const Unit *inner, const Unit *top)
{
    const Unit *seal = NULL;
    for (const Unit *unit = inner; unit != top; unit = unit->parent) {
        seal = unit != inner && unit->sealed ? unit : seal;
    }
    return seal;
}

static void check_seals(Checker *checker, const Transition *transition, const Unit *target,
                        const Unit *common)
{
    const Unit *left = seal_between(transition->source, common == target ? target->parent : common);
    const Unit *seal = left ? left : seal_between(target, common);
    if (!seal) {
        return;
    }
    const char *name = seal->name.text;
    Diagnostic *error = report(checker->diagnostics, CODE_SEALED, transition->target_span,
                               "this transition %s `%s`, which is sealed",
                               left ? "leads out of" : "reaches into", name);
    diagnostic_note(error, seal->name.span, "`%s` has `sealed: true`", name);
    diagnostic_help(error,
                    left ? "use `finish` here and an `on` transition of `%s`, or move it up there"
                         : "go to `%s` itself, and let its `initial` choose",
                    name);
}

static void check_destination(Checker *checker, Transition *transition)
{
    const Unit *scope = transition->target_scope;
    Unit *target =
        find_target(checker, (Mention){transition->target_name, transition->target_span,
                                       scope ? scope : transition->source, scope != NULL});
    transition->target = target;
    if (!target) {
        return;
    }
    const Unit *common = unit_around(transition->source, target);
    if (check_target_kind(checker, transition, target) &&
        check_node_border(checker, transition, target) &&
        check_layers(checker, transition, target, common)) {
        check_seals(checker, transition, target, common);
    }
}

static void refuse(Checker *checker, MessageCode code, const Transition *transition,
                   const char *message, const char *help)
{
    diagnostic_help(report(checker->diagnostics, code, transition->span, "%s", message), "%s",
                    help);
}

static void check_finish(Checker *checker, const Transition *transition)
{
    const Unit *machine = finished_machine(transition);
    if (is_layer(transition->source)) {
        refuse(
            checker, CODE_FINISH, transition, "a layer cannot finish",
            "`finish` ends the machine that its state is a child of; use `to` to leave the layers");
    } else if (machine->body != BODY_STATES) {
        refuse(checker, CODE_FINISH, transition, "there is no machine here to finish",
               "the root's own `finish` ends its `states`: move the body into a state there");
    } else if (machine == transition->source && transition->on) {
        refuse(checker, CODE_FINISH, transition,
               "`finish` cannot have `on` here: the machine has already finished by then",
               "remove the transition; a machine that no `on` takes ends with its result");
    }
}

static void check_reaction(Checker *checker, const Transition *reaction)
{
    if (reaction->on || reaction->after) {
        refuse(checker, CODE_REACTION, reaction,
               reaction->on ? "a transition with `on` needs `to` or `finish`"
                            : "a transition with `after` needs `to` or `finish`",
               reaction->on ? "without either it is a reaction, which has no `on`"
                            : "to run actions on a timer and stay in the state, use `every`");
    } else if (reaction->actions.count == 0 || reaction->reenter) {
        refuse(checker, CODE_REACTION, reaction, "this transition leads nowhere",
               "add `to` or `finish`; or, for a reaction, `do`");
    }
}

void check_transition(Checker *checker, Transition *transition)
{
    if (transition->target_name) {
        check_destination(checker, transition);
    } else if (transition->finish) {
        check_finish(checker, transition);
    } else if (!checker->is_incomplete) {
        check_reaction(checker, transition);
    }
}

static void report_initial(Checker *checker, const Unit *machine, const Transition *entry)
{
    const char *name = entry->target_name;
    Diagnostic *error = report(checker->diagnostics, CODE_INITIAL, entry->target_span,
                               "this machine has no child called `%s`", name);
    StringList children = {0};
    for (size_t i = 0; i < machine->children.count && diagnostics_can_suggest(checker->diagnostics);
         i++) {
        PUSH(checker->arena, children, machine->children.items[i]->name.text);
    }
    if (!diagnostic_suggest(error, name, children)) {
        diagnostic_help(error, "`initial` names one of the `states` right beside it; a deeper "
                               "machine has its own `initial`");
    }
}

void check_initial(Checker *checker, Unit *machine)
{
    EACH (Transition, entry, machine->initial) {
        entry->target =
            entry->target_name ? find_child(checker, machine, entry->target_name) : NULL;
        if (entry->target_name && !entry->target) {
            report_initial(checker, machine, entry);
        } else if (entry->target) {
            observe_path(checker, entry->target_name, entry->target_span, entry->target);
        }
    }
    if (machine->initial.count == 0) {
        Unit *first = machine->children.items[0];
        Transition *entry =
            MAKE(checker->arena, Transition, .span = first->name.span, .source = machine,
                 .target_name = first->name.text, .target_span = first->name.span, .target = first);
        PUSH(checker->arena, machine->initial, entry);
    } else if (LAST(machine->initial)->when && !checker->is_incomplete) {
        refuse(checker, CODE_INITIAL, LAST(machine->initial),
               "the last entry of `initial` cannot have `when`",
               "add `{to: STATE}` below it, for when no condition holds");
    }
}

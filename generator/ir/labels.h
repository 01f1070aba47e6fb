/* The labels of tables and constants, which both the code that reads them and the printer that lays
 * them out need. */
#pragma once

#include "ir/ir.h"

/* enemy_`verb` */
static inline Label public_label(const char *verb)
{
    return (Label){.is_public = true, .verb = verb};
}

/* The number of a child of a `random` or a `utility`, and how many children such a node has. */
static inline Label choice_label(const Unit *child)
{
    return (Label){.is_upper = true, .verb = "CHOICE", .unit = child};
}

static inline Label choice_count_label(const Unit *node)
{
    return (Label){.is_upper = true, .verb = "CHOICES_IN", .unit = node};
}

/* Its number among its state's, for tracing: ENEMY_FROM_IDLE_TO_TRACK. */
static inline Label transition_label(const Transition *transition)
{
    const char *link = transition->target ? "to" : transition->finish ? "finishes" : NULL;
    return (Label){.is_upper = true,
                   .verb = "FROM",
                   .unit = transition->source,
                   .link = link,
                   .other = transition->target,
                   .transition = transition};
}

static inline Label curve_table_label(const Curve *curve)
{
    return (Label){.name = &curve->name, .link = "table"};
}

static inline Label hook_names_label(void)
{
    return (Label){.verb = "hook_names"};
}

static inline Label member_names_label(const Enum *enumeration)
{
    return (Label){.name = &enumeration->name, .link = "names"};
}

static inline Label traced_tuning_label(void)
{
    return (Label){.verb = "traced_tuning"};
}

static inline Label member_numbers_label(const Enum *enumeration)
{
    return (Label){.name = &enumeration->name, .link = "numbers"};
}

static inline Label save_tables_label(void)
{
    return (Label){.verb = "saved"};
}

/* One of the lists that those tables are made of. */
static inline Label save_list_label(const char *word)
{
    return (Label){.verb = "saved", .link = word};
}

/* The number by which a save asks for a bit-field: the field, or else the variable. */
static inline Label bit_field_label(const Field *field, const Variable *variable)
{
    return (Label){
        .is_upper = true, .verb = field ? "bits" : "bits_bb", .variable = variable, .field = field};
}

static inline Label pending_label(const Pending *pending)
{
    Label label = {.is_upper = true, .verb = "PENDING", .field = pending->field};
    if (!pending->field) {
        label.unit = pending->unit;
        label.link = pending->unit ? "enter" : "any";
    }
    return label;
}

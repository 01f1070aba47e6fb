/* Printed C, as lines. The tools see this much of the printer. */
#pragma once

#include "model/model.h"

typedef struct {
    int depth;
    const char *text;
    const char *remark; /* the text of a comment that follows, or NULL */
    const Unit *unit;   /* whose code it is, or NULL */
} PrintedRow;

typedef struct {
    Arena *arena;
    bool has_directives; /* each line says which line of YAML it comes from */
    LIST(const PrintedRow) rows;
} Rows;

/* A printed function. */
typedef struct {
    const char *name;
    const char *signature; /* of its definition, wrapped */
    const Unit *unit;      /* or NULL */
    Rows body;
} PrintedFunction;
typedef LIST(const PrintedFunction) PrintedFunctionList;

/* Help for someone who types: what could stand at a place, what does, and how to correct it. */
#pragma once

#include "tools/edit/edit.h"
#include "tools/edit/outline.h"
#include "tools/edit/project.h"

typedef struct {
    NameKind kind;
    const char *text;
    const char *summary, *doc; /* either may be NULL */
} Completion;

typedef struct {
    Place place; /* the part of the word that is typed already */
    LIST(Completion) items;
    bool is_partial; /* there are more: ask again after the next letter */
} Completions;

/* The file need not parse. */
Completions complete(Arena *arena, Project *project, File *file, size_t offset);

typedef struct {
    Place place; /* nowhere if there is nothing to say */
    const char *summary, *doc;
} Description;

/* Of the key, name or built-in function at the offset. */
Description describe_at(Arena *arena, Project *project, File *file, size_t offset);

/* `float = 100`, `(cell: int16, gait: pace)`. With a model it has the values of constants, and the
 * types that follow from expressions. */
const char *describe_details(Arena *arena, const Declaration *declaration, const Model *model);

typedef struct {
    const char *title;
    Edit edit;
} QuickFix;
typedef LIST(QuickFix) QuickFixList;

/* The edits that carry out a message's help. */
QuickFixList quick_fixes(Arena *arena, Project *project, const Diagnostic *message);

/* ---- rename.c ---- */

/* Renaming, across includes and scenarios. */

/* Renames what is named at the offset, and under `saves` records the old name in `was`. It compiles
 * the result, and is refused unless every name then means what it meant before. */
Edit edit_rename(Arena *arena, Project *project, File *file, size_t offset, const char *name);

/* Each file that an edit changes, once. */
FileList edited_files(Arena *arena, Edit edit);

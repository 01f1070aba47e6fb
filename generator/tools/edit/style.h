/* The text of a value, in the style of the values around the place where it goes. A value that
 * comes from a file keeps its own text and comments where that is possible. */
#pragma once

#include "tools/edit/edit.h"
#include "tools/edit/syntax.h"

/* Where text goes. */
typedef struct {
    Arena *arena;
    const Syntax *near; /* the neighbour whose style counts first */
    const Shape *shape; /* of the value */
    size_t column;      /* of its key or dash */
    bool in_flow;
} Spot;

/* Whether the value is to stand right after its key or dash, and not as a block of lines. */
bool is_inline(Spot spot, const Syntax *value);

const char *write_inline(Spot spot, const Syntax *value);

/* All that follows the key's `:` or the dash, for a value that is not inline. */
const char *write_block(Spot spot, bool has_key, const Syntax *value);

/* With its key or dash. `key` is NULL in a list. */
const char *write_entry(Spot spot, const char *key, const Syntax *value);

/* In the given style if that can hold the text: 0 for plain, or a quote. */
const char *write_scalar(Spot spot, const char *text, char style);

/* A line break as the file has them, and an indentation. */
const char *new_line(Spot spot, size_t column);

/* In bytes, which for a block's entry are characters. */
size_t column_of(const File *file, size_t offset);

/* That of the block entry which holds a value. Its further lines are indented against it. */
size_t outer_column(const Syntax *value);

/* An entry of a block, from the comment lines right above it to the end of its last line, and any
 * comment lines below that are indented further. In a flow collection, just the entry. */
Place extent_of(const Syntax *entry);

/* The text, with each line but the first shifted from one column to another. */
const char *reindent(Arena *arena, Place place, size_t from, size_t to);

/* ---- entries.c ---- */

/* The splices that put entries into a collection and take them out. Nothing here checks its result:
 * edit.c does. */
void replace_value(Arena *arena, Edit *edit, const Syntax *old, const Syntax *value);

void replace_key(Arena *arena, Edit *edit, const Syntax *entry, const char *key);

/* Into a collection that has entries. */
void insert_entry(Arena *arena, Edit *edit, const Syntax *collection, size_t index, const char *key,
                  const Syntax *value);

void delete_entry(Arena *arena, Edit *edit, const Syntax *entry, bool with_comments);

void reorder_entry(Arena *arena, Edit *edit, const Syntax *entry, size_t index);

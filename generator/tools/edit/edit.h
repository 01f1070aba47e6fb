/* Edits that keep the author's file. Each gives the smallest change of text: all else stays byte
 * for byte, and new text is in its neighbours' style. None writes a file.
 *
 * Find the value to edit with syntax_get() or syntax_at(), and make a new one with parse_value() or
 * new_scalar(). A value from a file may be given instead, which copies it. Each edit reads its own
 * result back, and is refused unless that is just what was meant. These edits know the language's
 * shapes but not its names: rename.h follows those, and the compiler reports what a removal broke.
 */
#pragma once

#include "tools/edit/syntax.h"

/* Text in place of some bytes. */
typedef struct {
    Place place;
    const char *text;
} Splice;

typedef struct {
    LIST(Splice) splices; /* they do not overlap, and those of one file are in its order */
    const char *refusal;  /* why it cannot be made, or NULL */
} Edit;

/* Keeps the splices in order. */
void edit_splice(Arena *arena, Edit *edit, Place place, const char *text);

Edit edit_refuse(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* The file as the edit leaves it. */
File *edit_apply(Arena *arena, Edit edit, const File *file);

Edit edit_replace(Arena *arena, const Syntax *old, const Syntax *value);

/* Puts an entry before the one at `index`, or last if there is none. `key` is NULL for a list. A
 * short form grows into the long one: `x: float` into `x: {type: float, ...}`, and `do: a` into
 * `do: [a, ...]`. */
Edit edit_add(Arena *arena, const Syntax *collection, size_t index, const char *key,
              const Syntax *value);

/* The key that a shape's scalar or list would be short for, or NULL. */
const char *short_key_of(const Shape *shape);

/* Replaces a key's value, or adds the key where the language's own order has it. */
Edit edit_set(Arena *arena, const Syntax *map, const char *key, const Syntax *value);

/* Takes a value out, with its key or dash. Comments on the lines above it stay. */
Edit edit_remove(Arena *arena, const Syntax *entry);

/* Within a file, and with its comments. It ends up at `index`, or else last. In its own collection
 * and under its own key, this reorders; in its own place, it changes just the key. */
Edit edit_move(Arena *arena, const Syntax *entry, const Syntax *collection, size_t index,
               const char *key);

/* Puts a value under a key of a new mapping, in a list if the key takes one: `sequence: [VALUE]`.
 */
Edit edit_wrap(Arena *arena, const Syntax *value, const char *key);

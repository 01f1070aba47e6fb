/* The words in a value, and which declarations each could name where it stands. The compiler says
 * what a word does name (index.h); this is for words that it has not seen, or that are not written
 * yet. */
#pragma once

#include "parse/tokens.h"
#include "tools/edit/outline.h"

/* A name, or one step of a dotted path. Its offsets are in the scalar's text. */
typedef struct {
    const Syntax *scalar;
    size_t path, start, end;
    Token before[2]; /* the tokens before its path, the nearest first */
} Word;
typedef LIST(Word) WordList;

WordList words_of(Arena *arena, const Syntax *scalar);
const char *word_text(Arena *arena, const Word *word);

/* Where some bytes of a scalar's text are written, through quotes, escapes and folding. */
Place scalar_place(const Syntax *scalar, size_t start, size_t end);

/* The word that an offset is in or just after, or NULL. */
const Word *word_at(Arena *arena, File *file, size_t offset);

typedef struct {
    const Syntax *from;
    Referent referent;       /* never REFERS_BY_KIND */
    unsigned kinds;          /* a bit for each NameKind */
    const Declaration *unit; /* the state, named node or part around it, or NULL */
    const char *owner; /* if only what this name holds can be meant: the step before, or the part */
    const char *part;  /* that the owner is a use of, or NULL */
    const char *record; /* the type of the owner, whose fields may follow it */
} Scope;

/* `shape` is that of the value, or for a key that of its mapping. `files` hold the declarations. */
Scope scope_of(Arena *arena, FileList files, const Word *word, const Shape *shape);

/* The shape that decides what a key or a scalar names. */
static inline const Shape *naming_shape(const Syntax *scalar)
{
    return scalar->is_key ? scalar->parent->shape : scalar->shape;
}

/* 0 if the declaration cannot be meant, 1 if it is far off, and more the nearer it is. */
size_t nearness(Scope scope, const Declaration *declaration);

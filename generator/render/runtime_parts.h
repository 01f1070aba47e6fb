/* The runtime's source as parts, each a declaration, a definition or a macro, that know what they
 * need. Both the runtime for C89 and a standalone agent are a choice among them. */
#pragma once

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"

typedef struct RuntimePart RuntimePart;
typedef LIST(RuntimePart) RuntimeParts;

/* An identifier in a part. */
typedef struct {
    const char *name;
    size_t at;
    bool is_used_as_function;
} Mention;

struct RuntimePart {
    const char *file; /* etho.h */
    const char *code;
    const char *comment; /* the last above it in its paragraph, or NULL */
    size_t paragraph;
    StringList names; /* that it declares; none for an #include and its like */
    LIST(const Mention) mentions;
    LIST(const size_t) externs; /* where the functions that are not static begin */
    bool is_function, is_macro;
    bool is_lacking; /* C89 cannot have it */
    bool is_chosen, is_written;
};

typedef struct {
    Arena *arena;
    RuntimeParts parts; /* the headers' first */
    Map declared;       /* by name, the parts that declare it */
} Runtime;

typedef struct {
    bool is_c89, is_standalone, has_saves;
} Variant;

Runtime *read_runtime(Arena *arena, Variant variant);

/* The parts that declare what `part` means by the mention; or with NULL, what an agent does. */
RuntimeParts declarations_of(const Runtime *runtime, const RuntimePart *part,
                             const Mention *mention);

/* Chooses the parts that the code mentions, and all that those need. */
void choose_for(const Runtime *runtime, const char *code);

/* Adds the blank line and the comment that come between two parts. `before` may be NULL. */
void begin_part(Text *text, const RuntimePart *before, const RuntimePart *part);

/* Adds `etho.h`, `etho_internal.h` and `etho.c`, with all that C89 can have. */
void add_c89_runtime_files(Arena *arena, OutputList *files);

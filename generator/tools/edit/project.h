/* The files that an editor sees at one moment, and what the compiler makes of them. All is worked
 * out when first asked for and never changes: after an edit, make another project. */
#pragma once

#include "parse/parse.h"
#include "program/program.h"
#include "tools/edit/file.h"

typedef LIST(const Source) SourceList;

/* The YAML files in and below some folders, apart from hidden ones. A game has very many files, so
 * this is filled in only when a project needs it, and may serve several. */
typedef struct {
    Arena *arena;
    StringList folders, paths;
    bool is_filled;
    bool is_partial; /* there were too many */
} Listing;

typedef struct {
    SourceList buffers; /* in place of the files at their paths, which need not exist */
    Listing *listing;   /* further files that may be definitions or scenarios */
    ParseOptions options;
} Workspace;

/* A name that the compiler resolved: see observe_name(). */
typedef struct {
    Span span, declared;
    size_t skip;
    const char *name;
} Resolution;

/* One run of the compiler, from an entry: a definition, or a scenario file with its definition. */
typedef struct {
    File *entry;
    FileList files; /* all that it read */
    Diagnostics *diagnostics;
    const Model *model; /* NULL after some errors, and not to be relied on after any */
    Program *program;   /* NULL after any error in the definition */
    LIST(Resolution) resolutions;
} Analysis;

typedef struct Project Project;

/* The workspace's texts and listing must outlast the project. */
Project *project_create(Arena *arena, Workspace workspace);

/* The same workspace, with these texts in place of their files. It is for trying an edit out, so it
 * does not look for warnings. */
Project *project_with(Arena *arena, const Project *project, FileList edited);

const Workspace *project_workspace(const Project *project);

/* Whether all that it has read from disk is still so. */
bool project_is_current(const Project *project);

/* NULL if it cannot be read. */
File *project_file(Project *project, const char *path);

/* Nowhere for a span that has no file. */
Place project_place(Project *project, Span span);

const Analysis *project_analysis(Project *project, File *entry);

/* Whether a file has only what an included file may have. */
bool is_library(File *file);

/* The entry and all that it includes or tests, also while some of them do not parse. */
FileList project_reach(Arena *arena, Project *project, File *entry);

/* The entries that reach a file, definitions first. A library that none reaches is its own. */
FileList project_entries(Arena *arena, Project *project, File *file);

/* The entry that gives the names in a file their meaning: for a library, the first that includes
 * it.
 */
File *project_home(Arena *arena, Project *project, File *file);

/* The start of the file that an `include` or a `definition` names at the offset, or nowhere. */
Place file_named_at(Arena *arena, Project *project, File *file, size_t offset);

bool has_file(FileList files, const File *file);

/* Finds and reads the files of a definition. */
#include "base/files.h"
#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"
#include "parse/parser.h"

typedef struct File {
    const char *path;
    const struct File *includer;
    const Yaml *named_at; /* the includer's entry */
    int depth;
    bool is_loaded;
    bool is_definition; /* the first, or one that is extended */
} File;

typedef struct {
    Parser *parser;
    StringList folders;
    Map files; /* by real path, so that a file that is reached in two ways is read once */
    YamlList documents;
    bool has_lost_names;
} Loader;

static void load(Loader *loader, File *file, const Yaml *document);

static const char *find_include(Loader *loader, const File *includer, const Yaml *name)
{
    Arena *arena = loader->parser->arena;
    StringList tried = {0};
    for (size_t i = 0; i <= loader->folders.count; i++) {
        const char *folder = i ? loader->folders.items[i - 1] : path_folder(arena, includer->path);
        const char *path = path_join(arena, folder, name->text);
        if (observed_file(loader->parser->diagnostics, path) ||
            system_file_kind(path) == FILE_REGULAR) {
            return path;
        }
        PUSH(arena, tried, path);
    }
    diagnostic_help(report(loader->parser->diagnostics, CODE_INCLUDE, name->span,
                           "cannot find the file `%s`", name->text),
                    "looked for %s; -I adds a folder", text_join(arena, tried, ", "));
    return NULL;
}

static void report_cycle(Parser *parser, const File *first, const File *last, const Yaml *name)
{
    const char *cycle = first->path;
    for (const File *file = last; file && file != first->includer; file = file->includer) {
        cycle = arena_format(parser->arena, "%s -> %s", file->path, cycle);
    }
    Diagnostic *message = report(parser->diagnostics, CODE_CYCLE, name->span,
                                 "these files include or extend each other: %s", cycle);
    for (const File *file = last; file->includer && file != first; file = file->includer) {
        diagnostic_note(message, file->named_at->span, "%s is named here", file->path);
    }
    diagnostic_help(message, "move what they share to a file of its own");
}

static void include(Loader *loader, const File *includer, const Yaml *name, bool is_base)
{
    Parser *parser = loader->parser;
    const char *path = name->is_broken ? NULL : find_include(loader, includer, name);
    const File *known = path ? map_get(&loader->files, canonical_path(parser->arena, path)) : NULL;
    if (!path) {
        loader->has_lost_names = true;
    } else if (known && !known->is_loaded) {
        report_cycle(parser, known, includer, name);
    } else if (includer->depth >= LIMIT_INCLUDE_DEPTH) {
        pass_limit(parser, name->span, "includes inside each other", LIMIT_INCLUDE_DEPTH);
    } else if (!known) {
        File *file =
            MAKE(parser->arena, File, path, includer, name, includer->depth + 1, false, is_base);
        load(loader, file, read_document(parser->arena, parser->diagnostics, path));
    }
}

static void load(Loader *loader, File *file, const Yaml *document)
{
    Parser *parser = loader->parser;
    map_put(parser->arena, &loader->files, canonical_path(parser->arena, file->path), file);
    if (document && spend_on(parser, document, document->span)) {
        PUSH(parser->arena, parser->model->sources, document->span.source);
        document = conform(parser->arena, parser->diagnostics, document,
                           file->is_definition ? &definition_shape : &included_shape);
        const Yaml *base = yaml_get(document, "extends");
        if (base) {
            include(loader, file, base, true);
        }
        size_t inherited = file->is_definition ? loader->documents.count : 0;
        const Yaml *includes = yaml_get(document, "include");
        YamlList names = items_of(parser, includes);
        EACH (const Yaml, name, names) {
            if (!parser->is_past_limit) {
                include(loader, file, name, false);
            }
        }
        if (inherited > 0 && !loader->has_lost_names) {
            document = extend(parser, (YamlList){loader->documents.items, inherited}, document);
        }
        PUSH(parser->arena, loader->documents, document);
        loader->has_lost_names |= includes && includes->is_broken;
    }
    loader->has_lost_names |= !document || document->kind != YAML_MAP || document->has_lost_names;
    file->is_loaded = true;
}

YamlList load_files(Parser *parser, const Yaml *definition, StringList folders)
{
    Loader loader = {.parser = parser, .folders = folders};
    File file = {.path = definition->span.source->path, .is_definition = true};
    load(&loader, &file, definition);
    return loader.has_lost_names || parser->is_past_limit ? (YamlList){0} : loader.documents;
}

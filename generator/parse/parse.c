#include "parse/parse.h"
#include "base/files.h"
#include "base/identifier.h"
#include "model/keywords.h"
#include "parse/parts.h"

static Name parse_agent(Parser *parser, const Yaml *root)
{
    const Yaml *agent = yaml_get(root, "agent");
    if (agent) {
        return (Name){.text = agent->text, .span = agent->span};
    }
    const char *path = root->span.source->path;
    const char *stem = as_identifier(parser->arena, path_stem(parser->arena, path));
    if (!is_identifier(stem)) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_NAME, root->span,
                               "the file's name gives no name for the agent"),
                        "add `agent: NAME`, which starts with a letter");
    }
    return (Name){.text = stem, .span = root->span};
}

/* Any one definition needs only some of what it includes or extends. */
static void warn_of_unused_parts(Parser *parser, const Yaml *root)
{
    if (parser->diagnostics->errors > 0 || unit_allows(parser->model->root, CODE_UNUSED) ||
        is_only_a_library(parser->model)) {
        return;
    }
    EACH (const Part, part, parser->part_list) {
        if (!part->is_used && part->name->span.source == root->span.source) {
            report(parser->diagnostics, CODE_UNUSED, part->name->span,
                   "the part `%s` is never used", part->name->text);
        }
    }
}

static void try_unused_parts(Parser *parser)
{
    size_t count = parser->model->units.count;
    size_t variables = parser->model->variables.count;
    const Yaml *replaced = &parser->replaced_parts;
    for (size_t i = 0; i < replaced->keys.count; i++) {
        make_part(parser, replaced->keys.items[i], replaced->items.items[i]);
    }
    EACH (Part, part, parser->part_list) {
        if (!part->is_used && !parser->is_past_limit) {
            try_part(parser, part);
        }
    }
    parser->model->units.count = count;
    parser->model->variables.count = variables;
}

Model *parse_document(Arena *arena, Diagnostics *diagnostics, const Yaml *document,
                      const ParseOptions *options)
{
    Parser parser = {.arena = arena, .diagnostics = diagnostics, .model = NEW(arena, Model)};
    YamlList files = load_files(&parser, document, options->include_folders);
    if (files.count == 0) {
        return NULL;
    }
    const Yaml *root = LAST(files);
    parse_target(&parser, root, options);
    parse_c_headers(&parser, files);
    parse_context(&parser, files);
    parse_libraries(&parser, files);
    parse_declarations(&parser, files);
    share_declarations(&parser);
    parse_presets(&parser, files);
    parse_queue(&parser, root);
    parser.model->root = parse_root(&parser, root, parse_agent(&parser, root));
    warn_of_unused_parts(&parser, root);
    try_unused_parts(&parser);
    return parser.has_lost_names || parser.is_past_limit ? NULL : parser.model;
}

Model *parse_definition(Arena *arena, Diagnostics *diagnostics, const char *path,
                        const ParseOptions *options)
{
    const Yaml *document = read_document(arena, diagnostics, path);
    if (document && document->kind == YAML_MAP && yaml_get(document, "scenarios")) {
        diagnostic_help(report(diagnostics, CODE_SCENARIO, yaml_key(document, "scenarios")->span,
                               "this is a scenario file, not a definition"),
                        "run it with `etho test`");
        return NULL;
    }
    return document ? parse_document(arena, diagnostics, document, options) : NULL;
}

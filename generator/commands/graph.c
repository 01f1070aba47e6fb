#include "commands/definition.h"
#include "commands/writing.h"
#include "tools/picture/diagram.h"

static const struct {
    const char *name, *endings;
    FileForm form;
    const char *(*draw)(Arena *, Diagnostics *, const Box *root, bool is_comparison);
} formats[] = {
    {"svg", "|.svg|", FORM_SVG, diagram_to_svg},
    {"dot", "|.dot|.gv|", FORM_DOT, diagram_to_dot},
    {"mermaid", "|.mmd|", FORM_MERMAID, diagram_to_mermaid},
};

static bool is_chosen(const Call *call, size_t format)
{
    if (option_given(call, "format")) {
        return option_is(call, "format", formats[format].name);
    }
    return !result_path(call) ||
           is_among(path_extension(result_path(call)), formats[format].endings);
}

/* The old file is often a copy from version control, away from the files that it includes. */
static Definition *load_old(Call *call, const char *path)
{
    ParseOptions options = parse_options(call);
    PUSH(call->arena, options.include_folders, path_folder(call->arena, call->operands.items[0]));
    return load_definition_with(call, path, &options);
}

static ExitStatus graph(Call *call)
{
    size_t format = 0;
    while (format < COUNT_OF(formats) && !is_chosen(call, format)) {
        format++;
    }
    if (format == COUNT_OF(formats)) {
        return wrong_call(call, "`%s` does not end in .svg, .dot or .mmd, so give `--format`",
                          option_value(call, "output"));
    }
    const char *old_path = option_value(call, "diff");
    Definition *definition = load_definition(call, call->operands.items[0]);
    Definition *old = old_path ? load_old(call, old_path) : NULL;
    if (!definition || (old_path && !old)) {
        return EXIT_FAILED;
    }
    Box *root = diagram_of(call->arena, definition->model, "");
    if (old) {
        diagram_compare(call->arena, root, diagram_of(call->arena, old->model, "old_"));
    }
    diagram_thin_out(call->arena, root);
    const char *text = formats[format].draw(call->arena, call->diagnostics, root, old != NULL);
    return has_failed(call) ? EXIT_FAILED : print_result(call, text, formats[format].form);
}

static const Option options[] = {
    {"output", 'o', "FILE", "Write to FILE, not to standard output"},
    {"format", 0, "svg|dot|mermaid", "The default follows FILE's ending, or is svg"},
    {"diff", 0, "FILE", "Colour what has changed since this older definition"},
    {0},
};

const Command graph_command = {
    .name = "graph",
    .operands = "FILE",
    .summary = "Draw a definition",
    .example = "graph enemy.yaml -o enemy.svg",
    .options = {options, writing_options, definition_options},
    .run = graph,
};

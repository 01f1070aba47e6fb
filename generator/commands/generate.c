#include "commands/live.h"
#include "commands/writing.h"
#include "render/runtime_parts.h"

#include <errno.h>
#include <string.h>

static StringList list_inputs(Call *call, DefinitionList definitions, StringList templates)
{
    StringList inputs = {0};
    EACH (Definition, definition, definitions) {
        EACH (const Source, source, definition->model->sources) {
            PUSH(call->arena, inputs, source->path);
        }
    }
    PUSH_ALL(call->arena, inputs, templates);
    /* The folder too, so that a template that is added to it is noticed. */
    if (option_given(call, "templates")) {
        PUSH(call->arena, inputs, option_value(call, "templates"));
    }
    if (option_given(call, "templates") && system_file_kind(outputs_folder(call)) == FILE_FOLDER) {
        PUSH(call->arena, inputs, outputs_folder(call));
    }
    return inputs;
}

static OutputList sealed_in(Arena *arena, const char *folder, OutputList files)
{
    OutputList outputs = {0};
    EACH (const Output, file, files) {
        add_output(arena, &outputs, path_join(arena, folder, file->path),
                   with_seal(arena, file->text, FORM_C));
    }
    return outputs;
}

static void report_stale(Call *call, OutputList outputs, OutputList leftovers)
{
    static const char help[] = "run the same command without `--check`";
    EACH (const Output, leftover, leftovers) {
        diagnostic_help(report(call->diagnostics, CODE_STALE, (Span){0},
                               "`%s` is left over from a run with `saves`", leftover->path),
                        help);
    }
    EACH (Output, output, outputs) {
        if (!output_is_current(output)) {
            bool is_missing = system_file_kind(output->path) == FILE_MISSING;
            diagnostic_help(report(call->diagnostics, CODE_STALE, (Span){0}, "`%s` is %s",
                                   output->path, is_missing ? "missing" : "stale"),
                            help);
        }
    }
}

/* Without this, a build would go on compiling the old files of an agent that was renamed. */
static void check_expected(Call *call, StringList paths)
{
    StringList names = {0};
    Map written = {0};
    EACH (const char, path, paths) {
        PUSH(call->arena, names, path_name(path));
        map_add(call->arena, &written, path_name(path));
    }
    StringList expected = option_values(call, "expect");
    EACH (const char, path, expected) {
        if (!map_get(&written, path_name(path))) {
            diagnostic_help(report(call->diagnostics, CODE_STALE, (Span){0},
                                   "the build expects `%s`, but the files are %s", path_name(path),
                                   text_join(call->arena, names, ", ")),
                            "files are named after `agent`: mend the build, or configure it again");
        }
    }
}

static void add_depfile(Call *call, StringList paths, StringList inputs, OutputList *outputs)
{
    StringList targets = option_values(call, "depfile-target");
    /* A build that names its target in full may read the depfile from another folder. */
    for (size_t i = 0; i < inputs.count && targets.count > 0 && system_is_absolute(LAST(targets));
         i++) {
        const char *real = system_real_path(call->arena, inputs.items[i]);
        inputs.items[i] = real && !system_is_absolute(inputs.items[i]) ? real : inputs.items[i];
    }
    if (targets.count == 0) {
        targets = paths;
    }
    add_output(call->arena, outputs, option_value(call, "depfile"),
               depfile_text(call->arena, targets, inputs, option_given(call, "depfile-bare")));
}

/* An earlier run with `saves` leaves files that would not compile beside the new ones. The
 * runtime's may serve other agents, so they are added to the outputs. An agent's own are returned.
 */
static OutputList find_leftovers(Call *call, const Generated *generated, const char *folder,
                                 OutputList *outputs)
{
    Arena *arena = call->arena;
    Map written = {0};
    EACH (const Output, output, *outputs) {
        map_add(arena, &written, output->path);
    }
    OutputList runtime = {0};
    if (option_given(call, "runtime") && !option_is(call, "dialect", "c89")) {
        add_runtime_files(arena, &runtime, true);
    }
    runtime = sealed_in(arena, folder, runtime);
    EACH (Output, output, runtime) {
        if (!map_get(&written, output->path) && system_file_kind(output->path) == FILE_REGULAR) {
            PUSH(arena, *outputs, output);
        }
    }
    OutputList leftovers = {0};
    EACH (const char, agent, generated->agents) {
        const char *path = path_join(arena, folder, arena_format(arena, "%s_save.c", agent));
        bool is_left = !map_get(&written, path) && system_file_kind(path) == FILE_REGULAR;
        const Source *file = is_left ? read_file(arena, path) : NULL;
        if (file && strstr(file->text, GENERATED_SIGN) &&
            strstr(file->text, arena_format(arena, "#include \"%s.h\"", agent)) &&
            !strstr(file->text, arena_format(arena, "#include \"%s_save.h\"", agent))) {
            add_output(arena, &leftovers, path, GENERATED_SIGN);
        }
    }
    return leftovers;
}

static void remove_leftovers(Call *call, OutputList leftovers)
{
    EACH (const Output, leftover, leftovers) {
        if (remove(leftover->path) != 0 && errno != ENOENT) {
            report(call->diagnostics, CODE_FILE, (Span){0}, "cannot remove `%s`: %s",
                   leftover->path, strerror(errno));
        }
    }
}

static void deliver(Call *call, const Generated *generated, StringList inputs)
{
    const char *folder = option_given(call, "output") ? option_value(call, "output") : "";
    OutputList outputs = sealed_in(call->arena, folder, generated->files);
    EACH (const Output, file, generated->own_files) {
        add_output(call->arena, &outputs, path_join(call->arena, folder, file->path),
                   with_seal_filled(call->arena, file->text));
    }
    StringList paths = output_paths(call->arena, outputs);
    check_expected(call, paths);
    if (option_given(call, "list")) {
        puts(text_join(call->arena, paths, "\n"));
        return;
    }
    OutputList leftovers = find_leftovers(call, generated, folder, &outputs);
    if (option_given(call, "check")) {
        report_stale(call, outputs, leftovers);
        return;
    }
    EACH (const Output, output, outputs) {
        may_write(call, output, FORM_C);
    }
    EACH (const Output, leftover, leftovers) {
        may_write(call, leftover, FORM_C);
    }
    if (option_given(call, "depfile")) {
        add_depfile(call, paths, inputs, &outputs);
        may_write(call, LAST(outputs), FORM_DEPFILE);
    }
    if (call->diagnostics->errors == 0 && write_outputs(call->arena, call->diagnostics, outputs)) {
        remove_leftovers(call, leftovers);
        clear_live_files(call, generated->agents);
    }
}

static ExitStatus check_call(Call *call)
{
    const char *depfile = option_value(call, "depfile");
    const char *output = option_value(call, "output");
    const char *templates = option_value(call, "templates");
    if (call->operands.count == 0 && !option_given(call, "runtime")) {
        return wrong_call(call, "`etho generate` needs FILE..., or --runtime");
    }
    if (option_given(call, "standalone") && option_given(call, "runtime")) {
        return wrong_call(call, "--standalone needs no --runtime: pass only one of them");
    }
    bool is_plain = !option_given(call, "standalone") && !option_given(call, "no-trace") &&
                    !option_is(call, "dialect", "c89");
    if ((option_given(call, "live") || option_given(call, "bindings")) && !is_plain) {
        return wrong_call(
            call, "--live and --bindings do not go with --standalone, --no-trace or --dialect c89");
    }
    if (output && is_among(path_extension(output), "|.c|.h|") &&
        system_file_kind(output) != FILE_FOLDER) {
        return wrong_call(call, "--output names a folder, not a file such as `%s`", output);
    }
    if (depfile && is_yaml_path(depfile)) {
        return wrong_call(call, "--depfile names a file to write, and would replace `%s`", depfile);
    }
    if (option_given(call, "bindings") && !option_is(call, "bindings", "csharp")) {
        return wrong_call(call, "--bindings takes csharp; --templates can add another language");
    }
    if (templates && system_file_kind(templates) != FILE_FOLDER) {
        report(call->diagnostics, CODE_FILE, (Span){0}, "there is no folder of templates `%s`",
               templates);
        return EXIT_FAILED;
    }
    return check_live_options(call);
}

static ExitStatus generate(Call *call)
{
    ExitStatus status = check_call(call);
    if (status != EXIT_DONE) {
        return status;
    }
    DefinitionList definitions = {0};
    Generated generated = {.drops_code = true};
    if (!load_definitions(call, &definitions)) {
        return EXIT_FAILED;
    }
    if (option_given(call, "dump")) {
        EACH (Definition, definition, definitions) {
            fputs(program_dump(definition->program), stdout);
        }
        return EXIT_DONE;
    }
    if (!generate_files(call, definitions, &generated)) {
        return EXIT_FAILED;
    }
    if (option_given(call, "runtime") && option_is(call, "dialect", "c89")) {
        add_c89_runtime_files(call->arena, &generated.files);
    } else if (option_given(call, "runtime")) {
        add_runtime_files(call->arena, &generated.files,
                          generated.has_saves || option_given(call, "saves") ||
                              option_given(call, "live"));
    }
    if (option_given(call, "runtime") && option_given(call, "live")) {
        add_live_runtime(call->arena, &generated.files);
    }
    deliver(call, &generated, list_inputs(call, definitions, generated.templates));
    return EXIT_DONE;
}

static const Option options[] = {
    {"output", 'o', "DIR", "Write into DIR, not the working folder"},
    {"runtime", 0, NULL, "Also write the runtime: etho.c and its headers"},
    {"standalone", 0, NULL, "Put what an agent uses of the runtime in its two files"},
    {"no-trace", 0, NULL, "Leave all tracing out of the C"},
    {"dialect", 0, "c99|c89", "Write C89, for SDCC and cc65"},
    {"check", 0, NULL, "Write nothing; fail if the files are stale"},
    {"depfile", 0, "FILE", "List the inputs in FILE, for Make or Ninja"},
    {"depfile-target", 0, "NAME", "Make NAME the depfile's target, as for a stamp"},
    {"depfile-bare", 0, NULL, "Leave out its empty rules, which CMake 3.21 misreads"},
    {"list", 0, NULL, "Write nothing; print the paths of the files"},
    {"expect", 0, "FILE", "Fail unless a file of this name is among them"},
    {"templates", 0, "DIR", "Prefer the templates in DIR, and add those in DIR/outputs"},
    {"bindings", 0, "csharp", "Also write NAME.cs, and the C that it calls"},
    {"line-directives", 0, NULL, "Make debuggers step through the YAML"},
    {"dump", 0, NULL, "Write nothing; print the compiler's intermediate form"},
    {0},
};

const Command generate_command = {
    .name = "generate",
    .operands = "[FILE]...",
    .summary = "Write a header and a C file for each definition",
    .example = "generate enemy.yaml -o generated --runtime",
    .options = {options, live_options, writing_options, definition_options},
    .run = generate,
};

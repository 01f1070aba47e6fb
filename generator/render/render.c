#include "render/render.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "render/embedded.h"
#include "render/python.h"

#include <string.h>

/* render.py describes both directions of the exchange. */
enum { STATUS_TEMPLATE_FAILED = 3 };

static json_t *built_in_templates(void)
{
    static const char folder[] = "templates/";
    json_t *templates = json_object();
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (text_starts_with(file->path, folder)) {
            json_object_set_new(templates, file->path + strlen(folder),
                                json_string_nocheck(file->text));
        }
    }
    return templates;
}

static json_t *job_to_json(const RenderJob *job)
{
    return json_pack("{so sO}", "templates", json_strings(job->templates), "variables",
                     job->variables);
}

/* NULL if the folder's name is not UTF-8. */
static const char *write_request(Arena *arena, const Rendering *rendering)
{
    json_t *jobs = json_array();
    EACH (RenderJob, job, rendering->jobs) {
        json_array_append_new(jobs, job_to_json(job));
    }
    json_t *request = json_pack("{so so ss?}", "jobs", jobs, "built_in", built_in_templates(),
                                "folder", rendering->override_folder);
    Text text = {.arena = arena};
    text_add_json(&text, request, JSON_COMPACT);
    return text.bytes;
}

static StringList split_answer(Arena *arena, const Process *process)
{
    StringList records = {0};
    const char *end = process->output + process->output_length;
    for (const char *at = process->output; at < end; at += strlen(at) + 1) {
        PUSH(arena, records, at);
    }
    return records;
}

static void report_template(Arena *arena, Diagnostics *diagnostics, StringList records)
{
    const char *path = records.items[0];
    const char *message = records.items[2];
    uint32_t line = (uint32_t)strtoul(records.items[1], NULL, 10);
    const char *built_in = embedded_text(path);
    Source *source = built_in ? NEW(arena, Source) : read_file(arena, path);
    if (built_in) {
        *source = (Source){.path = path, .text = built_in, .length = strlen(built_in)};
    }
    Span span = {.source = line > 0 ? source : NULL, .line = line, .column = 1, .length = 1};
    report(diagnostics, CODE_TEMPLATE, span, "%s", message);
}

static void hand_out(Arena *arena, Rendering *rendering, StringList records)
{
    size_t next = 0;
    EACH (RenderJob, job, rendering->jobs) {
        job->texts = (StringList){records.items + next, job->templates.count};
        next += job->templates.count;
    }
    for (; next < records.count; next++) {
        PUSH(arena, rendering->files_read, records.items[next]);
    }
}

static size_t count_texts(const Rendering *rendering)
{
    size_t count = 0;
    EACH (RenderJob, job, rendering->jobs) {
        count += job->templates.count;
    }
    return count;
}

bool render(Arena *arena, Diagnostics *diagnostics, Rendering *rendering)
{
    Arena *scratch = arena_create();
    const char *request = write_request(scratch, rendering);
    if (!request) {
        arena_destroy(scratch);
        report(diagnostics, CODE_TEMPLATE, (Span){0}, "a path for the templates is not UTF-8");
        return false;
    }
    const char *script = embedded_text("generator/render/render.py");
    Process process = run_python(arena, diagnostics, script, request);
    arena_destroy(scratch);
    if (!process.started) {
        return false;
    }
    StringList records = split_answer(arena, &process);
    if (process.status == 0 && records.count >= count_texts(rendering)) {
        hand_out(arena, rendering, records);
        return true;
    }
    if (process.status == STATUS_TEMPLATE_FAILED && records.count == 3) {
        report_template(arena, diagnostics, records);
    } else {
        report(diagnostics, CODE_TOOL, (Span){0}, "Python ended with status %d while rendering\n%s",
               process.status, process.errors);
    }
    return false;
}

const char *render_template(Arena *arena, Diagnostics *diagnostics, const char *name,
                            json_t *variables)
{
    RenderJob job = {.templates = {&name, 1}, .variables = variables};
    Rendering rendering = {0};
    PUSH(arena, rendering.jobs, &job);
    return render(arena, diagnostics, &rendering) ? job.texts.items[0] : NULL;
}

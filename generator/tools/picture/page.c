#include "tools/picture/page.h"

#include "base/files.h"
#include "base/json.h"
#include "curves/table.h"
#include "model/bodies.h"
#include "model/describe.h"
#include "model/keywords.h"
#include "render/embedded.h"
#include "render/render.h"
#include "tools/picture/diagram.h"

#include <math.h>
#include <string.h>

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static int source_index(const Model *model, const Source *source)
{
    for (size_t i = 0; i < model->sources.count; i++) {
        if (model->sources.items[i] == source) {
            return (int)i;
        }
    }
    return 0;
}

/* An unnamed node goes by the path around it and by what it says. */
static const char *unit_path(Arena *arena, const Unit *unit)
{
    if (!unit->parent) {
        return unit->name.text;
    }
    const char *path = describe_path(arena, unit);
    return unit->name.text
               ? path
               : arena_format(arena, "%s%s%s", path, *path ? " / " : "", unit_title(arena, unit));
}

static json_t *passage_to_json(const Model *model, Span start, uint32_t end_line)
{
    return json_pack("{si si si}", "source", source_index(model, start.source), "line",
                     (int)start.line, "end_line", (int)end_line);
}

static json_t *unit_to_json(Arena *arena, const Model *model, const Unit *unit)
{
    json_t *passages = json_array();
    json_t *transitions = json_array();
    EACH (const Passage, passage, unit->passages) {
        json_array_append_new(passages, passage_to_json(model, passage->start, passage->end_line));
    }
    EACH (const Transition, transition, unit->transitions) {
        json_array_append_new(transitions,
                              passage_to_json(model, transition->span, transition->end_line));
    }
    return json_pack("{ss ss si ss? sb sb sb sb so so}", "path", unit_path(arena, unit), "doc",
                     or_empty(unit->name.doc), "last", (int)unit->last, "body",
                     body_key(unit->body), "is_node", unit->is_node, "is_layer", is_layer(unit),
                     "is_concurrent", is_concurrent(unit) && !unit->is_reactive, "has_history",
                     unit->history != HISTORY_NONE, "passages", passages, "transitions",
                     transitions);
}

static json_t *point_on(const Curve *curve, double x)
{
    double y = curve_at(curve, x);
    return json_pack("[ff]", x, isfinite(y) ? y : 0.0);
}

/* From one row to the next a table is at most a cubic, which four of its values fix. */
static json_t *piece_to_json(const Curve *curve, double from, double to)
{
    json_t *points = json_array();
    double last = from;
    for (int eighths = 1; eighths < 8; eighths += 2) {
        double x = table_number(curve->table->numbers, from + (to - from) * eighths / 8);
        if (x > last && x < to) {
            json_array_append_new(points, point_on(curve, x));
            last = x;
        }
    }
    return json_pack("{so so}", "row", point_on(curve, from), "points", points);
}

static json_t *curve_to_json(const Curve *curve)
{
    const CurveTable *table = curve->table;
    json_t *pieces = json_array();
    json_t *keys = json_array();
    for (size_t i = 0; i < table->rows.count; i++) {
        const CurveRow *next = table->rows.items[i + (i + 1 < table->rows.count)];
        json_array_append_new(pieces, piece_to_json(curve, table->rows.items[i]->x, next->x));
    }
    EACH (CurveKey, key, curve->keys) {
        json_array_append_new(keys, point_on(curve, table_number(table->numbers, key->at)));
    }
    return json_pack("{ss ss so so ss ss sb}", "name", curve->name.text, "doc",
                     or_empty(curve->name.doc), "pieces", pieces, "keys", keys, "before",
                     curve_wrap_words[table->before], "after", curve_wrap_words[table->after],
                     "is_fixed", table->numbers == NUMBERS_FIXED);
}

static json_t *variable_to_json(Arena *arena, const Variable *variable)
{
    return json_pack("{ss ss ss}", "name", describe_variable(arena, variable), "type",
                     describe_type_of(arena, variable), "doc", or_empty(variable->name.doc));
}

json_t *model_to_json(Arena *arena, const Model *model)
{
    json_t *units = json_array();
    json_t *sources = json_array();
    json_t *blackboard = json_array();
    json_t *curves = json_array();
    EACH (Unit, unit, model->units) {
        json_array_append_new(units, unit_to_json(arena, model, unit));
    }
    EACH (const Source, source, model->sources) {
        json_add(sources, "{so? ss}", "name", json_string(path_name(source->path)), "text",
                 source->text);
    }
    EACH (Variable, variable, model->variables) {
        if (!variable->event) {
            json_array_append_new(blackboard, variable_to_json(arena, variable));
        }
    }
    EACH (Curve, curve, model->curves) {
        json_array_append_new(curves, curve_to_json(curve));
        EACH (const Preset, preset, model->presets) {
            Curve tuned = *preset_curve(preset, curve);
            tuned.name.text = CONCAT(arena, curve->name.text, " (", preset->name.text, ")");
            if (tuned.table != curve->table) {
                json_array_append_new(curves, curve_to_json(&tuned));
            }
        }
    }
    return json_pack("{ss so so so so}", "name", model->root->name.text, "units", units, "sources",
                     sources, "blackboard", blackboard, "curves", curves);
}

static json_t *id_of(const Unit *unit)
{
    return unit ? json_size(unit->id) : json_null();
}

static json_t *functions_to_json(Program *program)
{
    json_t *rows = json_array();
    PrintedFunctionList functions = program_functions(program);
    EACH (const PrintedFunction, function, functions) {
        json_t *lines = json_array();
        EACH (const PrintedRow, line, function->body.rows) {
            json_add(lines, "[i s s? o]", line->depth, line->text, line->remark, id_of(line->unit));
        }
        json_add(rows, "{ss so so}", "signature", function->signature, "unit",
                 id_of(function->unit), "lines", lines);
    }
    return rows;
}

static json_t *transition_names_to_json(Program *program, const Model *model)
{
    json_t *rows = json_array();
    EACH (const Unit, unit, model->units) {
        json_t *names = json_array();
        EACH (const Transition, transition, unit->transitions) {
            json_add_string(names, program_transition(program, transition));
        }
        json_array_append_new(rows, names);
    }
    return rows;
}

/* As text and not as templates, since JSDoc's braces would be taken for Jinja2's. */
static json_t *modules_to_json(void)
{
    json_t *modules = json_object();
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (text_starts_with(file->path, "templates/picture/") &&
            text_ends_with(file->path, ".js")) {
            json_object_set_new(modules, path_name(file->path), json_string(file->text));
        }
    }
    return modules;
}

/* The records go into the template's last element. */
static Text *around_records(Text *records, const char *html)
{
    const char *end = html + strlen(html);
    while (!text_starts_with(end, "</script>")) {
        end--;
    }
    size_t head = (size_t)(end - html);
    size_t length = records->length;
    text_add_bytes(records, html, head);
    memmove(records->bytes + head, records->bytes, length);
    memcpy(records->bytes, html, head);
    text_add(records, end);
    return records;
}

const char *model_to_svg(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    Box *root = diagram_of(arena, model, "");
    diagram_thin_out(arena, root);
    return diagram_to_svg(arena, diagnostics, root, false);
}

Text *render_page(Arena *arena, Diagnostics *diagnostics, const Model *model, Program *program,
                  Recording *recording)
{
    const char *svg = model_to_svg(arena, diagnostics, model);
    if (!svg) {
        return NULL;
    }
    json_t *page = model_to_json(arena, model);
    json_object_set_new(page, "functions", functions_to_json(program));
    json_object_set_new(page, "transition_names", transition_names_to_json(program, model));
    describe_recording(recording, page);

    json_t *variables =
        json_pack("{so ss so}", "page", page, "svg", svg, "modules", modules_to_json());
    const char *html = render_template(arena, diagnostics, "picture/page.html.j2", variables);
    json_decref(variables);
    return html ? around_records(&recording->records, html) : NULL;
}

/* The language and the files, as the page takes them. templates/visual/server.js has the types. */
#include "base/limits.h"
#include "model/bodies.h"
#include "model/keywords.h"
#include "render/render.h"
#include "tools/edit/assist.h"
#include "tools/picture/diagram.h"
#include "tools/visual/session.h"

#include <string.h>

/* ---- The language ---- */

static json_t *words_to_json(const char *const *words)
{
    json_t *array = words ? json_array() : NULL;
    for (; words && *words; words++) {
        json_add_string(array, *words);
    }
    return array;
}

/* Adds the shape and those in it, and gives its number. NULL for none. */
static json_t *add_shape(Arena *arena, json_t *shapes, Map *numbers, const Shape *shape)
{
    const char *address = arena_format(arena, "%p", (const void *)shape);
    if (!shape || map_get(numbers, address)) {
        return json_copy(map_get(numbers, address));
    }
    json_t *number = json_size(json_array_size(shapes));
    json_t *row = json_pack("{so}", "number", number);
    json_t *keys = shape->keys ? json_array() : NULL;
    map_put(arena, numbers, address, number);
    json_array_append_new(shapes, row);
    for (const Key *key = shape->keys; key && key->name; key++) {
        if (takes_key(shape, key)) {
            json_add(keys, "{ss so ss sb}", "name", key->name, "shape",
                     add_shape(arena, shapes, numbers, key->shape), "doc", key->description,
                     "isRequired", key->is_required);
        }
    }
    const char *const *words = shape->scalar == SCALAR_BOOL
                                   ? (const char *[]){"true", "false", NULL}
                               : shape->scalar == SCALAR_WORD ? shape->words
                                                              : NULL;
    const char *unit = shape == &state_shape ? "state" : shape == &node_shape ? "node" : "other";
    json_put(row, "{ss sb sb sb so* so* so* so* ss* ss*}", "title", shape->title, "isScalar",
             shape->scalar != SCALAR_NONE, "isProse", shape->scalar == SCALAR_TEXT, "declares",
             (shape->names == SCALAR_NAME || shape->scalar == SCALAR_NAME) && !shape->refers,
             "words", words_to_json(words), "keys", keys, "items",
             add_shape(arena, shapes, numbers, shape->items), "values",
             add_shape(arena, shapes, numbers, shape->values), "short", short_key_of(shape), "unit",
             shape->keys == state_shape.keys ? unit : NULL);
    return json_copy(number);
}

json_t *language_to_json(Arena *arena)
{
    json_t *shapes = json_array();
    json_t *bodies = json_array();
    json_decref(add_shape(arena, shapes, &(Map){0}, &definition_shape));
    for (Body body = BODY_NONE + 1; body < BODY_COUNT; body++) {
        json_add_string(bodies, body_key(body));
    }
    return json_pack("{so so so}", "shapes", shapes, "bodies", bodies, "curveForms",
                     words_to_json(curve_form_words));
}

/* ---- Values, and the paths to them ---- */

static json_t *text_to_json(Arena *arena, const char *text)
{
    json_t *string = json_string(text);
    return string ? string : json_printable(arena, text);
}

static json_t *value_to_json(Arena *arena, const Syntax *value)
{
    static const char *const kinds[] = {"scalar", "alias", "list", "map"};
    json_t *items = json_array();
    EACH (const Syntax, item, value->items) {
        json_array_append_new(items, value_to_json(arena, item));
    }
    return json_pack("[s o? o I I o]", kinds[value->kind],
                     value->key ? text_to_json(arena, value->key->text) : NULL,
                     text_to_json(arena, value->text),
                     (json_int_t)file_line(value->file, value->entry),
                     (json_int_t)file_line(value->file, value->end), items);
}

static json_t *path_to_json(const Snapshot *snapshot, const Syntax *value)
{
    if (value && value->parent) {
        json_t *path = path_to_json(snapshot, value->parent);
        value = value->parent->items.items[value->index];
        json_array_append_new(path, value->key ? json_string(value->key->text)
                                               : json_integer(value->index));
        return path;
    }
    size_t index = 0;
    while (value && index < snapshot->files.count && snapshot->files.items[index] != value->file) {
        index++;
    }
    return json_pack("[I]", (json_int_t)index);
}

/* The innermost key or value where a span starts, or NULL. */
static const Syntax *syntax_of(const Snapshot *snapshot, Span span)
{
    Place place = project_place(snapshot->project, span);
    const char *text = place.file ? place.file->source.text + place.start : "";
    size_t start =
        *text == '&' ? skip_blank(place.file, place.start + strcspn(text, " \t\r\n")) : place.start;
    return place.file ? syntax_at(place.file, start) : NULL;
}

/* A span of a mapping may start at its first key, or be that of its `name`. */
static const Syntax *mapping_of(const Snapshot *snapshot, Span span)
{
    const Syntax *found = syntax_of(snapshot, span);
    return found && found->kind != SYNTAX_MAP ? found->parent : found;
}

/* ---- The diagram ---- */

/* Where each box and arrow is written, by its id, and the unit that an arrow leads to. */
static json_t *figures_to_json(Arena *arena, const Snapshot *snapshot)
{
    json_t *figures = json_array();
    EACH (const Unit, unit, snapshot->analysis->model->units) {
        const Syntax *own = !unit->parent   ? NULL
                            : unit->is_node ? mapping_of(snapshot, unit->name.span)
                                            : syntax_of(snapshot, unit->name.span);
        json_add(figures, "{ss so}", "id", arena_format(arena, "u%zu", unit->id), "at",
                 path_to_json(snapshot, own));
        EACH (const Transition, way, unit->transitions) {
            json_add(figures, "{ss so so*}", "id", arrow_id(arena, way), "at",
                     path_to_json(snapshot, mapping_of(snapshot, way->span)), "target",
                     way->target ? json_size(way->target->id) : NULL);
        }
    }
    return figures;
}

static json_t *diagram_to_json(Arena *arena, const Snapshot *good)
{
    json_t *page = model_to_json(arena, good->analysis->model);
    json_object_del(page, "sources");
    return json_pack("{sI ss so so}", "version", good->version, "svg", good->svg, "page", page,
                     "figures", figures_to_json(arena, good));
}

/* ---- The whole ---- */

static json_t *message_to_json(Arena *arena, const Snapshot *now, const Diagnostic *message)
{
    enum { MOST_WITH_FIXES = 50 }; /* each fix is tried out on the whole file */
    json_t *titles = json_array();
    QuickFixList fixes = now->diagnostics->list.count <= MOST_WITH_FIXES
                             ? quick_fixes(arena, now->project, message)
                             : (QuickFixList){0};
    EACH (const QuickFix, fix, fixes) {
        json_array_append_new(titles, json_printable(arena, fix->title));
    }
    const Syntax *value = syntax_of(now, message->span);
    bool is_of_mapping = value && value->is_key && value->index == 0 && !value->parent->key &&
                         message->span.length != value->end - value->start;
    return json_pack("{sb so so si so so}", "isError", !code_is_warning(message->code), "text",
                     json_printable(arena, message->text), "help",
                     json_printable(arena, message->help), "line", (int)message->span.line, "at",
                     path_to_json(now, is_of_mapping ? value->parent : value), "fixes", titles);
}

json_t *snapshot_to_json(Arena *arena, const Session *session)
{
    const Snapshot *now = session->now;
    json_t *files = json_array();
    json_t *messages = json_array();
    EACH (File, file, now->files) {
        const Tree *tree = file_tree(file);
        json_add(files, "{so so so?}", "name", json_printable(arena, path_name(file->source.path)),
                 "text", text_to_json(arena, file->source.text), "root",
                 tree->root ? value_to_json(arena, tree->root) : NULL);
    }
    for (size_t i = 0; i < now->diagnostics->list.count && i < LIMIT_EDITOR_DIAGNOSTICS; i++) {
        json_array_append_new(messages,
                              message_to_json(arena, now, now->diagnostics->list.items[i]));
    }
    return json_pack("{sI so so so? sb sb}", "version", now->version, "files", files, "messages",
                     messages, "diagram",
                     session->good ? diagram_to_json(arena, session->good) : NULL, "canUndo",
                     session->done > 0, "canRedo", session->done < session->history.count);
}

/* The source, and after it the header. */
static const char *code_of(Request *request, Snapshot *snapshot)
{
    if (snapshot && !snapshot->code) {
        RenderJob job = {{(const char *[]){"c/agent.c.j2", "c/agent.h.j2"}, 2},
                         .variables = program_variables(snapshot->analysis->program, false)};
        Rendering rendering = {.jobs = {(RenderJob *[]){&job}, 1}};
        if (render(request->arena, request->diagnostics, &rendering)) {
            snapshot->code = text_join(snapshot->arena, job.texts, "\n");
        }
        json_decref(job.variables);
    }
    return snapshot ? snapshot->code : NULL;
}

json_t *answer_code(Request *request)
{
    return json_pack("{ss? ss?}", "code", code_of(request, request->session->good), "earlier",
                     code_of(request, request->session->earlier));
}

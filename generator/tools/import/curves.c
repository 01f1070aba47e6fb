#include "tools/import/asset.h"

#include "base/decimal.h"

#include <math.h>
#include <string.h>

enum { WEIGHTED_IN = 1, WEIGHTED_OUT = 2 };

typedef struct {
    Asset *asset;
    Arena *arena;
    Text text;
    const char *owner; /* the name of the object that is being searched */
    Map names;
    Map animated; /* the properties that the clip's runtime curves cover */
} Importer;

/* ---- One curve. Of a curve of vectors, `axis` picks a component; otherwise it is NULL. ---- */

static const Yaml *component(Asset *asset, const Yaml *value, const char *axis)
{
    return value && axis ? field(asset, value, axis) : value;
}

/* Within this, even a slope times a width stays a number that a curve can hold. */
static double bounded_number(Asset *asset, const Yaml *value, double fallback)
{
    double number = number_of(asset, value, fallback);
    if (value && fabs(number) > 1e14) {
        report(asset->diagnostics, CODE_UNITY, value->span, "a key's numbers can reach only 1e14");
        return fallback;
    }
    return number;
}

static void write_number(Importer *importer, const char *before, double value)
{
    text_format(&importer->text, "%s%s", before, decimal_text(importer->arena, (float)value));
}

static void write_slope(Importer *importer, const char *before, const Yaml *slope)
{
    const char *text = scalar_of(slope);
    if (text_equal(text + (*text == '-'), "Infinity")) {
        text_format(&importer->text, "%s.inf", before);
    } else if (number_of(importer->asset, slope, 0) != 0) {
        write_number(importer, before, bounded_number(importer->asset, slope, 0));
    }
}

static void write_weight(Importer *importer, const char *before, const Yaml *stored)
{
    double weight = number_of(importer->asset, stored, 1.0 / 3);
    if (weight < 0 || weight > 1) {
        report(importer->asset->diagnostics, CODE_IMPORT_LOGIC, stored->span,
               "this weight is clamped, as it must be from 0 to 1");
    }
    if (fabs(weight - 1.0 / 3) > 1e-7) {
        write_number(importer, before, fmin(fmax(weight, 0), 1));
    }
}

static void write_key(Importer *importer, const Yaml *key, double time, const char *axis)
{
    Asset *asset = importer->asset;
    const Yaml *value = component(asset, field(asset, key, "value"), axis);
    write_number(importer, "      - {at: ", time);
    write_number(importer, ", value: ", bounded_number(asset, value, 0));
    write_slope(importer, ", in: ", component(asset, field(asset, key, "inSlope"), axis));
    write_slope(importer, ", out: ", component(asset, field(asset, key, "outSlope"), axis));
    /* A side that is not weighted has a third, whatever is stored for it. */
    int mode = (int)fmod(number_of(asset, yaml_get(key, "weightedMode"), 0), 4);
    if (mode & WEIGHTED_IN) {
        write_weight(importer, ", in_weight: ", component(asset, yaml_get(key, "inWeight"), axis));
    }
    if (mode & WEIGHTED_OUT) {
        write_weight(importer,
                     ", out_weight: ", component(asset, yaml_get(key, "outWeight"), axis));
    }
    text_add(&importer->text, "}\n");
}

/* The stored numbers are not those of the WrapMode that scripts see. */
static void write_wrap(Importer *importer, const char *key, const Yaml *stored)
{
    double mode = number_of(importer->asset, stored, 2);
    if (mode == 0 || mode == 1) {
        text_format(&importer->text, "    %s: %s\n", key, mode == 0 ? "ping_pong" : "loop");
    } else if (mode != 2) {
        report(importer->asset->diagnostics, CODE_IMPORT_LOGIC, stored->span,
               "the wrap mode %g is unknown, so this curve clamps", mode);
    }
}

static void write_curve(Importer *importer, const Yaml *curve, const char *label, const char *axis)
{
    Asset *asset = importer->asset;
    Arena *arena = importer->arena;
    const Yaml *keys = list_of(asset, field(asset, curve, "m_Curve"));
    if (keys->items.count == 0) {
        omit(asset, "curves without keys", 1);
        return;
    }
    const char *name = snake_name(arena, label, "curve");
    if (map_get(&importer->names, name) && *importer->owner) {
        name = arena_format(arena, "%s_%s", snake_name(arena, importer->owner, "object"), name);
    }
    text_format(&importer->text, "  %s:\n", claim_name(arena, &importer->names, name));
    write_wrap(importer, "before", field(asset, curve, "m_PreInfinity"));
    write_wrap(importer, "after", field(asset, curve, "m_PostInfinity"));
    text_add(&importer->text, "    keys:\n");
    double previous = -INFINITY;
    EACH (const Yaml, key, keys->items) {
        double time = bounded_number(asset, field(asset, key, "time"), fmax(previous, 0));
        if (time < previous) {
            report(asset->diagnostics, CODE_UNITY, key->span, "this key is earlier than the last");
        }
        write_key(importer, key, time, axis);
        previous = time;
    }
}

/* A field as its author knows it: `m_Speed` and `<Speed>k__BackingField` are both `Speed`. */
static const char *plain_field(Arena *arena, const char *name)
{
    if (*name == '<') {
        return arena_copy(arena, name + 1, strcspn(name + 1, ">"));
    }
    return text_starts_with(name, "m_") ? name + 2 : name;
}

/* ---- Clips, whose curves are named after what they animate ---- */

static void write_track(Importer *importer, const Yaml *track, const char *attribute,
                        const char *axis, bool is_editors)
{
    Arena *arena = importer->arena;
    const char *path = field(importer->asset, track, "path")->text;
    const char *property =
        arena_format(arena, "%s%s%s", attribute, axis ? "." : "", axis ? axis : "");
    const char *identity = arena_format(arena, "%s\n%s", path, property);
    if (is_editors && map_get(&importer->animated, identity)) {
        omit(importer->asset, "the editor's copies of curves", 1);
        return;
    }
    if (!is_editors) {
        map_put(arena, &importer->animated, identity, track);
    }
    const char *object = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    write_curve(importer, field(importer->asset, track, "curve"),
                arena_format(arena, "%s %s", object, plain_field(arena, property)), axis);
}

static void warn_of_list(Asset *asset, const Yaml *clip, const char *key, const char *what)
{
    const Yaml *list = list_of(asset, yaml_get(clip, key));
    if (list->items.count > 0) {
        report(asset->diagnostics, CODE_IMPORT_LOGIC, list->span, "these %s are left out", what);
    }
}

static void search_clip(Importer *importer, const Yaml *clip)
{
    static const char *const axes[] = {"x", "y", "z", "w"};
    static const struct {
        const char *key, *attribute;
        size_t axes;
    } sections[] = {
        {"m_RotationCurves", "m_LocalRotation", 4},
        {"m_EulerCurves", "localEulerAnglesRaw", 3},
        {"m_PositionCurves", "m_LocalPosition", 3},
        {"m_ScaleCurves", "m_LocalScale", 3},
        {.key = "m_FloatCurves"},
        {.key = "m_EditorCurves"},
        {.key = "m_EulerEditorCurves"},
    };
    Asset *asset = importer->asset;
    importer->animated = (Map){0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const Yaml *tracks = list_of(asset, yaml_get(clip, sections[i].key));
        EACH (const Yaml, track, tracks->items) {
            for (size_t axis = 0; axis < sections[i].axes; axis++) {
                write_track(importer, track, sections[i].attribute, axes[axis], false);
            }
            if (sections[i].axes == 0) {
                write_track(importer, track, field(asset, track, "attribute")->text, NULL,
                            strstr(sections[i].key, "Editor") != NULL);
            }
        }
    }
    omit(asset, "curves of objects", list_of(asset, yaml_get(clip, "m_PPtrCurves"))->items.count);
    warn_of_list(asset, clip, "m_CompressedRotationCurves", "compressed rotations");
    warn_of_list(asset, clip, "m_Events", "animation events");
}

/* ---- Other objects, whose curves are named after the fields that lead to them ---- */

/* A script may have a field called `m_Curve` too; that holds a mapping. */
static bool is_curve(const Yaml *value)
{
    const Yaml *keys = yaml_get(value, "m_Curve");
    return keys && keys->kind != YAML_MAP && !yaml_get(value, "m_Name") &&
           (yaml_get(value, "serializedVersion") || yaml_get(value, "m_PreInfinity") ||
            (keys->items.count > 0 && yaml_get(keys->items.items[0], "inSlope")));
}

static const char *step_into(Arena *arena, const Yaml *collection, size_t index)
{
    if (collection->kind == YAML_MAP) {
        return plain_field(arena, collection->keys.items[index]->text);
    }
    const char *name = scalar_of(yaml_get(collection->items.items[index], "name"));
    return *name ? name : arena_format(arena, "%zu", index);
}

static void search(Importer *importer, const Yaml *value, const char *label)
{
    if (is_curve(value)) {
        write_curve(importer, value, label, NULL);
        return;
    }
    if (strstr(scalar_of(yaml_get(value, "propertyPath")), "m_Curve.Array")) {
        report(importer->asset->diagnostics, CODE_IMPORT_LOGIC, importer->asset->whole,
               "changes to another prefab's curves are left out: unpack it to import them");
    }
    for (size_t i = 0; i < value->items.count; i++) {
        if (value->items.items[i]->kind != YAML_SCALAR) {
            const char *step = step_into(importer->arena, value, i);
            search(importer, value->items.items[i],
                   arena_format(importer->arena, "%.200s %s", label, step));
        }
    }
}

/* A component has no name but its GameObject's. */
static const char *owner_name(const Asset *asset, const Object *object)
{
    const char *id = id_of(yaml_get(object->fields, "m_GameObject"));
    const Object *owner = id ? map_get(&asset->by_id, id) : NULL;
    return scalar_of(yaml_get((owner ? owner : object)->fields, "m_Name"));
}

const char *import_curves(Asset *asset)
{
    Arena *arena = asset->arena;
    Importer importer = {asset, arena, .text = {.arena = arena}};
    EACH (const Object, object, asset->objects) {
        importer.owner = owner_name(asset, object);
        if (text_equal(object->kind, "AnimationClip")) {
            search_clip(&importer, object->fields);
        } else {
            search(&importer, object->fields, "");
        }
    }
    if (importer.text.length == 0 && asset->diagnostics->errors == 0) {
        report(asset->diagnostics, CODE_UNITY, asset->whole,
               "the file holds no Animator controller, and no curve with a key");
    }
    return arena_format(arena, "curves:\n%s", text_string(&importer.text));
}

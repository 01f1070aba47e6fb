#include "tools/import/import.h"

#include "tools/import/controller.h"

/* Any part of one counts, so that a controller that is cut short is reported as one. */
static bool is_controller(const Asset *asset)
{
    EACH (const Object, object, asset->objects) {
        if (text_starts_with(object->kind, "Animator") && !text_equal(object->kind, "Animator")) {
            return true;
        }
    }
    return false;
}

static const char *import_asset(Asset *asset, const char *layer)
{
    if (is_controller(asset)) {
        Controller *controller = read_controller(asset, layer);
        return asset->diagnostics->errors == 0 ? write_controller(controller) : NULL;
    }
    if (layer) {
        report(asset->diagnostics, CODE_UNITY, asset->whole,
               "--layer needs an Animator controller, and this file holds none");
        return NULL;
    }
    return import_curves(asset);
}

const char *import_unity(Arena *arena, Diagnostics *diagnostics, const char *path,
                         const char *layer)
{
    Asset *asset = read_asset(arena, diagnostics, path);
    const char *text = asset ? import_asset(asset, layer) : NULL;
    if (!text || diagnostics->errors > 0) {
        return NULL;
    }
    report_omissions(asset);
    return text;
}

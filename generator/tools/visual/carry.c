/* What lets a save carry the agent in play across an edit, whatever the file says of saves. */
#include "tools/visual/session.h"

typedef LIST(Name) NameList;

static Name *find_name(NameList names, const char *text)
{
    EACH (Name, name, names) {
        if (name->text && text && text_equal(name->text, text)) {
            return name;
        }
    }
    return NULL;
}

/* A name that has come in the very place of one that has gone is a rename, and the save is to
 * follow it whether or not the file says `was`. */
static void inherit_names(Arena *arena, NameList names, NameList old)
{
    for (size_t i = 0; names.items && i < names.count; i++) {
        Name *name = names.items[i];
        const Name *earlier =
            i < old.count && names.count == old.count && !find_name(names, old.items[i]->text)
                ? old.items[i]
                : NULL;
        earlier = find_name(old, name->text) ? find_name(old, name->text) : earlier;
        bool inherits = earlier && earlier->text && name->text && name->was.count == 0;
        for (size_t k = 0; inherits && k <= earlier->was.count; k++) {
            const char *text = k < earlier->was.count ? earlier->was.items[k] : earlier->text;
            if (!find_name(names, text)) {
                PUSH(arena, name->was, arena_string(arena, text));
            }
        }
    }
}

/* Variables, hooks and units all begin with their names. */
#define NAMES_OF(list) ((NameList){(Name **)(list).items, (list).count})

static void inherit_unit_names(Arena *arena, Unit *unit, const Unit *old)
{
    inherit_names(arena, NAMES_OF(unit->children), NAMES_OF(old->children));
    EACH (Unit, child, unit->children) {
        const Unit *same = (Unit *)find_name(NAMES_OF(old->children), child->name.text);
        if (same || unit->children.count == old->children.count) {
            inherit_unit_names(arena, child, same ? same : old->children.items[child->index]);
        }
    }
}

/* A stand-in is a number, so all can be saved but the records, which the page makes anew. */
static void save_everything(VariableList variables)
{
    EACH (Variable, variable, variables) {
        variable->save = points_to_record(variable->type) ? SAVE_FALSE
                         : is_foreign(variable->type)     ? SAVE_BYTES
                                                          : SAVE_UNSAID;
    }
}

void prepare_for_saves(Arena *arena, Model *model, const Model *old)
{
    model->target.saves = model->target.offers_saves = true;
    save_everything(model->blackboard);
    EACH (Hook, hook, model->hooks) {
        save_everything(hook->memory);
    }
    EACH (Record, record, model->records) {
        save_everything(record->fields);
    }
    EACH (Variable, event, model->events) {
        save_everything(event->values ? event->values->type.record->fields : (VariableList){0});
    }
    if (old) {
        inherit_names(arena, (NameList){(Name *[]){&model->root->name}, 1},
                      (NameList){(Name *[]){&old->root->name}, 1});
        inherit_names(arena, NAMES_OF(model->blackboard), NAMES_OF(old->blackboard));
        inherit_unit_names(arena, model->root, old->root);
    }
    for (size_t i = 0; old && i < model->enums.count && i < old->enums.count; i++) {
        inherit_names(arena, NAMES_OF(model->enums.items[i]->members),
                      NAMES_OF(old->enums.items[i]->members));
    }
}

#include "saves/places.h"

#include "base/text.h"
#include "etho_save.h"
#include "model/bodies.h"
#include "model/keywords.h"
#include "saves/hashed_text.h"

#include <string.h>

uint32_t hash_number(uint32_t hash, uint64_t number)
{
    return etho_mix(etho_mix(etho_mix(hash + 1) + (uint32_t)number) + (uint32_t)(number >> 32));
}

uint32_t hash_text(uint32_t hash, const char *text)
{
    return text && *text ? hash_number(hash, etho_key(text)) : hash;
}

/* ---- Code, under its first names ---- */

static void note_first_name(Arena *arena, Map *names, const Name *name)
{
    if (name->was.count > 0) {
        const char *dot = strrchr(name->was.items[0], '.');
        map_put(arena, names, name->text, dot ? dot + 1 : name->was.items[0]);
    }
}

static void note_first_names(Places *places, const Model *model)
{
    EACH (const Variable, variable, model->variables) {
        note_first_name(places->arena, &places->first_values, &variable->name);
    }
    EACH (const Enum, enumeration, model->enums) {
        EACH (const Name, member, enumeration->members) {
            note_first_name(places->arena, &places->first_values, member);
        }
    }
    EACH (const Unit, unit, model->units) {
        note_first_name(places->arena, &places->first_units, &unit->name);
    }
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (text[length] && !strchr(" ()+-*/%<>=!,.", text[length])) {
        length++;
    }
    return length;
}

/* `code` is a hashed text. The names of states stand inside `in()`. */
static uint32_t hash_code(const Places *places, uint32_t hash, const char *key, const char *code)
{
    const Map *names = &places->first_values;
    Text text = {.arena = places->arena};
    for (const char *at = code; *at;) {
        size_t length = word_length(at) ? word_length(at) : 1;
        const char *word = arena_copy(places->arena, at, length);
        const char *first = map_get(names, word);
        text_add(&text, first ? first : word);
        if (text_starts_with(at, "in(") || *at == ')') {
            names = *at == ')' ? &places->first_values : &places->first_units;
        }
        at += length;
    }
    return *code ? hash_text(hash_text(hash, key), text_string(&text)) : hash;
}

static uint32_t hash_expr(const Places *places, uint32_t hash, const char *key, const Expr *expr)
{
    return expr ? hash_code(places, hash, key, hashed_expr(places->arena, expr)) : hash;
}

static uint32_t hash_actions(const Places *places, uint32_t hash, const char *key, ActionList list)
{
    return hash_code(places, hash, key, hashed_actions(places->arena, list));
}

/* ---- What a node is, in more or less detail. Names and durations never count. ---- */

/* Without its children. */
static uint32_t head_of(const Places *places, const Unit *node)
{
    uint32_t hash = hash_text(0, body_key(node->body));
    hash = hash_expr(places, hash, "operand", node->body == BODY_WAIT ? NULL : node->operand);
    hash = hash_actions(places, hash, "do", node->actions);
    hash = hash_expr(places, hash, "when", node->when);
    return hash_actions(places, hash, "enter", node->enter);
}

/* Down to its first gate, or else its first leaf. */
static uint32_t opening_of(const Places *places, const Unit *node)
{
    bool goes_on = !node->when && is_ordered(node) && node->children.count > 0;
    return hash_number(head_of(places, node),
                       goes_on ? opening_of(places, node->children.items[0]) : 0);
}

/* A child of a `switch` is reached by its case, and `else` by there being no other. */
static uint32_t hash_case(const Places *places, uint32_t hash, const Unit *node)
{
    if (node->label || node->parent->body != BODY_SWITCH) {
        return hash_expr(places, hash, "case", node->label);
    }
    uint32_t others = 0;
    EACH (const Unit, sibling, node->parent->children) {
        others += hash_expr(places, 0, "case", sibling->label);
    }
    return hash_number(hash, others);
}

/* All that it does, given the same for each node inside it. */
static uint32_t whole_of(const Places *places, const uint32_t *wholes, const Unit *node)
{
    uint32_t hash = hash_actions(places, head_of(places, node), "exit", node->exit);
    hash = hash_case(places, hash, node);
    hash = hash_text(hash, node->loop == LOOP_NONE ? NULL : loop_key(node));
    hash = hash_text(hash, node->result == RESULT_KEEP ? NULL : result_words[node->result - 1]);
    EACH (const Unit, child, node->children) {
        hash = child->is_node ? hash_number(hash, wholes[child->id]) : hash;
    }
    return hash;
}

/* ---- Places ---- */

/* The steps that a sequence has done count in full. Of the branches that a selector has passed, and
 * of the next child of either, only the opening counts. */
static void place_in_order(Places *places, const uint32_t *wholes, const Unit *parent)
{
    uint32_t before = hash_text(0, body_key(parent->body));
    EACH (const Unit, child, parent->children) {
        size_t next = child->index + 1;
        uint32_t after =
            next < parent->children.count ? opening_of(places, parent->children.items[next]) : 0;
        places->places[child->id] = hash_number(hash_number(before, head_of(places, child)), after);
        before = hash_number(before, parent->body == BODY_SEQUENCE ? wholes[child->id]
                                                                   : opening_of(places, child));
    }
}

typedef struct {
    size_t count, numbered;
} Twins;

static Twins *twins_of(const Places *places, Map *all, const Unit *unit)
{
    const char *key = arena_format(places->arena, "%lx", (unsigned long)places->places[unit->id]);
    return MAP_ENTRY(places->arena, all, key, Twins);
}

/* Where order means nothing, a child is known by its opening. Those that share one are known by all
 * that they do; and those that share that too by their number, and by how many they are. */
static void place_in_any_order(Places *places, const uint32_t *wholes, const Unit *parent)
{
    bool is_top = parent->body == BODY_TREE;
    EACH (const Unit, child, parent->children) {
        uint32_t hash = !child->is_node ? etho_key(child->name.text)
                        : is_top        ? head_of(places, child)
                                        : opening_of(places, child);
        places->places[child->id] =
            hash_text(hash_case(places, hash, child), body_key(parent->body));
    }
    for (int round = 0; round < 2; round++) {
        Map all = {0};
        EACH (const Unit, child, parent->children) {
            twins_of(places, &all, child)->count++;
        }
        EACH (const Unit, child, parent->children) {
            Twins *twins = twins_of(places, &all, child);
            uint32_t *place = &places->places[child->id];
            if (twins->count > 1 && round == 0) {
                *place = hash_expr(places, wholes[child->id], body_key(parent->body), child->score);
            } else if (twins->count > 1) {
                *place = hash_number(hash_number(*place, twins->count), twins->numbered++);
            }
        }
    }
}

const Places *hash_places(Arena *arena, const Model *model)
{
    Places *places = NEW(arena, Places);
    uint32_t *wholes = NEW_ARRAY(arena, uint32_t, model->units.count);
    *places = (Places){arena, .places = NEW_ARRAY(arena, uint32_t, model->units.count)};
    note_first_names(places, model);
    for (size_t id = model->units.count; id-- > 0;) {
        const Unit *unit = model->units.items[id];
        wholes[id] = unit->is_node ? whole_of(places, wholes, unit) : 0;
        (is_ordered(unit) ? place_in_order : place_in_any_order)(places, wholes, unit);
    }
    return places;
}

/* ---- Senses ---- */

static uint16_t sense_of(uint32_t hash)
{
    return (uint16_t)(hash % UINT16_MAX + 1);
}

uint16_t sense_of_text(const char *text)
{
    return sense_of(hash_text(0, text));
}

uint16_t sense_of_unit(const Unit *unit)
{
    uint32_t hash = hash_text(0, body_key(unit->body));
    hash = hash_text(hash, unit->body == BODY_TASK ? unit->operand->hook->name.text : NULL);
    hash = hash_text(hash, unit->loop == LOOP_NONE ? NULL : loop_key(unit));
    hash = hash_text(hash, unit->ends == ENDS_ALL ? NULL : ends_words[unit->ends]);
    hash =
        unit->ends == ENDS_COUNT ? hash_number(hash, (uint64_t)unit->quorum->value.integer) : hash;
    return unit->body == BODY_NONE ? 0 : sense_of(hash);
}

/* What the names of constants and formulas stand for. A real counts by its text, since its value
 * depends on the kind of numbers. */
static uint32_t hash_hidden(const Places *places, uint32_t hash, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT) {
        return expr->type.kind == TYPE_REAL ? hash_expr(places, hash, "is", expr->constant->value)
                                            : hash_number(hash, (uint64_t)expr->value.integer);
    }
    if (expr->kind == EXPR_FORMULA) {
        expr = expr->formula->value;
        return hash_hidden(places, hash_expr(places, hash, "is", expr), expr);
    }
    EACH (const Expr, operand, expr->operands) {
        hash = hash_hidden(places, hash, operand);
    }
    return hash;
}

uint16_t sense_of_duration(const Places *places, const Expr *duration, bool variant)
{
    return sense_of(
        duration->is_constant
            ? hash_number(variant, (uint64_t)duration->value.integer)
            : hash_hidden(places, hash_expr(places, variant, "duration", duration), duration));
}

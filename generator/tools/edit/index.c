#include "tools/edit/index.h"

#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

/* In a scenario, `move_to_abort` is a mention of `move_to`. */
static const char ABORT[] = "_abort";

typedef struct {
    Arena *arena;
    const char *name;
    FileList files;
    bool has_errors;
    Map resolved; /* a PlaceList of what was declared, by where a span starts and what it skips */
    DeclarationList declarations; /* that have the name */
    Place hook;                   /* where the name makes a hook that is not declared */
    MentionList mentions;
} Search;

static const char *key_of(Arena *arena, Place place, size_t skip)
{
    return arena_format(arena, "%p %zu %zu", (void *)place.file, place.start, skip);
}

const Declaration *declaration_at(Place declared)
{
    const Syntax *name = syntax_at(declared.file, declared.start);
    return name ? declaration_of(name) : NULL;
}

/* A span starts with its name, or with the quote before it. Nowhere if it has another name. */
static Place name_in(const Search *search, Place span)
{
    const Syntax *scalar = span.file ? syntax_at(span.file, span.start) : NULL;
    WordList words = scalar ? words_of(search->arena, scalar) : (WordList){0};
    EACH (const Word, word, words) {
        Place place = scalar_place(scalar, word->start, word->end);
        if (place.start >= span.start) {
            return text_equal(word_text(search->arena, word), search->name) ? place : (Place){0};
        }
    }
    return (Place){0};
}

static void note_resolution(Search *search, Project *project, const Resolution *resolution)
{
    Arena *arena = search->arena;
    const char *key = key_of(arena, project_place(project, resolution->span), resolution->skip);
    PlaceList *places = MAP_ENTRY(arena, &search->resolved, key, PlaceList);
    Place *declared = NEW(arena, Place);
    *declared = name_in(search, project_place(project, resolution->declared));
    if (declared->file && (places->count == 0 || !is_same_start(*LAST(*places), *declared))) {
        PUSH(arena, *places, declared);
        search->hook = declaration_at(*declared) ? search->hook : *declared;
    }
}

static void add_mention(Search *search, Mention found)
{
    PUSH(search->arena, search->mentions, COPY(search->arena, &found));
}

/* A part may go unused, and an argument or one of a part's keys may too. */
static bool may_be_unseen(const Syntax *value)
{
    while (value && !(value->key && is_among(value->key->text, "|parts|with|"))) {
        value = value->parent;
    }
    return value;
}

static void guess(Search *search, const Word *word, Place place)
{
    Scope scope = scope_of(search->arena, search->files, word, naming_shape(word->scalar));
    bool is_hook = (scope.referent == REFERS_ACTION && scope.kinds & 1U << NAME_ACTION) ||
                   scope.referent == REFERS_TASK || scope.referent == REFERS_HOOK;
    scope.kinds &= is_hook ? ~(1U << NAME_VARIABLE) : ~0U;
    Mention best = {.place = place};
    size_t nearest = 0;
    EACH (const Declaration, declaration, search->declarations) {
        size_t near = nearness(scope, declaration);
        best.is_doubtful = near == nearest ? near > 0 : near < nearest && best.is_doubtful;
        if (near > nearest) {
            nearest = near;
            best.declared = scalar_place(declaration->name, 0, strlen(search->name));
        }
    }
    if (nearest == 0 && is_hook) {
        search->hook = search->hook.file ? search->hook : place;
        best.declared = search->hook;
    }
    if (best.declared.file) {
        add_mention(search, best);
    }
}

static void visit_word(Search *search, const Word *word)
{
    Arena *arena = search->arena;
    const Syntax *scalar = word->scalar;
    const char *text = word_text(arena, word);
    size_t length = strlen(search->name);
    if (!text_starts_with(text, search->name) ||
        (text[length] && !text_equal(text + length, ABORT))) {
        return;
    }
    Place place = scalar_place(scalar, word->start, word->start + length);
    size_t skip = unicode_count(scalar->text + word->path, word->start - word->path);
    const PlaceList *resolved = map_get(
        &search->resolved, key_of(arena, scalar_place(scalar, word->path, word->end), skip));
    if (!resolved && word->before[0].kind == TOKEN_END) {
        resolved = map_get(&search->resolved,
                           key_of(arena, (Place){place.file, .start = scalar->start}, skip));
    }
    for (size_t i = 0; resolved && i < resolved->count; i++) {
        add_mention(search, (Mention){place, .declared = *resolved->items[i]});
    }
    if (text[length] || resolved) {
        return;
    }
    if (declaration_of(scalar)) {
        add_mention(search, (Mention){place, .declared = place});
    } else if (search->has_errors || may_be_unseen(scalar)) {
        guess(search, word, place);
    }
}

static void visit(Search *search, const Syntax *value)
{
    if (value->key) {
        visit(search, value->key);
    }
    WordList words =
        strstr(value->text, search->name) ? words_of(search->arena, value) : (WordList){0};
    EACH (const Word, word, words) {
        visit_word(search, word);
    }
    EACH (const Syntax, item, value->items) {
        visit(search, item);
    }
}

/* `only` is the one word to look at, or NULL. */
static MentionList search_for(Arena *arena, Project *project, const Analysis *analysis,
                              const char *name, const Word *only)
{
    Search search = {arena, name, project_reach(arena, project, analysis->entry),
                     .has_errors = analysis->diagnostics->errors > 0};
    EACH (File, file, analysis->files) {
        if (!has_file(search.files, file)) {
            PUSH(arena, search.files, file);
        }
    }
    const char *abort = arena_format(arena, "%s%s", name, ABORT);
    EACH (const Resolution, resolution, analysis->resolutions) {
        if (text_equal(resolution->name, name) || text_equal(resolution->name, abort)) {
            note_resolution(&search, project, resolution);
        }
    }
    EACH (File, file, search.files) {
        EACH (Declaration, declaration, file_outline(file)->all) {
            if (text_equal(declaration->name->text, name)) {
                PUSH(arena, search.declarations, declaration);
            }
        }
    }
    if (only) {
        visit_word(&search, only);
        return search.mentions;
    }
    EACH (File, file, search.files) {
        if (file_tree(file)->root) {
            visit(&search, file_tree(file)->root);
        }
    }
    return search.mentions;
}

MentionList find_mentions(Arena *arena, Project *project, const Analysis *analysis,
                          const char *name)
{
    return search_for(arena, project, analysis, name, NULL);
}

MentionList mentions_at(Arena *arena, Project *project, File *file, size_t offset,
                        const char **name)
{
    const Word *word = word_at(arena, file, offset);
    if (!word) {
        return (MentionList){0};
    }
    const Analysis *analysis = project_analysis(project, project_home(arena, project, file));
    const char *text = word_text(arena, word);
    MentionList mentions = search_for(arena, project, analysis, text, word);
    if (mentions.count == 0 && text_ends_with(text, ABORT) && !text_equal(text, ABORT)) {
        text = arena_copy(arena, text, strlen(text) - strlen(ABORT));
        mentions = search_for(arena, project, analysis, text, word);
    }
    *name = mentions.count > 0 ? text : NULL;
    return mentions;
}

/* ---- Throughout the workspace ---- */

typedef struct {
    Arena *arena;
    Project *project;
    Usage usage;
    FileList files, entries; /* that have been taken in */
    MentionList known;       /* in those entries */
    Map joined;              /* places, by key */
} Gathering;

static void take_in(Gathering *gathering, File *file)
{
    Arena *arena = gathering->arena;
    if (has_file(gathering->files, file)) {
        return;
    }
    PUSH(arena, gathering->files, file);
    FileList entries = project_entries(arena, gathering->project, file);
    EACH (File, entry, entries) {
        if (has_file(gathering->entries, entry)) {
            continue;
        }
        const Analysis *analysis = project_analysis(gathering->project, entry);
        PUSH(arena, gathering->entries, entry);
        PUSH(arena, gathering->usage.analyses, analysis);
        MentionList mentions =
            find_mentions(arena, gathering->project, analysis, gathering->usage.name);
        PUSH_ALL(arena, gathering->known, mentions);
    }
}

/* Says whether the mention has brought in a new place. */
static bool join(Gathering *gathering, const Mention *mention)
{
    const char *place = key_of(gathering->arena, mention->place, 0);
    const char *declared = key_of(gathering->arena, mention->declared, 0);
    if (!map_get(&gathering->joined, place) == !map_get(&gathering->joined, declared)) {
        return false;
    }
    map_add(gathering->arena, &gathering->joined, place);
    map_add(gathering->arena, &gathering->joined, declared);
    take_in(gathering, mention->place.file);
    take_in(gathering, mention->declared.file);
    return true;
}

Usage find_usage(Arena *arena, Project *project, File *file, size_t offset)
{
    Gathering gathering = {arena, .project = project};
    MentionList here = mentions_at(arena, project, file, offset, &gathering.usage.name);
    if (here.count == 0) {
        return gathering.usage;
    }
    map_add(arena, &gathering.joined, key_of(arena, here.items[0]->place, 0));
    take_in(&gathering, file);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < gathering.known.count; i++) {
            has_grown |= join(&gathering, gathering.known.items[i]);
        }
    }
    Map listed = {0};
    EACH (Mention, mention, gathering.known) {
        const char *key = key_of(arena, mention->place, 0);
        if (map_get(&gathering.joined, key) && map_add(arena, &listed, key)) {
            PUSH(arena, gathering.usage.mentions, mention);
        }
    }
    return gathering.usage;
}

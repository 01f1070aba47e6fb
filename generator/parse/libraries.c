/* `library`. What is written in such a file is the same for every agent that includes it. */
#include "base/text.h"
#include "parse/parser.h"

void parse_libraries(Parser *parser, YamlList files)
{
    Map known = {0};
    EACH (const Yaml, file, files) {
        const Yaml *name = yaml_get(file, "library");
        if (!is_sound(name)) {
            continue;
        }
        const Library *first = map_get(&known, upper_case(parser->arena, name->text));
        if (first) {
            Diagnostic *error = report(parser->diagnostics, CODE_LIBRARY, name->span,
                                       "there is a library called `%s` already", name->text);
            diagnostic_note(error, first->name.span, "it is this file");
            diagnostic_help(error, "a library is one file: join the two, or rename one");
        }
        Library *library = MAKE(parser->arena, Library, {.text = name->text, .span = name->span},
                                parser->model->libraries.count);
        map_put(parser->arena, &known, upper_case(parser->arena, name->text), library);
        PUSH(parser->arena, parser->model->libraries, library);
    }
}

static const Library *library_at(const Parser *parser, Span span)
{
    EACH (const Library, library, parser->model->libraries) {
        if (library->name.span.source == span.source) {
            return library;
        }
    }
    return NULL;
}

void note_call(Parser *parser, const Expr *call)
{
    call = call ? as_given(call) : NULL;
    const Library *library = call && call->name ? library_at(parser, call->span) : NULL;
    const Library *other = library ? map_get(&parser->model->library_calls, call->name) : NULL;
    if (library && (!other || library->index < other->index)) {
        map_put(parser->arena, &parser->model->library_calls, call->name, library);
    }
}

/* In C, the libraries' types come first, in the order of their files. */
static void require_shared(Parser *parser, const Name *user, Span span, Type type)
{
    type = type.element ? *type.element : type;
    const Name *used = type.enumeration ? &type.enumeration->name
                       : type.record    ? &type.record->name
                                        : NULL;
    if (used && user->library && (!used->library || used->library->index > user->library->index)) {
        const char *library = user->library->name.text;
        Diagnostic *error = report(parser->diagnostics, CODE_LIBRARY, span,
                                   "`%s` belongs to the library `%s`, but its type `%s` does not",
                                   user->text, library, used->text);
        diagnostic_note(error, used->span, "it is declared here");
        diagnostic_help(error, "declare it in `%s`, or in a library that `%s` includes", library,
                        library);
    }
}

static void require_all_shared(Parser *parser, const Name *user, VariableList variables)
{
    EACH (const Variable, variable, variables) {
        require_shared(parser, user, variable->name.span, variable->type);
    }
}

void share_declarations(Parser *parser)
{
    EACH (Enum, enumeration, parser->model->enums) {
        enumeration->name.library = library_at(parser, enumeration->name.span);
    }
    EACH (Record, record, parser->model->records) {
        record->name.library = library_at(parser, record->name.span);
    }
    EACH (const Record, record, parser->model->records) {
        require_all_shared(parser, &record->name, record->fields);
    }
    EACH (Hook, hook, parser->model->hooks) {
        hook->name.library = library_at(parser, hook->name.span);
        require_all_shared(parser, &hook->name, hook->params);
        require_all_shared(parser, &hook->name, hook->memory);
        require_shared(parser, &hook->name, hook->name.span, hook->returns);
    }
}

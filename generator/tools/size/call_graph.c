#include "tools/size/call_graph.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t bytes;
    bool grows, is_reported;
} Frame;

typedef struct {
    Toolchain *toolchain;
    Map frames;  /* by function */
    Map runtime; /* its functions */
    Map tabled;  /* the functions whose addresses stand in tables */
    RoutineList routines;
    bool in_helpers;
    bool runs_on; /* the last instruction can be followed by the next */
} Reader;

/* `enemy.c:10:6:enemy_tick<tab>24<tab>static`. Of two with one name the larger stays. */
static void read_frames(Reader *reader, const char *object)
{
    Arena *arena = reader->toolchain->arena;
    const char *name = arena_format(arena, "%s.su", path_stem(arena, object));
    const Source *file = read_file(arena, toolchain_path(reader->toolchain, name));
    StringList lines = text_lines(arena, file ? file->text : "");
    EACH (const char, line, lines) {
        size_t length = strcspn(line, "\t");
        const char *colon = strrchr(arena_copy(arena, line, length), ':');
        char *kind = NULL;
        Frame *frame = NEW(arena, Frame);
        frame->bytes = strtoul(line + length, &kind, 10);
        frame->is_reported = true;
        if (colon && is_among(name, "|etho.su|etho_save.su|etho_load.su|")) {
            map_add(arena, &reader->runtime, arena_copy(arena, colon + 1, strcspn(colon + 1, ".")));
        }
        frame->grows = text_equal(kind, "\tdynamic");
        /* Unlike GCC, Clang leaves out the address that the call pushed. */
        frame->bytes += reader->toolchain->is_clang ? return_address_size(reader->toolchain) : 0;
        const Frame *other = colon ? map_get(&reader->frames, colon + 1) : NULL;
        if (colon && (!other || other->bytes < frame->bytes)) {
            map_put(arena, &reader->frames, colon + 1, frame);
        }
    }
}

/* `RELOCATION RECORDS FOR [.rodata.NAME]:`, then lines that end in `f` or `.text.f`. The table of a
 * switch is named after its function, or leads into the middle of it. */
static void read_tables(Reader *reader, const char *object)
{
    Arena *arena = reader->toolchain->arena;
    const char *table = NULL;
    StringList lines = toolchain_dump(reader->toolchain, "-r", object);
    EACH (const char, line, lines) {
        const char *name = strrchr(line, ' ') ? strrchr(line, ' ') + 1 : line;
        name += text_starts_with(name, ".text.") ? strlen(".text.") : 0;
        if (text_starts_with(line, "RELOCATION")) {
            table = text_starts_with(name, "[.text") || !strstr(name, "data") ? NULL : name;
        } else if (table && !text_ends_with(table, arena_format(arena, ".%s]:", name))) {
            map_add(arena, &reader->tabled, name);
        }
    }
}

/* GCC reports its copy `f.part.0` as that, as `f.part` or as `f`, by its version. */
static Frame reported_frame(const Reader *reader, const char *symbol)
{
    char *name = arena_string(reader->toolchain->arena, symbol);
    while (!map_get(&reader->frames, name) && strchr(name, '.')) {
        *strrchr(name, '.') = '\0';
    }
    const Frame *frame = map_get(&reader->frames, name);
    return frame ? *frame : (Frame){0};
}

static void add_jump(Reader *reader, uint64_t address, bool is_call)
{
    Jump *jump = MAKE(reader->toolchain->arena, Jump, address, NULL,
                      is_call ? return_address_size(reader->toolchain) : 0);
    PUSH(reader->toolchain->arena, LAST(reader->routines)->jumps, jump);
}

/* `00000010 <enemy_tick>:` */
static void read_label(Reader *reader, const char *line)
{
    Arena *arena = reader->toolchain->arena;
    const char *name = strchr(line, '<') + 1;
    if (*name == '$' || text_starts_with(name, ".L")) {
        return; /* It marks a place inside a function. */
    }
    Routine *routine = NEW(arena, Routine);
    routine->name = arena_copy(arena, name, strcspn(name, ">"));
    routine->address = strtoull(line, NULL, 16);
    /* The runtime's routines in assembly have no reported frame, and so are read like helpers. */
    routine->is_helper = reader->in_helpers || (text_starts_with(routine->name, "etho_") &&
                                                text_ends_with(routine->name, "_registers"));
    Frame frame = routine->is_helper ? (Frame){0} : reported_frame(reader, routine->name);
    routine->frame = frame.bytes;
    routine->grows = frame.grows;
    routine->is_compiled = frame.is_reported;
    routine->is_runtime = map_get(&reader->runtime, arena_copy(arena, name, strcspn(name, ".>")));
    if (reader->in_helpers && reader->runs_on) {
        add_jump(reader, routine->address, false);
    }
    PUSH(arena, reader->routines, routine);
    reader->runs_on = false;
}

static void read_instruction(Reader *reader, const char *text)
{
    Instruction instruction = decode_instruction(reader->toolchain->arena, text);
    if (instruction.has_target) {
        add_jump(reader, instruction.target, instruction.is_call);
    }
    LAST(reader->routines)->calls_by_pointer |= instruction.is_indirect;
    if (LAST(reader->routines)->is_helper && !instruction.is_filler) {
        LAST(reader->routines)->frame += instruction.pushes;
        reader->runs_on = !instruction.leaves;
    }
}

static void read_line(Reader *reader, const char *line)
{
    const char *after_address = line + strspn(line, " 0123456789abcdef");
    if (*after_address == '<' && after_address > line) {
        read_label(reader, line);
    } else if (*after_address == ':' && reader->routines.count > 0) {
        read_instruction(reader, after_address + 1);
    } else if (*after_address != ':' && line[strlen(line) - 1] == ':' && strstr(line, " .")) {
        reader->in_helpers = strstr(line, " .helpers") != NULL;
        reader->runs_on = false;
    }
}

/* NULL before the first. */
static Routine *routine_holding(RoutineList routines, uint64_t address)
{
    size_t low = 0;
    for (size_t high = routines.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (routines.items[middle]->address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? routines.items[low - 1] : NULL;
}

/* By name. The runtime has no recursion, and calls no helper that calls it back. */
static bool calls(const Routine *caller, const Routine *callee)
{
    EACH (const Jump, jump, caller->jumps) {
        if (jump->address && jump->to && jump->to != caller && jump->to->is_runtime &&
            (jump->to == callee || calls(jump->to, callee))) {
            return true;
        }
    }
    return false;
}

/* The agent's own pointers lead to hooks. The runtime's may lead to any function in a table, and to
 * any of its own that nothing calls by name; but what these call by name points only to the
 * agent's. */
static void add_calls_by_pointer(const Reader *reader, Routine *caller)
{
    Arena *arena = reader->toolchain->arena;
    bool is_innermost = false;
    EACH (const Routine, routine, reader->routines) {
        is_innermost |= routine->is_runtime && map_get(&reader->tabled, routine->name) &&
                        calls(routine, caller);
    }
    EACH (Routine, routine, reader->routines) {
        bool is_pointed_to = map_get(&reader->tabled, routine->name) ||
                             (routine->is_runtime && !routine->is_called_by_name);
        if (is_pointed_to && !(is_innermost && routine->is_runtime)) {
            PUSH(arena, caller->jumps, MAKE(arena, Jump, .to = routine));
        }
    }
}

RoutineList read_call_graph(Toolchain *toolchain, StringList objects, const char *image)
{
    Reader reader = {.toolchain = toolchain};
    /* The last object holds the stand-ins for hooks, whose frames do not count. */
    for (size_t i = 0; i + 1 < objects.count; i++) {
        read_frames(&reader, objects.items[i]);
        read_tables(&reader, objects.items[i]);
    }
    StringList lines = toolchain_dump(toolchain, "-d", image);
    EACH (const char, line, lines) {
        read_line(&reader, line);
    }
    EACH (Routine, routine, reader.routines) {
        EACH (Jump, jump, routine->jumps) {
            jump->to = routine_holding(reader.routines, jump->address);
            jump->pushes = jump->to && jump->to->is_helper ? jump->pushes : 0;
            if (jump->to && jump->to != routine && routine->is_compiled) {
                jump->to->is_called_by_name = true;
            }
        }
    }
    EACH (Routine, routine, reader.routines) {
        if (routine->is_runtime && routine->calls_by_pointer) {
            add_calls_by_pointer(&reader, routine);
        }
    }
    return reader.routines;
}

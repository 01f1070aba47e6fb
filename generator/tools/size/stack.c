
#include "base/text.h"
#include "tools/size/call_graph.h"

/* A jump counts as a call, so the result is an upper bound. Helpers loop through each other's
 * labels; there every path is tried, as what lies below a label depends on the way in. */
static const Chain *walk(Arena *arena, Routine *routine)
{
    if (routine->deepest) {
        return routine->deepest;
    }
    Chain *chain =
        MAKE(arena, Chain, .name = routine->name, .frame = routine->frame, .total = routine->frame);
    chain->grows = routine->grows;
    routine->is_on_path = true;
    EACH (const Jump, jump, routine->jumps) {
        const Chain *below = jump->to && !jump->to->is_on_path ? walk(arena, jump->to) : NULL;
        chain->grows = chain->grows || (below && below->grows);
        if (below && routine->frame + jump->pushes + below->total > chain->total) {
            chain->frame = routine->frame + jump->pushes;
            chain->total = chain->frame + below->total;
            chain->next = below;
        }
    }
    routine->is_on_path = false;
    routine->deepest = routine->is_helper ? NULL : chain;
    return chain;
}

/* NULL if the image lacks the function. */
static const Chain *deepest_chain(Arena *arena, RoutineList routines, const char *name)
{
    EACH (Routine, routine, routines) {
        if (text_equal(routine->name, name)) {
            return walk(arena, routine);
        }
    }
    return NULL;
}

/* The linker keeps only what is used, so a function that no chain reaches is called in some way
 * that the disassembly does not show. */
static const char *find_hidden_call(Arena *arena, RoutineList routines)
{
    EACH (const Routine, routine, routines) {
        if (routine->is_compiled && !routine->deepest) {
            return arena_format(arena, "etho cannot see what calls `%s`", routine->name);
        }
    }
    return NULL;
}

/* A game that has no crowds leaves out tick_all and its scratch space; the rest all count. */
StackSize measure_stack(Toolchain *toolchain, const char *agent, StringList objects,
                        StringList calls)
{
    Arena *arena = toolchain->arena;
    if (!knows_instructions(toolchain)) {
        return (StackSize){.unknown = "etho reads the calls of Arm, AVR, RISC-V and x86 only"};
    }
    RoutineList routines =
        read_call_graph(toolchain, objects, link_image(toolchain, objects, calls));
    const char *optional = arena_format(arena, "%s_tick_all", agent);
    StackSize stack = {0};
    EACH (const char, call, calls) {
        const Chain *chain = deepest_chain(arena, routines, call);
        if (!chain) {
            continue;
        }
        PUSH(arena, stack.calls, chain);
        bool counts = toolchain->request->all_calls || !text_equal(call, optional);
        if (counts && (!stack.worst || chain->total > stack.worst->total)) {
            stack.worst = chain;
        }
        if (counts && chain->grows) {
            stack.unknown = arena_format(arena, "`%s` takes more for each agent", call);
        }
    }
    const char *hidden = find_hidden_call(arena, routines);
    return hidden ? (StackSize){.unknown = hidden} : stack;
}

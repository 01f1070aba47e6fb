#include "lower/tick/crowd.h"

#include "base/sizes.h"
#include "lower/lanes.h"
#include "lower/live.h"
#include "lower/tick/entry_points.h"
#include "lower/tick/jump_first.h"
#include "lower/tick/stopping.h"
#include "model/records.h"

/* Beyond this many states, a group is too short for a loop of its own to pay. */
enum { MOST_OWN_LOOPS = 12, MOST_GROUPS = 256 };

enum { AGENTS_A_GROUP = 8, FEWEST_GROUPED = 32, ALWAYS_GROUPED = 512 };

/* A long block has long groups, and a short one fits the cache even if its agents are large. */
enum { LONG_BLOCK_BITS = 11, SHORT_BLOCK_BITS = 9, MOST_VALUES_IN_SMALL_AGENT = 24 };

/* Several agents with fewer values share a line of the cache, which grouping has fetched. */
enum { FEWEST_VALUES_FETCHED = 16 };

static const IrType INDEX = {.kind = IR_TYPE_INDEX};
static const IrType SIZE = {.kind = IR_TYPE_SIZE};

/* Records and arrays are what makes an agent large. This counts their values and not their bytes,
 * since the order of a crowd must not depend on the platform. */
static bool is_small(const Model *model)
{
    size_t values = 0;
    EACH (const Variable, variable, model->variables) {
        values += is_compound(variable->type) ? plain_count(variable->type) : 0;
    }
    return values <= MOST_VALUES_IN_SMALL_AGENT;
}

static bool is_worth_fetching(const Plan *plan)
{
    size_t values = plan->storage->slots.count;
    EACH (const Variable, variable, plan->model->variables) {
        values += plain_count(variable->type);
    }
    return !wants_small(plan->model) && values >= FEWEST_VALUES_FETCHED;
}

/* Each group costs a few wrong guesses of its own. And with few agents the branch predictor learns
 * the whole sequence, so grouping gains nothing. */
Grouping choose_grouping(const Module *module)
{
    const Plan *plan = module->plan;
    size_t *leaves = NEW_ARRAY(module->arena, size_t, plan->storage->fields.count);
    const Field *best = storage_of(plan, plan->model->root)->lane;
    EACH (const Unit, unit, plan->model->units) {
        const Field *lane = storage_of(plan, unit)->lane;
        leaves[lane->id] += unit->children.count == 0;
        best = leaves[lane->id] > leaves[best->id] ? lane : best;
    }
    size_t agents = leaves[best->id] * AGENTS_A_GROUP;
    Grouping grouping = {best, 1, smaller(larger(agents, FEWEST_GROUPED), ALWAYS_GROUPED),
                         is_small(plan->model) ? LONG_BLOCK_BITS : SHORT_BLOCK_BITS};
    while (grouping.groups < best->limit && grouping.groups < MOST_GROUPS) {
        grouping.groups *= 2;
    }
    return grouping;
}

bool has_own_loops(const Plan *plan, const Field *lane, size_t most)
{
    const Unit *root = plan->model->root;
    return !wants_small(plan->model) && root_only_dispatches(plan) && lane->unit == root &&
           root->children.count > 1 && root->children.count <= most && lane->limit <= MOST_GROUPS;
}

/* The parameters and locals of a function that takes many agents. */
typedef struct {
    const IrExpr *agents, *count;
    const IrExpr *next, *group, *at;
    const IrExpr *ahead; /* or NULL */
} Crowd;

static Crowd take_agents(Block *out)
{
    Crowd crowd = {.agents =
                       ir_parameter(out, (Local){"agents", .type = ir_implicit_type(USES_SELF)})};
    crowd.count = ir_parameter(out, (Local){"count", .type = SIZE});
    return crowd;
}

/*     for (; at != ETHO_NOBODY && condition; at = next[at]) {
 *         ahead = etho_fetch_ahead(ahead, sizeof *agents); */
static void loop_over_group(Block *out, const Crowd *crowd, const IrExpr *condition)
{
    const IrExpr *has_more =
        ir_compare(out, crowd->at, IS_UNEQUAL, ir_runtime_name(out, "ETHO_NOBODY", INDEX));
    ir_loop(out, NULL, ir_and(out, has_more, condition),
            ir_assign(out, crowd->at, ir_element(out, crowd->next, crowd->at)));
    if (crowd->ahead) {
        const IrExpr *size = ir_size_of(out, ir_dereference(out, crowd->agents));
        ir_set(out, crowd->ahead,
               ir_runtime_call(out, crowd->ahead->type, "etho_fetch_ahead",
                               IR_ARGS(crowd->ahead, size)));
    }
}

/*     enemy_tick(&agents[at], step); */
static void tick_one(Block *out, Function *tick, const Crowd *crowd, const IrExpr *index)
{
    const IrExpr *agent = ir_address(out, ir_element(out, crowd->agents, index));
    ir_do(out, ir_call_for(out, tick, agent, IR_NO_ARGS));
}

static const IrExpr *field_of(const Block *out, const IrExpr *agent, const Field *field)
{
    return agent ? ir_field_of(out, agent, field) : ir_field(out, field);
}

/* agents[at].state == group && !agents[at].call */
const IrExpr *fits_own_loop(const Block *out, const IrExpr *agent, const IrExpr *group)
{
    const Storage *storage = out->plan->storage;
    const IrExpr *fits =
        ir_compare(out, field_of(out, agent, storage->units[0].lane), IS_EQUAL, group);
    fits = ir_and(out, ir_not(out, is_stale(out, agent)), fits);
    if (storage->pending) {
        const IrExpr *bits = field_of(out, agent, storage->pending);
        fits = ir_and(out, fits, ir_not(out, ir_element(out, bits, ir_integer(out, 0))));
    }
    return storage->call ? ir_and(out, fits, ir_not(out, field_of(out, agent, storage->call)))
                         : fits;
}

/* Such a loop skips the jump altogether. It ends early if a hook has stopped one of its agents.
 *     case PLAYER_STATE_IDLE:
 *         for (; at != ETHO_NOBODY && agents[at].state == group; at = next[at]) {
 *             player_agent *self = &agents[at]; ... */
static void run_own_loops(Block *out, const Tick *tick, const Crowd *crowd)
{
    const IrExpr *agent = ir_element(out, crowd->agents, crowd->at);
    const IrExpr *belongs = fits_own_loop(out, agent, crowd->group);
    Fork fork = {.subject = crowd->group};
    EACH (const Unit, state, out->model->root->children) {
        Block *loop = ir_piece(out);
        loop_over_group(loop, crowd, belongs);
        ir_declare_self(loop, crowd->agents->type, ir_address(out, agent));
        begin_call(loop);
        tick_from(loop, tick, state);
        end_call_briefly(loop);
        ir_end(loop);
        add_branch(&fork, state, loop);
    }
    run_fork(out, fork, NULL);
}

/* The same chains as etho_group makes, in less code, and from a lane that may be a bit-field.
 *     do {
 *         count--;
 *         next[count] = first[agents[count].state % 16]; ... */
static void chain_agents(Block *out, const Crowd *crowd, const IrExpr *first, Grouping grouping)
{
    const IrExpr *groups = ir_integer(out, grouping.groups);
    const IrExpr *each = ir_count_up_to(out, "i", INDEX, groups);
    ir_set(out, ir_element(out, first, each), ir_runtime_name(out, "ETHO_NOBODY", INDEX));
    ir_end(out);
    ir_repeat(out);
    ir_do(out, ir_count(out, crowd->count, -1));
    const IrExpr *agent = ir_element(out, crowd->agents, crowd->count);
    const IrExpr *lane = ir_field_of(out, agent, grouping.lane);
    const IrExpr *chain = ir_element(out, first, ir_calculate(out, lane, OP_MODULO, groups));
    ir_set(out, ir_element(out, crowd->next, crowd->count), chain);
    ir_set(out, chain, ir_cast(out, chain->type, crowd->count));
    ir_end_while(out, ir_compare(out, crowd->count, IS_GREATER, ir_integer(out, 0)));
}

/*     etho_group(agents, count, sizeof *agents, offset of the lane, first, 16, next);
 *     for (unsigned group = 0; group < 16; group++) {
 *         unsigned at = first[group]; ... */
static Function *block_function(Module *module, const Tick *tick, Grouping grouping)
{
    Block *out = begin_function(module, SECTION_CROWDS, (Label){.verb = "tick_block"});
    out->function->doc = wants_small(out->model)
                             ? "Groups the agents by state, so that every build has one order."
                             : "Agents in one state take the same branches, so ticking them in a "
                               "row spares the processor most of its wrong guesses.";
    Crowd crowd = take_agents(out);
    const IrExpr *groups = ir_integer(out, grouping.groups);
    const IrExpr *room = ir_runtime_call(out, SIZE, "ETHO_BLOCK_ROOM", IR_ARGS(crowd.count));
    const IrExpr *first =
        ir_declare(out, (Local){"first", .type = ir_unsigned_type(2), .length = groups});
    crowd.next = ir_declare(out, (Local){"next", .type = ir_unsigned_type(2), .length = room});
    if (is_worth_fetching(out->plan)) {
        const IrExpr *end = ir_address(out, ir_element(out, crowd.agents, crowd.count));
        IrType place = ir_const(ir_pointer_to(ir_type(IR_TYPE_VOID)));
        crowd.ahead = ir_declare(out, (Local){"ahead", .type = place, .initial = end});
    }
    if (wants_small(out->model)) {
        chain_agents(out, &crowd, first, grouping);
    } else {
        ir_do_runtime(out, "etho_group",
                      IR_ARGS(crowd.agents, crowd.count,
                              ir_size_of(out, ir_dereference(out, crowd.agents)),
                              ir_field_offset(out, grouping.lane), first, groups, crowd.next));
    }
    crowd.group = ir_count_up_to(out, "group", INDEX, groups);
    crowd.at = ir_declare_here(
        out, (Local){"at", .type = INDEX, .initial = ir_element(out, first, crowd.group)});
    bool has_loops = has_own_loops(out->plan, grouping.lane, MOST_OWN_LOOPS);
    if (has_loops) {
        run_own_loops(out, tick, &crowd);
    }
    loop_over_group(out, &crowd, ir_truth(out, true));
    tick_one(out, has_loops ? tick->entry_point : tick->whole, &crowd, crowd.at);
    ir_end(out);
    ir_end(out);
    return ir_finish(out);
}

/*     while (count >= 80) {
 *         const size_t size = count < ETHO_BLOCK ? count : ETHO_BLOCK;
 *         tick_block(agents, size, step); ... */
static void tick_blocks(Block *out, const Tick *tick, const Crowd *crowd)
{
    Grouping grouping = choose_grouping(out->module);
    const IrExpr *most = grouping.block_bits == LONG_BLOCK_BITS
                             ? ir_runtime_name(out, "ETHO_BLOCK", SIZE)
                             : ir_runtime_name(out, "ETHO_SHORT_BLOCK", SIZE);
    const IrExpr *fewest = ir_integer(out, (int64_t)grouping.fewest_agents);
    ir_loop(out, NULL, ir_compare(out, crowd->count, IS_AT_LEAST, fewest), NULL)->comment =
        "fewer are quicker as they lie";
    const IrExpr *fitting =
        ir_choice(out, ir_compare(out, crowd->count, IS_LESS, most), crowd->count, most);
    const IrExpr *size =
        ir_declare_here(out, (Local){"size", .type = ir_const(SIZE), .initial = fitting});
    ir_do(out,
          ir_call(out, block_function(out->module, tick, grouping), IR_ARGS(crowd->agents, size)));
    ir_do(out, ir_update(out, crowd->agents, OP_ADD, size));
    ir_do(out, ir_update(out, crowd->count, OP_SUBTRACT, size));
    ir_end(out);
}

/*     for (size_t i = 0; i < count; i++) {
 *         enemy_tick(&agents[i], step);
 *     } */
void lower_tick_all(Module *module, const Tick *tick)
{
    Block *out = begin_entry_point(
        module, public_label("tick_all"), ir_type(IR_TYPE_VOID), USES_IMPLICIT & ~USES_SELF,
        "Ticks each agent once, in an order that depends only on their states.");
    Crowd crowd = take_agents(out);
    out->function->section = SECTION_CROWDS;
    if (is_tuned(out->model)) {
        tick_blocks(out, tick, &crowd);
    }
    tick_one(out, tick->entry_point, &crowd, ir_count_up_to(out, "i", SIZE, crowd.count));
    ir_end(out);
    ir_finish(out);
}

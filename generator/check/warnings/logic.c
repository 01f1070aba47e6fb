#include "check/warnings/warnings.h"

#include "model/operators.h"

#include <float.h>
#include <math.h>

enum { MOST_STEPS = 1000, MOST_EFFORT = 50 * 1000 * 1000 };

/* How `left` compares with `right`, or without one with `value`. */
typedef struct Fact {
    const Expr *left, *right;
    unsigned orders;
    double value;
    const struct Fact *earlier;
    const struct Fact *kin; /* the last earlier fact about the same things */
} Fact;

typedef struct {
    Logic *logic;
    Situation situation;
    Viewpoint view;
    size_t steps;
} Search;

bool logic_spend(Logic *logic, size_t effort)
{
    logic->effort += effort;
    return logic->effort < MOST_EFFORT;
}

/* ---- Values ---- */

/* An integer is compared as itself, also where it has become a real. */
static const Expr *subject_of(const Expr *expr)
{
    expr = written_out(expr);
    bool is_integer =
        expr->kind == EXPR_TO_REAL && expr->operands.items[0]->type.kind == TYPE_INTEGER;
    return is_integer && !expr->is_constant ? subject_of(expr->operands.items[0]) : expr;
}

static double number_of(const Expr *constant)
{
    return constant->value.real + (double)constant->value.integer;
}

/* ---- Facts ---- */

static Fact mirrored(Fact fact)
{
    return (Fact){.left = fact.right, .right = fact.left, .orders = mirrored_relation(fact.orders)};
}

static Fact fact_of(const Expr *atom, bool wanted)
{
    if (!is_comparison(atom->kind)) {
        return (Fact){.left = atom, .orders = IS_EQUAL, .value = wanted};
    }
    Fact fact = {.left = subject_of(atom->operands.items[0]),
                 .right = subject_of(atom->operands.items[1]),
                 .orders = relation_of(atom->kind) ^ (wanted ? 0 : ANY_ORDER)};
    fact = is_settled(fact.left) ? mirrored(fact) : fact;
    bool is_exact = fact.right->type.kind == TYPE_REAL || fabs(number_of(fact.right)) < 0x1p52;
    if (is_settled(fact.right) && is_exact && !is_compound(fact.right->type)) {
        fact.value = number_of(fact.right);
        fact.right = NULL;
    }
    return fact;
}

static bool are_kin(Viewpoint view, const Fact *a, const Fact *b)
{
    return !a->right == !b->right && same_value(view, a->left, b->left) &&
           (!a->right || same_value(view, a->right, b->right));
}

static void find_kin(Search *search, Fact *fact, const Fact *earlier)
{
    for (const Fact *other = earlier; other && !fact->kin; other = other->earlier) {
        logic_spend(search->logic, fact->left->size);
        Fact mirror = mirrored(*fact);
        if (fact->right && are_kin(search->view, &mirror, other)) {
            *fact = mirror;
        }
        fact->kin = are_kin(search->view, fact, other) ? other : NULL;
    }
    fact->earlier = earlier;
}

static bool satisfies(Search *search, const Fact *facts, Bounds bounds, double x)
{
    bool holds = x >= bounds.least && x <= bounds.most;
    for (const Fact *fact = facts; fact && holds; fact = fact->kin) {
        logic_spend(search->logic, 1);
        holds = fact->orders & (x < fact->value   ? IS_LESS
                                : x > fact->value ? IS_GREATER
                                                  : IS_EQUAL);
    }
    return holds;
}

/* The least value that satisfies them all is the lower bound, or lies at or just above a fact's. */
static bool has_value(Search *search, const Fact *facts)
{
    logic_spend(search->logic, facts->left->size);
    Bounds bounds = bounds_of(search->view, facts->left);
    bool is_discrete = facts->left->type.kind != TYPE_REAL;
    bool found = satisfies(search, facts, bounds, bounds.least);
    for (const Fact *fact = facts; fact && !found; fact = fact->kin) {
        double at = is_discrete ? floor(fact->value) : fact->value;
        double above = fmax(is_discrete ? at + 1 : at, nextafter(at, DBL_MAX));
        found = satisfies(search, facts, bounds, at) || satisfies(search, facts, bounds, above);
    }
    return found;
}

static bool has_order(const Search *search, const Fact *facts)
{
    Viewpoint view = search->view;
    logic_spend(search->logic, facts->left->size + facts->right->size);
    unsigned orders =
        same_value(view, facts->left, facts->right)
            ? IS_EQUAL
            : possible_orders(expr_range(view, facts->left), expr_range(view, facts->right));
    for (const Fact *fact = facts; fact; fact = fact->kin) {
        orders &= fact->orders;
    }
    return orders != 0;
}

/* ---- What the situation rules out ---- */

static bool excludes(const Unit *active, const Unit *other)
{
    const Unit *around = unit_around(active, other);
    return around != active && around != other && around->body == BODY_STATES;
}

static bool can_be_in(const Unit *active, UnitList units, bool wanted)
{
    bool is_sure = false;
    bool is_possible = false;
    EACH (Unit, unit, units) {
        is_sure |= unit_holds(unit, active);
        is_possible |= !excludes(active, unit);
    }
    return wanted ? is_possible : !is_sure;
}

static bool fits_situation(Search *search, const Expr *atom, bool wanted)
{
    Situation situation = search->situation;
    if (atom->kind == EXPR_IN && situation.active) {
        return !logic_spend(search->logic, atom->units.count) ||
               can_be_in(situation.active, atom->units, wanted);
    }
    if (atom->kind == EXPR_CHANCE || atom->kind == EXPR_CHANCE_PER) {
        Bounds odds = bounds_of(search->view, atom->operands.items[0]);
        return wanted ? odds.most > 0 : odds.least < 1;
    }
    return !(wanted && situation.has_no_triggers && atom->kind == EXPR_VARIABLE &&
             atom->variable->is_trigger);
}

/* ---- Searching ---- */

static bool solve(Search *search, const Claim *claim, const Fact *facts);

static bool solve_atom(Search *search, const Claim *claim, const Expr *atom, const Fact *facts)
{
    Fact fact = fact_of(atom, claim->wanted);
    find_kin(search, &fact, facts);
    bool is_masked_out = !fact.right && fact.orders == IS_EQUAL && fabs(fact.value) < 0x1p52 &&
                         !mask_allows(search->view, fact.left, (int64_t)fact.value);
    return !is_masked_out && fits_situation(search, atom, claim->wanted) &&
           (fact.right ? has_order(search, &fact) : has_value(search, &fact)) &&
           solve(search, claim->next, &fact);
}

static bool solve_junction(Search *search, const Claim *claim, const Expr *expr, const Fact *facts)
{
    if ((expr->kind == EXPR_AND) == claim->wanted) {
        Claim rest = {expr, claim->wanted, claim->next, claim->from + 1};
        Claim first = {expr->operands.items[claim->from], claim->wanted,
                       rest.from < expr->operands.count ? &rest : claim->next, 0};
        return solve(search, &first, facts);
    }
    EACH (Expr, operand, expr->operands) {
        if (solve(search, &(Claim){operand, claim->wanted, claim->next, 0}, facts)) {
            return true;
        }
    }
    return false;
}

static bool solve_branch(Search *search, const Claim *claim, const Expr *choice, bool is_first,
                         const Fact *facts)
{
    Claim branch = {choice->operands.items[is_first ? 1 : 2], claim->wanted, claim->next, 0};
    return solve(search, &(Claim){choice->operands.items[0], is_first, &branch, 0}, facts);
}

static bool solve(Search *search, const Claim *claim, const Fact *facts)
{
    if (!claim || ++search->steps > MOST_STEPS || !logic_spend(search->logic, 1)) {
        return true;
    }
    if (!claim->expr || is_settled(claim->expr)) {
        bool value = !claim->expr || claim->expr->value.integer;
        return value == claim->wanted && solve(search, claim->next, facts);
    }
    const Expr *expr = written_out(claim->expr);
    if (expr->kind == EXPR_NOT || expr->kind == EXPR_LET) {
        bool wanted = claim->wanted != (expr->kind == EXPR_NOT);
        return solve(search, &(Claim){LAST(expr->operands), wanted, claim->next, 0}, facts);
    }
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        return solve_junction(search, claim, expr, facts);
    }
    if (expr->kind == EXPR_IF) {
        return solve_branch(search, claim, expr, true, facts) ||
               solve_branch(search, claim, expr, false, facts);
    }
    return solve_atom(search, claim, expr, facts);
}

bool can_hold(Logic *logic, Situation situation, const Claim *claims)
{
    Search search = {logic, situation, logic->view, 0};
    search.view.is_before_entry = situation.is_before_entry;
    return solve(&search, claims, NULL);
}

bool can_be(Logic *logic, Situation situation, const Expr *condition, bool wanted)
{
    return can_hold(logic, situation, &(Claim){condition, wanted, NULL, 0});
}

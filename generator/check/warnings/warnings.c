#include "check/warnings/warnings.h"

#include "model/keywords.h"

Diagnostics *audience(Advisor *advisor, const Unit *unit, MessageCode code)
{
    return unit_allows(unit, code) ? &advisor->allowed : advisor->checker->diagnostics;
}

static void warn_of_place(void *context, const Site *site)
{
    Advisor *advisor = context;
    warn_of_conditional_action(advisor, site);
    warn_of_chance(advisor, site);
    warn_of_backward_range(advisor, site);
    if (advisor->model->target.numbers == NUMBERS_FIXED) {
        warn_of_lost_constants(advisor, site->unit, site->expr, site->action != NULL);
        warn_of_lost_rates(advisor, site);
    }
}

static void warn_of_lost_declarations(Advisor *advisor, const Model *model)
{
    EACH (Constant, constant, model->constants) {
        warn_of_lost_constants(advisor, model->root, constant->value, false);
    }
    EACH (Constant, constant, model->tuning) {
        warn_of_lost_constants(advisor, model->root, constant->value, true);
    }
    for (size_t i = 0; has_tuning(model) && i < model->presets.count; i++) {
        EACH (PresetEntry, entry, model->presets.items[i]->entries) {
            if (entry->value) {
                warn_of_lost_constants(advisor, model->root, entry->value, true);
            }
        }
    }
    EACH (Formula, formula, model->formulas) {
        warn_of_lost_constants(advisor, model->root, formula->value, false);
    }
    EACH (Variable, variable, model->variables) {
        if (variable->initial) {
            warn_of_lost_constants(advisor, model->root, variable->initial, true);
        }
    }
}

void give_warnings(const Checker *checker)
{
    const Model *model = checker->model;
    Advisor advisor = {checker->arena, checker, model, .allowed = {.arena = checker->arena},
                       .logic.view = every_use(model)};
    advisor.statuses = find_statuses(advisor.arena, advisor.model);
    warn_of_unreachable_states(&advisor);
    warn_of_idle_history(&advisor);
    warn_of_unused(&advisor);
    if (model->target.numbers == NUMBERS_FIXED) {
        warn_of_lost_declarations(&advisor, model);
    }
    EACH (Unit, unit, model->units) {
        warn_of_unreachable_nodes(&advisor, unit);
        warn_of_missing_cases(&advisor, unit);
        warn_of_transitions(&advisor, unit);
        warn_of_conditions(&advisor, unit);
        warn_of_idle_keys(&advisor, unit);
        warn_of_late_elapsed(&advisor, unit);
        visit_sites(unit, warn_of_place, &advisor);
    }
}

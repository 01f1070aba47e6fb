/* The word that a definition has for each of the model's choices. */
#pragma once

#include "base/codes.h"
#include "model/model.h"

/* Each is in the order of its enum, and ends in NULL. */
extern const char *const numbers_words[], *const binding_words[], *const optimize_words[];
extern const char *const abort_words[], *const ends_words[];
extern const char *const curve_form_words[], *const curve_wrap_words[];

/* Each lacks its enum's first member, which stands for an absent key. */
extern const char *const history_words[], *const outcome_words[], *const result_words[];

/* `action`, `query` or `task` */
const char *hook_word(HookKind kind);

/* Each is NULL for none. */
const char *outcome_word(Outcome outcome);
const char *abort_word(AbortMode mode);

/* `repeat` or `retry`, for a node that has one. */
const char *loop_key(const Unit *node);

/* `weight` under `random`, and otherwise `score`. */
const char *score_key(const Unit *unit);

StringList member_words(Arena *arena, const Enum *enumeration);

/* The key of a shape's `bend`. */
const char *bend_word(CurveForm form);

/* Of a unit of time such as `ms`. 0 for any other word. */
double unit_microseconds(const char *unit);

/* Whether the `allow` of the unit, or of one around it, has that warning. */
bool unit_allows(const Unit *unit, MessageCode code);

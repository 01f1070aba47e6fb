"""The values of expressions, and the effects of actions."""

import operator
from functools import reduce

from .arithmetic import INTEGER_RANGES, NEVER, clamp, nearest, to_64_bits
from .places import COMPOUND, Place, flat, zero
from .syntax import Expr, as_record, common_kind, operation, shape

COMPARE = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
           ">": operator.gt, ">=": operator.ge}
CHOICES = {
    "min": lambda *values: reduce(lambda a, b: b if b < a else a, values),
    "max": lambda *values: reduce(lambda a, b: b if b > a else a, values),
    "clamp": lambda x, low, high: CHOICES["min"](CHOICES["max"](x, low), high),
}
WHOLE = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "negate": operator.neg, "abs": abs,
    "/": lambda a, b: a // b if b else 0,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
    "ticks": lambda count: count,
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "~": operator.invert,
    "<<": lambda a, count: a << clamp(count, 0, 63),
    ">>": lambda a, count: a >> clamp(count, 0, 63),
    **CHOICES,
}
REAL = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "negate": "negate",
        "abs": "abs", "lerp": "lerp", "remap": "remap", "sqrt": "sqrt"}


def named_triggers(e):
    """Those that a condition names outside any `not`."""
    if e is None or e.op == "not":
        return set()
    return {e.about} if e.op == "trigger" else set().union(*map(named_triggers, e.operands))


def terms(e):
    """All that is written, with formulas and arguments put in."""
    arguments = [each.operands[0] for each in e.about] if e.op == "apply" else []
    for part in [*arguments, *e.operands] if e.op != "parameter" else []:
        yield from terms(part)
    yield e


def varies(e):
    """In any way but by chance."""
    return any(term.op in ("variable", "trigger", "in", "hook", "dt", "elapsed", "tuning")
               or term.op == "curve" and term.about[1] for term in terms(e))


def put_in(e):
    """What a formula's call comes to, unless an argument calls a hook or draws."""
    def acts(argument):
        return count_draws(argument) or any(term.op in ("hook", "chance_per")
                                            for term in terms(argument))

    while e.op == "parameter" or (e.op == "apply" and
                                  not any(acts(each.operands[0]) for each in e.about)):
        e = e.operands[0]
    return e


def count_draws(e):
    return sum(term.op in ("random", "random_int", "chance") for term in terms(e))


def is_constant(e):
    arguments = [term.operands[0] for term in terms(e) if term.op == "parameter"]
    return not any(term.op in ("curve", "chance_per", "extern") for term in terms(e)) and not (
        varies(e) or count_draws(e)) and all(map(is_constant, arguments))


def is_made_of_time(e):
    """Whether a number is the seconds of a duration that varies, scaled or shifted."""
    if is_constant(e):
        return False
    if e.op in ("+", "-", "*", "/") or e.op in ("named", "real") and e.kind == "real":
        return any(map(is_made_of_time, e.operands[:1 if e.op == "/" else 2]))
    return e.kind == "duration" and not takes_seconds_early(e)


def takes_seconds_early(e):
    return e.kind == "duration" and (e.op in REAL or e.op in CHOICES or e.op == "if")


class Evaluation:
    """Evaluates for one agent, in the unit that holds the text, and perhaps inside `every`."""

    def __init__(self, agent, unit, since_run=None):
        self.agent, self.unit = agent, unit
        self.step = agent.step if since_run is None else since_run
        self.exact_step = agent.definition.step if since_run is None else None
        self.reals, self.stream = agent.definition.reals, agent.stream

    def run(self, actions):
        for action in actions:
            self.value(action)

    def holds(self, condition):
        return condition is None or bool(self.value(condition))

    def stored(self, e, variable):
        if variable.kind == "array" and (e.op == "list" or e.kind != "array"):
            return self.parts(e.operands if e.op == "list" else [e] * len(variable.parts), variable)
        if variable.kind == "record":
            return self.value(as_record(e))
        if variable.kind == "real":
            return self.reals.stored(self.real(e))
        if variable.kind == "integer":
            return clamp(self.value(e), *INTEGER_RANGES[variable.type])
        if variable.kind == "duration":
            return clamp(self.value(e), 0, self.longest(variable))
        return self.holds(e) if variable.kind == "bool" else self.value(e)

    def longest(self, variable):
        return self.value(variable.max) if variable.max else NEVER

    def arguments(self, call):
        return [self.locate(e)() if param.is_out else self.stored(e, param)
                for e, param in zip(call.operands, call.about.params, strict=True)]

    def parts(self, operands, whole):
        return tuple(self.stored(*each) for each in zip(operands, whole.parts, strict=True))

    def route(self, e):
        """Evaluates the indices. Gives what then finds the place, or None if there is none."""
        if e.op == "variable":
            return lambda: Place(self.agent.blackboard, e.about, ())
        if e.op not in ("part", "pointee"):
            spare = Place.spare(self.value(e))
            return lambda: spare
        outer = self.route(e.operands[0])
        if e.op == "pointee":
            return lambda: outer() and self.agent.game.pointee(e.about, outer().read())
        index = self.value(e.operands[1])
        is_inside = 0 <= index < len(shape(e.operands[0]).parts)
        return lambda: outer() and outer().part(index) if is_inside else None

    def locate(self, e):
        find = self.route(e)
        return lambda: find() or Place.spare(zero(shape(e), self.reals))

    def real(self, e):
        if takes_seconds_early(e):
            return self.real_operation(e)
        return self.converted(self.value(e), e.kind)

    def converted(self, value, kind):
        if kind == "integer":
            return self.reals.from_integer(value)
        return self.reals.seconds(value) if kind == "duration" else value

    def value(self, e):
        special = getattr(self, "of_" + e.op, None)
        if special:
            return special(e)
        return self.real_operation(e) if e.kind == "real" else self.whole_operation(e)

    def branch(self, e):
        return e.operands[1 if self.holds(e.operands[0]) else 2]

    def real_operation(self, e):
        if e.op == "if":
            return self.real(self.branch(e))
        function = CHOICES.get(e.op) or getattr(self.reals, REAL[e.op])
        return function(*[self.real(operand) for operand in e.operands])

    def whole_operation(self, e):
        """On integers, microseconds or ticks."""
        if e.op == "if":
            return self.value(self.branch(e))
        if e.op == "lerp":
            a, b, t = self.value(e.operands[0]), self.value(e.operands[1]), self.real(e.operands[2])
            return to_64_bits(a + self.reals.duration_times(to_64_bits(b - a), t))
        values = [self.value(operand) for operand in e.operands]
        if e.operands[0].kind == "real":
            return self.reals.duration_times(*values[::-1])
        if e.operands[-1].kind == "real":
            return (self.reals.duration_times if e.op == "*" else self.reals.duration_over)(*values)
        if e.op in ("/", "//") and e.kind != "integer" and values[1] == 0:
            return NEVER
        return to_64_bits(WHOLE[e.op](*values))

    def of_literal(self, e):
        return e.about

    def of_variable(self, e):
        value = self.agent.blackboard[e.about]
        return min(value, self.longest(e.about)) if e.kind == "duration" else value

    def of_tuning(self, e):
        variable, written = e.about
        *values, least, most = [each and self.stored(each, variable) for each in written]
        value = values[self.agent.preset] or zero(variable, self.reals)
        if self.agent.slider is not None:
            value = self.converted_slider(self.agent.slider, variable.kind)
        value = value if least is None else max(value, least)
        return value if most is None else min(value, most)

    def converted_slider(self, number, kind):
        return {"bool": bool(number % 2), "duration": number * 1000,
                "real": self.reals.from_integer(number - 50)}.get(kind, number)

    def of_part(self, e):
        return self.locate(e)().read()

    of_pointee = of_part

    def of_parts(self, e):
        return self.parts(e.operands, e.about)

    def of_stored(self, e):
        return self.stored(e.operands[0], e.about)

    of_extern = of_stored

    def of_trigger(self, e):
        return e.about in self.agent.true_triggers

    def of_named(self, e):
        return self.value(e.operands[0])

    def of_apply(self, e):
        for parameter in e.about:
            parameter.about[:] = [self.value(parameter.operands[0])]
        return self.value(e.operands[0])

    def of_parameter(self, e):
        return e.about[0]

    def of_real(self, e):
        return self.real(e.operands[0])

    def of_dt(self, e):
        if self.exact_step:
            return self.reals.literal(self.exact_step / 10**6)
        return self.reals.seconds(self.step)

    def of_elapsed(self, e):
        activity = self.agent.active.get(self.unit)
        return activity.elapsed.microseconds() if activity else 0

    def of_in(self, e):
        return any(unit in self.agent.active for unit in e.about)

    def of_not(self, e):
        return not self.holds(e.operands[0])

    def of_and(self, e):
        return all(map(self.holds, e.operands))

    def of_or(self, e):
        return any(map(self.holds, e.operands))

    def are_equal(self, operands):
        declared = next(filter(None, map(shape, operands)))
        a, b = (flat(self.stored(operand, declared)) for operand in operands)
        return all(map(operator.eq, a, b))

    def of_compare(self, e):
        if e.operands[0].kind in COMPOUND:
            return self.are_equal(e.operands) == (e.about[0] == "==")
        if len(e.operands) == 2:
            evaluate = self.real if common_kind(e.operands) == "real" else self.value
            return COMPARE[e.about[0]](*map(evaluate, e.operands))
        left = self.value(e.operands[0])
        for sign, before, after in zip(e.about, e.operands, e.operands[1:]):
            right = self.value(after)
            pair = (left, right) if before.kind == after.kind else (
                self.converted(left, before.kind), self.converted(right, after.kind))
            if not COMPARE[sign](*pair):
                return False
            left = right
        return True

    def of_floor(self, e):
        x, = e.operands
        return self.value(x) if x.kind == "integer" else getattr(self.reals, e.op)(self.real(x))

    of_round = of_floor

    def of_curve(self, e):
        x, = e.operands
        name, preset = e.about[0], self.agent.preset if e.about[1] else 0
        turns = self.agent.definition.turns(name, preset)
        if turns and is_made_of_time(x):
            x = self.reals.seconds(turns.into_domain(self.microseconds(x)))
        else:
            x = self.real(x)
        return self.agent.game.curve(name, preset, self.reals.stored(x))

    def microseconds(self, e):
        """The duration whose seconds a number is."""
        if not is_made_of_time(e):
            x = self.real(e)
            if is_constant(e):
                return nearest(clamp(self.reals.exact(x), -10**12, 10**12) * 10**6)
            return self.reals.duration_times(10**6, x)
        if e.op in ("named", "real") and e.kind == "real":
            return self.microseconds(e.operands[0])
        if e.op not in ("+", "-", "*", "/"):
            return self.value(e)
        a, b = e.operands
        if e.op in "+-":
            return to_64_bits(WHOLE[e.op](self.microseconds(a), self.microseconds(b)))
        if not is_made_of_time(a):
            factor = self.real(a)
            return self.reals.duration_times(self.microseconds(b), factor)
        scale = self.reals.duration_times if e.op == "*" else self.reals.duration_over
        return scale(self.microseconds(a), self.real(b))

    def of_hook(self, e):
        return self.agent.game.call(e.about, self.arguments(e), [])

    def of_assign(self, e):
        variable, (value,) = e.about, e.operands
        blackboard, rests = self.agent.blackboard, self.agent.rests
        total = put_in(value)
        old, amount = map(put_in, total.operands if total.op in ("+", "-") else (total, total))
        adds_up_dt = old.op == "variable" and old.about is variable and amount.op == "dt"
        if adds_up_dt and variable.kind == "duration":
            span = WHOLE[total.op](self.value(old), self.step)
            blackboard[variable] = clamp(span, 0, self.longest(variable))
        elif adds_up_dt and hasattr(self.reals, "add_up"):
            dt = self.value(amount) * (1 if total.op == "+" else -1)
            blackboard[variable], rests[variable] = self.reals.add_up(
                blackboard[variable], dt, rests.get(variable, 0.0))
        else:
            blackboard[variable] = self.stored(value, variable)

    def of_assign_part(self, e):
        (target, value), sign = e.operands, e.about
        find = self.locate(target)
        if sign and target.kind == "duration" and sign in "+-" and value.op == "dt":
            value = Expr("literal", "duration", (), self.step)
        if sign:
            value = operation(sign, Expr("literal", target.kind, (), find().read()), value)
        new = self.stored(value, target.about)
        find().write(new)

    def of_raise(self, e):
        if e.about.type == "event":
            self.agent.raise_event(e.about, self.of_parts(e))
        else:
            self.agent.blackboard[e.about] = True

    def of_conditional(self, e):
        holds = self.holds(e.operands[0])
        if holds:
            self.agent.use_triggers(e.operands[0])
        self.run(e.about[not holds])

    def of_random(self, e):
        return self.reals.between(*map(self.real, e.operands), self.stream.draw())

    def of_random_int(self, e):
        return self.stream.integer(*map(self.value, e.operands))

    def of_chance(self, e):
        return self.stream.chance(self.reals.odds(self.real(e.operands[0])))

    def of_chance_per(self, e):
        odds = self.reals.odds(self.real(e.operands[0]))
        period = max(self.value(e.operands[1]), 0)
        return self.stream.chance_per(odds, self.step, period)

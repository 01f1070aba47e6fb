"""An agent that works out a list of expressions, and a game that feeds it edge values."""

import itertools
import random

from .old_machines import Program

INTEGERS = {f"{sign}int{bits}": (0, 2**bits - 1) if sign else (-2**(bits - 1), 2**(bits - 1) - 1)
            for bits in (8, 16, 32) for sign in ("", "u")}
RANGES = {**INTEGERS, "float": INTEGERS["int32"], "duration": (0, 3600_000_000)}
EDGES = [sign * size for sign in (1, -1) for size in (
    0, 1, 2, 3, 7, 31, 127, 128, 200, 255, 256, 300, 5000, 20000, 32767, 32768, 65535, 65536,
    98304, 700_000, 23 * 65536, 2**24 + 129, 2**31 - 1, 2**31, 3_000_000_000)]

OPERATORS = ["{} + {}", "{} - {}", "{} * {}", "{} // {}", "{} % {}", "{} << {}", "{} >> {}",
             "{} & {}", "{} | {}", "{} ^ {}", "{} < {}", "{} >= {}", "{} == {}", "min({}, {})",
             "max({}, {})", "{} if b_int8 < 0 else {}"]
CONSTANTS = [3, -3, 8, 200, 3001, -3001, 40000, 200001]

GROUP = 4

# No curve starts at 0, where a lost `first` would not show.
CURVES = """
curves:
  steps: {step: [[-3, 1], [2, -7], [300, 9]], before: loop, after: loop}
  lines: {linear: [[10, 10], [20, -20000], [21, 30000]], before: ping_pong, after: ping_pong}
  bends: {smooth: [[-20, 5], [-1, 900], [40, -3]], before: ping_pong, after: loop}
"""
X, Y, D, E, N = "a_float", "b_float", "a_duration", "b_duration", "a_int32"
OTHERS = {
    "real": [f"{X} + {Y}", f"{X} - {Y}", f"{X} * {Y}", f"{X} / {Y}", f"-{X}", f"abs({X})",
             f"sqrt({X})", f"sqrt({X} * {Y})", f"clamp({X}, -3, {Y})", f"lerp({X}, {Y}, 0.3)",
             f"lerp(-7, {X}, {Y})", f"remap({X}, -3, {Y}, 1, 90)", f"{X} * {Y} / 300 * {X}",
             f"abs(-({X} * {Y})) / {X}", f"random({X}, {Y})", f"{N} * 0.5", f"{D} / 1s",
             f"{D} / {E}", f"steps({X})", f"lines({X})", f"bends({X})", f"steps({D} / 1s)",
             f"lines({D} / 1s)"],
    "whole": [f"floor({X})", f"round({X})", f"floor({X} * {Y})", f"round({X} * {Y})",
              f"random_int({N}, b_int32)", f"random_int({N}, b_uint32)",
              f"clamp({N}, a_int8, b_uint16)"],
    "time": [f"min({each}, 1h)" for each in (
        f"{D} + {E}", f"{D} - {E}", f"{D} * {X}", f"{D} / {X}", f"600ms * {X}", f"600ms / {X}",
        f"{D} * ({X} * {Y})", f"{D} / ({X} * {Y})", f"{D} / a_int16", f"{D} % {E}",
        f"lerp({D}, {E}, {X})", "1ms * a_int16")],
    "truth": [f"{X} * {Y} < {X}", f"chance({X})", f"chance(0.3 per {D})"],
}


def call(form, a, b):
    """`a` and `b` are types or constants. None if C89 cannot have it."""
    is_signed = any(each < 0 if isinstance(each, int) else each[0] == "i" for each in (a, b))
    if form[3] in "&|^" and is_signed and "uint32" in (a, b):
        return None
    expression = form.format(*(f"({each})" if isinstance(each, int) else f"{side}_{each}"
                               for side, each in zip("ab", (a, b))))
    hook = ("truth" if form[3:5] in ("< ", ">=", "==")
            else "whole" if is_signed or "-" in form else "natural")
    return f"{hook}({expression})"


def integer_calls():
    """Each operator, on each pair of types and on each type with each constant."""
    pairs = [*itertools.product(INTEGERS, [*INTEGERS, *CONSTANTS]),
             *itertools.product(CONSTANTS, INTEGERS)]
    return [*filter(None, (call(form, *pair) for form in OPERATORS for pair in pairs)),
            *(f"whole({form}(a_{each}))" for form in ("-", "abs", "~") for each in INTEGERS
              if (form, each) != ("~", "uint32"))]


def other_calls():
    """The runtime's reals, durations and curves."""
    return [f"{hook}({each})" for hook, expressions in OTHERS.items() for each in expressions]


def definition(calls):
    """SDCC is slow on a long function, so each few calls have a phase."""
    variables = "".join(f"  {side}_{name}: {{type: {name}{', max: 1h' * (name == 'duration')}}}\n"
                        for side in "ab" for name in RANGES)
    groups = [calls[at:at + GROUP] for at in range(0, len(calls), GROUP)]
    return f"""
allow: [unused]
blackboard:
{variables}
actions:
  whole: {{params: {{value: int32}}}}
  natural: {{params: {{value: uint32}}}}
  truth: {{params: {{value: bool}}}}
  real: {{params: {{value: float}}}}
  time: {{params: {{value: duration}}}}
{CURVES if "steps(" in str(calls) else ""}
phases: [{", ".join(f"p{i}" for i in range(len(groups)))}]
states:
  only:
    phase:
""" + "".join(f"      p{i}: {group}\n" for i, group in enumerate(groups))


def game(count, rounds, is_c89):
    """It prints a digest of each call's results."""
    dice = random.Random(1)
    raw, us = ("", "") if is_c89 else (".raw", ".us")
    fields = [(f"{side}_{name}" + {"float": raw, "duration": us}.get(name, ""),
               [each for each in (*EDGES, high) if low <= each <= high])
              for side in "ab" for name, (low, high) in RANGES.items()]
    rows = ",\n".join("{%s}" % ", ".join(f"{dice.choice(edges) % 2**32}UL" for _, edges in fields)
                      for _ in range(rounds))
    hooks = [("whole", "int32_t", ""), ("natural", "uint32_t", ""), ("truth", "bool", ""),
             ("real", "etho_fixed", raw), ("time", "etho_time", us)]
    return "\n".join([
        '#include "sums.h"', '#include "board.h"',
        f"static const uint32_t rows[][{len(fields)}] = {{{rows}}};",
        f"static uint32_t digests[{count}], *digest;",
        "static void note(uint32_t word)",
        "{ *digest = (*digest << 5) + *digest + (*digest >> 24) + word; digest++; }",
        *(f"void sums_hook_{name}(sums_agent *self, {c_type} value)"
          f"{{ (void)self; note((uint32_t)value{member}); }}" for name, c_type, member in hooks),
        "int main(void) {", "static sums_agent agent;", "static const uint32_t *row;",
        "static unsigned i;", "sums_init(&agent, 7);", "sums_tick(&agent, etho_ms(16));",
        f"for (i = 0; i < {rounds}; i++) {{", "row = rows[i];", "digest = digests;",
        *(f"agent.bb.{field} = *row++;" for field, _ in fields),
        *(f"sums_phase_p{i}(&agent);" for i in range(-(-count // GROUP))), "}",
        f"for (i = 0; i < {count} * 8; i++) {{",
        '    board_put("0123456789abcdef"[(uint8_t)(digests[i / 8] >> 28)]);',
        "    digests[i / 8] <<= 4;", "}", "board_stop();", "return 0;", "}", ""])


class Sums(Program):
    def __init__(self, folder, calls, rounds):
        self.calls = calls
        (folder / "sums.yaml").write_text(definition(calls))
        super().__init__(folder, folder / "sums.yaml", "sums", {},
                         lambda is_c89: game(len(calls), rounds, is_c89))
        assert len(self.expected) == 8 * len(calls)

    def wrong_on(self, machine):
        log = self.log(machine)
        assert log is not None, "the program outgrows the simulator"
        return [each for i, each in enumerate(self.calls)
                if log[8 * i:8 * i + 8] != self.expected[8 * i:8 * i + 8]]

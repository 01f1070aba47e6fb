"""A game in C89 that plays one agent at random, and logs all that it sees.

It is written for either dialect. Its times stay under 71 minutes, which is all that C89 has.
"""

from reference.game.driver import (Driver, field, function, identifier, leaves, observed_units,
                                   pointees_in_c, quoted)

HEAD = r"""
#include "board.h"

static uint32_t dice = 1, digest;
static long things[4];

static uint16_t roll(uint16_t sides)
{
    dice ^= dice << 13;
    dice ^= dice >> 17;
    dice ^= dice << 5;
    return (uint16_t)((uint16_t)(dice >> 8) % sides);
}

static void note(uint32_t word)
{
    digest = (digest << 5) + digest + (digest >> 24) + word;
}

static uint32_t text_word(const char *text)
{
    uint32_t word = 0;
    while (*text) {
        word = word * 3 + (unsigned char)*text++;
    }
    return word;
}

#ifdef QUIET
#define say(text, word) (void)0
#else
static void say(const char *text, uint32_t word)
{
    unsigned char digits;
    while (*text) {
        board_put(*text++);
    }
    board_put(' ');
    for (digits = 0; digits < 8; digits++, word <<= 4) {
        board_put("0123456789abcdef"[(unsigned char)(word >> 28)]);
    }
    board_put('\n');
}
#endif

static uint32_t any_integer(void)
{
    uint32_t small = (uint32_t)roll(8) - 1;
    return roll(6) ? small : dice;
}

static uint32_t any_real(void)
{
    uint32_t quarters = (uint32_t)roll(40) - 6;
    return roll(8) ? quarters << 14 : dice;
}

static uint32_t any_time(void)
{
    uint32_t steps = roll(6);
    return roll(12) ? steps * STEP : dice >> 4;
}
"""


class PlainGame(Driver):
    def __init__(self, definition, is_c89=False):
        super().__init__(definition)
        self.is_c89 = is_c89

    def number(self, variable, value):
        members = {"real": ".raw" * self.is_fixed, "duration": ".us"}
        return value + members.get(variable.kind, "") * (not self.is_c89)

    def any_value(self, variable):
        c_type = self.c_type(variable)
        if variable.pointee:
            return f"roll(3) ? {pointees_in_c(variable.pointee)} + roll(2) : ({c_type})0"
        if numbers := self.numbers(variable):
            return "".join(f"roll(2) ? {each}L : " for each in numbers[1:]) + f"{numbers[0]}L"
        return {
            "bool": "roll(2) != 0",
            "enum": f"({c_type})roll({len(variable.members or [0])})",
            "real": "(int32_t)any_real()" + " / 65536.0f" * (not self.is_fixed),
            "duration": "any_time()",
            "pointer": "roll(2) ? (void *)things : (void *)0",
        }.get(variable.kind, f"({c_type})any_integer()")

    def give(self, variable, target):
        return " ".join(f"{self.number(leaf, place)} = {self.any_value(leaf)};"
                        for leaf, place in leaves(variable, target) if leaf.kind != "opaque")

    def word(self, variable, value):
        if variable.pointee or variable.kind == "pointer":
            return f"({value} != 0)"
        return {"text": f"text_word({value})", "opaque": "0"}.get(
            variable.kind, self.number(variable, value))

    def note(self, variable, value):
        return " ".join(f"note((uint32_t){self.word(*each)});" for each in leaves(variable, value))

    def is_by_pointer(self, variable):
        """C89 passes a struct so."""
        return self.is_c89 and variable.kind in ("record", "opaque")

    def parameter(self, variable, name):
        """Its declaration, and the value that it has."""
        if variable.kind == "array" or not (variable.is_out or self.is_by_pointer(variable)):
            is_read = variable.kind == "array" and not variable.is_out
            return self.declaration(variable, name, "const " * is_read), name
        return f"{'const ' * (not variable.is_out)}{self.c_type(variable)} *{name}", f"(*{name})"

    def hook(self, hook, suffix):
        is_extern = "extern" in hook.keys and not suffix
        params = [] if suffix else [(each, *self.parameter(each, f"p{i}"))
                                    for i, each in enumerate(hook.params)]
        memory = [(each, "memory->" + field(each.name, each.keys)) for each in hook.memory]
        parameters = [] if is_extern else self.own_parameters[bool(hook.library):]
        if memory:
            parameters.append(f"{hook.library or self.prefix}_{identifier(hook.name, hook.keys)}"
                              "_memory *memory")
        parameters += [declaration for _, declaration, _ in params]
        lines = [self.note(*each) for each in memory]
        lines += [self.note(each, value) for each, _, value in params]
        lines += [f"say({quoted(identifier(hook.name + suffix))}, digest);"]
        lines += [self.give(each, value) for each, _, value in params if each.is_out]
        returns = "void"
        if hook.role == "task" and not suffix:
            returns = "etho_status"
            lines += [self.give(*each) for each in memory] + ["return (etho_status)roll(3);"]
        elif hook.role == "query" and self.is_by_pointer(hook.returns):
            returns = f"{self.c_type(hook.returns)} *"
            parameters.append(returns + "result")
            lines += [self.give(hook.returns, "(*result)"), "return result;"]
        elif hook.role == "query":
            returns = self.c_type(hook.returns)
            lines = [f"static {returns} result;", *lines, self.give(hook.returns, "result"),
                     "return result;"]
        return function(
            f"{returns} {self.hook_name(hook, suffix)}({', '.join(parameters) or 'void'})", *lines)

    def raising(self, event):
        values = [(each, f"p{i}") for i, each in enumerate(event.parts)]
        arguments = ["&agent", *("&" * self.is_by_pointer(each) + name for each, name in values)]
        return " ".join([
            "while (roll(4) == 0) {", *(f"static {self.declaration(*each)};" for each in values),
            *(self.give(*each) for each in values),
            f"note({self.prefix}_raise_{identifier(event.name, event.keys)}"
            f"({', '.join(arguments)})); }}"])

    def main(self, turns):
        definition, prefix = self.definition, self.prefix
        variables = [(each.leaf, each.in_c.replace(f"(({prefix}_agent *)agent)->", "agent."))
                     for each in self.slots]
        written = [each for each, slot in zip(variables, self.slots)
                   if slot.root not in self.events]
        rest = f", &{prefix}_tuning_default" * bool(definition.has_tuning)
        rest += ", &hooks" * self.is_registered + ", (void *)things" * bool(definition.context)
        step = "" if definition.step else ", etho_us(roll(3) ? STEP : any_time())"
        states = [self.constant(unit) for unit in observed_units(definition)]
        binds = [f"{prefix}_bind(&hooks, {quoted(hook.name + suffix)}, "
                 f"(etho_hook){self.hook_name(hook, suffix)});"
                 for hook, suffix in self.all_hooks()
                 if self.is_registered and (suffix or "extern" not in hook.keys)]
        return function(
            "int main(void)", f"static {prefix}_agent agent;",
            self.is_registered and f"static {prefix}_hooks hooks;",
            f"static const unsigned short states[] = {{{', '.join(states)}}};",
            "unsigned turn, i;", "board_start();", *binds, f"{prefix}_init(&agent, 7);",
            f"for (turn = 0; turn < {turns}; turn++) {{",
            *(f"if (roll(4) == 0) {{ {self.give(*each)} }}" for each in written),
            *map(self.raising, self.events),
            f"i = {prefix}_tick(&agent{step}{rest});", "note(i);",
            f"if (i != ETHO_RUNNING || roll(40) == 0) {{ {prefix}_restart(&agent{rest}); }}",
            *(f"{prefix}_phase_{identifier(name)}(&agent{rest});" for name in definition.phases),
            f"for (i = 0; i < {len(states)}; i++) {{",
            f"    note({prefix}_in(&agent, ({prefix}_state)states[i]));", "}",
            *(self.note(*each) for each in variables), f"note({prefix}_valid(&agent));",
            'say("tick", digest);', "}", "board_stop();", "return 0;")

    def text(self, step, turns=60):
        pointees = [f"static {self.c_type(each)} {pointees_in_c(each)}[2];"
                    for each in self.definition.pointees.values()]
        return "\n".join([f'#include "{self.definition.agent}.h"', f"#define STEP {step}UL", HEAD,
                          *pointees, *(self.hook(*each) for each in self.all_hooks()),
                          self.main(turns)])

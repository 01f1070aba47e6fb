"""A game in C89 that plays one agent at random, and logs all that it sees.

It builds against either dialect. Its times stay under 71 minutes, which is all that C89 has.
"""

from reference.game.driver import Driver, field, function, identifier, observed_units, quoted

HEAD = r"""
#include "board.h"

#ifdef PLAYS_C89
#define RAW_OF(x) (x)
#define US_OF(x) (x)
#else
#define RAW_OF(x) (x).raw
#define US_OF(x) (x).us
#endif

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
    def give(self, variable, target):
        if variable.kind == "opaque":
            return ""
        place = {"real": f"RAW_OF({target})", "duration": f"US_OF({target})"}
        value = {
            "bool": "roll(2) != 0",
            "enum": f"({self.c_type(variable)})roll({len(variable.members or [0])})",
            "real": "(int32_t)any_real()",
            "duration": "any_time()",
            "pointer": "roll(2) ? (void *)things : (void *)0",
        }.get(variable.kind, f"({self.c_type(variable)})any_integer()")
        return f"{place.get(variable.kind, target)} = {value};"

    def note(self, variable, value):
        word = {"real": f"RAW_OF({value})", "duration": f"US_OF({value})",
                "pointer": f"({value} != 0)", "opaque": "0"}.get(variable.kind, value)
        return f"note((uint32_t){word});"

    def hook(self, hook, suffix):
        is_extern = "extern" in hook.keys and not suffix
        params = [] if suffix else [(each, f"p{i}") for i, each in enumerate(hook.params)]
        memory = [(each, "memory->" + field(each.name, each.keys)) for each in hook.memory]
        parameters = [] if is_extern else self.own_parameters[bool(hook.library):]
        if memory:
            parameters.append(f"{hook.library or self.prefix}_{identifier(hook.name, hook.keys)}"
                              "_memory *memory")
        parameters += [f"{self.c_type(each)} {name}" for each, name in params]
        lines = [self.note(*each) for each in memory + params]
        lines += [f"say({quoted(identifier(hook.name + suffix))}, digest);"]
        returns = "void"
        if hook.role == "task" and not suffix:
            returns = "etho_status"
            lines += [self.give(*each) for each in memory] + ["return (etho_status)roll(3);"]
        elif hook.role == "query":
            returns = self.c_type(hook.returns)
            lines = [f"static {returns} result;", *lines, self.give(hook.returns, "result"),
                     "return result;"]
        return function(
            f"{returns} {self.hook_name(hook, suffix)}({', '.join(parameters) or 'void'})", *lines)

    def main(self, turns):
        definition, prefix = self.definition, self.prefix
        variables = [(each, f"agent.bb.{field(each.name, each.keys)}")
                     for each in definition.blackboard.values()]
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
            *(f"if (roll(4) == 0) {{ {self.give(*each)} }}" for each in variables),
            f"i = {prefix}_tick(&agent{step}{rest});", "note(i);",
            f"if (i != ETHO_RUNNING || roll(40) == 0) {{ {prefix}_restart(&agent{rest}); }}",
            *(f"{prefix}_phase_{identifier(name)}(&agent{rest});" for name in definition.phases),
            f"for (i = 0; i < {len(states)}; i++) {{",
            f"    note({prefix}_in(&agent, ({prefix}_state)states[i]));", "}",
            *(self.note(*each) for each in variables), f"note({prefix}_valid(&agent));",
            'say("tick", digest);', "}", "board_stop();", "return 0;")

    def text(self, step, turns=60):
        return "\n".join([f'#include "{self.definition.agent}.h"', f"#define STEP {step}UL", HEAD,
                          *(self.hook(*each) for each in self.all_hooks()), self.main(turns)])

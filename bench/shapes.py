"""Large definitions of a given shape, for seeing how costs grow."""

import random

HEAD = "blackboard: {x: float, a: bool, b: bool, go: trigger}\n"


def conditions(draws: random.Random) -> list[str]:
    return [f"x > {draws.randrange(1, 99)}", f"{draws.choice('ab')} and go"]


def machine(count: int, width: int, seed: int = 1) -> str:
    """`count` states, at most `width` to a machine, each with hooks and transitions to anywhere."""
    draws = random.Random(seed)

    def state(number: int, indent: str) -> str:
        children = range(number * width + 1, min(number * width + width, count) + 1)
        text = ""
        if number > 0:
            text += f"{indent}enter: enter_{number % 50}\n{indent}exit: exit_{number % 50}\n"
            text += f"{indent}transitions:\n"
            for condition in conditions(draws):
                text += f"{indent}  - {{when: {condition}, to: s{draws.randint(1, count)}}}\n"
        if not children:
            after = f"{indent}  - {{after: 2s, to: s{number % count + 1}}}\n"
            return f"{text}{after}{indent}update: update_{number % 50}\n"
        text += f"{indent}states:\n"
        return text + "".join(
            f"{indent}  s{child}:\n" + state(child, indent + "    ") for child in children
        )

    return HEAD + state(0, "")


def tree(count: int, width: int, seed: int = 1) -> str:
    """`count` nodes, with selectors and sequences in turn above tasks and waits."""
    draws = random.Random(seed)

    def node(number: int, depth: int) -> str:
        children = range(number * width + 1, min(number * width + width, count - 1) + 1)
        if not children:
            return draws.choice([f"{{task: task_{number % 50}}}", "{wait: 1s}"])
        gate = f"when: {conditions(draws)[0]}, abort: self, " if depth % 2 else ""
        kind = "sequence" if depth % 2 else "selector"
        return (
            f"{{{gate}{kind}: [\n  "
            + ",\n  ".join(node(child, depth + 1) for child in children)
            + "]}"
        )

    return f"{HEAD}tree: {node(0, 0)}\n"


def nest(depth: int) -> str:
    """Two leaves that take turns, under machines that each have a way out to test."""
    text = "{states: {here: {update: work, transitions: [{when: a, to: there}]},\n"
    text += "  there: {update: work, transitions: [{when: not a, to: here}]}}}"
    for level in range(depth - 1, 0, -1):
        text = text.replace("{", f"{{transitions: [{{when: x > 99, to: rest{level}}}], ", 1)
        text = f"{{states: {{level{level}: {text},\n  rest{level}: {{update: rest}}}}}}"
    return "blackboard: {x: float, a: bool}\n" + text[1:-1] + "\n"

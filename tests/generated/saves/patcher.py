"""Makes small random definitions, and patches them as a team would.

Hooks and durations come from small sets, so that many nodes look alike. Each state and each wait
calls a hook as it starts, so that two agents with the same calls started them at the same time.
"""

import copy

COMPOSITES = ["sequence", "sequence", "selector", "parallel", "utility", "random", "cases"]
LEAVES = ["do", "check", "task", "wait", "wait_until"]
REMOVABLE = "when name cooldown timeout repeat retry result exit every restart_on".split()
REMOVABLE += "reactive history ends for period".split()
CASES = [0, 1, 2, "else", 3, 4, 5]
OWNERS = {"reactive": {"sequence", "selector"}, "history": {"sequence", "states"},
          "ends": {"parallel"}, "for": {"wait_until"}, "period": {"repeat", "retry"}}
KEEPS = [None, "until_used", "300ms", "900ms", "pace"]


class Patcher:
    def __init__(self, dice):
        self.dice, self.names = dice, 0

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def hook(self):
        return f"act{self.dice.randrange(4)}"

    def duration(self):
        return self.dice.choice(["200ms", "300ms", "500ms", "1s", "pace"])

    def condition(self):
        return self.dice.choice(["a", "not a", "b", "a or b", "hit", "hit and b", "count < 3"])

    def leaf(self):
        return self.dice.choice([
            {"do": self.hook()}, {"do": [self.hook(), "count = (count + 1) % 5"]},
            {"check": self.condition()}, {"task": "carry"}, {"task": "carry"}, {"task": "fail"},
            {"wait_until": self.condition(), "enter": self.hook()},
            *[{"wait": self.duration(), "enter": self.hook()}] * 3])

    def decorate(self, node):
        key, value = self.dice.choice([
            ("when", self.condition()), ("when", self.condition()), ("name", self.name()),
            ("name", self.name()), ("cooldown", self.duration()), ("timeout", self.duration()),
            ("repeat", self.dice.randint(2, 4)), ("retry", self.dice.randint(2, 4)),
            ("result", self.dice.choice(["invert", "success"])), ("exit", self.hook()),
            ("every", {"period": self.duration(), "do": self.hook()}), ("restart_on", "b")])
        if not (key in ("repeat", "retry") and {"repeat", "retry"} & node.keys()):
            node[key] = value
        own = [(key, value) for key, value in [
            ("reactive", True), ("history", "shallow"), ("ends", self.dice.choice([2, "any"])),
            ("for", self.duration()), ("period", self.duration())] if suits(node, key)]
        if own and self.dice.random() < 0.5:
            node.update([self.dice.choice(own)])

    def node(self, depth):
        node = self.leaf()
        if self.dice.random() < depth * 0.45:
            node = {self.dice.choice(COMPOSITES): [self.node(depth - 1)
                                                   for _ in range(self.dice.randint(2, 4))]}
        while self.dice.random() < 0.4:
            self.decorate(node)
        return node

    def transition(self):
        cause = self.dice.choice([{"after": self.duration()}, {"when": self.condition()},
                                  {"after": "2s"}, {"when": self.condition(), "for": "200ms"},
                                  {"when": self.condition(), "cooldown": self.duration()}])
        return {**cause, "to": None}

    def state(self, depth):
        state = {"enter": self.hook(), "exit": self.hook(),
                 "transitions": [self.transition() for _ in range(self.dice.randint(0, 2))]}
        return {**state, **self.dice.choice([dict, self.tree, self.machine][:2 + depth])()}

    def tree(self):
        return {"tree": self.node(2)}

    def machine(self, depth=0):
        states = {self.name(): self.state(depth) for _ in range(self.dice.randint(2, 3))}
        return {"states": states, **self.dice.choice([{}, {"history": "deep"}])}

    def definition(self):
        body = self.machine(1) if self.dice.random() < 0.4 else {"tree": self.node(2.5)}
        keep = self.dice.choice(KEEPS)
        return self.completed({
            "blackboard": {"a": "bool", "b": "bool", "count": "uint8",
                           "pace": {"type": "duration", "default": "400ms"},
                           "hit": {"type": "trigger", **({"keep": keep} if keep else {})}},
            "tasks": {"carry": {"memory": {"calls": "uint8"}, "abort": True}}, **body})

    def completed(self, document):
        """Gives each transition a target among its siblings, and each child its score. Takes away
        keys that no longer suit their node."""
        for unit in units_of(document):
            for key in [key for key in OWNERS if key in unit and not suits(unit, key)]:
                del unit[key]
            for state in unit.get("states", {}).values():
                for transition in state.get("transitions", []):
                    if transition["to"] not in unit["states"]:
                        transition["to"] = self.dice.choice(list(unit["states"]))
            for child in children_of(unit):
                if "utility" in unit:
                    child.setdefault("score", self.dice.choice([1, 2, "count"]))
                else:
                    child.pop("score", None)
        return document

    def patch_node(self, node):
        dice = self.dice
        keys = [key for key in node if key in REMOVABLE]
        loop = next(iter({"repeat", "retry"} & node.keys()), None)
        timed = [key for key in ("wait", "cooldown", "timeout") if key in node]
        choice = dice.randrange(5)
        if choice == 0 and keys:
            del node[dice.choice(keys)]
        elif choice == 1 and loop:
            node["retry" if loop == "repeat" else "repeat"] = node.pop(loop)
        elif choice == 2 and timed:
            node[dice.choice(timed)] = self.duration()
        elif choice == 3:
            inner = dict(node)
            node.clear()
            node[dice.choice(COMPOSITES)] = dice.sample([inner, self.leaf()], 2)
        else:
            self.decorate(node)

    def patch_composite(self, node, kind):
        dice, children = self.dice, node[kind]
        choice = dice.randrange(6)
        if choice == 0:
            moved = children.pop(dice.randrange(len(children)))
            children.insert(dice.randint(0, len(children)), moved)
        elif choice == 1 and len(children) > 1:
            del children[dice.randrange(len(children))]
        elif choice == 2:
            node[dice.choice(COMPOSITES)] = node.pop(kind)
        elif choice == 3:
            children[dice.randrange(len(children))] = self.leaf()
        else:
            children.insert(dice.randint(0, len(children)), self.node(1))

    def patch_machine(self, machine):
        dice, states = self.dice, machine["states"]
        name = dice.choice(list(states))
        state, choice = states[name], dice.randrange(7)
        if choice == 0:
            machine["history"] = dice.choice(["shallow", "deep"])
        elif choice == 1:
            states[self.name()] = self.state(0)
        elif choice == 2 and len(states) > 1:
            del states[name]
        elif choice == 3:
            machine["states"] = {
                **{each: states[each] for each in states if each != name},
                self.name(): {"states": {name: {**state, "transitions": []}}}}
        elif choice == 4 and state.get("transitions"):
            dice.choice(state["transitions"]).update(after=self.duration())
        elif choice == 5:
            dice.shuffle(state.get("transitions", []))
        else:
            state.setdefault("transitions", []).append(self.transition())

    def patched(self, original):
        document = copy.deepcopy(original)
        for _ in range(self.dice.randint(1, 2)):
            unit = self.dice.choice(list(units_of(document)))
            kind = next((kind for kind in COMPOSITES if kind in unit), None)
            if self.dice.random() < 0.1:
                keep = self.dice.choice(KEEPS)
                document["blackboard"]["hit"] = (
                    {"type": "trigger", "keep": keep} if keep
                    else self.dice.choice(["trigger", "bool"]))
            elif "states" in unit:
                self.patch_machine(unit)
            elif kind and self.dice.random() < 0.7:
                self.patch_composite(unit, kind)
            elif unit.keys() & {*COMPOSITES, *LEAVES}:
                self.patch_node(unit)
        return self.completed(document)


def suits(unit, key):
    is_excluded = (key == "history" and "reactive" in unit
                   or unit.get(key) == 2 and len(unit.get("parallel", [])) < 2)
    return bool(unit.keys() & OWNERS[key]) and not is_excluded


def written(value):
    """As etho reads it. While a switch is patched, its cases are a list like any other."""
    if isinstance(value, list):
        return [written(each) for each in value]
    if not isinstance(value, dict):
        return value
    unit = {key: written(each) for key, each in value.items()}
    if "cases" in unit:
        unit.update(switch="count", cases=dict(zip(CASES, unit["cases"])))
    return unit


def children_of(unit):
    nodes = [child for kind in set(COMPOSITES) for child in unit.get(kind, [])]
    return [*unit.get("states", {}).values(), *nodes, *([unit["tree"]] if "tree" in unit else [])]


def units_of(unit):
    yield unit
    for child in children_of(unit):
        yield from units_of(child)

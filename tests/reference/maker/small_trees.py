"""Small trees over a few inputs. In a large definition something is nearly always due, which hides
a mistake in what wakes one node, and a gate seldom opens twice."""

CONDITIONS = ["a", "b", "c", "not a", "not b", "a or b", "b and c", "n > 1", "hit", "not kept",
              "kept", "in(marked)", "elapsed > 20ms"]
TIMES = ["10ms", "40ms", "200ms", "3s"]


def leaf(dice):
    return dice.weighted(
        (5, {"check": dice.choice(CONDITIONS)}), (2, {"wait_until": dice.choice(CONDITIONS)}),
        (3, {"wait": dice.among(*TIMES, "forever")}), (1, {"task": "work"}),
        (2, {"do": dice.among("act", "a = false", "n = (n + 1) % 3")}))


def node(dice, depth):
    kind = dice.among("sequence", "sequence", "selector", "selector", "switch")
    if depth == 0 or dice.odds(0.2):
        keys = leaf(dice)
    elif kind == "switch":
        labels = dice.sample(["0", "1", "2", "else"], dice.randint(1, 3))
        keys = {"switch": dice.among("n % 3", "1 if a else 0", "2 if kept else 0"),
                "cases": {label: node(dice, depth - 1) for label in labels}}
    else:
        children = [node(dice, dice.randrange(depth)) for _ in range(dice.randint(1, 3))]
        keys = {kind: children, "reactive": dice.among("true", "true", "false")}
    for odds, key, value in [
            (0.35, "when", dice.choice(CONDITIONS)), (0.15, "cooldown", dice.choice(TIMES)),
            (0.05, "timeout", dice.choice(TIMES)), (0.05, "restart_on", dice.among("a", "n")),
            (0.05, "result", dice.among("invert", "success", "failure")),
            (0.5 * ("wait" in keys), "exit", "leave")]:
        keys.update({key: value} if dice.odds(odds) else {})
    return {**keys, "abort": "self"} if "when" in keys and dice.odds(0.2) else keys


def make_small_tree(dice, agent):
    tree = node(dice, 3)
    if dice.odds(0.7):
        last = {"name": "marked", "wait": dice.choice(TIMES), "exit": "leave"}
        tree = {"reactive": "true", "selector": [tree, node(dice, 1), last]}
    else:
        tree = {**tree, "name": "marked"}
    return {
        "agent": agent, "clock": dice.among("variable", "10ms"), "crowd": "true",
        "blackboard": {"a": "bool", "b": "bool", "c": "bool", "n": "uint8", "hit": "trigger",
                       "kept": {"type": "trigger", "keep": "50ms"}},
        **({"pause_while": dice.among("c", "kept", "elapsed < 30ms")} if dice.odds(0.1) else {}),
        "tree": tree}

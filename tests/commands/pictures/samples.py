"""Definitions that the tests of pictures share."""

import json
import random

HOSTILE = ("</title></svg></script><script>window.hacked=1</script><img src=x onerror='hacked=1'> "
           "\"] a->b [label=\" &amp; &#60; \\N \\G \\\\ {{ 7*7 }} {% raw %} <!-- ]]> `*x*` %% end; "
           "Привет 巡逻 \\")

HOSTILE_DEFINITION = f"""\
agent: graph
doc: {json.dumps(HOSTILE, ensure_ascii=False)}
blackboard:
  x: {{type: int, doc: {json.dumps(HOSTILE, ensure_ascii=False)}}}
  __proto__: bool
curves:
  style: {{linear: [[0, 0], [1, 1]], doc: {json.dumps(HOSTILE, ensure_ascii=False)}}}
states:
  end:
    doc: {json.dumps(HOSTILE, ensure_ascii=False)}
    update: x = x * x * 2
    transitions:
      - {{when: x < 1 and x > -1, to: subgraph, doc: {json.dumps(HOSTILE, ensure_ascii=False)}}}
  subgraph:
    doc: "a bell \\a, an escape \\e and no character \\uFFFF"
    transitions: [{{when: __proto__ or style(x) > 0, to: 巡逻}}]
    states: {{node: {{}}}}
  巡逻:
    doc: {"long " * 5000}
    transitions: [{{after: 1s, to: end}}]
"""


def tangle(count, group=0):
    """States that each lead to the next and to two others at random, perhaps in groups."""
    dice = random.Random(count)
    lines = ["agent: tangle", "blackboard: {x: int}", "states:"]
    for state in range(count):
        if group and state % group == 0:
            lines += [f"  g{state}:", "    states:"]
        targets = [(state + 1) % count, dice.randrange(count), dice.randrange(count)]
        transitions = ", ".join(f"{{when: x == {3 * state + i}, to: s{target}}}"
                                for i, target in enumerate(targets))
        lines.append(f"      s{state}: {{update: work, transitions: [{transitions}]}}")
    return "\n".join(lines) + "\n"

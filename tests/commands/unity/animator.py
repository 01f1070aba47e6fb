"""An Animator with instant transitions, written plainly from docs/unity-import.md."""
import math
import operator
from fractions import Fraction

from .assets import EQUAL, EXIT, GREATER, IF, IF_NOT, LESS, NOT_EQUAL, State

TESTS = {IF: lambda value, _: value, IF_NOT: lambda value, _: not value, GREATER: operator.gt,
         LESS: operator.lt, EQUAL: operator.eq, NOT_EQUAL: operator.ne}


def enabled(transitions):
    has_solo = any(t.solo for t in transitions)
    return [t for t in transitions if not t.mute and t.solo == has_solo]


class Layer:
    def __init__(self, root):
        self.root, self.state, self.time = root, None, 0
        self.parent = {child: machine for machine in root.machines() for child in machine.children}
        self.any_state = [t for machine in root.machines() for t in enabled(machine.any_state)]

    def holds(self, transition):
        return all(TESTS[mode](self.values[name], limit)
                   for mode, name, limit in transition.conditions)

    def choose(self, transitions, otherwise, used):
        for transition in filter(self.holds, enabled(transitions)):
            used.update(name for _, name, _ in transition.conditions)
            return transition.target
        return otherwise

    def arrive(self, source, target, used):
        """The state at the end of the way through Entry and Exit nodes."""
        while not isinstance(target, State):
            if target is not EXIT:
                target = self.choose(target.entries, target.default, used)
            elif self.parent[source] is self.root:
                target = self.root
            else:
                source = self.parent[source]
                target = self.choose(source.transitions, self.parent[source].default, used)
        return target

    def is_due(self, transition, before):
        if transition.exit_time is None:
            return bool(transition.conditions)
        mark = Fraction(transition.exit_time)
        if mark > 1 or (self.state.clip and not self.state.loops):
            return before < mark <= self.time
        return math.floor(before - mark) < math.floor(self.time - mark)

    def tick(self, values, step, used):
        self.values = values
        before = self.time
        if self.state:
            speed = abs(self.state.speed * values.get(self.state.speed_parameter, 1))
            self.time += step * Fraction(speed) / Fraction(self.state.clip or 1)
        else:
            self.state = self.arrive(None, self.root, used)
        for transition in self.any_state + enabled(self.state.transitions):
            if self.is_due(transition, before) and self.holds(transition):
                needed = {name for _, name, _ in transition.conditions}
                target = self.arrive(self.state, transition.target, needed)
                if transition.to_self or target is not self.state:
                    used.update(needed)
                    self.state, self.time = target, Fraction(transition.offset)
                    return

"""Nodes: the visit that all of them share, and each kind's body."""

import itertools
import math

from .arithmetic import Undecided
from .places import flat, zero
from .units import FAILURE, RUNNING, SUCCESS


class Round:
    """One run of a node's body."""

    def __init__(self):
        self.memory = None
        self.finished = {}  # children, with their results, under `parallel`
        self.tried = set()  # children, under `random` and `utility`


def apply_result(node, status):
    mode = node.text("result")
    if mode == "invert":
        return SUCCESS if status == FAILURE else FAILURE
    return mode or status


def differs(a, b):
    """Bit for bit."""
    if not isinstance(a, float):
        return a != b
    if math.isnan(a) and math.isnan(b):
        raise Undecided("the bits of not-a-number")
    return a != b or math.copysign(1, a) != math.copysign(1, b)


def leading_checks(node):
    children = node.children if node.body == "sequence" else []
    return list(itertools.takewhile(lambda child: child.body == "check", children))


def guards_its_turn(node):
    """Whether it is a child of a reactive selector, with a condition before what it does."""
    checks = leading_checks(node)
    return (node.parent.is_reactive and node.parent.body == "selector" and not node.text("result")
            and (checks != node.children if checks
                 else (node.when or node.cooldown) and node.body != "check"))


class Trees:
    """One side of Agent."""

    def look_at_gate(self, node):
        is_cool = self.has_cooled(node)
        is_open = is_cool and self.at(node).holds(node.when)
        if not node.parent.is_reactive or is_cool and not is_open:
            self.found_open[node] = is_open
        return is_open

    def pass_gate(self, node):
        if self.use_triggers(node.when) and not node.parent.is_reactive:
            self.found_open[node] = False
        if guards_its_turn(node) and not leading_checks(node):
            self.note_guard(node, True)

    def note_guard(self, node, is_open):
        if is_open and not self.found_open.get(node, True):
            self.abort_after(node)
        self.found_open[node] = is_open

    def abort_after(self, node):
        siblings = node.parent.children
        for later in siblings[:siblings.index(node):-1]:
            if later in self.active:
                self.leave(later)

    def start(self, node):
        self.begin(node)
        self.snapshots[node] = self.watched(node)

    def watched(self, node):
        return flat(tuple(self.at(node).of_part(e) for e in node.restart_on))

    def has_changed(self, node):
        return any(map(differs, self.snapshots.get(node, []), self.watched(node)))

    def visit(self, node):
        if node in self.active:
            return self.resume(node)
        return self.admit(node) if self.look_at_gate(node) else apply_result(node, FAILURE)

    def admit(self, node):
        self.pass_gate(node)
        self.start(node)
        return self.run(node)

    def has_lost_its_child(self, node):
        """To a load. Otherwise only a node between two rounds has none."""
        return (node.children and node.body != "parallel" and not self.active_children(node)
                and not node.is_reactive and not node.keys.keys() & {"repeat", "retry"})

    def resume(self, node):
        if node.text("abort") in ("self", "both"):
            is_open = self.at(node).holds(node.when)
            if not (is_open and node.parent.is_reactive):
                self.found_open[node] = is_open
            if not is_open:
                return self.end(node, FAILURE)
        elif self.has_lost_its_child(node) and not self.at(node).holds(node.when):
            self.found_open[node] = False
            return self.end(node, FAILURE)
        if self.has_changed(node):
            self.leave(node)
            self.start(node)
        elif node.timeout and self.active[node].timers["timeout"].is_over():
            return self.end(node, FAILURE)
        if node.cooldown and guards_its_turn(node) and not leading_checks(node):
            self.found_open[node] = True
        return self.run(node)

    def end(self, node, status):
        self.leave(node)
        return apply_result(node, status)

    def run(self, node):
        activity = self.active[node]
        self.run_own_actions(node)
        if node.rounds and activity.most_rounds <= 0:
            return self.end(node, SUCCESS if "repeat" in node.keys else FAILURE)
        if node.period and not self.is_on_the_beat(node, activity):
            if node.rescore:
                self.take_beat(node, "rescore")  # It lapses.
            return RUNNING
        activity.round = activity.round or Round()
        status = getattr(self, "tick_" + node.body)(node, activity.round)
        if status == RUNNING:
            return RUNNING
        activity.round, activity.is_resting = None, True
        if ("repeat" if status == SUCCESS else "retry") in node.keys:
            activity.rounds += 1
            if not node.rounds or activity.rounds < activity.most_rounds:
                return RUNNING
        return self.end(node, status)

    def is_on_the_beat(self, node, activity):
        is_first = activity.rounds == 0 and activity.is_resting
        activity.has_beat |= self.take_beat(node, "period", is_first)
        if activity.is_resting and activity.has_beat:
            activity.is_resting = activity.has_beat = False
        return not activity.is_resting

    def tick_task(self, node, round_):
        hook = node.task.about
        if round_.memory is None:
            round_.memory = [zero(field, self.definition.reals) for field in hook.memory]
        return self.game.call(hook, self.at(node).arguments(node.task), round_.memory)

    def tick_do(self, node, round_):
        self.at(node).run(node.do)
        return SUCCESS

    def tick_pick(self, node, round_):
        at, pick = self.at(node), node.pick
        best, best_score = None, 0
        for index in range(min(at.value(pick.among), at.value(pick.most))):
            pick.index.about[:] = [index]
            score = at.value(pick.score)
            if score > best_score:
                best, best_score = index, score
        if best is None:
            return FAILURE
        at.locate(pick.into)().write(best)
        return SUCCESS

    def test(self, node, condition, otherwise):
        if not self.has_held(node, node, condition):
            return otherwise
        self.active[node].true_in.clear()
        self.use_triggers(condition)
        return SUCCESS

    def tick_check(self, node, round_):
        return self.test(node, node.check, FAILURE)

    def tick_wait_until(self, node, round_):
        return self.test(node, node.wait_until, RUNNING)

    def tick_wait(self, node, round_):
        timers = self.active[node].timers
        if node.wait and "wait" not in timers:
            timers["wait"] = self.timer(node, node.wait)
        if not node.wait or not timers["wait"].is_over():
            return RUNNING
        del timers["wait"]
        return SUCCESS

    def in_turn(self, children, goes_on):
        for child in children:
            status = self.visit(child)
            if status != goes_on:
                if child.cooldown and guards_its_turn(child):
                    self.found_open[child] = False
                if child.parent.is_reactive:
                    self.abort_after(child)
                return status
        return goes_on

    def running_index(self, node):
        running = [] if node.is_reactive else self.active_children(node)
        return node.children.index(running[0]) if running else 0

    def tick_sequence(self, node, round_):
        first = self.running_index(node)
        if node.history and (child := self.remembered.pop(node, None)):
            first = node.children.index(child)
        checks = len(leading_checks(node)) if guards_its_turn(node) else 0
        status = self.in_turn(node.children[first:checks], SUCCESS)
        if checks:
            self.note_guard(node, status == SUCCESS)
        rest = node.children[max(first, checks):]
        return self.in_turn(rest, SUCCESS) if status == SUCCESS else status

    def tick_switch(self, node, round_):
        for running in self.active_children(node):
            return self.visit(running)
        at = self.at(node)
        cases = {label and at.value(label): child
                 for label, child in zip(node.cases, node.children)}
        child = cases.get(at.value(node.switch)) or cases.get(None)
        return self.visit(child) if child else FAILURE

    def interrupts(self, node):
        if node.text("abort") not in ("lower_priority", "both"):
            return False
        was_open = self.found_open[node]
        return self.look_at_gate(node) and (not was_open or self.has_changed(node))

    def tick_selector(self, node, round_):
        running = self.running_index(node)
        for index, child in enumerate(node.children[:running]):
            if self.interrupts(child):
                self.leave(node.children[running])
                status = self.admit(child)
                rest = node.children[index + 1:]
                return self.in_turn(rest, FAILURE) if status == FAILURE else status
        return self.in_turn(node.children[running:], FAILURE)

    def tick_parallel(self, node, round_):
        count = len(node.children)
        needed = self.at(node).value(node.quorum) if node.quorum else (
            count if node.ends == "all" else 1)
        for child in node.children:
            status = RUNNING if child in round_.finished else self.visit(child)
            if status == RUNNING:
                continue
            if node.ends == "first":
                is_over = child is node.children[0]
            else:
                round_.finished[child] = status
                results = list(round_.finished.values())
                is_over = (results.count(SUCCESS) == needed
                           or count - results.count(FAILURE) < needed)
            if is_over:
                for other in reversed(self.active_children(node)):
                    self.leave(other)
                return status
        return RUNNING

    def tick_random(self, node, round_):
        return Choice(self, node, round_).tick()

    tick_utility = tick_random


class Choice:
    """One visit to a `random` or `utility` node."""

    def __init__(self, agent, node, round_):
        self.agent, self.node, self.tried = agent, node, round_.tried
        self.reals = agent.definition.reals
        self.passed_over = set()
        self.scores = None

    def read_score(self, child):
        score = child.score or child.weight
        return self.agent.at(child).real(score) if score else self.reals.from_integer(1)

    def candidates(self):
        self.scores = self.scores or {child: self.read_score(child) for child in self.node.children}
        return [child for child in self.node.children
                if self.scores[child] > 0 and child not in self.tried | self.passed_over]

    def choose(self):
        candidates = self.candidates()
        if not candidates:
            return None
        if self.node.body == "utility":
            return max(candidates, key=self.scores.get)
        weights = [self.scores[child] for child in candidates]
        return candidates[self.reals.pick(weights, self.agent.stream.draw())]

    def is_refused(self, child):
        is_open = self.agent.look_at_gate(child)
        (self.tried if is_open or not self.node.rescore else self.passed_over).add(child)
        return not is_open

    def challenge(self, running):
        candidates = sorted(self.candidates(), key=self.scores.get, reverse=True)
        bar = self.reals.or_zero(self.scores[running])
        if self.node.inertia:
            lead = self.reals.or_zero(self.agent.at(self.node).real(self.node.inertia))
            bar = self.reals.or_zero(self.reals.add(bar, lead))
        for child in candidates:
            if self.scores[child] > bar and not self.is_refused(child):
                self.agent.leave(running)
                self.tried.remove(running)
                return self.agent.admit(child)
        return self.agent.visit(running)

    def tick(self):
        agent, node = self.agent, self.node
        is_due = node.rescore and agent.take_beat(node, "rescore")
        status = FAILURE
        for running in agent.active_children(node):
            status = self.challenge(running) if is_due else agent.visit(running)
        while status == FAILURE and (child := self.choose()):
            status = apply_result(child, FAILURE) if self.is_refused(child) else agent.admit(child)
        return status

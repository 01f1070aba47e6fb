"""Why a node was refused, aborted or chosen, in the words of `etho test`."""

import pytest

from support.toolchain import generate, run

SENTRY = """
blackboard: {sees: bool, alarm: bool, spot: int, hunger: float, done: bool}
queries:
  has_ammo: {returns: bool}
  reach: {params: {to: int}, returns: bool}
states:
  on_duty:
    transitions: [{when: done, to: off_duty}]
    tree:
      selector:
        - {name: flee, when: alarm, abort: lower_priority, wait: 200ms}
        - {name: flank, when: sees and has_ammo(), cooldown: 1s, wait: 100ms}
        - name: search
          when: spot > 0
          abort: both
          restart_on: spot
          timeout: 500ms
          sequence: [{name: look, wait: forever}]
        - {name: rest, wait: forever}
  off_duty:
    transitions: [{after: 2s, when: reach(spot), to: on_duty}]
    tree:
      name: evening
      rescore: 100ms
      utility:
        - {name: eat, score: hunger, when: not sees, wait: forever}
        - name: play
          score: 0.5
          ends: any
          parallel:
            - {name: hum, wait: forever}
            - {name: game, random: [{name: dice, weight: 3, wait: 300ms}, {weight: 0, do: sulk}]}
"""


def told(etho, steps, *options, target=""):
    etho.write("sentry.yaml", target + SENTRY)
    etho.write("sentry.test.yaml", f"step: 100ms\nscenarios:\n  story: [{steps}]\n")
    done = etho.run("test", "sentry.test.yaml", *options)
    return [" ".join(line.split()) for line in (done.stdout + done.stderr).splitlines()]


def in_order(lines, *wanted):
    assert [line for line in lines if line in wanted] == list(wanted), "\n".join(lines)


def test_a_refusal_names_its_values_or_its_cooldown_and_asks_no_query_again(etho):
    lines = told(etho, "{set: {sees: true}, hooks: {has_ammo: true}, run: 3 ticks}", "--trace")
    in_order(lines, "refuse on_duty.flee: `when: alarm` is false (alarm = false)",
             "call has_ammo -> true",
             "refuse on_duty.flank: it is cooling down (0.900s left of cooldown: 1s)")
    in_order(told(etho, "{set: {sees: true}, run: 1 ticks}", "--trace"), "call has_ammo -> false",
             "refuse on_duty.flank: `when: sees and has_ammo()` is false "
             "(sees = true, has_ammo = false)")


def test_each_abort_has_its_own_cause(etho):
    steps = ["{set: {spot: 1}, run: 1 ticks}", "{set: {spot: 2}, run: 6 ticks}",
             "{set: {spot: 3}, run: 1 ticks}", "{set: {spot: 0}, run: 1 ticks}",
             "{set: {done: true}, run: 1 ticks}"]
    lines = told(etho, ", ".join(steps), "--trace")
    inner = "on_duty.search.look: `on_duty.search` was aborted"
    assert [line[6:] for line in lines if line.startswith("abort")] == [
        inner, "on_duty.search: `restart_on` saw a change (spot = 2)",
        inner, "on_duty.search: `timeout: 500ms` ran out",
        "on_duty.rest: `on_duty.search` has a higher priority",
        inner, "on_duty.search: `when: spot > 0` is false (spot = 0)",
        "on_duty.rest: `on_duty` was left"]


@pytest.mark.parametrize("target", ["", "numbers: fixed\nclock: 100ms\noptimize: size\n"])
def test_a_choice_gives_its_scores_or_weights(etho, target):
    steps = ["{set: {done: true, hunger: 0.25}, run: 5 ticks}",
             "{set: {hunger: 0.75, sees: true}, run: 1 ticks}",
             "{set: {sees: false}, run: 1 ticks}"]
    lines = told(etho, ", ".join(steps), "--trace", target=target)
    for line in ["scores off_duty.evening: eat = 0.25, play = 0.5",
                 "weights off_duty.evening.play.game: dice = 3, do: sulk = 0",
                 "abort off_duty.evening.play.hum: `off_duty.evening.play` has ended",
                 "refuse off_duty.evening.eat: `when: not sees` is false (sees = true)",
                 "abort off_duty.evening.play: `off_duty.evening.eat` has a better score"]:
        assert line in lines, "\n".join(lines)


def test_a_failure_says_what_is_in_the_way(etho):
    lines = told(etho, "{set: {done: true}, run: 6 ticks}, expect: {in: on_duty}")
    in_order(lines, "in the way:",
             "not fired: off_duty {after: 2s, when: reach(spot), to: on_duty} "
             "(spot = 0, 1.500s left of after: 2s)")


GAME = """
#include "etho_trace_file.h"
#include "sentry.h"
static etho_trace_file file;
void etho_trace(const etho_event *event) { etho_trace_file_write(&file, event); }
bool sentry_hook_has_ammo(sentry_agent *self) { return !self; }
bool sentry_hook_reach(sentry_agent *self, int32_t to) { return !self && to; }
void sentry_hook_sulk(sentry_agent *self) { (void)self; }
int main(void)
{
    sentry_agent agent;
    sentry_init(&agent, 1);
    etho_trace_file_open(&file, "game.trace");
    for (int i = 0; i < 1000; i++) {
        sentry_tick(&agent, etho_ms(10));
    }
    etho_trace_tick(&sentry_definition, &agent, etho_us(UINT64_C(1) << 40));
    etho_trace_end(&sentry_definition, &agent, ETHO_RUNNING);
    return !etho_trace_file_close(&file);
}
"""


def test_a_refusal_that_repeats_is_written_once_and_a_step_may_be_long(etho):
    generate([etho.write("sentry.yaml", SENTRY)], etho.folder)
    etho.write("game.c", GAME)
    run("gcc", "-DETHO_TRACE", *etho.folder.glob("*.c"), "-o", "game", cwd=etho.folder)
    run(etho.folder / "game", cwd=etho.folder)
    lines = (etho.folder / "game.trace").read_text().splitlines()
    second = lines.index("t")
    assert sum(line.startswith("x ") for line in lines[:second]) == 3
    assert [line for line in lines[second:] if line not in ("t", ".")][1] == f"t {2 ** 40}"

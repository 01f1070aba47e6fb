"""Long times, and rhythms."""

import pytest

from .programs import output, scenario

NUMBERS = pytest.mark.parametrize("numbers", ["--numbers=float", "--numbers=fixed"])
CLOCKS = pytest.mark.parametrize("clock", ["--clock=variable", "--clock=1h"])


@pytest.mark.not_quick
@NUMBERS
@CLOCKS
def test_a_century(tmp_path, numbers, clock):
    scenario(tmp_path, """
blackboard: {days: {type: uint16, default: 36500}, hours: {type: float, default: 8},
             last: duration, meals: int, age: duration}
update: age += dt
transitions: [{when: elapsed - last >= 365d, do: [meals += 1, last = elapsed]}]
layers:
  a: {states: {a1: {transitions: [{after: days * 1d, to: a2}]}, a2: {}}}
  b: {states: {b1: {transitions: [{when: elapsed > 3153599000, to: b2}]}, b2: {}}}
  c: {states: {c1: {transitions: [{after: hours * 4562.5d, to: c2}]}, c2: {}}}
""", """[step: 1h, run: 36500d, expect: {in: [a1, b1, c1]}, run: 1 ticks,
         expect: {in: [a2, b2, c2], that: meals == 100 and age == 36500d + 1h}]""".replace(
        "step: 1h,", "step: 1h," * (clock == "--clock=variable")), numbers, clock)


@NUMBERS
def test_what_loops_over_time_is_as_exact_after_years(tmp_path, numbers):
    scenario(tmp_path, """
blackboard: {on: bool, light: float, wave: float, day: {type: duration, default: 20min}}
curves:
  sun: {linear: [[0, 0], [12, 1], [24, 0]], after: loop}
  swing: {linear: [[0, 0], [0.1, 1]], after: ping_pong}
formulas: {hour: 24 * elapsed / day + 6}
update: [on = elapsed % 1s < 500ms, light = sun(hour), wave = swing(elapsed)]
""", """[run: 1 ticks, step: 18250d, run: 1 ticks, step: 25ms, run: 1 ticks,
         expect: {that: on and abs(light - 0.5) < 0.001 and abs(wave - 0.25) < 0.001},
         step: 300.5s, run: 1 ticks,
         expect: {that: not on and light > 0.999 and abs(wave - 0.75) < 0.001}]""", numbers)


def test_a_float_that_adds_up_dt_keeps_time_and_can_be_set_back(tmp_path):
    assert output(tmp_path, "blackboard: {age: float}\nupdate: age += dt", """
int main(void) {
    a_init(&agent, 0);
    for (tick = 0; tick < 200LL * 3600 * 50; tick++) a_tick(&agent, etho_ms(20));
    a_tick(&agent, etho_ms(20));
    printf("%.0f ", agent.bb.age);
    agent.bb.age = 0;
    a_tick(&agent, etho_ms(250));
    printf("%.6f", agent.bb.age);
}""") == ["720000", "0.250000"]


def test_a_short_rhythm_keeps_its_beat_through_a_long_step(tmp_path):
    scenario(tmp_path, """
blackboard: {gap: float}
every: {period: 7s, do: [beat, gap = dt]}
""", """[step: 3s, run: 2 ticks, step: 1d, run: 1 ticks, expect: {that: gap == 86403},
         step: 1s, run: 4 ticks, expect: {not_called: beat}, run: 1 ticks, expect: {called: beat}]
""")


@pytest.mark.parametrize("period, runs", [("250ms", 240), ("gap", 240), ("110ms", 545)])
@pytest.mark.parametrize("clock", ["30hz", "144hz", "7ms"])
def test_a_rhythm_does_not_drift_under_a_fixed_clock(tmp_path, period, runs, clock):
    scenario(tmp_path, f"""
blackboard: {{gap: {{type: duration, default: 250ms, max: 1s}}}}
every: {{period: {period}, do: beat}}
""", f"[run: 1 ticks, run: 1min, expect: {{count: {{beat: {runs}}}}}]", f"--clock={clock}")


@NUMBERS
@pytest.mark.parametrize("period", ["600ms / speed", "(599ms..600ms) / speed", "600ms // pace"])
def test_a_period_follows_its_divisor_and_is_endless_at_zero(tmp_path, numbers, period):
    scenario(tmp_path, f"""
blackboard: {{speed: float, pace: uint8}}
every: {{period: {period}, do: step}}
""", """[step: 100ms, run: 1 ticks, run: 1min, expect: {not_called: step},
         set: {speed: 2, pace: 2}, run: 1 ticks, expect: {count: {step: 1}},
         run: 3s, expect: {count: {step: 10}}]""", numbers)


def test_a_range_is_drawn_again_after_each_run(tmp_path):
    words = output(tmp_path, "every: {period: 2s..5s, do: blink}", """
SAYS(blink)
int main(void) {
    a_init(&agent, 1);
    for (tick = 0; tick < 10000; tick++) a_tick(&agent, etho_ms(100));
}""")
    ticks = [int(word.split("@")[1]) for word in words]
    gaps = {later - earlier for earlier, later in zip(ticks, ticks[1:])}
    assert len(gaps) > 25 and min(gaps) >= 20 and max(gaps) <= 50


def test_max_bounds_a_duration_and_narrows_its_timer(tmp_path):
    assert output(tmp_path, """
clock: 10hz
blackboard: {delay: {type: duration, max: 2s}}
states: {a: {transitions: [{after: delay, do: delay *= 9, to: b}]}, b: {enter: done}}
""", """
SAYS(done)
int main(void) {
    a_init(&agent, 0);
    agent.bb.delay = etho_ms(999999999);
    for (tick = 0; tick < 100; tick++) a_tick(&agent);
    printf("%d %d", (int)agent.bb.delay.us, (int)sizeof agent.a_after);
}""") == ["done@20", "2000000", "1"]

"""A test's memory does not grow with its length."""

from support.measuring import peak_memory

BUSY = """
blackboard: {x: float, shut: bool}
actions: {step: {params: {at: float}}}
tree:
  selector:
    - {when: shut, task: hide}
    - sequence: [{do: x += dt}, {do: step(x)}, {name: inner, task: work}, {task: work}]
"""


def test_memory_is_level_also_when_every_tick_is_printed_and_the_scenario_fails(etho):
    etho.write("a.yaml", BUSY)

    def peak(length):
        etho.write("a.test.yaml", f"""scenarios: {{s: [always: x > 0, run: {length},
            expect: {{called: work, not_called: step(-1), calls: []}}]}}""")
        return peak_memory(etho, "test", "a.test.yaml", "--trace", "--coverage", status=1)

    assert peak("15min") < peak("1s") + 2_000_000

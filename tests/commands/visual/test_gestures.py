"""Each gesture, and the bytes that it leaves in the file."""

from pathlib import Path

import pytest
from support.toolchain import IS_LONG
from selenium.webdriver import Keys

CAT = """\
# A cat.
blackboard:
  hungry: bool  # the bowl is full
  mice: {type: uint8, doc: In sight.}

states:
  # Most of the day.
  nap:
    enter: purr
    transitions:
      - {when: hungry, to: eat}
      - {when: mice > 0, to: hunt}
  eat:
    transitions:
      - {after: 1s, to: nap}
  hunt:
    transitions:
      - {on: done, to: nap}
    tree:
      sequence:
        - task: stalk
        # Not too soon.
        - wait: 2s
        - do: pounce
"""
NAP = CAT[CAT.index("  # Most"):CAT.index("  eat:")]
EAT = CAT[CAT.index("  eat:"):CAT.index("  hunt:")]
STEPS = ("states", "hunt", "tree", "sequence")


def starting(state, text):
    return text.replace("\nstates:", f"\ninitial: {state}\n\nstates:")


def indented(text, by):
    return "".join(" " * by + line for line in text.splitlines(keepends=True))


def test_a_new_agent_by_keyboard_alone(etho, edit):
    page = edit(None, name="bat.yaml")
    page.holds("states:\n  idle: {}\n")
    page.tab_to("[role=treeitem]")
    page.press(Keys.DOWN, "s")
    page.type("fly")
    page.holds("states:\n  idle: {}\n  fly: {}\n")
    page.tab_to("[aria-label='Add a variable']")
    page.press(Keys.ENTER)
    page.type("dark")
    page.holds("blackboard:\n  dark: bool\nstates:\n  idle: {}\n  fly: {}\n")
    while page.read("[role=treeitem]:focus .title") != "idle":
        page.press(Keys.UP)
    page.press("t")
    page.menu("fly")
    page.await_element("textarea:focus")
    page.press("da")
    page.await_text("#completions strong", "dark")
    page.press(Keys.TAB, Keys.ENTER)
    page.holds("blackboard:\n  dark: bool\nstates:\n  idle:\n    transitions:\n"
               "      - {when: dark, to: fly}\n  fly: {}\n")
    assert etho.output("check", "bat.yaml") == ""


def test_tab_completes_a_word_that_is_typed_faster_than_the_answers_come(edit):
    page = edit(CAT)
    page.pick("states", "eat")
    page.press("t")
    page.menu("hunt")
    page.await_text("#completions strong", "hungry")
    page.script("const send = fetch; window.fetch = (verb, request) =>"
                "verb === 'complete' ? new Promise(() => {}) : send(verb, request)")
    page.press("hu", Keys.TAB, Keys.ENTER)
    page.holds(CAT.replace(EAT, EAT + "      - {when: hungry, to: hunt}\n"))


def test_a_variable_is_declared_after_its_first_use(edit):
    text = "states:\n  idle: {transitions: [{when: dark and tired, to: nap}]}\n  nap: {}\n"
    page = edit(text)
    page.button("Add a variable")
    page.type("drak")
    page.holds("blackboard:\n  drak: bool\n" + text)
    page.click(page.find("#inspector [data-role=name]"))
    page.type("dark")
    page.holds("blackboard:\n  dark: bool\n" + text)


def test_a_new_archetype_replaces_a_constant_of_its_base(etho, edit):
    etho.write("base.yaml", "constants: {reach: 2}\ntree: {wait: reach * 1s}\n")
    page = edit(None)
    page.button("extends")
    page.type("base.yaml")
    page.holds("extends: base.yaml\n")
    page.button("Add a constant")
    page.type("reach")
    page.holds("extends: base.yaml\nconstants:\n  reach: 1\n")


def test_only_a_name_that_saves_can_have_goes_into_was(edit):
    page = edit("saves: true\nblackboard:\n  old: bool\ntree: {wait: 1s}\n")
    page.button("Add a variable")
    page.type("young")
    page.holds("saves: true\nblackboard:\n  old: bool\n  young: bool\ntree: {wait: 1s}\n")
    page.pick("blackboard", "old")
    page.click(page.find("#inspector [data-role=name]"))
    page.type("aged")
    page.holds("saves: true\nblackboard:\n  aged: {type: bool, was: old}\n  young: bool\n"
               "tree: {wait: 1s}\n")


def test_a_drag_makes_a_transition_and_the_view_stays(edit):
    page = edit(CAT)
    page.click(page.figure("states", "eat"))
    before = page.place(page.figure("states", "eat"))
    page.drag(page.figure("states", "eat"), page.figure("states", "hunt"))
    page.holds(CAT.replace("1s, to: nap}\n", "1s, to: nap}\n      - {to: hunt}\n"))
    page.type("mice > 3")
    text = CAT.replace("1s, to: nap}\n", "1s, to: nap}\n      - {when: mice > 3, to: hunt}\n")
    page.holds(text)
    assert page.place(page.figure("states", "eat")) == pytest.approx(before, abs=1)

    page.drag(page.figure("states", "eat", "transitions", 0), page.figure("states", "hunt"))
    page.holds(text.replace("1s, to: nap", "1s, to: hunt"))
    page.drag(page.find("#u0_start"), page.figure("states", "eat"))
    page.holds(starting("eat", text.replace("1s, to: nap", "1s, to: hunt")))


def test_a_target_with_a_namesake_gets_its_path(edit):
    text = "states:\n  a:\n    states:\n      x: {}\n  b:\n    states:\n      x: {}\n      y: {}\n"
    page = edit(text)
    page.drag(page.figure("states", "b", "states", "y"), page.figure("states", "a", "states", "x"))
    page.wait_for(lambda: "to: a.x" in page.server.text())


def test_rename_reaches_includes_and_scenarios_and_is_one_undo(etho, edit):
    texts = {"needs.yaml": "blackboard: {hungry: bool}\r\n",
             "a.test.yaml": "scenarios:\n  eats: [{set: {hungry: true}}, {run: 1s}]\n",
             "a.yaml": "include: needs.yaml\nstates:\n"
                       "  nap: {transitions: [{when: hungry, to: b}]}\n  b: {}\n"}
    paths = {name: etho.write(name, text) for name, text in texts.items()}
    page = edit(None)
    page.click(page.find("""#outline [data-path='[1,"blackboard","hungry"]']"""))
    page.press(Keys.F2)
    page.type("饿")
    page.holds(texts["a.yaml"].replace("hungry", "饿"))
    assert {name: path.read_bytes().decode() for name, path in paths.items()} == {
        name: text.replace("hungry", "饿") for name, text in texts.items()}
    assert page.read(".name") == "饿"
    page.press("z", holding=Keys.CONTROL)
    page.holds(texts["a.yaml"])
    assert {name: path.read_bytes().decode() for name, path in paths.items()} == texts


def test_delete_takes_the_ways_in_and_undo_and_redo_are_exact(edit):
    page = edit(CAT)
    page.pick("states", "eat")
    page.press("i")
    page.holds(starting("eat", CAT))
    page.press(Keys.DELETE)
    after = CAT.replace(EAT, "").replace("      - {when: hungry, to: eat}\n", "")
    page.holds(after)
    for text in starting("eat", CAT), CAT:
        page.button("Undo")
        page.holds(text)
    for text in starting("eat", CAT), after:
        page.button("Redo")
        page.holds(text)


def test_reordering_keeps_comments_and_the_initial_state(edit):
    page = edit(CAT)
    page.pick("states", "nap")
    page.find("#inspector [aria-label='Move later']").click()
    first, second = "      - {when: hungry, to: eat}\n", "      - {when: mice > 0, to: hunt}\n"
    page.holds(CAT.replace(first + second, second + first))
    page.button("Undo")
    page.holds(CAT)
    page.press(Keys.DOWN, holding=Keys.ALT)
    page.holds(starting("nap", CAT.replace(NAP + EAT, EAT + NAP)))


def test_nesting_by_drag_and_by_keys(edit):
    page = edit(CAT)
    nested = CAT.replace(NAP + EAT, EAT + "    states:\n" + indented(NAP, 4))
    page.drag(page.figure("states", "nap"), page.figure("states", "eat"), holding=Keys.SHIFT)
    page.holds(nested)
    page.drag(page.row("states", "eat", "states", "nap"), page.row("states", "hunt"), down=-10)
    page.holds(CAT.replace(NAP + EAT, EAT + NAP))
    page.press("x", holding=Keys.CONTROL)
    page.pick("states", "eat")
    page.press("v", holding=Keys.CONTROL)
    page.holds(nested)


def test_copy_wrap_and_layers(edit):
    page = edit(CAT)
    page.pick("states", "eat")
    page.button("Duplicate")
    page.holds(CAT.replace(EAT, EAT + EAT.replace("eat", "eat_2")))
    page.press("w")
    page.type("meals")
    meals = "  meals:\n    states:\n" + indented(EAT.replace("eat", "eat_2"), 4)
    text = CAT.replace(EAT, EAT + meals)
    page.holds(text)
    page.pick()
    page.button("Add a layer")
    page.type("tail")
    head, body = text.split("\nstates:\n", 1)
    page.holds(f"{head}\nlayers:\n  main:\n    states:\n{indented(body, 4)}  tail: {{}}\n")


def test_nodes(edit):
    page = edit(CAT)
    page.pick(*STEPS, 0)
    page.press("n")
    page.menu("check")
    page.type("hungry")
    text = CAT.replace("stalk\n", "stalk\n        - check: hungry\n")
    page.holds(text)
    page.drag(page.figure(*STEPS, 2), page.figure(*STEPS, 0), down=-5)
    wait = "        # Not too soon.\n        - wait: 2s\n"
    text = text.replace(wait, "").replace("        - task", wait + "        - task")
    page.holds(text)
    page.pick(*STEPS, 3)
    page.press("w")
    page.menu("utility")
    page.holds(text.replace("- do: pounce\n",
                            "- utility:\n            - do: pounce\n              score: 1\n"))
    page.find("#kind").click()
    page.menu("selector")
    page.holds(text.replace("- do: pounce\n", "- selector:\n            - do: pounce\n"))
    page.pick(*STEPS, 3, "selector", 0)
    page.press(Keys.DELETE)
    page.holds(text.replace("        - do: pounce\n", ""))


def test_a_part_is_placed_and_opened(edit):
    parts = ("parts:\n  creep:\n    params: {time: duration, low: true}\n"
             "    when: low\n    wait: time\n")
    page = edit(parts + CAT)
    page.pick("states", "hunt", "tree")
    page.button("Place a part")
    page.menu("creep")
    text = parts + CAT + "        - use: creep\n          with:\n            time: 1s\n"
    page.holds(text)
    page.fill([*STEPS, 3, "with", "time"], "3s")
    text = text.replace("time: 1s", "time: 3s")
    page.holds(text)
    page.button("Open the part")
    assert page.read(".name") == "creep" and page.titles(".selected") == ["wait 3s"]
    page.fill(["parts", "creep", "wait"], "2 * time")
    page.holds(text.replace("wait: time", "wait: 2 * time"))


def test_keys_in_the_inspector(edit):
    page = edit(CAT)
    page.pick("blackboard", "hungry")
    page.button("default")
    page.type("true")
    text = CAT.replace("hungry: bool", "hungry: {type: bool, default: true}")
    page.holds(text)
    page.pick("states", "nap")
    page.button("Add to enter")
    page.type("mice = max(mice, 1)")
    text = text.replace("enter: purr", 'enter: [purr, "mice = max(mice, 1)"]')
    page.holds(text)
    page.field("states", "nap", "exit").send_keys("yawn")
    page.pick("states", "eat")
    text = text.replace('1)"]\n', '1)"]\n    exit: yawn\n')
    page.holds(text)
    assert page.read(".name") == "eat"
    page.pick("states", "nap")
    page.fill(["states", "nap", "exit"], "")
    page.holds(text.replace("    exit: yawn\n", ""))


def test_every_section_takes_a_new_entry_that_is_valid(etho, edit):
    page = edit(CAT)
    labels = [button.get_attribute("aria-label") for button in page.all("#outline button")]
    assert len(labels) >= 10
    for label in labels:
        before = page.server.text()
        page.button(label)
        page.wait_for(lambda: page.server.text() != before)
        page.await_element(".name:focus")
        assert page.read("#messages:not([hidden])") == "", label
    assert etho.run("check", "a.yaml").returncode == 0


def test_a_message_stands_on_its_thing_with_its_fix(edit):
    page = edit(CAT)
    way = ("states", "nap", "transitions", 0)
    page.click(page.figure(*way))
    page.fill([*way, "when"], "hungyr")
    page.holds(CAT.replace("when: hungry", "when: hungyr"))
    assert "hungyr" in page.read("#inspector [data-key=when] .note.error")
    assert page.all(f"#sheet .arrow.error[data-path={page.at(*way)}]")
    assert page.row("states", "nap").find_elements("css selector", ".dot.error")
    page.find(".note button").click()
    page.holds(CAT)


def test_a_curve(edit):
    text = ("constants: {far: 10}\nblackboard: {x: float}\ncurves:\n  c:\n    keys:\n"
            "      - {at: 0, value: 0}\n      - {at: far, value: 1}  # top\n"
            "tree: {check: c(x) > 0.5}\n")
    page = edit(text)
    page.pick("curves", "c")

    def handle(name):
        return page.find(f"[data-handle='{name}']")

    line = page.find("#curve .line").get_attribute("points")
    page.act().click_and_hold(handle("out 1")).move_to_element(handle("point 2")).perform()
    page.wait_for(lambda: page.find("#curve .line").get_attribute("points") != line)
    assert page.server.text() == text
    page.act().release().perform()
    page.wait_for(lambda: "out" in page.server.text())
    slope = page.server.text().split("out: ")[1].split("}")[0]
    assert float(slope) == pytest.approx(0.1, abs=0.002)
    text = text.replace("value: 0}", f"value: 0, out: {slope}}}")
    page.holds(text)
    page.drag(handle("point 2"), handle("point 1"), right=100)
    page.holds(text.replace("far, value: 1", "far, value: 0"))
    page.button("Undo")
    page.holds(text)
    handle("point 1").send_keys(Keys.UP)
    page.holds(text.replace("value: 0,", "value: 0.01,"))
    page.act().double_click(page.find("#curve svg")).perform()
    page.wait_for(lambda: page.server.text().count("at:") == 3)
    page.settle()
    handle("point 2").send_keys(Keys.DELETE)
    page.holds(text.replace("value: 0,", "value: 0.01,"))


def test_the_code_shows_what_the_last_edit_changed(edit):
    page = edit(CAT)
    page.pick("states", "nap")
    page.fill(["states", "nap", "enter"], "snore")
    page.holds(CAT.replace("purr", "snore"))
    page.button("Code")
    page.await_text("#c .added", "a_hook_snore(self);")
    assert "a_hook_purr(self);" in page.read("#c .removed")
    assert [page.read(f"#yaml .{kind}").strip() for kind in ("removed", "added")] == [
        "enter: purr", "enter: snore"]


def test_changes_on_disk(etho, edit):
    page = edit(CAT)
    page.pick("states", "nap")
    page.field("states", "nap", "update").send_keys("brea")
    etho.write("a.yaml", CAT + "  groom: {}\n")
    page.await_text("#sheet", "groom")
    page.press("the", Keys.ENTER)
    text = CAT.replace("purr\n", "purr\n    update: breathe\n") + "  groom: {}\n"
    page.holds(text)

    # What was being typed over a value that has changed is dropped.
    page.field("states", "nap", "enter").send_keys("_loudly")
    text = text.replace("purr", "hiss")
    etho.write("a.yaml", text)
    page.await_text("#sheet", "hiss")
    page.press(Keys.ENTER)
    page.button("Undo")
    page.await_text("#toast", "changed on disk")
    page.holds(text)

    etho.write("a.yaml", text + "  [oops\n")
    page.await_element("#stage.stale")
    assert "groom" in page.read("#sheet") and "a.yaml:" in page.read("#messages")
    page.button("Duplicate")
    page.await_text("#toast", "not YAML")
    page.holds(text + "  [oops\n")


def test_names_and_docs_stay_text(edit):
    markup = "<img src=x onerror=alert(1)></title></svg>&amp;"
    page = edit(f"doc: '{markup}'\nblackboard: {{x: {{type: bool, doc: '{markup}'}}}}\n"
                f"states:\n  a: {{doc: '{markup}', transitions: [{{when: x, to: a}}]}}\n")
    page.pick("states", "a")
    page.button("Code")
    page.await_text("#c", "onerror")
    assert page.field("states", "a", "doc").get_attribute("value") == markup
    page.fill(["states", "a", "enter"], markup)
    page.await_element("#stage.stale")
    assert page.all("img") == []
    assert all(name.startswith(page.server.address) for name in page.script(
        "return performance.getEntriesByType('resource').map(({name}) => name)"))


def test_tuning_and_presets(edit):
    text = ("tuning:\n  sight: {type: float, default: 20}\n"
            "curves:\n  aim: {linear: [[0, 1], [30, 0]], tunable: true}\n"
            "presets:\n  hard:\n    sight: 35\ntree: {check: aim(sight) > 0}\n")
    page = edit(text)
    page.pick("tuning", "sight")
    page.button("max")
    page.type("60")
    text = text.replace("20}", "20, max: 60}")
    page.holds(text)
    page.pick("presets", "hard")
    page.button("Add")
    page.await_text("#completions strong", "aim")
    page.press(Keys.DOWN, Keys.ENTER, Keys.ENTER)
    text = text.replace("35\n", "35\n    aim:\n      linear: [[0, 1], [30, 0]]\n")
    page.holds(text)
    page.button("aim")
    page.await_element("[data-handle='point 2']").send_keys(Keys.UP)
    page.holds(text.replace("0]]\n", "0.01]]\n"))


def test_an_heir_adds_to_its_own_file(etho, edit):
    base = etho.write("base.yaml", "states:\n  nap: {}\n")
    page = edit("extends: base.yaml\n")
    page.button("Add a state")
    page.type("eat")
    page.holds("extends: base.yaml\nstates:\n  eat: {}\n")
    page.press("t")
    page.menu("nap")
    page.holds("extends: base.yaml\nstates:\n  eat:\n    transitions:\n      - {to: nap}\n")
    assert base.read_text() == "states:\n  nap: {}\n"


@pytest.mark.skipif(not IS_LONG, reason="it presses some hundred buttons")
def test_every_key_and_kind_of_the_language_can_be_set(edit, browser):
    if browser.name == "firefox":
        pytest.skip("Firefox's driver runs the sweep apart from the page's modules")
    page = edit("""\
constants: {c: 1}
enums: {e: [one, two]}
blackboard: {v: uint8, w: {type: e}}
formulas: {f: v > c}
curves: {k: {linear: [[0, 0], [1, 1]]}}
actions: {a: {}}
queries: {q: {returns: bool}}
tasks: {t: {}}
tuning: {u: float}
phases: [ik]
parts: {p: {wait: 1s}}
states:
  s:
    transitions: [{when: f, to: r}]
  r:
    tree:
      sequence:
        - task: t
""")
    page.browser.set_script_timeout(900)
    sweep = Path(__file__).with_name("sweep.js").read_text()
    result = page.browser.execute_async_script(sweep + """
        import(location.href + "visual/server.js").then(sweep).catch(String).then(arguments[0])""")
    assert result["faults"] == [] and result["presses"] > 100 and result["isRestored"]

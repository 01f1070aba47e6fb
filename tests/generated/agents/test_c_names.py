"""The generated names beside those of the game, of C and of other agents."""

import re
import subprocess

import pytest

from support.toolchain import STRICT, WARNINGS, etho_path, generate, run, shipped_definitions


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text + "\n")
    return [folder / name for name in files if name.endswith(".yaml")]


@pytest.mark.parametrize("options", [[], ["--binding=registered", "--optimize=size"]], ids=str)
def test_all_agents_share_one_translation_unit(tmp_path, options):
    generate(shipped_definitions(), tmp_path, "--saves", *options)
    agents = [path.stem for path in shipped_definitions()]
    write(tmp_path, {"all.c": "\n".join(f'#include "{agent}.c"\n#include "{agent}_save.c"'
                                        for agent in agents)})
    for flags in ([], ["-DETHO_TRACE"]):
        run("cc", *STRICT, "-O0", *flags, "-c", "all.c", cwd=tmp_path)
        symbols = run("nm", "--defined-only", "-j", tmp_path / "all.o").split()
        assert [name for name in symbols
                if not re.match(f"({'|'.join(agents)}|etho)_", name)] == []


def test_the_game_keeps_its_names_before_and_after_an_agents_file(tmp_path):
    generate(write(tmp_path, {"a.yaml": """
        c_headers: game.h
        blackboard: {x: bool}
        actions: {ring: {extern: ring}, buzz: {extern: buzz}}
        states:
          car: {enter: [ring, buzz, wave], transitions: [{when: x, to: walk}]}
          walk: {transitions: [{when: not x, to: car}, {after: 1s, to: car}]}""", "game.h": """
        void enter_car(int), buzz(void);
        extern int calls;
        #define ring() (calls += 1)
        #define TRACE(text) (calls += 10)
        #define TRACE_ENTER(text) (calls += 100)""", "main.c": """
        #include "a.c"
        #include "etho_trace.h"
        int calls;
        void etho_trace(const etho_event *event) { (void)event; }
        void buzz(void) { calls += 1000; }
        void a_hook_wave(a_agent *self) { (void)self; ring(); buzz(); TRACE(1); TRACE_ENTER(1); }
        int main(void) { a_agent a; a_init(&a, 0); a_tick(&a, etho_ms(1)); return calls != 2112; }
        """}), tmp_path)
    for flags in ([], ["-DETHO_TRACE"]):
        run("cc", *STRICT, *flags, "main.c", "etho.c", "-o", "main", cwd=tmp_path)
        run(tmp_path / "main")


def test_a_variable_may_have_the_name_of_a_static_function(tmp_path):
    generate(write(tmp_path, {"a.yaml": """
        blackboard: {a_twice: int, a_enter_root: int}
        formulas: {twice: a_twice * 2}
        enter: [a_enter_root = twice, a_twice = twice]"""}), tmp_path)
    run("cc", *STRICT, "-fsyntax-only", tmp_path / "a.c")


def refusal(folder, files):
    """The one error, which both commands give."""
    paths = write(folder, files)
    errors = set()
    for command in ("check", "generate"):
        done = subprocess.run([etho_path(), command, *(path.name for path in paths)], cwd=folder,
                              capture_output=True, text=True)
        assert done.returncode == 1 and done.stderr.count("error") == 1, done.stderr
        errors.add(done.stderr)
    assert not list(folder.glob("*.c")) and len(errors) == 1 and "c-name-clash" in done.stderr
    return done.stderr


@pytest.mark.parametrize("text, said", [
    ("agent: signal", "1:8: error.*would hide the system's header"),
    ("agent: Time", "1:8: error.*would hide the system's header"),
    ("agent: mtx", "1:8: error.*with C itself"),
    ("agent: path\nconstants: {max: 3}", "2:13: error.*`PATH_MAX`"),
    ("agent: seek\nconstants: {end: 3}", "2:13: error.*`SEEK_END`"),
    *((f"c_headers: [game.h, {header}]", "1:21: error.*would include itself")
      for header in ("a.h", "./a.h", "A.h", "<a.h>")),
])
def test_a_name_that_would_hide_one_of_c_or_of_the_game(tmp_path, text, said):
    assert re.search(said, refusal(tmp_path, {"a.yaml": text + "\nallow: [unused]\nenter: go"}))


def calling(function, type, more=""):
    return f"{more}\nactions: {{b: {{params: {{p: {type}}}, extern: {function}}}}}\nenter: b(1)"


@pytest.mark.parametrize("orc, chief, said", [
    ("constants: {chief_speed: 1}", "constants: {speed: 2}", "`ORC_CHIEF_SPEED`"),
    ("enums: {chief_agent: [a]}", "enter: go", "`orc_chief_agent`"),
    ("enums: {chief: [root]}", "enter: go", "`ORC_CHIEF_ROOT`"),
    (calling("beep", "uint8"), calling("beep", "float"), "`beep` a `void (float)`"),
    (calling("beep", "float", "numbers: fixed"), calling("beep", "float"), "(etho_fixed)"),
    (calling("orc_chief_init", "int"), "enter: go", "`orc_chief_init`"),
    ("enter: go", calling("orc_init", "int"), "`orc_init`"),
])
def test_a_clash_between_two_agents_of_a_run(tmp_path, orc, chief, said):
    allow = "\nallow: [unused]"
    message = refusal(tmp_path, {"orc.yaml": orc + allow, "orc_chief.yaml": chief + allow})
    assert said in message and "orc.yaml:" in message and "orc_chief.yaml:" in message


def test_what_two_agents_may_share(tmp_path):
    common = """
        enums: {mood: [calm]}
        blackboard: {x: int}
        actions: {show: {params: {mood: mood}, extern: show}}
        update: [show(calm), x = NAME, x = NAME]
        formulas: {NAME: x * x + 1}"""
    generate(write(tmp_path, {
        "orc.yaml": common.replace("NAME", "chief_speed"),
        "orc_chief.yaml": common.replace("NAME", "speed"),
        "boss.yaml": """
            c_headers: orc.h
            blackboard: {minion: {c_type: orc_agent *}}
            actions: {halt: {params: {who: {c_type: orc_agent *}}, extern: orc_stop}}
            exit: halt(minion)""",
        "all.c": '#include "orc.c"\n#include "orc_chief.c"\n#include "boss.c"'}), tmp_path)
    for flags in ([], ["-DETHO_TRACE"]):
        run("cc", *STRICT, *flags, "-fsyntax-only", tmp_path / "all.c")


@pytest.mark.not_quick
@pytest.mark.parametrize("binding", ["linked", "registered"])
@pytest.mark.parametrize("name", ["vec", "self", "context", "status", "answer"])
def test_anything_may_have_the_name_of_a_typedef(tmp_path, name, binding):
    generate(write(tmp_path, {"game.h": f"typedef struct {{ int x; }} {name}, world;", "a.yaml": """
        c_headers: game.h
        context: world
        blackboard: {T: {c_type: T}, other: {c_type: const T *}}
        queries: {T: {params: {T: {c_type: T}, b: {c_type: T}}, returns: {c_type: T}}}
        tasks: {world: {memory: {T: {c_type: T}, more: {c_type: T}}}}
        tree: {sequence: [do: "T = T(T, T)", task: world, check: other]}""".replace("T", name)}),
             tmp_path, "--binding", binding)
    stubs = run(etho_path(), "stubs", tmp_path / "a.yaml", "--binding", binding)
    write(tmp_path, {"stubs.c": stubs})
    for flags in ([], ["-DETHO_TRACE"]):
        run("cc", *STRICT, *flags, "-fsyntax-only", tmp_path / "a.c", tmp_path / "stubs.c")
    run("g++", *WARNINGS, "-Wno-shadow", "-fsyntax-only", "-xc++", tmp_path / "a.h")


def test_a_registered_hook_may_have_the_name_of_a_macro_with_arguments(tmp_path):
    generate(write(tmp_path, {"a.yaml": """
        c_headers: [<math.h>, <ctype.h>, <stdio.h>]
        binding: registered
        enter: [isnan, signbit, isalpha, putc]"""}), tmp_path)
    run("cc", *STRICT, "-DETHO_TRACE", "-fsyntax-only", tmp_path / "a.c")

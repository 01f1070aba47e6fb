"""What an edit does to a running game."""

import os
import re

import pytest

from support.toolchain import IS_LONG, SANITIZERS, WARNINGS, etho_path, run

from .session import EDITION

TOP = """
blackboard: {%s, friend: {c_type: void *, save: false}}
phases: [draw]
actions:
  say: {params: {n: int}}
  quit: {}
  never_defined: {}
tasks:
  dig: {memory: {count: int, heap: {c_type: void *, save: false}}, abort: true}
allow: unused
""" % EDITION
HOOKS = r"""
#ifdef REGISTERED
#define elf_hook_say say
#define elf_hook_dig dig
#define elf_hook_dig_abort dig_abort
#define elf_hook_quit quit
#define GIVEN , &hooks
extern elf_hooks hooks;
#else
#define GIVEN
#endif
elf_agent copy;
unsigned char bytes[999];
void elf_hook_say(elf_agent *self, int32_t n) { printf("%d ", n); }
void elf_hook_quit(elf_agent *self) { elf_stop(self GIVEN); }
etho_status elf_hook_dig(elf_agent *self, elf_dig_memory *memory)
{
    memory->heap = memory->count ? memory->heap : strdup("dig");
    printf("%s%d ", (char *)memory->heap, ++memory->count);
    return ETHO_RUNNING;
}
void elf_hook_dig_abort(elf_agent *self, elf_dig_memory *memory)
{
    free(memory->heap);
    printf("abort ");
}
#ifdef REGISTERED
elf_hooks hooks = {.say = say, .dig = dig, .dig_abort = dig_abort, .quit = quit};
#endif
"""
COMMANDS = {
    "tick": "elf_tick(&elf, etho_ms(1000) GIVEN)", "stop": "elf_stop(&elf GIVEN)",
    "draw": "elf_phase_draw(&elf GIVEN)", "befriend": "elf.bb.friend_ = &elf",
    "friend": 'printf("%d", elf.bb.friend_ == &elf)', "keep": "copy = elf", "undo": "elf = copy",
    "where": 'printf("%d%d", elf_in(&elf, ELF_STATE_WORK), elf_in(&elf, ELF_STATE_REST))'}
FIRST = TOP + """
states:
  work:
    enter: say(1)
    exit: say(-1)
    phase: {draw: say(50)}
    transitions: [{after: 5s, to: rest}]
    tree: {task: dig}
  rest: {enter: say(2), exit: say(-2)}
"""
REORDERED = TOP + """
states:
  new: {transitions: [{when: edition > 0, to: work}]}
  rest: {enter: say(2), exit: say(-2)}
  work:
    enter: say(1)
    exit: say(-1)
    update: say(7)
    phase: {draw: say(51)}
    transitions: [{after: 9s, to: rest}]
    tree: {task: dig}
"""
NO_WORK = TOP + "states: {rest: {enter: say(2), exit: say(-2)}}"


def play_the_basics(session):
    assert session.ask("tick", "tick", "befriend", "where") == "1 dig1 dig2 10"
    session.edit(REORDERED)
    assert session.ask("where", "draw") == "10 50"
    assert session.ask("tick", "where", "friend", "draw") == "7 dig3 10 1 51"
    session.edit(NO_WORK)
    assert session.ask("tick", "where") == "abort -1 2 01"
    session.edit(FIRST)
    assert session.ask("tick", "where", "stop") == "01 -2"
    session.finish()
    assert session.log("game") == ""


@pytest.mark.parametrize("options", [[], ["--binding=registered", "--optimize=size", "--saves"]])
def test_an_agent_goes_on_with_its_pointers_and_leaves_what_is_removed(session, options):
    session.start(FIRST, HOOKS, COMMANDS, *options,
                  flags=SANITIZERS + ["-DREGISTERED"] * bool(options))
    play_the_basics(session)


@pytest.mark.skipif(not IS_LONG, reason="needs Wine")
def test_windows(session, tmp_path_factory):
    session.environment.update(WINEPREFIX=os.environ.get("WINEPREFIX") or
                               str(tmp_path_factory.mktemp("wine")), WINEDEBUG="-all")
    session.build(FIRST, HOOKS, COMMANDS, flags=["-static"], compiler="x86_64-w64-mingw32-gcc")
    run("wine", "cmd", "/c", "exit", env=session.environment)
    session.play("wine")
    assert session.watch() == "watching"
    play_the_basics(session)


def test_names_exits_and_copies(session):
    session.start(FIRST, HOOKS, COMMANDS)
    assert session.ask("tick", "keep") == "1 dig1"
    renamed = FIRST.replace("  work:", "  toil:\n    was: work")
    session.edit(renamed)
    session.edit(renamed.replace("    was: work\n", ""))
    assert session.ask("tick", "where") == "dig2 10"
    assert session.ask("undo", "where", "tick", "where") == "10 dig2 10"

    other_token = renamed.replace("say(1)", "say(3)").replace("say(-1)", "[quit, say(-3)]")
    session.edit(other_token)
    assert session.ask("tick") == "-1 3 dig3"
    session.edit(other_token.replace("{task: dig}", "{wait: forever}"))
    assert session.ask("tick", "where") == "abort 10"
    session.edit(NO_WORK)
    assert session.ask("tick", "tick", "where") == "-3 00"
    session.finish()


def test_what_the_game_cannot_take_changes_nothing(session):
    session.start(FIRST, HOOKS, COMMANDS)
    timers = ", ".join(f"{{after: {n}h, when: edition == {n}, to: rest}}" for n in range(2, 60))
    for old, new, message in [
            ("to: rest", "to: nowhere", r"elf.yaml:\d+:\d+: error: .*nowhere"),
            ("states:", "states: [", r"\[yaml\]"),
            ("allow:", "include: later.yaml\nallow:", "cannot find the file"),
            ("friend:", "foe: bool, friend:", "rebuilt.* in the blackboard"),
            ("say(2)", "sing", "rebuilt.* in the hook `sing`"),
            ("n: int", "n: float", "rebuilt.* in the hook `say`"),
            ("count: int", "count: uint8", "rebuilt.* in the hook `dig`"),
            ("allow:", "clock: 60hz\nallow:", "rebuilt.*`clock`"),
            ("allow:", "agent: orc\nallow:", "rebuilt.*no live `orc.h`"),
            ("{after: 5s, to: rest}", timers, "rebuilt.*outgrown its room of 256 bytes")]:
        assert re.search(message, session.refused(FIRST.replace(old, new)))
    assert session.ask("tick") == "1 dig1"
    assert not list(session.folder.glob("ai/*.so"))

    session.refused(NO_WORK + "\ninclude: later.yaml")
    (session.folder / "later.yaml").write_text("constants: {three: 3}")
    assert session.outcome() == "built"
    session.taken_up()
    assert session.ask("tick") == "abort -1 2"
    session.finish()


def test_a_file_that_is_saved_in_place_and_slowly_is_taken_up_whole(session):
    session.start(FIRST, HOOKS, COMMANDS)
    session.edition += 1
    with open(session.folder / "elf.yaml", "w") as file:
        assert session.outcome() == "not built" and "[empty-file]" in session.log("watch")
        file.write(NO_WORK.replace("EDITION", str(session.edition)))
    assert session.outcome() == "built"
    session.taken_up()
    assert session.ask("tick") == "2"


def test_the_game_checks_a_library_itself(session):
    session.build(FIRST, HOOKS, COMMANDS)
    session.write(FIRST.replace("friend:", "foe: bool, friend:"))
    assert session.watch() == "watching"
    session.write(NO_WORK.replace("friend:", "foe: bool, friend:"))
    assert session.outcome() == "built"
    session.watcher.terminate()
    session.play()
    assert re.search("rebuild the game: .* in the blackboard", session.log("game"))
    assert session.ask("tick", "stop") == "1 dig1 abort -1"


def test_a_new_game_starts_with_the_last_whole_library_until_it_is_generated_again(session):
    session.start(FIRST, HOOKS, COMMANDS)
    session.edit(NO_WORK)
    session.watcher.terminate()
    session.play()
    assert session.ask("tick") == "2" and "starts with the last edit" in session.log("game")

    library, = session.folder.glob("ai/*.so")
    whole = library.read_bytes()
    library.unlink()
    library.write_bytes(whole[:len(whole) // 3])
    session.play()
    assert session.ask("tick") == "1 dig1"
    library.write_bytes(whole)
    session.taken_up()
    assert session.ask("tick") == "abort -1 2"

    run(etho_path(), "generate", "elf.yaml", "--runtime", "-o", "ai", cwd=session.folder)
    assert not [path.name for path in session.folder.glob("ai/*.[chs]*")
                if re.search(r"etho_live|\.live-", path.name + path.read_text())]


def test_the_first_text_comes_back_after_the_c_is_generated_again(session):
    session.start(FIRST, HOOKS, COMMANDS)
    session.edit(NO_WORK)
    session.watcher.terminate()
    run(etho_path(), "generate", "elf.yaml", "--live", "-o", "ai", cwd=session.folder)
    session.edition = 0
    session.write(FIRST)
    assert session.watch() == "built"
    session.taken_up()


def test_the_output_suits_clang_and_cpp(session):
    session.build(FIRST + "crowd: true", HOOKS, COMMANDS, "--saves", flags=[], compiler="clang")
    for compiler in "g++", "clang++":
        run(compiler, *WARNINGS, "-fsyntax-only", "-xc++", "-include", "ai/elf.h", os.devnull,
            cwd=session.folder)


def test_saves_are_those_of_a_shipped_build(session):
    commands = {**COMMANDS, "load": 'printf("%d", elf_load(&elf, bytes, sizeof bytes))',
                "junk": 'printf("%d", elf_load(&elf, "junk", 4))',
                "save": 'printf("%d", (int)elf_save(&elf, bytes, sizeof bytes))',
                "erase": "memset(&elf, 0xff, sizeof elf)", "valid": 'printf("%d", elf_valid(&elf))'}
    session.start(FIRST, HOOKS, commands, "--saves")
    session.ask("tick", "befriend", "save")
    session.edit(REORDERED)
    assert session.ask("junk", "valid", "draw") == "2 1 50"
    # The pointer in the task's memory is not in the save, so the task starts afresh.
    assert session.ask("stop", "load", "friend", "tick") == "abort -1 1 1 7 dig1"
    assert session.ask("stop", "erase", "valid", "load", "valid") == "abort -1 0 1 1"
    session.finish()


def test_externs_tuning_curves_and_a_context(session):
    (session.folder / "world.h").write_text("""
        struct world { int sum; };
        void shout(long n);
        #define twice(n) (2 * (n))""")
    text = """
blackboard: {%s}
c_headers: [world.h]
context: struct world
tuning: {loud: {type: int, default: 1}}
curves: {ramp: {linear: [[0, 0], [1, 10]]}}
actions: {yell: {extern: shout, params: {n: int}}, spare: {}, absent: {}}
queries: {double: {extern: twice, params: {n: int}, returns: int}}
allow: unused
states: {a: {update: yell(double(loud)), exit: yell(loud + 100)}}
""" % EDITION
    session.start(text, r"""
        struct world world;
        void shout(long n) { printf("%ld ", n); }
        void elf_hook_spare(elf_agent *self, struct world *it) { printf("%d ", it == &world); }""",
                  {"tick": "elf_tick(&elf, etho_ms(1), &elf_tuning_default, &world)",
                   "curve": 'printf("%g", elf_curve_ramp(0.5f))'})
    assert session.ask("tick", "curve") == "2 5"
    text = text.replace("default: 1}}", "default: 4}}").replace("10]", "20]")
    session.edit(text)
    assert session.ask("tick", "curve") == "8 10"
    session.edit(text.replace("a: {", "b: {enter: spare, "))
    assert session.ask("tick") == "104 1 8"
    assert "the hook `absent`" in session.refused(text.replace("a: {", "a: {enter: absent, "))
    assert "`tuning`" in session.refused(text.replace("loud: {", "soft: int, loud: {"))
    session.finish()


def test_tracing_goes_on(session):
    tracing = """
        #include "etho_trace_file.h"
        etho_trace_file file;
        void etho_trace(const etho_event *event) { etho_trace_file_write(&file, event); }"""
    session.start(FIRST, HOOKS + tracing, {
        **COMMANDS, "close": 'printf("%d", etho_trace_file_close(&file))',
        "open": 'etho_trace_file_open(&file, "elf.trace");'
                'etho_trace_file_name(&file, &elf_definition, &elf, "Tam")',
        "note": 'etho_trace_file_note(&file, &elf_definition, &elf, "noted")',
        "name": "fputs(etho_active_name(&elf_definition, &elf, ELF_ROOT), stdout)"},
        flags=[*SANITIZERS, "-DETHO_TRACE"])
    session.ask("open", "tick")
    session.edit(REORDERED)
    assert session.ask("tick", "name", "note", "tick", "stop", "close").split()[2] == "work"
    session.finish()
    trace = (session.folder / "elf.trace").read_text()
    assert re.findall("^agent (.*)", trace, re.M) == ["0 Tam", "1 Tam"]
    assert "state 0 new" in trace and "# noted" in trace
    run(etho_path(), "view", "elf.yaml", "--trace", "elf.trace", "-o", "elf.html",
        cwd=session.folder)


def test_sleepers_keep_their_time_and_wake_for_an_edit(session):
    text = TOP + """
crowd: true
states:
  work: {exit: say(-1), transitions: [{after: 10s, to: rest}]}
  rest: {enter: say(2)}
"""
    session.start(text, HOOKS + "elf_crowd crowd; char room[ELF_CROWD_BYTES(1)];", {
        "join": "elf_crowd_init(&crowd, &elf, sizeof elf, 1, room)",
        "tick": "elf_crowd_tick(&crowd, etho_ms(1000))",
        "due": 'printf("%g", etho_to_seconds(elf_next_due(&elf)))'})
    # The timer of a sleeper stands still.
    assert session.ask("join", *["tick"] * 5, "due") == "10"
    session.edit(text.replace("states:", "states:\n  new: {transitions: [{after: 1h, to: work}]}"))
    assert session.ask("due", "tick", "due", *["tick"] * 4) == "0 5"
    assert session.ask("tick") == "-1 2"
    session.edit(text.replace("rest: {", "rest: {update: say(3), "))
    assert session.ask("tick", "tick") == "3 3"
    session.finish()

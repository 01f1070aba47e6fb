"""What the generated C promises to compilers, linkers and debuggers."""

import re
import subprocess

import pytest

from support.toolchain import (IS_LONG, ROOT, STRICT, WARNINGS, ToolFailed, etho_path, generate,
                               run, shipped_definitions)

PLAYER = ROOT / "definitions/player.yaml"
EXTERNS = re.findall(r"extern: (\w+)", "".join(
    path.read_text(encoding="utf-8") for path in (ROOT / "definitions").glob("*.yaml")))
BLINKER = """\
blackboard: {count: int}
states:
  dark:
    enter: count += 1
    transitions:
      - {after: 1s, to: lit}
  lit:
    enter: flash
"""


def program(folder, text, *flags):
    (folder / "main.c").write_text(text)
    run("gcc", *flags, *folder.glob("*.c"), "-o", folder / "main")
    return folder / "main"


def blinker(folder, flash, *flags, options=()):
    (folder / "blinker.yaml").write_text(BLINKER)
    generate([folder / "blinker.yaml"], folder, *options)
    return program(folder, f"""
        #include "blinker.h"
        static blinker_agent first, second;
        void blinker_hook_flash(blinker_agent *self) {{ {flash} }}
        int main(void) {{
            blinker_init(&first, 1);
            blinker_init(&second, 2);
            blinker_tick(&first, etho_ms(1000));
            blinker_tick(&first, etho_ms(1000));
        }}""", *flags)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("flags", ["-O0", "-O0 -DETHO_TRACE"] + ["-O2", "-Os"] * IS_LONG)
def test_no_strict_warning(shipped, compiler, flags):
    run(compiler, *STRICT, *flags.split(), "-S", *shipped.glob("*.c"), cwd=shipped)


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_headers_compile_as_cpp(shipped, compiler):
    run(compiler, "-std=c++11", *WARNINGS, "-fsyntax-only", "-xc++", "-I", shipped, "-",
        input="".join(f'#include "{header.name}"\n' * 2 for header in shipped.glob("*.h")))


@pytest.mark.not_quick
def test_objects_have_no_heap_no_libm_and_no_writable_data(shipped):
    run("gcc", "-O1", "-ffreestanding", "-fno-pic", "-fno-stack-protector", "-c",
        *shipped.glob("*.c"), cwd=shipped)
    run("ld", "-r", *shipped.glob("*.o"), "-o", shipped / "all")
    symbols = [line.split()[:2] for line in run("nm", "-P", shipped / "all").splitlines()]
    assert ["enemy_tick", "T"] in symbols
    assert not [name for name, kind in symbols
                if kind == "U" and "_hook_" not in name and name not in EXTERNS]
    assert not [name for name, kind in symbols if kind not in "TtRrU"]


@pytest.mark.parametrize("options, good, bare", [
    ([], "player_tick(p, etho_seconds(0.016f))", "player_tick(p, 0.016f)"),
    (["--clock=60hz"], "player_tick(p)", "player_tick(p, etho_ms(16))"),
    ([], "etho_fixed_abs(etho_fixed_from_int(2))", "etho_fixed_abs(2)"),
])
def test_a_bare_number_or_a_needless_step_fails_to_compile(tmp_path, options, good, bare):
    generate([PLAYER], tmp_path, *options)

    def compile_call(call):
        run("gcc", "-fsyntax-only", "-xc", "-I", tmp_path, "-",
            input=f'#include "player.h"\nvoid f(player_agent *p) {{ {call}; }}\n')

    compile_call(good)
    with pytest.raises(ToolFailed):
        compile_call(bare)


@pytest.mark.parametrize("call", [
    "blinker_tick(%s, etho_ms(1));", "blinker_tick_all(%s, 1, etho_ms(1));",
])
def test_a_hook_may_drive_another_agent_but_a_debug_build_catches_its_own(tmp_path, call):
    run(blinker(tmp_path, call % "&second", "-O0"))
    assert subprocess.run(blinker(tmp_path, call % "self", "-O0"), cwd=tmp_path).returncode < 0


def test_several_definitions_link_into_one_program(tmp_path):
    paths = shipped_definitions()
    generate(paths, tmp_path)
    text = ""
    for path in paths:
        stubs = run(etho_path(), "stubs", path)
        (tmp_path / f"{path.stem}_hooks.c").write_text(stubs, encoding="utf-8")
        text += f'#include "{path.stem}.h"\n'
    text += "int main(void) {\n"
    for name in ("player", "enemy", "guard", "student"):
        text += f"""{name}_agent {name};
            {name}_init(&{name}, 1);
            {name}_tick(&{name}, etho_ms(16));
            if (!{name}_in(&{name}, {name.upper()}_ROOT)) return 1;\n"""
    run(program(tmp_path, text + "}\n", *(f"-Wl,--defsym={name}=0" for name in EXTERNS)))


@pytest.mark.not_quick
def test_line_directives_let_gdb_stop_in_the_yaml(tmp_path):
    main = blinker(tmp_path, "", "-g", options=["--line-directives"])
    commands = ["break blinker.yaml:4", "run", "break blinker_hook_flash", "continue", "backtrace"]
    output = run("gdb", "-nx", "-batch", *(f"-ex={command}" for command in commands), main,
                 cwd=tmp_path)
    assert re.search(r"^4\s+enter: count \+= 1$", output, re.MULTILINE), output
    assert re.search(r"^#1 .*blinker\.yaml:8$", output, re.MULTILINE), output


@pytest.mark.not_quick
def test_analysers_find_nothing(shipped):
    sources = [path for path in shipped.glob("*.c") if IS_LONG or path.stem in ("enemy", "guard")]
    run("cppcheck", "--quiet", "--error-exitcode=1", "--std=c99", "-UETHO_TRACE", "-DETHO_DEBUG",
        "--enable=warning,style,performance,portability", *sources)
    run("clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", "--header-filter=.*",
        *sources, "--", "-std=c99", "-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000")

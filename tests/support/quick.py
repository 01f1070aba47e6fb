"""The quick run, which `./dev test` asks for with ETHO_QUICK=1. conftest.py loads these hooks.

It leaves out the files below, each test marked `not_quick`, and each case whose parameter starts
with one of the extra programs. It also hides those programs, so that it does the same whether or
not they are installed.
"""

import os

import pytest

from support.toolchain import IS_QUICK

# Those that `./dev` installs only for a fuller run.
EXTRA_PROGRAMS = """
    clang clang++ clang-tidy cppcheck gdb cmake man localedef micromamba pcc mcs mono dotnet nvim
    chromium chromedriver firefox-esr geckodriver wine x86_64-w64-mingw32-gcc
    arm-none-eabi-gcc avr-gcc riscv64-unknown-elf-gcc m68k-linux-gnu-gcc sdcc cl65 arduino-builder
    qemu-system-arm simavr
""".split()

LEFT_OUT = [
    # They import Selenium.
    "commands/pictures/test_captures.py",
    "commands/pictures/test_controls.py",
    "commands/pictures/test_docs.py",
    "commands/pictures/test_format_1.py",
    "commands/pictures/test_page.py",
    "commands/pictures/test_why.py",
    "commands/visual/test_gestures.py",
    "commands/visual/test_play.py",
    # Most of their tests need an extra program or library.
    "commands/editors/test_neovim.py",
    "commands/size/*",
    "fuzz/*",
    "generated/bindings/test_csharp.py",
    "generated/saves/test_fuzz.py",
    "generated/targets/*",
    "project/arena/*",
    "project/builds/*",
    "project/release/*",
    # Each of their tests takes seconds.
    "generated/live/test_meaning.py",
    "generated/live/test_random.py",
    "generated/live/test_reloading.py",
    "generated/saves/test_exact.py",
    "generated/saves/test_random.py",
]


def pytest_ignore_collect(collection_path):
    is_left_out = any(collection_path.match(f"tests/{pattern}") for pattern in LEFT_OUT)
    return IS_QUICK and is_left_out or None


def names_an_extra_program(parameter):
    if isinstance(parameter, list) and parameter:
        parameter = parameter[0]
    return isinstance(parameter, str) and parameter.split(" ")[0] in EXTRA_PROGRAMS


def is_quick(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else []
    return not (item.get_closest_marker("not_quick")
                or any(map(names_an_extra_program, parameters)))


def pytest_collection_modifyitems(config, items):
    if IS_QUICK:
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


@pytest.fixture(scope="session", autouse=IS_QUICK)
def hide_extra_programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hidden")
    for name in EXTRA_PROGRAMS:
        (folder / name).write_text(
            f"#!/bin/sh\necho 'A test that runs {name} must be marked not_quick.' >&2\nexit 127\n")
        (folder / name).chmod(0o755)
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def pytest_sessionfinish(session, exitstatus):
    if IS_QUICK and exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
        session.exitstatus = 77  # Meson shows the suite as skipped.

"""The C# bindings, under Mono, and under .NET with ETHO_LONG=1."""
import json
import os
import shutil
from pathlib import Path

import pytest

from reference.maker.files import make_definition
from support.pages import blocks, page
from support.samples import shell
from support.toolchain import (IS_LONG, STRICT, ToolFailed, generate, run, shipped_definitions)

HERE = Path(__file__).parent


class Mono:
    def compile(self, folder, *arguments):
        run("mcs", "-langversion:6", "-warnaserror", "-out:game.exe", *arguments,
            *folder.glob("*.cs"), cwd=folder)

    def play(self, folder, *arguments):
        return run("mono", "game.exe", *arguments, cwd=folder,
                   env={**os.environ, "LD_LIBRARY_PATH": str(folder)})


class Dotnet:
    """The SDK's compiler is called directly, so that nothing is restored from a registry."""

    def compile(self, folder, *arguments):
        version, place = run("dotnet", "--list-sdks").splitlines()[-1].split(" ", 1)
        sdks = Path(place.strip("[]"))
        runtime = max(sdks.parent.glob("shared/Microsoft.NETCore.App/*"))
        references = [f"-r:{path}" for path in runtime.glob("System*.dll")
                      if "Native" not in path.name]
        run("dotnet", sdks / version / "Roslyn/bincore/csc.dll", "-warnaserror", "-out:game.dll",
            *references, *arguments, *folder.glob("*.cs"), cwd=folder)
        (folder / "game.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": {
            "framework": {"name": "Microsoft.NETCore.App", "version": runtime.name}}}))

    def play(self, folder, *arguments):
        return run("dotnet", "game.dll", *arguments, cwd=folder)


def build_library(folder, *flags):
    run("cc", *STRICT, *flags, "-shared", "-fPIC", "-fvisibility=hidden", *folder.glob("*.c"),
        "-o", folder / "libetho_agents.so")


@pytest.fixture(scope="module", params=["mono"] + ["dotnet"] * IS_LONG)
def game(request, tmp_path_factory):
    platform = {"mono": Mono, "dotnet": Dotnet}[request.param]()
    folder = tmp_path_factory.mktemp(request.param)
    generate([HERE / "scout.yaml", HERE / "runner.yaml"], folder, "--bindings=csharp", "--werror")
    build_library(folder)
    platform.compile(folder, HERE / "Game.cs")
    return platform, folder


def test_it_gives_the_same_hook_log_as_c(game, tmp_path):
    platform, folder = game
    generate([HERE / "scout.yaml"], tmp_path)
    run("cc", "-I", tmp_path, HERE / "game.c", *tmp_path.glob("*.c"), "-o", tmp_path / "game")
    log = run(tmp_path / "game")
    assert all(word in log for word in ("héllo", "abort", "plan", "raised 0", "60000", "tell"))
    assert platform.play(folder, "log") == log


def test_allocation_exceptions_and_threads(game):
    platform, folder = game
    platform.play(folder, "rules")


@pytest.mark.parametrize("change, words", [
    (("tick += 1", "tick += 2"), "comes from another definition of `scout`"),
    (("saves: true", "agent: other"), "does not have `scout`")])
def test_a_library_from_another_definition_is_refused(game, tmp_path, change, words):
    platform, folder = game
    (tmp_path / "scout.yaml").write_text((HERE / "scout.yaml").read_text().replace(*change))
    generate([tmp_path / "scout.yaml"], tmp_path, "--bindings=csharp", "-I", HERE)
    build_library(tmp_path)
    for path in folder.glob("game.*"):
        shutil.copy(path, tmp_path)
    with pytest.raises(ToolFailed, match=words):
        platform.play(tmp_path, "log")


def test_fixed_point_crosses_exactly(etho):
    etho.write("sum.yaml", "numbers: fixed\nblackboard: {x: float}\n"
                           "queries: {half: {params: {of: float}, returns: float}}\n"
                           "update: x = half(x) + 1")
    etho.write("Main.cs", """class Game : Etho.ISumHooks {
        public double Half(double of) { return of / 2; }
        static void Main() {
            var sum = new Etho.SumAgent(new Game()) { X = -30000 - 2.0 / 65536 };
            sum.Tick(1);
            System.Console.Write((sum.X + 14999) * 65536);
        }}""")
    etho.output("generate", "sum.yaml", "--runtime", "--bindings", "csharp")
    build_library(etho.folder)
    Mono().compile(etho.folder)
    assert Mono().play(etho.folder) == "-1"


def test_shipped_and_random_definitions_give_bindings_that_compile(tmp_path):
    paths = [make_definition(tmp_path, seed, 16, families=True)
             for seed in range(60 if IS_LONG else 15)]
    folder = tmp_path / "out"
    generate(shipped_definitions() + paths, folder, "--bindings=csharp")
    for compiler in "gcc", "clang":
        run(compiler, *STRICT, "-I", tmp_path, "-fsyntax-only", *folder.glob("*_csharp.c"))
    Mono().compile(folder, "-target:library")


def test_the_agent_s_own_c_stays_as_it_is(etho):
    for folder, options in ("plain", []), ("bound", ["--bindings=csharp"]):
        etho.output("generate", shipped_definitions()[0], "--saves", "-o", folder, *options)
    for path in (etho.folder / "plain").iterdir():
        assert path.read_text() == (etho.folder / "bound" / path.name).read_text()


def test_the_page_for_unity_and_godot(etho):
    text = page("unity-and-godot.md")
    etho.write("sentry.yaml", *blocks(text, "yaml"))
    assert shell(etho, *blocks(text, "sh")).returncode == 0
    for number, source in enumerate(blocks(text, "csharp")):
        etho.write(f"Component{number}.cs", source)
    Mono().compile(etho.folder, "-d:UNITY_5_3_OR_NEWER", HERE / "Engines.cs",
                   *etho.folder.glob("agents/*.cs"))
    assert Mono().play(etho.folder) == "Who goes there?\n" * 2

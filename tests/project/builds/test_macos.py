"""zig carries macOS's headers, so every source can be compiled for it here."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.toolchain import ROOT

from .projects import GENERATOR_INCLUDES, from_conda_forge, long, run


@long
def test_every_source_compiles(tmp_path):
    zig = from_conda_forge("zig=0.13") / "zig"
    for header in ("yaml.h", "jansson.h", "jansson_config.h", "microhttpd.h"):
        shutil.copy(Path("/usr/include", header), tmp_path)

    def compile_one(number, source):
        run(zig, "cc", "-target", "aarch64-macos", "-std=c11", "-Wall", "-Wextra", "-Wpedantic",
            "-Werror", "-isystem", ".", *GENERATOR_INCLUDES,
            "-c", source, "-o", f"{number}.o", cwd=tmp_path,
            ZIG_GLOBAL_CACHE_DIR=tmp_path / "cache", ZIG_LOCAL_CACHE_DIR=tmp_path / "cache")

    sources = [*ROOT.glob("generator/**/*.c"), ROOT / "runtime/etho.c",
               *ROOT.glob("runtime/saves/*.c")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, range(len(sources)), sources))
    assert len(list(tmp_path.glob("*.o"))) == len(sources) > 100

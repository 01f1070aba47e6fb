"""No bytes make an impossible agent. ETHO_FUZZ_RUNS sets the number of tries."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from reference.compare import runtime_sources
from support.toolchain import IS_LONG, SANITIZERS, generate, run

from .fixtures import FOLDERS, TARGETS

RUNS = int(os.environ.get("ETHO_FUZZ_RUNS", 20000 if IS_LONG else 2000))


@pytest.mark.parametrize("target", TARGETS if IS_LONG else ["pc"])
def test_the_loader(tmp_path, target):
    generate([FOLDERS[0] / "zoo.yaml"], tmp_path, *TARGETS[target])
    run("clang", "-g", f"-O{int(IS_LONG)}", *SANITIZERS, "-fsanitize=fuzzer", "-I", tmp_path,
        *["-DFIXED_CLOCK"] * (target == "chip"), Path(__file__).with_name("fuzz_load.c"),
        tmp_path / "zoo.c", *runtime_sources(tmp_path), "-o", tmp_path / "fuzzer")
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    for save in [path for folder in FOLDERS for path in folder.glob("*.save")]:
        (corpus / f"{save.parent.name}_{save.name}").write_bytes(save.read_bytes())
    done = subprocess.run([tmp_path / "fuzzer", corpus, "-seed=1", f"-runs={RUNS}", "-max_len=1200",
                           "-timeout=20"], cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stderr[-4000:]
    assert re.search(r"\bNEW\b", done.stderr)

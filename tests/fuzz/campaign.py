"""Builds and runs the libFuzzer target, and judges files in bulk."""

import json
import os
import re
import subprocess
from collections import Counter

from support.toolchain import ROOT, ToolFailed, etho_path, run

from .judge import judge
from .mutants import NAMES, NUMBERS, Mutator, random_definition

LONGEST = 8000
TOKENS = ["&a ", "*a", "<<: ", "- ", ": ", "{}", "[]", " and ", " or ", "not ", " if ", " else ",
          " per ", " ticks", "..", "forever", "until_used", "raise ", "elapsed", "dt", "in("]


def language_keys():
    schema = json.loads(run(etho_path(), "schema"))
    return {key for part in [schema, *schema["definitions"].values()] for key in part["properties"]}


def build_fuzzer(folder):
    if not (folder / "build.ninja").exists():
        run("meson", "setup", folder, ROOT, "-Dfuzzer=true", "-Doptimization=1", "-Db_lundef=false",
            "-Db_sanitize=address,undefined",
            "-Dc_args=-fsanitize=fuzzer-no-link -fno-sanitize-recover=all",
            env={**os.environ, "CC": "clang"})
    run("ninja", "-C", folder, "tests/fuzz/fuzz-definition")
    return folder / "tests/fuzz/fuzz-definition"


def seed_texts():
    for path in sorted([*ROOT.glob("definitions/**/*.yaml"), *ROOT.glob("bench/*.yaml")]):
        if ".test" not in path.suffixes:
            yield path.read_text(encoding="utf-8")
    for page in sorted(ROOT.glob("docs/**/*.md")):
        yield from re.findall(r"^```yaml\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    yield from (text for text in map(random_definition, range(100)) if len(text) < LONGEST)


def run_fuzzer(folder, *flags):
    """Gives the corpus. What crashed is left in the folder, and raises ToolFailed."""
    fuzzer, corpus, words = build_fuzzer(folder / "build"), folder / "corpus", folder / "words"
    corpus.mkdir(exist_ok=True)
    for number, text in enumerate(seed_texts()):
        (corpus / f"seed{number}").write_text(text, encoding="utf-8")
    entries = [*sorted(f"{key}: " for key in language_keys()), *TOKENS, *NAMES, *NUMBERS]
    words.write_text("".join(f'"{entry}"\n' for entry in entries if entry.isascii()))
    with open(folder / "log", "w") as log:
        status = subprocess.call(
            [fuzzer, corpus, f"-dict={words}", f"-max_len={LONGEST}", "-timeout=20",
             "-close_fd_mask=1", f"-artifact_prefix={folder}/", *flags],
            cwd=ROOT / "definitions", stderr=log)
    if status:
        raise ToolFailed((folder / "log").read_text(errors="replace")[-6000:])
    return sorted(corpus.iterdir())


def judge_all(folder, contents):
    """Gives a tally and the failures, whose files stay in the folder."""
    tally, failures = Counter(), []
    for number, content in enumerate(contents):
        path = folder / f"case{number}.yaml"
        path.write_bytes(content)
        try:
            tally[judge(path)] += 1
            path.unlink()
        except ToolFailed as failure:
            failures.append(f"{path}: {failure}")
    return tally, failures


def judge_mutants(folder, seeds):
    mutator = Mutator(folder / "shipped", language_keys())
    return judge_all(folder, (mutator.make(seed).encode() for seed in seeds))

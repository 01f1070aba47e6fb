"""A longer run than the tests make. Run it in tests/: python3 -m fuzz --seconds 1200."""

import argparse
import sys
from pathlib import Path

from support.toolchain import ROOT

from .campaign import judge_all, judge_mutants, run_fuzzer


def main():
    parser = argparse.ArgumentParser(prog="python3 -m fuzz", description=__doc__)
    parser.add_argument("--seconds", type=int, help="run libFuzzer, then compile what is accepted")
    parser.add_argument("--mutants", type=int, nargs=2, metavar=("FIRST", "END"),
                        help="compile definitions with hostile names, made from these seeds")
    parser.add_argument("--folder", type=Path, default=ROOT / "build-fuzz",
                        help="where the corpus grows and failing files stay")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    if arguments.mutants:
        tally, failures = judge_mutants(folder, range(*arguments.mutants))
    else:
        corpus = run_fuzzer(folder, f"-max_total_time={arguments.seconds or 60}")
        tally, failures = judge_all(folder, (path.read_bytes() for path in corpus))
    print(*failures, dict(tally), f"{len(failures)} failed", sep="\n")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())

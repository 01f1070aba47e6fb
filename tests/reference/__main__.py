"""Compares the generated C with the interpreter. Run it in tests/: python3 -m reference 17."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from support.toolchain import ROOT

from .compare import BUILDS, QUICK_BUILD, Case, Workshop, compare_seeds
from .maker.files import make_definition
from .shrink import Shrinker


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python3 -m reference", description=__doc__)
    parser.add_argument("what", help="a seed, seeds such as 0..4999, or a definition")
    parser.add_argument("--shrink", action="store_true", help="cut a failing definition down")
    parser.add_argument("--quick", action="store_true", help="gcc alone, without sanitizers")
    parser.add_argument("--saves", action="store_true", help="save and load between ticks")
    parser.add_argument("-o", dest="folder", type=Path, help="default: build/reference/WHAT")
    parser.add_argument("--jobs", type=int, help="how many processes (default: one for each core)")
    return parser.parse_args()


def compare_many(seeds, builds, jobs, options):
    total = Counter(definitions=0, failures=0)
    for seed, failure, tally in compare_seeds(seeds, builds, jobs, options):
        total.update(tally, definitions=1, failures=bool(failure))
        if failure:
            print(f"seed {seed}, {failure.stage}: {failure.text}\n", flush=True)
    print(", ".join(f"{count:,} {what}" for what, count in total.items()))
    return total["failures"]


def compare_one(what, builds, shrinks, options, folder):
    folder = folder or ROOT / "build/reference" / Path(what).stem
    folder.mkdir(parents=True, exist_ok=True)
    case = (Case(make_definition(folder, int(what), families=True), int(what), options)
            if what.isdigit() else Case(Path(what).resolve(), options=options))
    Workshop(folder, builds).compare([case])
    path, failure = case.path, case.failure
    if failure and shrinks:
        path = folder / "shrunken.yaml"
        failure = Shrinker(case, builds, path).shrink()
        print(path.read_text(encoding="utf-8"))
    print(f"{path}: " + (f"{failure.stage}: {failure.text}" if failure else "they agree"))
    return failure


def main():
    arguments = parse_arguments()
    builds = QUICK_BUILD if arguments.quick else BUILDS
    options = {"saves": "true"} if arguments.saves else {}
    first, dots, last = arguments.what.partition("..")
    if dots and first.isdigit():
        return compare_many(range(int(first), int(last) + 1), builds, arguments.jobs, options)
    return compare_one(arguments.what, builds, arguments.shrink, options, arguments.folder)


sys.exit(bool(main()))

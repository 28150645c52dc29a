"""Plant small faults in sim/, one at a time, and count those that the checks catch."""

import argparse
import sys
from pathlib import Path

from .faults import shuffled
from .labels import Label, read_labels
from .planting import compile_with_faults, possible_faults
from .programs import ROOT, link, say
from .report import Catcher, Result, report
from .trials import Scenarios, UnitTests


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev mutants", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="FOLDER",
                        help="an ordinary build, with its tests (default: build)")
    parser.add_argument("--count", type=int, default=260,
                        help="how many faults each seed draws (default: 260)")
    parser.add_argument("--seed", type=int, nargs="+", default=[1, 2, 3, 4, 5],
                        help="of the samples (default: 1 2 3 4 5)")
    parser.add_argument("--check-only", action="store_true", help="leave out the unit tests")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    build = options.build.resolve()
    labels = read_labels()
    faults = possible_faults(build)
    sample = list(dict.fromkeys(fault for seed in options.seed
                                for fault in shuffled(faults, seed)[:options.count]))
    if not sample:
        raise SystemExit("that draws no fault")
    for name in sorted(labels.keys() - {fault.name for fault in faults}):
        say(f"labels.txt has a fault that sim/ no longer can: {name}")

    simulator = compile_with_faults(build, sample)
    say("running everything with no fault on")
    scenarios = Scenarios(link(build, "projsim", simulator, ["g++"]))
    tests = None
    if not options.check_only:
        tests = UnitTests(link(build, "projsim_tests", simulator, ["g++"]))

    say(f"trying {len(sample)} of {len(faults)} faults")
    results = []
    for number, fault in enumerate(sample):
        label = labels.get(fault.name)
        catcher = Catcher.NOTHING
        if scenarios.catches(number):
            catcher = Catcher.CHECK
        elif tests and label is not Label.EQUIVALENT and tests.catches(number):
            catcher = Catcher.TESTS
        results.append(Result(fault, catcher, label, scenarios.stirs(number)))
    return 0 if report(results, with_tests=tests is not None) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Plant small faults in sim/, one at a time, and count those that the checks catch."""

import argparse
from pathlib import Path

from .faults import shuffled
from .planting import compile_with_faults, possible_faults
from .programs import ROOT, link, say, share
from .trials import TESTED_LAYERS, Scenarios, UnitTests


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev mutants", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="FOLDER",
                        help="an ordinary build, with its tests (default: build)")
    parser.add_argument("--count", type=int, default=200,
                        help="how many faults to draw (default: 200)")
    parser.add_argument("--seed", type=int, default=1, help="of the sample (default: 1)")
    parser.add_argument("--check-only", action="store_true", help="leave out the unit tests")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    build = options.build.resolve()
    faults = possible_faults(build)
    sample = shuffled(faults, options.seed)[:options.count]
    if not sample:
        raise SystemExit("that draws no fault")

    simulator = compile_with_faults(build, sample)
    say("running everything with no fault on")
    scenarios = Scenarios(link(build, "projsim", simulator, ["g++"]))
    layers = [] if options.check_only else TESTED_LAYERS
    tests = [UnitTests(layer, link(build, f"{layer}_tests", simulator, ["g++"]))
             for layer in layers]

    say(f"trying {len(sample)} of {len(faults)} faults")
    survivors = []
    by_check = 0
    for number, fault in enumerate(sample):
        if scenarios.catches(number):
            by_check += 1
        elif not any(suite.catches(number) for suite in tests):
            survivors.append(fault)
    for fault in sorted(survivors, key=lambda fault: (fault.path, fault.start)):
        print(f"{fault.path}:{fault.line}: not caught: {fault.kind}: {fault.quote}")
    print(f"caught by check: {share(by_check, len(sample))}")
    if tests:
        print(f"with the unit tests: {share(len(sample) - len(survivors), len(sample))}")


if __name__ == "__main__":
    main()

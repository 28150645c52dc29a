"""Print the line and branch coverage of sim/, by Clang's source-based coverage."""

import argparse
import json
import os
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from .programs import OPTIMISED, ROOT, flags_for, link, say, share, stamp_of, write_unit
from .trials import TESTED_LAYERS, test_arguments, unit_test_files

CLANG = ["clang++", "-fprofile-instr-generate", "-fcoverage-mapping"]


def compile_with_coverage(build: Path) -> Path:
    folder = build / "coverage" / stamp_of(*CLANG, *OPTIMISED)
    simulator = folder / "sim.o"
    if not simulator.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        say("compiling sim/ with coverage")
        unit = write_unit(build, folder)
        subprocess.run([*CLANG, *flags_for(ROOT), *OPTIMISED, "-c", unit, "-o", simulator],
                       check=True)
    return simulator


def record(program: Path, arguments: list[str]) -> Path:
    counts = program.with_suffix(".profraw")
    run = subprocess.run([program, *arguments], cwd=ROOT, stdout=subprocess.PIPE, text=True,
                         env=os.environ | {"LLVM_PROFILE_FILE": str(counts)})
    if run.returncode != 0:
        raise SystemExit(f"{run.stdout}{program.name} failed")
    return counts


def print_coverage(heading: str, program: Path, counts: list[Path], name: str) -> None:
    """Print it by folder, and write the source with its counts to the file `name`.txt."""
    profile = program.with_name(f"{name}.profdata")
    subprocess.run(["llvm-profdata", "merge", "-o", profile, *counts], check=True)
    subject = [str(program), f"-instr-profile={profile}", str(ROOT / "sim")]
    listing = profile.with_suffix(".txt")
    listing.write_bytes(subprocess.check_output(
        ["llvm-cov", "show", "-show-branches=count", "-show-instantiations=false", *subject]))
    summary = json.loads(subprocess.check_output(["llvm-cov", "export", "-summary-only", *subject]))
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for file in summary["data"][0]["files"]:
        for folder in Path(file["filename"]).relative_to(ROOT / "sim").parts[0], "":
            for what in "lines", "branches":
                totals[folder][what] += file["summary"][what]["count"]
                totals[folder][f"covered {what}"] += file["summary"][what]["covered"]
    print(f"{heading:22}{'lines':26}branches")
    for folder, total in sorted(totals.items()):
        print(f"  sim/{folder:16}{share(total['covered lines'], total['lines']):26}"
              f"{share(total['covered branches'], total['branches'])}")
    print(f"  each line: {os.path.relpath(listing)}\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev coverage", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="FOLDER",
                        help="an ordinary build, with its tests (default: build)")
    parser.add_argument("--check-only", action="store_true", help="leave out the unit tests")
    options = parser.parse_args()
    build = options.build.resolve()
    simulator = compile_with_coverage(build)
    program = link(build, "projsim", simulator, CLANG)
    counts = [record(program, ["check", "-j1"])]
    print_coverage("check alone", program, counts, "check")
    if not options.check_only:
        for layer in TESTED_LAYERS:
            tests = link(build, f"{layer}_tests", simulator, CLANG)
            counts.append(record(tests, test_arguments(unit_test_files(layer))))
        print_coverage("with the unit tests", program, counts, "all")


if __name__ == "__main__":
    main()

"""Compiles one copy of sim/ that holds a whole sample of faults, each behind a switch."""

import json
import shutil
import subprocess
from dataclasses import astuple
from pathlib import Path

from .faults import Fault, plant
from .programs import OPTIMISED, ROOT, flags_for, say, stamp_of, write_unit
from .sites import find_faults

HERE = Path(__file__).parent
# With the library's assertions, a fault that reads out of bounds cannot pass by luck.
FLAGS = [*OPTIMISED, "-Wno-narrowing", "-D_GLIBCXX_ASSERTIONS"]


def possible_faults(build: Path) -> list[Fault]:
    listing = build / "mutants/sites" / f"{stamp_of(HERE / 'sites.py')}.json"
    if not listing.exists():
        say("finding where faults can go")
        shutil.rmtree(listing.parent, ignore_errors=True)
        faults = find_faults(ROOT, write_unit(build, listing.parent), flags_for(ROOT))
        listing.write_text(json.dumps([astuple(fault) for fault in faults]))
    return [Fault(*fields) for fields in json.loads(listing.read_text())]


def compile_with_faults(build: Path, faults: list[Fault]) -> Path:
    """Return the object, in which each fault is numbered by its place in the list."""
    stamp = stamp_of(HERE / "faults.py", HERE / "switch.h", *FLAGS, str(faults))
    folder = build / "mutants/planted" / stamp
    simulator = folder / "sim.o"
    if not simulator.exists():
        say(f"compiling a copy of sim/ with {len(faults)} faults")
        shutil.rmtree(folder.parent, ignore_errors=True)
        plant(ROOT, folder, faults)
        subprocess.run(["g++", *flags_for(folder), *FLAGS,
                        f"-DPROJSIM_MUTANT_COUNT={len(faults)}", "-include", HERE / "switch.h",
                        "-c", write_unit(build, folder), "-o", simulator], check=True)
    return simulator

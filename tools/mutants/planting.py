"""Compiles one copy of sim/ that holds every possible fault, each behind a switch."""

import json
import shutil
import subprocess
from dataclasses import astuple
from pathlib import Path

from .faults import Fault, plant
from .programs import OPTIMISED, ROOT, flags_for, say, stamp_of, write_unit
from .sites import find_faults

HERE = Path(__file__).parent


def compile_with_faults(build: Path) -> tuple[Path, list[Fault]]:
    """Return the object, and its faults in the order of their numbers."""
    recipe = [HERE / name for name in ("faults.py", "sites.py", "switch.h")]
    folder = build / "mutants" / stamp_of(*recipe)
    simulator, listing = folder / "sim.o", folder / "faults.json"
    if not listing.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        unit = write_unit(build, folder)
        say("finding where faults can go")
        faults = find_faults(ROOT, unit, flags_for(ROOT))
        plant(ROOT, folder, faults)
        say("compiling a copy of sim/ with them")
        # The tests call inline functions too, and get these copies if they are kept.
        subprocess.run(["g++", *flags_for(folder), *OPTIMISED, "-fkeep-inline-functions",
                        "-Wno-narrowing", f"-DPROJSIM_MUTANT_COUNT={len(faults)}",
                        "-include", HERE / "switch.h", "-c", unit, "-o", simulator], check=True)
        listing.write_text(json.dumps([astuple(fault) for fault in faults]))
    return simulator, [Fault(*fields) for fields in json.loads(listing.read_text())]

"""Builds the program and the tests round another sim/, with the rest from an ordinary build."""

import hashlib
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OPTIMISED = ["-O1", "-fPIE", "-w"]
# Only the tests call these where there are 128-bit integers, and they must get this copy.
PORTABLE = "".join(f"auto* kept_{name} = &projsim::portable::{name};\n"
                   for name in ("multiply", "multiply_signed", "divide"))


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def flags_for(root: Path) -> list[str]:
    return ["-std=c++20", "-DNDEBUG", f"-I{root}", f"-I{root}/sim/include"]


def write_unit(build: Path, folder: Path) -> Path:
    """Write one file that includes all of sim/."""
    sources = sorted(ROOT.glob("sim/**/*.cpp")) + sorted(ROOT.glob("sim/**/*.h"))
    names = [*(source.relative_to(ROOT) for source in sources), build / "sim/kinds.cpp"]
    folder.mkdir(parents=True, exist_ok=True)
    unit = folder / "whole_sim.cpp"
    unit.write_text("".join(f"#include <{name}>\n" for name in names) + PORTABLE)
    return unit


def stamp_of(*parts: Path | str) -> str:
    """Return a hash of sim/ and of these files and words, to tell when to compile again."""
    digest = hashlib.sha256()
    for part in *filter(Path.is_file, sorted(ROOT.glob("sim/**/*"))), *parts:
        digest.update(part.read_bytes() if isinstance(part, Path) else part.encode())
    return digest.hexdigest()[:16]


def link(build: Path, target: str, simulator: Path, driver: list[str]) -> Path:
    """Link `target` beside the object `simulator`, which goes first so that its inlines win."""
    commands = subprocess.check_output(["ninja", "-C", build, "-t", "commands", target], text=True)
    command = next(part for part in commands.splitlines()[-1].split("&&") if " -o " in part)
    words = [word for word in shlex.split(command)[1:] if not word.endswith("libprojsim_sim.a")]
    program = simulator.with_name(target)
    words[words.index("-o") + 1] = str(program)
    subprocess.run([*driver, "-fuse-ld=lld", simulator, *words], cwd=build, check=True)
    return program

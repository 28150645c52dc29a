"""What a fault is, the order in which faults are drawn, and how they are planted."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fault:
    path: str
    line: int
    kind: str  # The function of switch.h that is called on the bytes from `start` to `end`.
    start: int
    end: int
    quote: str  # The source's lines, with what changes between « and ».

    @property
    def name(self) -> str:
        """It has no line number, so it lasts until these very lines are edited."""
        return f"{self.path}: {self.kind}: {self.quote}"


def shuffled(faults: list[Fault], seed: int) -> list[Fault]:
    """Return a uniform order, in which an edit to sim/ moves only the faults that it touches."""
    return sorted(faults, key=lambda f: hashlib.sha256(f"{seed} {f.name}".encode()).digest())


def planted(source: bytes, faults: dict[int, Fault]) -> bytes:
    """Return `source` with a switch round each fault. Their spans nest, as expressions do."""
    before: dict[int, str] = defaultdict(str)
    after: dict[int, str] = defaultdict(str)
    # An Edge is not a number, so it goes outside anything else on the same span.
    outer_first = sorted(faults.items(), key=lambda f: (-f[1].end, f[1].kind != "move_edge"))
    for number, fault in outer_first:
        is_test = fault.kind in ("flip", "drop_and", "drop_or")
        before[fault.start] += f" ::mutants::{fault.kind}({number}, {'bool' if is_test else ''}("
        after[fault.end] += "))"
    for at in sorted({*before, *after}, reverse=True):
        source = source[:at] + (after[at] + before[at]).encode() + source[at:]
    return source


def plant(root: Path, copy: Path, faults: list[Fault]) -> None:
    """Copy sim/ from `root` into `copy`, with each fault numbered by its place in the list."""
    for file in filter(Path.is_file, (root / "sim").rglob("*")):
        path = file.relative_to(root).as_posix()
        here = {number: fault for number, fault in enumerate(faults) if fault.path == path}
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        (copy / path).write_bytes(planted(file.read_bytes(), here))

"""Reads labels.txt, which says why `check` need not catch a fault."""

from enum import Enum
from pathlib import Path

FILE = Path(__file__).with_name("labels.txt")


class Label(Enum):
    UNLOGGED = "unlogged"
    EQUIVALENT = "equivalent"


def read_labels() -> dict[str, Label]:
    """Return them by the name of the fault."""
    lines = [line for line in FILE.read_text("utf-8").splitlines() if line and line[0] != "#"]
    labels = {}
    for name, verdict in zip(lines[::2], [*lines[1::2], ""]):
        word, _, reason = verdict.strip().partition(": ")
        if not reason or word not in (label.value for label in Label):
            raise SystemExit(f"{FILE}: expected a label and a reason after: {name}")
        labels[name] = Label(word)
    return labels

"""Counts what became of the faults, and holds the counts against the targets."""

from dataclasses import dataclass
from enum import Enum, auto

from .faults import Fault
from .labels import Label

CHECK_TARGET = 0.95


class Catcher(Enum):
    CHECK = auto()
    TESTS = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Result:
    fault: Fault
    catcher: Catcher
    label: Label | None
    stirred: bool  # In some scenario.


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def list_faults(heading: str, results: list[Result]) -> None:
    if results:
        print(f"{heading}:")
        for result in sorted(results, key=lambda r: (r.fault.path, r.fault.start)):
            note = "" if result.stirred else ", which no scenario stirs"
            print(f"  {result.fault.name}\n    at line {result.fault.line}{note}")
        print()


def report(results: list[Result], *, with_tests: bool) -> bool:
    """Print the survivors and the counts, and return whether the targets are met."""
    caught = [r for r in results if r.catcher is Catcher.CHECK]
    missed, unlogged, equivalent = (
        [r for r in results if r.catcher is not Catcher.CHECK and r.label is label]
        for label in (None, Label.UNLOGGED, Label.EQUIVALENT))
    survivors = [r for r in missed + unlogged if r.catcher is Catcher.NOTHING and with_tests]
    mislabelled = [r for r in caught if r.label is not None]
    list_faults("missed by check", missed)
    list_faults("missed by the unit tests too", survivors)
    list_faults("caught, though labels.txt says that it cannot be", mislabelled)

    logged = len(caught) + len(missed)
    changing = logged + len(unlogged)
    print(f"{len(caught):5} caught by check")
    print(f"{len(missed):5} missed by check, and taken to change some scenario's log")
    print(f"{len(unlogged):5} change only what no log shows (model-labelled)")
    print(f"{len(equivalent):5} equivalent (model-labelled)\n")
    print(f"check, of all planted: {share(len(caught), len(results))}")
    print(f"check, of those that change anything: {share(len(caught), changing)}")
    print(f"check, of those that change a log: {share(len(caught), logged)};"
          f" the target is {CHECK_TARGET:.0%}")
    if with_tests:
        print(f"with the unit tests, of those that change anything:"
              f" {share(changing - len(survivors), changing)}; the target is all")
    return len(caught) >= CHECK_TARGET * logged and not survivors and not mislabelled

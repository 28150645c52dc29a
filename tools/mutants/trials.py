"""Runs scenarios and files of tests with one fault on."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .programs import ROOT

MOST_MEMORY = 4 << 30
# A run that takes this many times its usual processor time, and two seconds more, has hung.
PATIENCE = 10
TESTED_LAYERS = ["sim", "io", "bindings"]


@dataclass(frozen=True)
class Trial:
    """A scenario or a file of tests, as it runs with no fault on."""

    name: str
    seconds: float
    stirred: frozenset[int]


def passes(command: list[str], seconds: float, variables: dict[str, str]) -> bool:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with subprocess.Popen(command, cwd=ROOT, env=os.environ | variables, preexec_fn=limit,
                          stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        # A deadlock uses no processor time. `wait` with a time-out would poll, which is slow.
        signal.signal(signal.SIGALRM, lambda *_: process.kill())
        signal.alarm(int(seconds * PATIENCE))
        status = process.wait()
        signal.alarm(0)
    return status == 0


class Suite:
    def __init__(self, names: list[str]) -> None:
        self.trials = sorted(map(self.rehearse, names), key=lambda trial: trial.seconds)

    def command(self, names: list[str]) -> list[str]:
        raise NotImplementedError

    def rehearse(self, name: str) -> Trial:
        with tempfile.NamedTemporaryFile() as stirred:
            start = time.monotonic()
            command = self.command([name])
            if not passes(command, 600, {"PROJSIM_MUTANTS_STIRRED": stirred.name}):
                raise SystemExit(f"this fails with no fault on: {' '.join(command)}")
            return Trial(name, time.monotonic() - start, frozenset(map(int, stirred)))

    def fails(self, fault: int, trials: list[Trial]) -> bool:
        seconds = 2 + PATIENCE * sum(trial.seconds for trial in trials)
        command = self.command([trial.name for trial in trials])
        return not passes(command, seconds, {"PROJSIM_MUTANT": str(fault)})

    def catches(self, fault: int) -> bool:
        return any(self.fails(fault, [trial]) for trial in self.trials if fault in trial.stirred)


class Scenarios(Suite):
    def __init__(self, program: Path) -> None:
        self.program = program
        goldens = {log.relative_to(ROOT / "golden").with_suffix("")
                   for log in ROOT.glob("golden/**/*.log")}
        super().__init__([str(file) for file in sorted(ROOT.glob("scenarios/**/*.txtpb"))
                          if file.relative_to(ROOT / "scenarios").with_suffix("") in goldens])

    def command(self, names: list[str]) -> list[str]:
        return [str(self.program), "check", "-j1", "--fail-fast", *names]

    def catches(self, fault: int) -> bool:
        # Most fail at once. For the others, one process is quicker than one for each scenario.
        trials = [trial for trial in self.trials if fault in trial.stirred]
        return any(self.fails(fault, batch) for batch in (trials[:2], trials[2:]) if batch)


class UnitTests(Suite):
    def __init__(self, layer: str, program: Path) -> None:
        self.program = program
        super().__init__(unit_test_files(layer))

    def command(self, names: list[str]) -> list[str]:
        return [str(self.program), *test_arguments(names)]


def test_arguments(files: list[str]) -> list[str]:
    return ["--abort", "-#", ",".join(f"[#{file}]" for file in files)]


def unit_test_files(layer: str) -> list[str]:
    """Leave out the tests that start other programs, since those have the ordinary sim/."""
    files = ROOT.glob(f"tests/{layer}/**/*_test.cpp")
    return sorted({file.stem for file in files} - {"examples_test"})

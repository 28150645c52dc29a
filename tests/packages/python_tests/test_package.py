"""The installed package as a whole: goldens, the example, versions and licences."""

import importlib.metadata
import re
import sys
from pathlib import Path

import projsim
import pytest

from .support import PROGRAM, SOURCE, bake, replay, run

GOLDENS = sorted(str(log.relative_to(SOURCE / "golden")) for log in SOURCE.glob("golden/**/*.log"))


def test_there_are_goldens_and_the_package_is_not_the_checkouts() -> None:
    assert len(GOLDENS) > 100
    assert Path(projsim.__file__).is_relative_to(sys.prefix)


@pytest.mark.parametrize("golden", GOLDENS)
def test_a_scripted_run_gives_its_goldens_digest(golden: str) -> None:
    baked = bake((SOURCE / "scenarios" / golden).with_suffix(".txtpb"))
    with projsim.Simulation(baked, scripted=True) as sim:
        while sim.is_running:
            sim.step()
        assert f"\ndigest {sim.digest:016x}\n" in (SOURCE / "golden" / golden).read_text()


def test_the_example_rolls_a_hit_back_and_its_recording_replays(tmp_path: Path) -> None:
    baked, recording = tmp_path / "duel.baked", tmp_path / "match.rec"
    baked.write_bytes(bake(SOURCE / "examples/duel.txtpb"))
    *story, digest = run(sys.executable, "duel.py", baked, recording).decode().splitlines()
    # A bolt does 25, and twice that to the head.
    assert story == ["predicted:", "  red is hit in the head for 50", "  red has 50 health",
                     "corrected:", "  red has 100 health"]
    assert f"every tick agrees, to the end at tick 60; {digest}" in replay(recording)


def test_the_manuals_example_prints_what_it_says(tmp_path: Path,
                                                 monkeypatch: pytest.MonkeyPatch) -> None:
    page = (SOURCE / "docs/how-to/python.md").read_text()
    [code] = re.findall(r"```python\n(.*?)```", page, re.S)
    monkeypatch.chdir(tmp_path)
    Path("duel.baked").write_bytes(bake(SOURCE / "examples/duel.txtpb"))
    assert run(sys.executable, "-c", code).decode().splitlines() == re.findall("  # (.*)", code)


def test_the_versions_are_the_programs() -> None:
    assert projsim.__version__ == importlib.metadata.version("projsim")
    assert projsim.__version__ in run(PROGRAM, "--version").decode()
    log = run(PROGRAM, "run", SOURCE / "scenarios/showcase.txtpb").decode()
    assert f"\nrevision {projsim.BEHAVIOUR_REVISION}\n" in log


def test_the_constants_are_the_c_headers() -> None:
    header = (SOURCE / "bindings/c/include/projsim/projsim.h").read_text()
    defined = re.findall(r"#define PROJSIM_EVENT_(\w+) (\d+)", header)
    ours = {**projsim.EventKind.__members__, **projsim.EventFlag.__members__}
    assert len(defined) > 10
    assert [(name, str(ours[name].value)) for name, _ in defined] == defined


def test_the_wheel_has_the_licences() -> None:
    names = {"LICENSE", "THIRD_PARTY_NOTICES.md"}
    packed = {file.name for file in importlib.metadata.files("projsim") or []}
    assert names <= packed

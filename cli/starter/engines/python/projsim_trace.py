"""Writes a trace for projsim, and reads the scenario that projsim asks the game to play."""

import dataclasses
import enum
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def read_scenario() -> tuple[dict[str, str], int]:
    """The scenario's params, each as text, and its seed."""
    path = os.environ.get("PROJSIM_PARAMS")
    if not path:
        return {}, 0
    scenario = json.loads(Path(path).read_bytes())
    return scenario["params"], scenario["seed"]


def read_inputs() -> dict[int, list[dict[str, Any]]]:
    """The rows of each tick that has inputs."""
    path = os.environ.get("PROJSIM_INPUTS")
    inputs: dict[int, list[dict[str, Any]]] = {}
    for line in Path(path).read_bytes().splitlines() if path else []:
        if line.strip():
            row = json.loads(line)
            inputs.setdefault(int(row["tick"]), []).append(row)
    return inputs


def _simplify(value: Any) -> object:
    """Turns enums, dataclasses, NumPy's values and vectors into values that JSON has."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, float):
        # A whole number of up to 64 bits is read exactly, so it needs every digit.
        return int(value) if abs(value) > 2**53 and -(2**63) <= value < 2**64 else value
    if value is None or isinstance(value, (str, int)):
        return value
    if hasattr(value, "tolist"):
        return _simplify(value.tolist())
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {name: _simplify(member) for name, member in value.items()}
    return [_simplify(item) for item in value]


class Trace:
    """With no path and no PROJSIM_TRACE, every call does nothing."""

    def __init__(self, path: str | Path | None = None) -> None:
        path = path or os.environ.get("PROJSIM_TRACE")
        self._file = open(path, "w", encoding="utf-8") if path else None
        self._tick = 0

    def tick(self, tick: int) -> None:
        """Starts a tick, or starts it again after a rollback. Earlier rows are flushed."""
        self._tick = tick
        self._write({})
        if self._file:
            self._file.flush()

    def input(self, source: str, /, **fields: object) -> None:
        self._write({"input": source, **fields})

    def event(self, name: str, entity: str, /, **fields: object) -> None:
        self._write({"event": name, "entity": entity, **fields})

    def state(self, entity: str, /, **fields: object) -> None:
        self._write({"entity": entity, **fields})

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _write(self, row: dict[str, object]) -> None:
        if self._file:
            row = {"tick": self._tick, **row}
            self._file.write(json.dumps(_simplify(row), separators=(",", ":")) + "\n")

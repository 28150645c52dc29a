#!/usr/bin/env python3
"""What hello.c does, through ctypes. Usage: hello.py LIBRARY duel.txtpb"""

import ctypes as c
import sys
from collections.abc import Iterator


class Vec3(c.Structure):
    _fields_ = [("x", c.c_double), ("y", c.c_double), ("z", c.c_double)]


class Field(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("text", c.c_char_p),
        ("value", Vec3),
        ("raw", c.c_int64 * 3),
        ("kind", c.c_int32),
    ]


class Event(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("projectile", c.c_char_p),
        ("tick", c.c_int64),
        ("time", c.c_double),
        ("time_raw", c.c_int64),
        ("fields", c.POINTER(Field)),
        ("field_count", c.c_size_t),
    ]


class Simulation:
    def __init__(self, library: str, scenario: str) -> None:
        self.api = c.CDLL(library)
        self.api.projsim_last_error.restype = c.c_char_p
        self.api.projsim_digest.restype = c.c_uint64
        self.handle = c.c_void_p()
        self.check(self.api.projsim_load_file(scenario.encode(), 0, None, c.byref(self.handle)))

    def check(self, result: int) -> None:
        if result != 0:
            raise RuntimeError(self.api.projsim_last_error().decode())

    def close(self) -> None:
        self.api.projsim_free(self.handle)

    def command(self, text: str) -> None:
        self.check(self.api.projsim_command(self.handle, text.encode()))

    def set_position(self, actor: str, position: Vec3) -> None:
        pose = (c.byref(position), None, None)
        self.check(self.api.projsim_set_pose(self.handle, actor.encode(), *pose))

    def step(self) -> Iterator[Event]:
        """The events last until the next step."""
        events, count = c.POINTER(Event)(), c.c_size_t()
        self.check(self.api.projsim_step(self.handle))
        self.check(self.api.projsim_events(self.handle, c.byref(events), c.byref(count)))
        return (events[i] for i in range(count.value))

    def digest(self) -> int:
        return int(self.api.projsim_digest(self.handle))


def main(library: str, scenario: str) -> None:
    sim = Simulation(library, scenario)
    sim.command("fire { launcher: 'blue_gun' }")
    for tick in range(60):
        sim.set_position("red", Vec3(tick * 0.05 - 1.5, 0, 30))
        for event in sim.step():
            if event.name == b"hit":
                fields = {field.name: field for field in event.fields[: event.field_count]}
                target, damage = fields[b"target"].text.decode(), fields[b"damage"].value.x
                print(f"tick {tick}: {event.projectile.decode()} hits {target} for {damage:g}")
    print(f"digest {sim.digest():016x}")
    sim.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])

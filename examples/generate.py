#!/usr/bin/env python3
"""Prints a scenario as JSON: a target every ten metres, and a shot aimed at each.

Usage: generate.py | projsim run -
"""

import json
import math


def target(distance: int) -> dict[str, object]:
    angle = math.radians(distance)
    return {
        "name": f"at_{distance}",
        "health": 100,
        "shape": {"sphere": {"radius": 0.5}},
        # Rounded, since a sine's last bit differs between machines.
        "position": {
            "x": round(distance * math.sin(angle), 3),
            "z": round(distance * math.cos(angle), 3),
        },
    }


def main() -> None:
    targets = [target(distance) for distance in range(10, 101, 10)]
    scenario = {
        "world": {"actors": targets},
        "projectiles": [
            {
                "name": "arrow",
                "speed": 50,
                "damage": {"amount": 20},
                "movement": {"flying": {"gravity": {"y": -9.8}}},
            }
        ],
        "launchers": [{"name": "bow", "projectile": "arrow"}],
        "timeline": [
            {"tick": 30 * i, "fire": {"launcher": "bow", "aim": {"actor": actor["name"]}}}
            for i, actor in enumerate(targets)
        ],
        "expect": [{"event": "hit", "target": actor["name"]} for actor in targets],
    }
    print(json.dumps(scenario, indent=2))


if __name__ == "__main__":
    main()

"""Plays one scenario for projsim. Put your own game in place of the archer and the knight."""

from projsim_trace import Trace, read_inputs, read_scenario

SPEED = 0.5  # In metres per tick.
DAMAGE = 40

params, seed = read_scenario()  # Seed your random numbers with `seed`.
inputs = read_inputs()
trace = Trace()
distance = float(params.get("range", 10))
arrows: dict[str, list[float]] = {}
hp = 100

for tick in range(120):
    trace.tick(tick)
    for row in inputs.get(tick, []):
        trace.input(row["input"], fire=row["fire"])
        if row["fire"]:
            arrows[f"arrow{tick}"] = [0, 1, 0]
    for name, pos in list(arrows.items()):
        pos[2] += SPEED
        trace.state(name, pos=pos)
        if pos[2] >= distance:
            del arrows[name]
            hp -= DAMAGE
            trace.event("hit", name, target="knight", damage=DAMAGE)
            if hp <= 0:
                trace.event("kill", name, target="knight")
    trace.state("knight", pos=[0, 1, distance], hp=hp)
trace.close()

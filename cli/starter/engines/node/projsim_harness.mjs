// Plays one scenario for projsim. Put your own game in place of the archer and the knight.
import { Trace, readInputs, readScenario } from "./projsim_trace.mjs";

const SPEED = 0.5; // In metres per tick.
const DAMAGE = 40;

const { params } = readScenario(); // Seed your random numbers with its `seed`.
const inputs = readInputs();
const trace = new Trace();
const range = Number(params.range ?? 10);
const arrows = new Map();
let hp = 100;

for (let tick = 0; tick < 120; tick++) {
  trace.tick(tick);
  for (const row of inputs.get(tick) ?? []) {
    trace.input(row.input, { fire: row.fire });
    if (row.fire) arrows.set(`arrow${tick}`, [0, 1, 0]);
  }
  for (const [name, pos] of arrows) {
    pos[2] += SPEED;
    trace.state(name, { pos });
    if (pos[2] < range) continue;
    arrows.delete(name);
    hp -= DAMAGE;
    trace.event("hit", name, { target: "knight", damage: DAMAGE });
    if (hp <= 0) trace.event("kill", name, { target: "knight" });
  }
  trace.state("knight", { pos: [0, 1, range], hp });
}
trace.close();

// Prints the inputs of three players who wander about and press buttons at random.
// Usage: node random_inputs.mjs COUNT SEED
import { PLAYERS } from "./game.mjs";
import { seededRandom } from "./random.mjs";

const count = Number(process.argv[2]);
const random = seededRandom(BigInt(process.argv[3]));
const sticks = PLAYERS.map(() => [0, 0]);

for (let row = 0; row < count; row++) {
  const seat = row % PLAYERS.length;
  sticks[seat] = sticks[seat].map((axis) => Math.max(-100, Math.min(100, axis + random(61) - 30)));
  const roll = random(100);
  const action = roll < 1 ? { dash: true } : roll < 3 ? { throw: true } : { stick: sticks[seat] };
  const tick = Math.floor(row / PLAYERS.length);
  console.log(JSON.stringify({ tick, input: PLAYERS[seat], ...action }));
}

// Writes the rows that tests/games/writers expects, with the writer for Node.
import { Trace, readInputs, readScenario } from "./projsim_trace.mjs";

const trace = new Trace(process.env.DUMP);
const { params, seed } = readScenario();
trace.tick(0);
trace.state("scenario", { text: params.text, seed });
for (const row of readInputs().get(7) ?? []) trace.input(row.input, { text: row.text });
trace.state("floats", { zero: -0, nan: NaN, high: Infinity, low: -Infinity, whole: 2 ** 60 });
const high = 2n ** 63n - 1n;
trace.state("integers", { low: -high - 1n, high, odd: 2n ** 53n + 1n, unsigned: 2n ** 64n - 1n });
trace.state('a "b"', { text: '"\\\n\t\x01\vé😀', flag: true, pos: Float32Array.of(0.1, -2, 3) });
trace.tick(1);
trace.event("predicted", "a");
trace.tick(1);
trace.event("confirmed", "a", { damage: 25 });
for (let tick = 2, large = 1 / 3, small = 1 / 3; tick < 1500; tick++) {
  trace.tick(tick);
  trace.state("range", { large, small });
  large *= -1.75;
  small /= 1.75;
}
if (process.env.DUMP) {
  trace.tick(1500);
  process.exit(1);
}
trace.close();

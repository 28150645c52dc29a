// Plays a scenario on three peers. The first is the host, and its trace is the one projsim reads.
import { PLAYERS, TICK_RATE } from "./game.mjs";
import { Network } from "./network.mjs";
import { Peer } from "./peer.mjs";
import { readInputs, readScenario, Trace } from "./projsim_trace.mjs";
import { seededRandom } from "./random.mjs";

const { params, seed } = readScenario();
const rows = readInputs();
// The match goes on after the last input, so that every grenade explodes.
const lastTick = Math.max(0, ...rows.keys()) + 4 * TICK_RATE;

const random = seededRandom(seed);
const latency = Number(params.latency ?? 2);
/** @type {Network<import("./peer.mjs").Packet>} */
const network = new Network(() => latency + random(3));

/** @param {string} player @param {number} tick */
function readPad(player, tick) {
  const own = (rows.get(tick) ?? []).filter((/** @type {any} */ row) => row.input === player);
  const input = Object.assign({}, ...own);
  delete input.tick;
  delete input.input;
  return input;
}

const peers = PLAYERS.map((player, seat) => {
  const traces = seat === 0 ? [new Trace()] : [];
  if (params.peer_traces) traces.push(new Trace(`${params.peer_traces}/peer${seat}.jsonl`));
  return new Peer(seat, (tick) => readPad(player, tick), network, traces);
});

// The host ends the match, and the guests stop at whatever tick they have reached.
const [host] = peers;
while (host.game.tick <= lastTick && !host.desynced) {
  for (const { to, packet } of network.advance()) peers[to].receive(packet);
  // Each guest's machine is slower than the one before it, and drops more frames.
  for (const peer of peers) if (random(10) >= peer.seat) peer.update();
}
for (const trace of peers.flatMap((peer) => peer.traces)) trace.close();

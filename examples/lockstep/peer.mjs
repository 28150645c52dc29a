// One player's machine. It plays a tick only when it has every player's input for that tick.
import { Game, PLAYERS } from "./game.mjs";

/**
 * A player's input for `tick`, and the checksum of the sender's game INPUT_DELAY ticks earlier.
 * @typedef {{ seat: number, tick: number, input: Input, checksum: number }} Packet
 * @typedef {import("./game.mjs").Input} Input
 */

const INPUT_DELAY = 4;
const BLUR_TICKS = 3;

const bits = new DataView(new ArrayBuffer(4));

/** FNV-1a, a word at a time, of each number's bits. @param {ReturnType<Game["state"]>} state */
function checksumOf(state) {
  let hash = 0x811c9dc5;
  for (const { pos, hp } of state) {
    for (const value of [...pos, hp ?? 0]) {
      bits.setFloat32(0, value);
      hash = Math.imul(hash ^ bits.getUint32(0), 0x01000193);
    }
  }
  return hash >>> 0;
}

export class Peer {
  game = new Game();
  desynced = false;
  /** The packets for each tick that is still to be played. @type {Map<number, Packet[]>} */
  waiting = new Map();

  /**
   * @param {number} seat The index of this peer's own player.
   * @param {(tick: number) => Input} readPad Returns that player's input for a tick.
   * @param {import("./network.mjs").Network<Packet>} network
   * @param {import("./projsim_trace.mjs").Trace[]} traces
   */
  constructor(seat, readPad, network, traces) {
    this.seat = seat;
    this.readPad = readPad;
    this.network = network;
    this.traces = traces;
    for (let tick = 0; tick < INPUT_DELAY; tick++) this.broadcast(tick, 0);
  }

  /** @param {Packet} packet */
  receive(packet) {
    this.waiting.set(packet.tick, [...(this.waiting.get(packet.tick) ?? []), packet]);
  }

  /** Plays the next tick, unless an input is late or the peers have parted. */
  update() {
    const { tick } = this.game;
    const packets = this.waiting.get(tick) ?? [];
    if (this.desynced || packets.length < PLAYERS.length) return;
    this.waiting.delete(tick);
    const inputs = packets.sort((a, b) => a.seat - b.seat).map((packet) => packet.input);
    this.game.step(inputs);
    this.animate();
    const state = this.game.state();
    const checksum = checksumOf(state);
    this.broadcast(tick + INPUT_DELAY, checksum);
    this.desynced = packets.some((packet) => packet.checksum !== packets[0].checksum);

    for (const trace of this.traces) {
      trace.tick(tick);
      inputs.forEach((input, seat) => {
        if (Object.keys(input).length > 0) trace.input(PLAYERS[seat], input);
      });
      for (const { name, entity, fields } of this.game.events) trace.event(name, entity, fields);
      if (this.desynced) trace.event("desync", "world", { since: tick - INPUT_DELAY });
      state.forEach(({ name, pos, hp }, seat) => {
        trace.state(name, { pos, hp, blur: this.game.players[seat]?.blur });
      });
      trace.state("world", { checksum });
    }
  }

  /** @param {number} tick @param {number} checksum */
  broadcast(tick, checksum) {
    const packet = { seat: this.seat, tick, input: this.readPad(tick), checksum };
    for (const seat of PLAYERS.keys()) {
      if (seat === this.seat) this.receive(packet);
      else this.network.send(seat, packet);
    }
  }

  /** Blurs a dash, only on the screen of the player who made it. */
  animate() {
    const own = this.game.players[this.seat];
    const dashed = this.game.events.some((e) => e.name === "dash" && e.entity === own.name);
    own.blur = dashed ? BLUR_TICKS : Math.max(own.blur - 1, 0);
  }
}

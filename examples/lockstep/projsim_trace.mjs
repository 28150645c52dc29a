// Writes a trace for projsim, and reads the scenario that projsim asks the game to play.
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { env } from "node:process";

/** @typedef {string | number | bigint} Name */

/** The scenario's params, each as text, and its seed as a BigInt. */
export function readScenario(path = env.PROJSIM_PARAMS) {
  if (!path) return { params: {}, seed: 0n };
  const text = readFileSync(path, "utf8");
  // JSON.parse would round a seed of more than 53 bits.
  const seed = BigInt(/"seed":\s*(\d+)/.exec(text)?.[1] ?? 0);
  return { params: JSON.parse(text).params, seed };
}

/** A Map from each tick that has inputs to its rows. */
export function readInputs(path = env.PROJSIM_INPUTS) {
  const inputs = new Map();
  for (const line of path ? readFileSync(path, "utf8").split("\n") : []) {
    if (!line.trim()) continue;
    const row = JSON.parse(line.trim()); // Trimming also removes a byte-order mark.
    row.tick = Number(row.tick);
    if (!Number.isInteger(row.tick)) throw new Error(`this input has no tick: ${line}`);
    if (!inputs.has(row.tick)) inputs.set(row.tick, []);
    inputs.get(row.tick).push(row);
  }
  return inputs;
}

/**
 * As JSON.stringify, but it keeps -0, NaN, Infinity and BigInt, and takes typed arrays.
 * @param {any} value
 * @returns {string}
 */
function encode(value) {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number") {
    if (Object.is(value, -0)) return "-0.0";
    // A whole number of up to 64 bits is read exactly, so it needs every digit.
    if (value < -(2 ** 63) || value >= 2 ** 64) return value.toExponential();
    return String(Number.isInteger(value) ? BigInt(value) : value);
  }
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "null";
  if (value instanceof Map) return encode(Object.fromEntries(value));
  if (Symbol.iterator in value) return `[${Array.from(value, encode).join(",")}]`;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${encode(name)}:${encode(member)}`).join(",")}}`;
}

/** With no path and no PROJSIM_TRACE, every call does nothing. */
export class Trace {
  #file;
  #tick = 0;
  #pending = "";

  constructor(path = env.PROJSIM_TRACE) {
    this.#file = path ? openSync(path, "w") : null;
  }

  /**
   * Starts a tick, or starts it again after a rollback. Earlier rows are flushed.
   * @param {number} tick
   */
  tick(tick) {
    this.#tick = tick;
    this.#write({});
    this.#flush();
  }

  /** @param {Name} source */
  input(source, fields = {}) {
    this.#write({ ...fields, input: source });
  }

  /** @param {string} name @param {Name} [entity] */
  event(name, entity, fields = {}) {
    this.#write({ ...fields, event: name, entity });
  }

  /** @param {Name} entity @param {object} fields */
  state(entity, fields) {
    this.#write({ ...fields, entity });
  }

  close() {
    this.#flush();
    if (this.#file !== null) closeSync(this.#file);
    this.#file = null;
  }

  /** @param {object} row */
  #write(row) {
    if (this.#file === null) return;
    this.#pending += `${encode(Object.assign({ tick: 0 }, row, { tick: this.#tick }))}\n`;
  }

  #flush() {
    if (this.#file !== null) writeFileSync(this.#file, this.#pending);
    this.#pending = "";
  }
}

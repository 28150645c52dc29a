// What each trace has at any tick, and where the traces differ.

const data = /** @type {TraceData} */ (/** @type {unknown} */ (run));

const PEER_COLOURS = [COLOURS.now, "#7ee0a8", "#c79bff", COLOURS.old, "#5eead4", "#f9a8d4"];

const traces = data.traces.map((trace, index, { length }) => ({
  ...trace,
  index,
  ticks: unpackTicks(trace.ticks),
  differing: unpackTicks(trace.differing),
  colour: trace.isOdd
    ? COLOURS.bad
    : data.arePeers
      ? PEER_COLOURS[index % PEER_COLOURS.length]
      : [COLOURS.now, COLOURS.old][length - 1 - index],
}));

const AGREED_COLOUR = traces.length > 1 ? COLOURS.quiet : COLOURS.now;

/** @typedef {(typeof traces)[number]} Trace */

/** The traces in the order in which they are drawn: the reference first, and odd ones out last. */
const LAYERS = [...traces].sort(
  (a, b) => +(b.index === data.reference) - +(a.index === data.reference) || +a.isOdd - +b.isOdd,
);

/** @type {(Cell | null)[][]} Each block is unpacked when it is first needed. */
const unpackedBlocks = Array(data.blocks.length);
/** @param {number} id */
const blockOf = (id) => (unpackedBlocks[id] ??= unpackBlock(data.blocks[id]));

/**
 * @param {number[]} track
 * @param {number} index An index among the ticks of the track's trace, or -1.
 */
function cellAt(track, index) {
  const at = 2 * partitionPoint(track.length / 2, (i) => track[2 * i] <= index) - 2;
  return at < 0 ? null : (blockOf(track[at + 1])[index - track[at]] ?? null);
}

/**
 * @param {number[][]} tracks The tracks of x, y and z in one trace.
 * @returns {TracePath}
 */
function unpackPath(tracks) {
  const [xs] = tracks;
  const start = xs[0] ?? 0;
  const end = xs.length === 0 ? 0 : xs[xs.length - 2] + blockOf(xs[xs.length - 1]).length;
  const points = new Float64Array(3 * (end - start)).fill(NaN);
  tracks.forEach((track, axis) => {
    for (let at = 0; at < track.length; at += 2) {
      const offset = 3 * (track[at] - start) + axis;
      blockOf(track[at + 1]).forEach((cell, i) => (points[offset + 3 * i] = numberOf(cell)));
    }
  });
  return { start, points };
}

/** @type {Map<string, TraceEntity>} */
const entities = new Map();

/** @param {string} name */
function entityNamed(name) {
  const entity = entities.get(name) ?? { name, fields: [], paths: [], events: [] };
  entities.set(name, entity);
  return entity;
}

for (const [name, fields, position] of data.entities) {
  const paths = position[0]?.map((_, i) => unpackPath(position.map((tracks) => tracks[i]))) ?? [];
  Object.assign(entityNamed(name), { fields, paths });
}

/**
 * A peer is not held to the ticks before it joined or after it stopped.
 * @param {Trace} trace
 * @param {number} tick
 */
const isHeldTo = (trace, tick) => !data.arePeers || (trace.first <= tick && tick <= trace.last);

const traceEvents = data.events.map(([tick, name, about, given, changed, position]) => {
  const fields = given.find((row) => Array.isArray(row)) ?? [];
  const rows = given.map((row) => (row === 0 ? fields : row));
  const isMissed = traces.some((trace) => rows[trace.index] === null && isHeldTo(trace, tick));
  /** @type {TraceEvent} */
  const event = {
    ...{ tick, when: tick, rows, fields, changed, position },
    name: name ?? "input",
    isInput: name === null,
    entity: entityNamed(about),
    diff: isMissed || changed.length > 0 ? "changed" : "same",
  };
  event.entity.events.push(event);
  return event;
});

for (const [name, tick] of data.spread) {
  const entity = entities.get(name);
  if (entity !== undefined) {
    entity.differsFrom = tick;
  }
}

/** Every tick that the page has, in order. */
const TICKS = Float64Array.from(
  new Set([...traces.flatMap(({ ticks }) => ticks), ...traceEvents.map(({ tick }) => tick)]),
).sort();

/**
 * Returns the index of the last of `ticks` that is at or before `time`, or -1.
 * @param {ArrayLike<number>} ticks
 * @param {number} time
 */
const lastIndexBy = (ticks, time) => partitionPoint(ticks.length, (i) => ticks[i] <= time) - 1;

/** Returns the tick that is shown. A trace may have gaps, and a long one is thinned. */
const shownTick = () => TICKS[Math.max(lastIndexBy(TICKS, view.time), 0)] ?? data.first;

/**
 * Returns the index of each trace's state at `tick`, or -1 if it has none. A trace that is between
 * two writes of its state keeps the earlier, which is stale and is compared with nothing.
 * @param {number} tick
 */
function statesAt(tick) {
  const latest = traces.map(({ ticks }) => lastIndexBy(ticks, tick));
  const isExact = traces.map(({ ticks }, i) => ticks[latest[i]] === tick);
  const isRequired = !data.arePeers && isExact.includes(true);
  return traces.map(({ last }, i) => ({
    index: isExact[i] || (!isRequired && tick <= last) ? latest[i] : -1,
    isCompared: isExact[i] || isRequired,
  }));
}

/**
 * Marks the values that differ from the reference's, or else from the first that is compared.
 * @param {(Cell | null)[]} cells
 * @param {boolean[]} areCompared
 * @param {number} tolerance
 * @returns {Reading}
 */
function compareCells(cells, areCompared, tolerance) {
  const base = cells[areCompared[data.reference] ? data.reference : areCompared.indexOf(true)];
  const differs = cells.map(
    (cell, i) =>
      areCompared[i] && !Object.is(cell, base) && !(distanceBetween(cell, base) <= tolerance),
  );
  return { cells, differs };
}

/**
 * @param {TraceEntity["fields"][number]} field
 * @param {ReturnType<typeof statesAt>} states
 */
const readState = ([, tolerance, tracks], states) =>
  compareCells(
    states.map(({ index }, i) => cellAt(tracks[i], index)),
    states.map(({ isCompared }) => isCompared),
    tolerance,
  );

/**
 * Reads a field of an event, or with no field, whether each trace has the event.
 * @param {TraceEvent} event
 * @param {string | null} field
 */
function readEvent(event, field) {
  const key = field?.toLowerCase();
  /** @param {Fields} row */
  const find = (row) => row.find(([name]) => name.toLowerCase() === key)?.[1] ?? null;
  const cells = event.rows.map((row) => (row === null ? null : field === null ? "yes" : find(row)));
  const isChanged = event.changed.some((name) => name.toLowerCase() === key);
  const areCompared = traces.map((trace, i) =>
    field === null ? isHeldTo(trace, event.tick) : isChanged && event.rows[i] !== null,
  );
  return compareCells(cells, areCompared, -1);
}

/**
 * Returns the name by which the view and the address know a field of an event.
 * @param {string} event
 * @param {string | null} field
 */
const eventField = (event, field) => (field === null ? event : `${event} ${field}`);

/**
 * Returns an entity's position in a trace, if it has one.
 * @param {TraceEntity} entity
 * @param {number} trace
 * @param {number} index An index among the trace's ticks.
 */
function placeOf({ paths }, trace, index) {
  const at = 3 * (index - (paths[trace]?.start ?? Infinity));
  const place = at < 0 ? [] : [...paths[trace].points.subarray(at, at + 3)];
  return place.length > 0 && place.every(Number.isFinite) ? place : null;
}

/**
 * Shows an entity, and plots the field of the same name if it has one, or else its most telling.
 * @param {TraceEntity} entity
 */
function chooseEntity(entity) {
  const states = statesAt(shownTick());
  const [event] = entity.events;
  const field =
    entity.fields.find(([name]) => name === view.field) ??
    entity.fields.find((one) => readState(one, states).differs.includes(true)) ??
    entity.fields.find(([name]) => /^(pos|location|x$)/i.test(name)) ??
    entity.fields[0];
  const fallback = event ? eventField(event.name, event.fields[0]?.[0] ?? null) : null;
  change({ entity, field: field?.[0] ?? fallback });
}

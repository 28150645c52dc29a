// The paths and bodies of a run of the simulator, at any time.

// Colours are used as they are written, so that the picture matches its legend.
Object.assign(THREE.ColorManagement, { enabled: false });

/** @param {ArrayLike<number>} numbers */
const vectorOf = (numbers, offset = 0) => new THREE.Vector3().fromArray(numbers, offset);
const { lerp, mapLinear } = THREE.MathUtils;

const KEY_SIZE = 7; // The count of numbers in each key of a path.
const IS_CROWDED = run.paths.length > 500;
const HAS_OLD = run.oldBodies.length > 0 || run.events.some((event) => event.diff !== "same");

Object.assign(view, {
  path: null,
  xray: false,
  wholePaths: !IS_CROWDED,
  showsOld: true,
  showsOverlays: true,
});

const chosenEvent = () => (view.event === null ? null : run.events[view.event]);
/** @param {RunPath | RunEvent} item */
const isShown = (item) => view.showsOld || item.diff !== "old";

/**
 * Returns the index of an old path's counterpart in this run, or else `index` itself.
 * @param {number} index
 */
const newerPath = (index) =>
  run.paths[index].diff === "old" ? (run.paths[index].counterpart ?? index) : index;

/** @param {number} event */
function goToEvent(event) {
  const { when, path } = run.events[event];
  change({ time: when, playing: false, event, path: path === null ? null : newerPath(path) });
}

/**
 * Returns the offset of the last key at or before `time`, or of the first key if there is none.
 * @param {number[]} keys
 * @param {number} stride
 * @param {number} time
 */
const keyAt = (keys, stride, time) =>
  stride * Math.max(partitionPoint(keys.length / stride, (i) => keys[i * stride] <= time) - 1, 0);

/**
 * Writes into `out` the position and the velocity at `time`, between the key at offset `from` and
 * the next key. Curve in curve.h follows the same rule.
 * @param {number[]} keys
 * @param {number} from
 * @param {number} time
 * @param {number[]} out
 */
function interpolate(keys, from, time, out) {
  const to = Math.min(from + KEY_SIZE, keys.length - KEY_SIZE);
  const ticks = keys[to] - keys[from];
  const s = ticks > 0 ? clamp((time - keys[from]) / ticks, 0, 1) : 0;
  const seconds = ticks / run.rate;
  for (let i = 1; i <= 3; ++i) {
    const chord = keys[to + i] - keys[from + i];
    const leaving = keys[from + i + 3];
    const arriving = keys[to + i + 3];
    const bend = (leaving * seconds - chord) * (1 - s) - (arriving * seconds - chord) * s;
    out[i - 1] = keys[from + i] + chord * s + (ticks > 1 ? bend * s * (1 - s) : 0);
    out[i + 2] = leaving + (arriving - leaving) * s;
  }
  return out;
}

/**
 * @param {RunPath} path
 * @param {number} time
 * @param {number[]} out
 */
const stateAt = (path, time, out = []) =>
  interpolate(path.keys, keyAt(path.keys, KEY_SIZE, time), time, out);

/** @param {RunPath} path */
const startOf = (path) => path.keys[0];
/** @param {RunPath} path */
const endOf = (path) => path.keys[path.keys.length - KEY_SIZE];

/**
 * Calls `visit` at each key, and at enough times between them to draw straight lines.
 * @param {RunPath} path
 * @param {number} maxPieces
 * @param {(time: number, state: number[], isJoined: boolean) => void} visit
 */
function samplePath({ keys, jumps }, maxPieces, visit) {
  for (let at = 0; at < keys.length; at += KEY_SIZE) {
    visit(keys[at], keys.slice(at + 1, at + KEY_SIZE), at > 0 && !jumps.includes(at / KEY_SIZE));
    const ticks = keys[at + KEY_SIZE] - keys[at];
    const pieces = Math.min(Math.ceil(ticks), maxPieces);
    for (let piece = 1; piece < pieces; ++piece) {
      const time = keys[at] + (ticks * piece) / pieces;
      visit(time, interpolate(keys, at, time, []), true);
    }
  }
}

/**
 * @param {number[]} keys A body's positions or angles.
 * @param {number} time
 */
function trackAt(keys, time) {
  const from = keyAt(keys, 4, time);
  const to = Math.min(from + 4, keys.length - 4);
  const s = keys[to] > keys[from] ? Math.max((time - keys[from]) / (keys[to] - keys[from]), 0) : 0;
  return [1, 2, 3].map((i) => keys[from + i] + (keys[to + i] - keys[from + i]) * s);
}

/**
 * @param {RunBody} body
 * @param {number} time
 */
function statusAt({ statuses }, time) {
  const count = partitionPoint(statuses.length, (i) => statuses[i].from <= Math.ceil(time));
  return statuses[Math.max(count - 1, 0)];
}

const FOCUS = new THREE.Box3(vectorOf(run.focus[0]), vectorOf(run.focus[1]));
const FOCUS_SIZE = FOCUS.min.distanceTo(FOCUS.max);
const [RIGHT, UP, BACK] = run.axes.map((axis) => vectorOf(axis));

/**
 * Transforms from the scenario's frame to the stage's, which has Y up and the action along X. The
 * action is centred on the stage's origin, because a GPU's floats are too coarse far from it.
 */
const TO_STAGE = new THREE.Matrix4()
  .makeBasis(RIGHT, UP, BACK)
  .setPosition(FOCUS.getCenter(new THREE.Vector3()))
  .invert();
const STAGE_FOCUS = FOCUS.clone().applyMatrix4(TO_STAGE);

const FROM_STAGE = TO_STAGE.clone().invert();

/** @param {number[]} point */
const onStage = (point, out = new THREE.Vector3()) => out.fromArray(point).applyMatrix4(TO_STAGE);

// Draws paths, entities and events. Whole paths are on a canvas of their own, which playing does
// not repaint. What the traces agree on is grey, and the rest has the colour of its trace.

const TAIL_TICKS = 60;
const MOVERS = [...entities.values()].filter(({ paths }) => paths.length > 0);
const IS_TANGLED = MOVERS.reduce((sum, { paths }) => sum + paths[0].points.length / 3, 0) > 30000;

/**
 * Returns where an event is: at its own position, or else at its entity or its target.
 * @param {TraceEvent} event
 */
function placeOfEvent({ position, rows, entity, fields, tick }) {
  const trace = rows.findIndex((row) => row !== null);
  const index = lastIndexBy(traces[trace].ticks, tick);
  const target = entities.get(`${fields.find(([name]) => name === "target")?.[1]}`);
  return (
    position?.map(numberOf) ??
    placeOf(entity, trace, index) ??
    (target && placeOf(target, trace, index)) ??
    placeOf(entity, trace, index - 1)
  );
}

/** How the stretch that leads to a point is drawn. One that only repeats the reference is not. */
const STRETCHES = { agreed: 0, parted: 1, repeated: 2 };

/** For each trace and each of its ticks, the index of that tick in the reference, or -1. */
const IN_REFERENCE = traces.map(({ ticks }) => {
  const others = traces[data.reference].ticks;
  return ticks.map((tick) => {
    const index = lastIndexBy(others, tick);
    return others[index] === tick ? index : -1;
  });
});

/**
 * Returns the kind of each stretch of an entity's path, for each trace.
 * @param {TraceEntity} entity
 */
function stretchesOf({ paths }) {
  const kinds = paths.map(({ points }) => new Uint8Array(points.length / 3));
  const base = paths[data.reference];
  for (const { index: trace } of LAYERS.slice(1)) {
    const { start, points } = paths[trace];
    for (let i = 0; i < kinds[trace].length; ++i) {
      const index = IN_REFERENCE[trace][start + i];
      const j = index - base.start;
      if (index >= 0 && [0, 1, 2].every((k) => points[3 * i + k] === base.points[3 * j + k])) {
        kinds[trace][i] = STRETCHES.repeated;
      } else if (index >= 0 || !data.arePeers) {
        kinds[trace][i] = kinds[data.reference][j] = STRETCHES.parted;
      }
    }
    // The reference has also parted where the other trace of a pair has no such point at all.
    const { ticks } = traces[data.reference];
    const [from, to] = [start, start + kinds[trace].length - 1].map((i) => traces[trace].ticks[i]);
    kinds[data.reference].forEach((_, j, own) => {
      const tick = ticks[base.start + j];
      if (!(from <= tick && tick <= to) && !data.arePeers) {
        own[j] = STRETCHES.parted;
      }
    });
  }
  return kinds;
}

class TraceStage {
  camera = new Camera();
  /** @type {{x: number, y: number, choose: () => void}[]} What a click can pick. */
  targets = [];
  marked = traceEvents.flatMap((event, index) => {
    const place = event.isInput ? null : placeOfEvent(event);
    return place === null ? [] : [{ event, index, place }];
  });
  arePathsStale = true;
  /** The camera follows the size of the window until the user moves it. */
  isMoved = false;

  constructor() {
    const canvas = byId("places");
    let dragged = 0;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", ({ pointerId }) => {
      dragged = 0;
      canvas.setPointerCapture(pointerId);
    });
    canvas.addEventListener("pointermove", ({ buttons, movementX: x, movementY: y }) => {
      if (buttons !== 0) {
        dragged += Math.hypot(x, y);
        this.camera[view.from === "orbit" && buttons === 1 ? "turn" : "pan"](x, y);
        this.moved();
      }
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.camera.zoom(2 ** (-event.deltaY / 300), event.offsetX, event.offsetY);
      this.moved();
    });
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      /** @param {{x: number, y: number}} target */
      const gap = ({ x, y }) => Math.hypot(x - offsetX, y - offsetY);
      const near = this.targets.filter((target) => dragged < 4 && gap(target) < 14);
      near.sort((a, b) => gap(a) - gap(b))[0]?.choose();
    });
    new ResizeObserver(() => {
      this.arePathsStale = true;
      change();
    }).observe(byId("stage"));
  }

  moved() {
    this.arePathsStale = this.isMoved = true;
    change({ hasCameraMoved: true });
  }

  /** Frames the chosen entity's paths near this tick, or everything if the camera has moved. */
  frameChoice() {
    const extent = new Extent();
    view.entity?.paths.forEach(({ start, points }, i) => {
      const at = lastIndexBy(traces[i].ticks, view.time) - start;
      const [from, to] = [at - TAIL_TICKS, at + TAIL_TICKS].map((end) => 3 * Math.max(end, 0));
      extent.add(points.subarray(from, to));
    });
    const wasMoved = this.isMoved;
    this.moved();
    this.isMoved = !wasMoved && !extent.isEmpty();
    this.camera.frame(this.isMoved ? extent : WORLD);
  }

  /**
   * Strokes an entity's paths between two times.
   * @param {CanvasRenderingContext2D} pen
   * @param {TraceEntity} entity
   * @param {number} from
   * @param {number} to
   */
  strokePaths(pen, entity, from, to) {
    for (const stretch of [STRETCHES.agreed, STRETCHES.parted]) {
      LAYERS.forEach((trace) => this.strokePath(pen, entity, trace, [from, to], stretch));
    }
  }

  /**
   * Strokes the stretches of one kind in one path.
   * @param {CanvasRenderingContext2D} pen
   * @param {TraceEntity} entity
   * @param {Trace} trace
   * @param {number[]} times
   * @param {number} stretch
   */
  strokePath(pen, entity, trace, [from, to], stretch) {
    const { start, points } = entity.paths[trace.index];
    const first = Math.max(lastIndexBy(trace.ticks, from), start);
    const last = Math.min(lastIndexBy(trace.ticks, to), start + points.length / 3 - 1);
    const kinds = (entity.stretches ??= stretchesOf(entity))[trace.index];
    let [lastX, lastY, isDown] = [NaN, NaN, false];
    pen.beginPath();
    for (let index = first; index <= last; ++index) {
      const x = this.camera.x(points, 3 * (index - start));
      const y = this.camera.y(points, 3 * (index - start));
      const step = Math.abs(x - lastX) + Math.abs(y - lastY);
      if (Number.isNaN(step) || kinds[index - start] !== stretch) {
        [lastX, lastY, isDown] = [x, y, false];
      } else if (step > 3 || index === last || kinds[index - start + 1] !== stretch) {
        if (!isDown) {
          pen.moveTo(lastX, lastY);
        }
        pen.lineTo(x, y);
        [lastX, lastY, isDown] = [x, y, true];
      }
    }
    pen.strokeStyle = stretch === STRETCHES.parted ? trace.colour : AGREED_COLOUR;
    pen.stroke();
  }

  paintPaths() {
    const { pen } = freshPen(byId("paths"));
    pen.globalAlpha = clamp(4 / MOVERS.length, 0.12, 0.4);
    for (const entity of view.wholePaths ? MOVERS : []) {
      this.strokePaths(pen, entity, -Infinity, Infinity);
    }
    pen.globalAlpha = 0.6;
    if (view.wholePaths && view.entity?.paths.length) {
      this.strokePaths(pen, view.entity, -Infinity, Infinity);
    }
    this.paintMatches(pen);
  }

  /**
   * Rings the events that match the filter, whatever the tick.
   * @param {CanvasRenderingContext2D} pen
   */
  paintMatches(pen) {
    const matches = new Set(view.matches);
    const ringed = new Set();
    Object.assign(pen, { globalAlpha: 1, strokeStyle: COLOURS.match, lineWidth: 2 });
    for (const { place } of this.marked.filter(({ index }) => matches.has(index))) {
      const [x, y] = [this.camera.x(place), this.camera.y(place)].map(Math.round);
      if (ringed.size < ringed.add(`${x >> 1} ${y >> 1}`).size) {
        pen.beginPath();
        pen.arc(x, y, matches.size > 500 ? 4 : 9, 0, 2 * Math.PI);
        pen.stroke();
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} tick */
  paintEvents(pen, tick) {
    const isCrowded = this.marked.length > 200;
    for (const { event, index, place } of this.marked) {
      const isRecent = tick - TAIL_TICKS <= event.tick && event.tick <= tick;
      if (isRecent || (view.wholePaths && !isCrowded)) {
        const [x, y] = [this.camera.x(place), this.camera.y(place)];
        pen.globalAlpha = isRecent ? 1 : 0.35;
        pen.fillStyle = markerOf(event).colour;
        const label = event.tick === tick ? ` ${event.name}` : "";
        pen.fillText(`✕${label}`, x - 4, y + 4);
        this.targets.push({ x, y, choose: () => goToTraceEvent(index) });
      }
    }
    pen.globalAlpha = 1;
  }

  /**
   * Draws an entity as a dot, and as a ring for each other trace in which it is somewhere else.
   * @param {CanvasRenderingContext2D} pen
   * @param {TraceEntity} entity
   * @param {(number[] | null | undefined)[]} places A trace that is not compared has undefined.
   * @param {boolean} isNamed
   */
  paintEntity(pen, entity, places, isNamed) {
    const hasParted = new Set(places.filter((place) => place !== undefined).map(String)).size > 1;
    const drawn = new Set();
    let named = [Infinity, Infinity];
    for (const trace of LAYERS) {
      const place = places[trace.index];
      if (!place || drawn.has(`${place}`)) {
        continue;
      }
      const isFirst = drawn.add(`${place}`).size === 1;
      const [x, y] = [this.camera.x(place), this.camera.y(place)];
      const isApart = Math.hypot(x - named[0], y - named[1]) > 30;
      pen.fillStyle = pen.strokeStyle = hasParted ? trace.colour : AGREED_COLOUR;
      pen.beginPath();
      pen.arc(x, y, isFirst ? 3.5 : 6.5, 0, 2 * Math.PI);
      pen[isFirst ? "fill" : "stroke"]();
      if (entity === view.entity) {
        pen.strokeStyle = "#fff";
        pen.strokeRect(x - 10, y - 10, 20, 20);
      }
      if (isApart && (isNamed || entity === view.entity)) {
        named = [x, y];
        pen.fillStyle = entity === view.entity ? "#fff" : "#8e9ab0";
        pen.fillText(entity.name.slice(0, 32), x + 13, y - 6);
      }
      this.targets.push({ x, y, choose: () => chooseEntity(entity) });
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  paintScale(pen) {
    const { scale } = this.camera;
    const length = +(10 ** Math.floor(Math.log10(150 / scale))).toPrecision(1);
    pen.fillStyle = "#8e9ab0";
    pen.fillRect(12, 26, length * scale, 1);
    pen.fillText(`${length}   ${this.camera.describeAxes()}`, 12, 20);
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    const { pen, width, height } = freshPen(byId("places"));
    Object.assign(this.camera, { width, height }).aim();
    this.isMoved &&= changes.from === undefined;
    if (changes.camera?.length === 6 && changes.camera[3] > 0) {
      this.camera.restore(changes.camera);
      this.arePathsStale = this.isMoved = true;
    }
    if (!this.isMoved) {
      this.camera.frame(WORLD);
    }
    const { from, isFlipped, wholePaths, entity: chosen, matches } = changes;
    if (
      this.arePathsStale ||
      matches !== undefined ||
      (from ?? isFlipped ?? wholePaths ?? chosen) !== undefined
    ) {
      this.paintPaths();
    }
    this.arePathsStale = false;
    this.targets = [];
    pen.font = "11px system-ui, sans-serif";
    pen.lineJoin = "round";
    const tick = shownTick();
    const states = statesAt(tick);
    const areAllStale = states.every(({ isCompared }) => !isCompared);
    const present = MOVERS.map((entity) => ({
      entity,
      places: states.map(({ index, isCompared }, i) =>
        isCompared || areAllStale ? placeOf(entity, i, index) : undefined,
      ),
    })).filter(({ places }) => places.some(Boolean));
    if (!view.wholePaths && view.entity?.paths.length) {
      pen.globalAlpha = 0.5;
      this.strokePaths(pen, view.entity, tick - 5 * TAIL_TICKS, tick + 5 * TAIL_TICKS);
    }
    for (const { entity } of present) {
      pen.globalAlpha = entity === view.entity ? 1 : 0.6;
      pen.lineWidth = entity === view.entity ? 2.5 : 1;
      this.strokePaths(pen, entity, tick - TAIL_TICKS, tick);
    }
    pen.lineWidth = 1.5;
    this.paintEvents(pen, tick);
    present.forEach(({ entity, places }) =>
      this.paintEntity(pen, entity, places, present.length <= 24),
    );
    this.paintScale(pen);
  }
}

// Plots the chosen field in every trace. Below that it plots how far apart the traces are, on a
// scale of powers of ten, since a desync starts far too small to show in the values.

/** @typedef {Reading & {tick: number, areFresh: boolean[]}} Sample */

/**
 * Returns a field's value in each tick that has one.
 * @param {TraceEntity} entity
 * @param {string} name
 * @returns {Sample[]}
 */
function samplesOf(entity, name) {
  const field = entity.fields.find((one) => one[0] === name);
  if (field !== undefined) {
    return [...TICKS].map((tick) => {
      const states = statesAt(tick);
      const areFresh = states.map(({ isCompared }) => isCompared);
      const { cells, differs } = readState(field, states);
      return { tick, areFresh, cells, differs };
    });
  }
  return entity.events
    .filter((event) => name === event.name || name.startsWith(`${event.name} `))
    .map((event) => ({
      tick: event.tick,
      areFresh: traces.map(() => true),
      ...readEvent(event, name === event.name ? null : name.slice(event.name.length + 1)),
    }));
}

/** @param {number} number */
const axisLabel = (number) =>
  number !== 0 && (Math.abs(number) >= 1e7 || Math.abs(number) < 1e-3)
    ? number.toExponential(2)
    : `${+number.toPrecision(6)}`;

/** @param {number[]} numbers */
const rangeOf = (numbers) => [
  numbers.reduce((a, b) => Math.min(a, b), Infinity),
  numbers.reduce((a, b) => Math.max(a, b), -Infinity),
];

class TracePlot {
  static LEFT = 76;
  canvas = byId("curves");
  /** @type {Sample[]} */
  samples = [];
  /** State is drawn as lines, and the fields of events as dots. */
  isState = true;
  width = 1;
  from = data.first;
  to = data.last;
  /** @type {ImageData | null} The plot without its cursor. */
  picture = null;

  constructor() {
    /** @param {MouseEvent} event */
    const seek = (event) => event.buttons === 1 && pauseAt(Math.round(this.timeAt(event.offsetX)));
    this.canvas.addEventListener("pointerdown", seek);
    this.canvas.addEventListener("pointermove", seek);
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pivot = this.timeAt(event.offsetX);
      const factor = Math.max(2 ** (event.deltaY / 200), 8 / (this.to - this.from || 1));
      this.show(pivot - (pivot - this.from) * factor, pivot + (this.to - pivot) * factor);
    });
    this.canvas.addEventListener("dblclick", () => this.show(data.first, data.last));
    new ResizeObserver(() => this.show(this.from, this.to)).observe(byId("plot"));
  }

  /** @param {number} from @param {number} to */
  show(from, to) {
    this.from = Math.max(from, data.first);
    this.to = Math.min(to, data.last);
    this.picture = null;
    change();
  }

  pixelsPerTick = () => (this.width - TracePlot.LEFT - 14) / (this.to - this.from || 1);
  /** @param {number} time */
  xOf = (time) => TracePlot.LEFT + (time - this.from) * this.pixelsPerTick();
  /** @param {number} x */
  timeAt = (x) =>
    clamp(this.from + (x - TracePlot.LEFT) / this.pixelsPerTick(), this.from, this.to);

  /**
   * Draws a lane's frame and labels, and returns where a value is in it.
   * @param {CanvasRenderingContext2D} pen
   * @param {number[]} lane Its top and its bottom.
   * @param {number[]} range Its lowest value and its highest.
   * @param {(value: number) => string} label
   */
  startLane(pen, [top, bottom], [low, high], label) {
    /** @param {number} value */
    const yOf = (value) =>
      bottom - 4 - (bottom - top - 8) * (high > low ? (value - low) / (high - low) : 0.5);
    pen.fillStyle = "#151a22";
    pen.fillRect(TracePlot.LEFT, top, this.xOf(this.to) - TracePlot.LEFT, bottom - top);
    pen.fillStyle = "#8e9ab0";
    pen.textAlign = "right";
    for (const value of low <= high ? [low, high] : []) {
      pen.fillText(label(value), TracePlot.LEFT - 6, yOf(value) + 3);
    }
    pen.textAlign = "left";
    return yOf;
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} lane @param {Sample[]} samples */
  paintValues(pen, lane, samples) {
    const numbers = samples.flatMap(({ cells }) => cells.map(numberOf)).filter(Number.isFinite);
    const yOf = this.startLane(pen, lane, rangeOf(numbers), axisLabel);
    if (numbers.length === 0) {
      pen.fillText("The field has no numbers here.", TracePlot.LEFT + 8, lane[0] + 16);
    }
    const differsAt = (/** @type {number} */ i) => samples[i]?.differs.includes(true) ?? false;
    const hasDots = !this.isState || samples.length < 100;
    /** @param {number} trace @param {string} colour @param {number} width @param {boolean} differs */
    const stroke = (trace, colour, width, differs) => {
      Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
      pen.beginPath();
      let [lastX, lastY] = [NaN, NaN];
      samples.forEach(({ tick, cells, areFresh }, i) => {
        const value = numberOf(cells[trace]);
        const [x, y] = [this.xOf(tick), Number.isFinite(value) ? yOf(value) : NaN];
        if (areFresh[trace] && !(x - lastX + Math.abs(y - lastY) < 1)) {
          const isDrawn = differsAt(i) === differs;
          pen[isDrawn && this.isState && !Number.isNaN(lastY) ? "lineTo" : "moveTo"](x, y);
          [lastX, lastY] = [x, y];
          if (isDrawn && hasDots) {
            pen.fillRect(x - width - 1, y - width - 1, 2 * width + 2, 2 * width + 2);
          }
        }
      });
      pen.stroke();
    };
    pen.lineJoin = "round";
    LAYERS.forEach(({ index }) => stroke(index, AGREED_COLOUR, 1, false));
    // The reference is the widest, so that it shows under a trace that is very near it.
    LAYERS.forEach(({ index, colour }, layer) => stroke(index, colour, layer === 0 ? 3 : 1, true));
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} lane @param {Sample[]} samples */
  paintDistances(pen, lane, samples) {
    const bars = LAYERS.flatMap(({ index, colour }) =>
      samples
        .filter(({ differs }) => differs[index])
        .map(({ tick, cells }) => {
          const power = Math.log10(distanceBetween(cells[index], cells[data.reference]));
          return { tick, colour, power };
        }),
    );
    const powers = bars.map(({ power }) => power).filter(Number.isFinite);
    const yOf = this.startLane(pen, lane, rangeOf(powers), (power) => axisLabel(10 ** power));
    const width = clamp(this.pixelsPerTick(), 2, 8);
    for (const { tick, colour, power } of bars) {
      // A difference that has no size, as between two texts, fills the lane.
      const top = Number.isFinite(power) ? yOf(power) : lane[0];
      pen.fillStyle = colour;
      pen.fillRect(this.xOf(tick) - width / 2, top, width, lane[1] - top);
    }
    const { name } = traces[data.reference];
    pen.fillStyle = "#8e9ab0";
    const caption = bars.length > 0 ? `distance from ${name}, on a log scale` : "no difference";
    pen.fillText(caption, TracePlot.LEFT, lane[0] - 4);
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    const { entity, field } = view;
    if (changes.entity !== undefined || changes.field !== undefined) {
      this.samples = entity === null || field === null ? [] : samplesOf(entity, field);
      this.isState = entity?.fields.some(([name]) => name === field) ?? false;
      byId("plot-title").textContent = field === null ? "" : `${entity?.name}: ${field}`;
      // The plot spans the field's own ticks, since a bullet lives for only a few of them.
      const present = this.samples.filter(({ cells }) => cells.some((cell) => cell !== null));
      const ticks = present.map(({ tick }) => tick);
      const [from, to] =
        this.isState && ticks.length > 0 ? rangeOf(ticks) : [data.first, data.last];
      const margin = Math.max(4, (to - from) / 20);
      this.from = Math.max(from - margin, data.first);
      this.to = Math.min(to + margin, data.last);
      this.picture = null;
    }
    if (changes.time !== undefined && (view.time < this.from || view.time > this.to)) {
      const reach = (this.to - this.from) / 2;
      const middle = clamp(view.time, data.first + reach, data.last - reach);
      this.show(middle - reach, middle + reach);
    }
    const { pen, width, height } = freshPen(this.canvas);
    this.width = width;
    const bottom = height - 20;
    if (this.picture !== null) {
      pen.putImageData(this.picture, 0, 0);
    } else if (width > 0 && height > 0) {
      const samples = this.samples.filter(({ tick }) => this.from <= tick && tick <= this.to);
      const split = traces.length > 1 ? Math.round(0.62 * bottom) : bottom;
      pen.font = "10px system-ui, sans-serif";
      this.paintValues(pen, [6, split], samples);
      if (traces.length > 1) {
        this.paintDistances(pen, [split + 16, bottom], samples);
      }
      pen.fillStyle = "#8e9ab0";
      pen.fillText(`tick ${Math.ceil(this.from)}`, TracePlot.LEFT, height - 7);
      pen.textAlign = "right";
      pen.fillText(`${Math.floor(this.to)}`, this.xOf(this.to), height - 7);
      this.picture = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    }
    pen.fillStyle = "#ffffffb0";
    pen.fillRect(this.xOf(shownTick()) - 0.5, 6, 1, bottom - 6);
  }
}

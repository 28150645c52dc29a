// The chosen projectile: its state, plots of its height and speed, and its events.

/** The size of a plot, and the edges of its curves, in pixels. */
const PLOT = { width: 294, height: 62, top: 17, bottom: 57, left: 4, right: 290 };
const MAX_HISTORY = 200;

/** @type {Record<string, (state: number[]) => number>} */
const MEASURES = {
  height: (state) => vectorOf(state).dot(UP),
  speed: (state) => vectorOf(state, 3).length(),
};

/** @param {number} number */
const formatNumber = (number) => number.toFixed(FOCUS_SIZE < 1 ? 5 : 3).replace(/^-(?=[0.]+$)/, "");

class Inspector {
  /** @type {RunPath[]} The chosen path, and then its counterpart in the other run, if any. */
  paths = [];
  /** @type {number[]} */
  history = [];
  start = 0;
  end = 0;

  constructor() {
    byId("shot-close").addEventListener("click", () => change({ path: null, event: null }));
    byId("plots").addEventListener("pointerdown", ({ clientX }) => {
      const x = clientX - byId("plots").getBoundingClientRect().left;
      pauseAt(Math.round(mapLinear(x, PLOT.left, PLOT.right, this.start, this.end)));
    });
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    byId("inspector").hidden = view.path === null;
    if (view.path === null) {
      return;
    }
    const hasNewPaths = changes.path !== undefined || changes.showsOld !== undefined;
    if (hasNewPaths) {
      this.choose(view.path);
    }
    this.paintState(this.paths[0]);
    for (const cursor of byId("plots").querySelectorAll("line")) {
      cursor.setAttribute("transform", `translate(${this.xOf(view.time)})`);
    }
    if (hasNewPaths || changes.time !== undefined) {
      const rows = this.history.slice(0, MAX_HISTORY).map((index) => eventRow(index, false));
      const more = this.history.length - rows.length;
      const note = element("p", `The list of events has ${more.toLocaleString("en")} more.`);
      byId("history").replaceChildren(...rows, ...(more > 0 ? [note] : []));
    }
  }

  /** @param {number} index */
  choose(index) {
    const { id, type, counterpart, diff } = run.paths[index];
    const both = counterpart !== null && view.showsOld ? [index, counterpart] : [index];
    this.paths = both.map((one) => run.paths[one]);
    this.history = [...run.events.keys()].filter((i) => both.includes(run.events[i].path ?? -1));
    this.start = Math.min(...this.paths.map(startOf));
    this.end = Math.max(...this.paths.map(endOf));
    byId("shot-id").textContent = id;
    byId("shot-type").textContent =
      type + (diff === "old" ? `, only in the ${run.oldName} run` : "");
    const plots = this.end > this.start ? Object.keys(MEASURES) : [];
    byId("plots").innerHTML = plots.map((name) => this.plot(name)).join("");
  }

  /** @param {number} time */
  xOf = (time) => mapLinear(time, this.start, this.end, PLOT.left, PLOT.right);

  /** @param {RunPath} path */
  paintState(path) {
    const state = stateAt(path, view.time);
    const end = this.history.map((i) => run.events[i]).find(({ name }) => name === "end");
    const hasEnded =
      view.time > endOf(path) ||
      (view.time === endOf(path) && end !== undefined && end.when <= view.time);
    const phase =
      view.time < startOf(path) ? "not yet fired" : hasEnded ? "ended after" : "flight time";
    const age = clamp(view.time, startOf(path), endOf(path)) - startOf(path);
    /** @param {number} ticks */
    const inSeconds = (ticks) => ["", "", `${(ticks / run.rate).toFixed(3)} s`];
    const isRay = startOf(path) === endOf(path) && end === undefined;
    const rows = isRay
      ? [tableRow("end point", stateAt(path, Infinity).slice(0, 3).map(formatNumber))]
      : [
          tableRow(phase, inSeconds(age)),
          tableRow("position", state.slice(0, 3).map(formatNumber)),
          tableRow("velocity", state.slice(3).map(formatNumber)),
          tableRow("speed", ["", "", formatNumber(MEASURES.speed(state))]),
        ];
    const rewind = path.rewind > 0 ? [tableRow("rewind", inSeconds(path.rewind))] : [];
    byId("shot-state").replaceChildren(...rows, ...rewind);
  }

  /**
   * Returns a plot as SVG markup, which has no text from the scenario.
   * @param {string} name
   */
  plot(name) {
    let [low, high] = [Infinity, -Infinity];
    const lines = this.paths.map((path) => {
      /** @type {[number, number][]} */
      const points = [];
      samplePath(path, 48, (time, state) => {
        const value = MEASURES[name](state);
        [low, high] = [Math.min(low, value), Math.max(high, value)];
        points.push([this.xOf(time), value]);
      });
      return points;
    });
    /** @param {number} value */
    const yOf = (value) =>
      lerp(PLOT.top, PLOT.bottom, high - low > 0.001 ? (high - value) / (high - low) : 0.5);
    const curves = lines.map((points, i) => {
      const places = points.map(([x, value]) => `${x.toFixed(1)} ${yOf(value).toFixed(1)}`);
      return `<path class="${this.paths[i].diff}" d="M${places.join("L")}"/>`;
    });
    const range = `${formatNumber(low)} to ${formatNumber(high)}`;
    return `<svg width="${PLOT.width}" height="${PLOT.height}" role="img" aria-label="${name}">
      <text x="6" y="12">${name}</text>
      <text x="${PLOT.width - 6}" y="12" text-anchor="end">${range}</text>
      ${curves.join("")}
      <line y1="${PLOT.top - 2}" y2="${PLOT.height}"/>
    </svg>`;
  }
}

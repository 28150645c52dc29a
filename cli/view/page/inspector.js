// The chosen projectile: its state, plots of its height and speed, and its events.

const PLOT = { width: 294, height: 62, top: 17, bottom: 5, side: 4 };
const MAX_HISTORY = 200;

/** @type {Record<string, (state: number[]) => number>} */
const MEASURES = {
  height: (state) => new THREE.Vector3().fromArray(state).dot(new THREE.Vector3(...run.up)),
  speed: (state) => Math.hypot(state[3], state[4], state[5]),
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svgElement(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, `${value}`));
  made.textContent = text;
  return made;
}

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
      byId("history").replaceChildren(...this.history.map((index) => eventRow(index, false)));
    }
  }

  /** @param {number} index */
  choose(index) {
    const { id, type, counterpart, diff } = run.paths[index];
    const both = counterpart !== null && view.showsOld ? [index, counterpart] : [index];
    this.paths = both.map((one) => run.paths[one]);
    this.history = [...run.events.keys()]
      .filter((i) => both.includes(run.events[i].path ?? -1))
      .slice(0, MAX_HISTORY);
    this.start = Math.min(...this.paths.map(startOf));
    this.end = Math.max(...this.paths.map(endOf));
    byId("shot-id").textContent = id;
    byId("shot-type").textContent =
      type + (diff === "old" ? `, only in the ${run.oldName} run` : "");
    const plots = this.end > this.start ? Object.keys(MEASURES) : [];
    byId("plots").replaceChildren(...plots.map((name) => this.plot(name)));
  }

  /** @param {number} time */
  xOf(time) {
    return (
      PLOT.side + ((time - this.start) / (this.end - this.start)) * (PLOT.width - 2 * PLOT.side)
    );
  }

  /** @param {RunPath} path */
  paintState(path) {
    const state = stateAt(path, view.time);
    const end = this.history.map((i) => run.events[i]).find(({ name }) => name === "end");
    const hasEnded =
      view.time > endOf(path) ||
      (view.time === endOf(path) && end !== undefined && end.when <= view.time);
    const phase = view.time < startOf(path) ? "not yet fired" : hasEnded ? "ended" : "live";
    const age = Math.min(Math.max(view.time, startOf(path)), endOf(path)) - startOf(path);
    /** @param {number} ticks */
    const inSeconds = (ticks) => ["", "", `${(ticks / run.rate).toFixed(3)} s`];
    const isRay = startOf(path) === endOf(path) && end === undefined;
    const rows = {
      ...(!isRay && { [phase]: inSeconds(age) }),
      [isRay ? "reaches" : "position"]: stateAt(path, isRay ? Infinity : view.time)
        .slice(0, 3)
        .map(formatNumber),
      ...(!isRay && {
        velocity: state.slice(3).map(formatNumber),
        speed: ["", "", formatNumber(MEASURES.speed(state))],
      }),
      ...(path.rewind > 0 && { rewind: inSeconds(path.rewind) }),
    };
    byId("shot-state").replaceChildren(
      ...Object.entries(rows).map(([name, cells]) => tableRow(name, cells)),
    );
  }

  /** @param {string} name */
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
      PLOT.top +
      (high - low > 0.001 ? (high - value) / (high - low) : 0.5) *
        (PLOT.height - PLOT.top - PLOT.bottom);
    const plot = svgElement("svg", {
      width: PLOT.width,
      height: PLOT.height,
      role: "img",
      "aria-label": name,
    });
    plot.append(
      svgElement("text", { x: 6, y: 12 }, name),
      svgElement(
        "text",
        { x: PLOT.width - 6, y: 12, "text-anchor": "end" },
        `${formatNumber(low)} to ${formatNumber(high)}`,
      ),
      ...lines.map((points, i) =>
        svgElement("path", {
          class: this.paths[i].diff,
          d: `M${points.map(([x, value]) => `${x.toFixed(1)} ${yOf(value).toFixed(1)}`).join("L")}`,
        }),
      ),
      svgElement("line", { y1: PLOT.top - 2, y2: PLOT.height }),
    );
    plot.addEventListener("pointerdown", ({ clientX }) => {
      const share =
        (clientX - plot.getBoundingClientRect().left - PLOT.side) / (PLOT.width - 2 * PLOT.side);
      change({ time: Math.round(this.start + share * (this.end - this.start)), playing: false });
    });
    return plot;
  }
}

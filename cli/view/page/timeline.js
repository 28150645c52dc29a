// Playing, stepping and scrubbing.

const SPEEDS = [0.02, 0.1, 0.25, 0.5, 1, 2, 5, 20];

class Timeline {
  scrub = inputById("scrub");
  speeds = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** @type {number | null} When the last frame was painted, during playback. */
  lastFrame = null;

  /** @param {TimelineRules} rules */
  constructor(rules) {
    this.rules = rules;
    Object.assign(this.scrub, { min: run.first, max: run.last });
    this.scrub.addEventListener("input", () => pauseAt(Math.round(+this.scrub.value)));
    this.speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)));
    this.speeds.addEventListener("change", () => change({ speed: +this.speeds.value }));
    byId("play").addEventListener("click", Timeline.playOrPause);
    byId("back").addEventListener("click", () => this.step(-1));
    byId("forward").addEventListener("click", () => this.step(1));
    new ResizeObserver(() => this.paintMarks()).observe(byId("track"));
  }

  static playOrPause() {
    const start = view.time < run.last ? view.time : run.first;
    change({ playing: !view.playing, time: view.playing ? Math.round(view.time) : start });
  }

  /** @param {number} ticks */
  step(ticks) {
    pauseAt(this.rules.step(ticks));
  }

  /** @param {1 | -1} way */
  static changeSpeed(way) {
    change({ speed: SPEEDS[SPEEDS.indexOf(view.speed) + way] ?? view.speed });
  }

  paintMarks() {
    const { pen, width, height } = freshPen(byId("ticks"));
    /** @param {number} time */
    const xOf = (time) =>
      Math.round(((time - run.first) / Math.max(run.last - run.first, 1)) * (width - 3));
    if (run.firstDifference !== null) {
      pen.fillStyle = `${COLOURS.old}1c`;
      pen.fillRect(xOf(run.firstDifference.when), 0, width, height);
    }
    // A large run has many marks on each pixel, of which only the last would show.
    /** @type {string[][]} */
    const lanes = [[], [], []];
    this.rules.paintMarks((lane, colour, time) => (lanes[lane][xOf(time)] = colour));
    lanes.forEach((colours, lane) =>
      colours.forEach((colour, x) => {
        pen.fillStyle = colour;
        pen.fillRect(x, 4 + 9 * lane, 3, 8);
      }),
    );
  }

  paint() {
    this.scrub.value = `${view.time}`;
    this.speeds.value = `${view.speed}`;
    byId("play").textContent = view.playing ? "Pause" : "Play";
    byId("clock").textContent = this.rules.describe();
    const now = performance.now();
    const seconds = Math.min((now - (this.lastFrame ?? now)) / 1000, 0.25);
    this.lastFrame = view.playing ? now : null;
    if (view.playing) {
      // Advance after the other painters have run, so that they all see the same time.
      queueMicrotask(() => {
        const time = this.rules.advance(seconds * view.speed);
        change({ time, playing: view.time < run.last });
      });
    }
  }
}

// Playing, stepping and scrubbing.

const SPEEDS = [0.02, 0.1, 0.25, 0.5, 1, 2, 5, 20];

class Timeline {
  scrub = inputById("scrub");
  speeds = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** @type {number | null} When the last frame was painted, during playback. */
  lastFrame = null;

  constructor() {
    Object.assign(this.scrub, { min: run.first, max: run.last });
    this.scrub.addEventListener("input", () => pauseAt(Math.round(+this.scrub.value)));
    this.speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)));
    this.speeds.addEventListener("change", () => change({ speed: +this.speeds.value }));
    byId("play").addEventListener("click", Timeline.playOrPause);
    byId("back").addEventListener("click", () => Timeline.step(-1));
    byId("forward").addEventListener("click", () => Timeline.step(1));
    new ResizeObserver(Timeline.paintEvents).observe(byId("track"));
  }

  static playOrPause() {
    const start = view.time < run.last ? view.time : run.first;
    change({ playing: !view.playing, time: view.playing ? Math.round(view.time) : start });
  }

  /** @param {number} ticks */
  static step(ticks) {
    pauseAt(ticks + (ticks > 0 ? Math.floor(view.time) : Math.ceil(view.time)));
  }

  /** @param {1 | -1} way */
  static changeSpeed(way) {
    change({ speed: SPEEDS[SPEEDS.indexOf(view.speed) + way] ?? view.speed });
  }

  /**
   * Returns a later time if `time` is in a long wait with nothing in flight, so playback skips it.
   * @param {number} time
   */
  static skipIdleTime(time) {
    const done = partitionPoint(run.events.length, (i) => run.events[i].when <= time);
    const before = run.events[done - 1]?.when ?? run.first;
    const next = run.events[done]?.when ?? run.last;
    const isIdle = time - before > 2 * run.rate && next - time > 10 * run.rate;
    return isIdle && !run.paths.some(isInFlight) ? next - 2 * run.rate : time;
  }

  /** Draws a stroke for each event: shots low, contacts in the middle, and damage high. */
  static paintEvents() {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("ticks"));
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    /** @param {number} time */
    const xOf = (time) =>
      Math.round(((time - run.first) / Math.max(run.last - run.first, 1)) * (width - 3));
    if (run.firstDifference !== null) {
      pen.fillStyle = `${COLOURS.old}1c`;
      pen.fillRect(xOf(run.firstDifference.when), 0, width, height);
    }
    for (const event of run.events) {
      const isDamage = ["hit", "kill", "splash"].includes(event.name);
      const lane = isDamage ? 0 : event.name === "fire" ? 2 : 1;
      pen.fillStyle = event.diff === "old" ? COLOURS.old : markerOf(event).colour;
      if (event.name !== "end") {
        pen.fillRect(xOf(event.when), 4 + 9 * lane, 3, 8);
      }
    }
  }

  paint() {
    this.scrub.value = `${view.time}`;
    this.speeds.value = `${view.speed}`;
    byId("play").textContent = view.playing ? "Pause" : "Play";
    byId("clock").textContent =
      `tick ${Math.ceil(view.time)} · ${(view.time / run.rate).toFixed(3)} s`;
    const now = performance.now();
    const seconds = Math.min((now - (this.lastFrame ?? now)) / 1000, 0.25);
    this.lastFrame = view.playing ? now : null;
    if (view.playing) {
      // Advance after the other painters have run, so that they all see the same time.
      queueMicrotask(() => {
        const time = Timeline.skipIdleTime(view.time + seconds * run.rate * view.speed);
        change({ time, playing: view.time < run.last });
      });
    }
  }
}

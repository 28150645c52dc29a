// Puts the page of a run of the simulator together.

function makeStage() {
  try {
    return new Stage();
  } catch (error) {
    addNotice(`The scene cannot be drawn here, since it needs WebGL. ${error}`);
    return null;
  }
}

function describeRun() {
  const shots = run.paths.filter(({ diff }) => diff !== "old").length;
  byId("name").textContent = run.name;
  byId("totals").textContent =
    `${counted(shots, "projectile")} · ticks ${run.first} to ${run.last} · digest ${run.digest}`;
  byId("old").hidden = !HAS_OLD;
  byId("old").textContent = run.oldName.replace(/^./, (first) => first.toUpperCase());
  byId("report").hidden = run.report.length === 0;
  for (const { text, tone } of run.report) {
    const [, side] = /^ +(\w+)/.exec(text) ?? [];
    const colour = side === run.oldName ? "old" : side === "now" ? "changed" : tone;
    byId("report-lines").append(element("div", text, colour));
  }
  byId("to-difference").hidden = run.firstDifference === null;
  run.notices.forEach(addNotice);
}

function writeLegend() {
  const entries = HAS_OLD
    ? [
        ["—", COLOURS.now, "changed"],
        ["- -", COLOURS.old, `${run.oldName}, estimated between events`],
        ["—", COLOURS.quiet, "same"],
      ]
    : TYPES.slice(0, TYPE_COLOURS.length).map((type, i) => ["—", TYPE_COLOURS[i], type]);
  for (const [name, { colour, shape }] of MARKERS) {
    if (run.events.some((event) => event.name === name)) {
      entries.push([GLYPHS[shape], colour, name]);
    }
  }
  if (HAS_PLANE || !HAS_VOXELS) {
    entries.push(["#", COLOURS.quiet, `squares of ${+GRID_STEP.toPrecision(1)}`]);
  }
  showLegend(entries);
}

function goToFirstDifference() {
  if (run.firstDifference !== null) {
    const { when, path } = run.firstDifference;
    const event = run.events.findIndex((one) => one.when === when && one.diff !== "same");
    change({ time: when, path, event: event < 0 ? null : event, playing: false });
  }
}

/** Goes to the tick and the projectile in the URL, as in "#tick=212&projectile=bow@180". */
function readUrl() {
  const given = new URLSearchParams(location.hash.slice(1));
  const tick = Number.parseFloat(given.get("tick") ?? "");
  const path = run.paths.findIndex(({ id }) => id === given.get("projectile"));
  change({ ...(Number.isFinite(tick) && { time: tick }), ...(path >= 0 && { path, event: null }) });
}

/**
 * Returns a later time if `time` is in a long wait with nothing in flight, so playback skips it.
 * @param {number} time
 */
function skipIdleTime(time) {
  const done = partitionPoint(run.events.length, (i) => run.events[i].when <= time);
  const before = run.events[done - 1]?.when ?? run.first;
  const next = run.events[done]?.when ?? run.last;
  const isIdle = time - before > 2 * run.rate && next - time > 10 * run.rate;
  return isIdle && !run.paths.some(isInFlight) ? next - 2 * run.rate : time;
}

/** @type {TimelineRules} Shots are marked low, contacts in the middle, and damage high. */
const SHOT_TIMELINE = {
  step: (ticks) => ticks + (ticks > 0 ? Math.floor(view.time) : Math.ceil(view.time)),
  advance: (seconds) => skipIdleTime(view.time + seconds * run.rate),
  describe: () => `tick ${Math.ceil(view.time)} · ${(view.time / run.rate).toFixed(3)} s`,
  paintMarks(mark) {
    for (const event of run.events.filter(({ name }) => name !== "end")) {
      const isDamage = ["hit", "kill", "splash"].includes(event.name);
      const lane = isDamage ? 0 : event.name === "fire" ? 2 : 1;
      mark(lane, event.diff === "old" ? COLOURS.old : markerOf(event).colour, event.when);
    }
  },
};

describeRun();
writeLegend();
const stage = makeStage();
const eventList = new EventList(SHOT_EVENTS);
const timeline = new Timeline(SHOT_TIMELINE);
for (const part of [stage, eventList, new Inspector(), timeline]) {
  painters.push((changes) => part?.paint(changes));
}
painters.push(showExactEvent);
bindControls(timeline, eventList, {
  keys: {
    escape: () => (byId("help").hidden ? change({ path: null, event: null }) : toggleHelp()),
    1: () => lookFrom("orbit"),
    2: () => lookFrom("top"),
    3: () => lookFrom("side"),
    d: goToFirstDifference,
    f: () => stage?.frameChoice(),
    x: () => toggle("xray"),
    g: () => toggle("showsOld"),
  },
  help: [
    ["1 2 3", "Orbit, top or side"],
    ["F", "Frame the chosen event or projectile, or all"],
    ["X W G", "X-ray, whole paths, the old behaviour"],
    ["Mouse", "Drag to turn, right-drag to pan, wheel to zoom"],
  ],
});
byId("to-difference").addEventListener("click", goToFirstDifference);
syncUrl(["time", "path"], () => {
  const id = view.path === null ? null : run.paths[view.path].id;
  return `#tick=${view.time}${id === null ? "" : `&projectile=${encodeURIComponent(id)}`}`;
});
addEventListener("hashchange", readUrl);
lookFrom("orbit");
goToFirstDifference();
readUrl();

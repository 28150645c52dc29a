// Puts the page of a run of the simulator together.

function makeStage() {
  try {
    return new Stage();
  } catch (error) {
    addNotice(`The 3D view needs WebGL 2, which this browser could not start. ${error}`);
    return null;
  }
}

function describeRun() {
  byId("name").textContent = run.name;
  byId("totals").textContent =
    `${counted(run.projectileCount, "projectile")} · ${counted(run.eventCount, "event")} · ticks ${run.first} to ${run.last} · digest ${run.digest}`;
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
        [
          "- -",
          COLOURS.old,
          `${run.oldName} (${run.oldSource ? `from ${run.oldSource}` : "estimated"})`,
        ],
        ["—", COLOURS.quiet, "unchanged"],
      ]
    : TYPES.slice(0, TYPE_COLOURS.length).map((type, i) => ["—", TYPE_COLOURS[i], type]);
  for (const [name, { colour, shape }] of MARKERS) {
    if (run.events.some((event) => event.name === name)) {
      entries.push([GLYPHS[shape], colour, name]);
    }
  }
  entries.push(...overlayLegend());
  if (HAS_PLANE || !HAS_VOXELS) {
    entries.push(["#", COLOURS.quiet, `grid spacing ${+GRID_STEP.toPrecision(1)}`]);
  }
  showLegend(entries);
  showMatchesInLegend();
}

function goToFirstDifference() {
  if (run.firstDifference !== null) {
    const { when, path } = run.firstDifference;
    const event = run.events.findIndex((one) => one.when === when && one.diff !== "same");
    change({ time: when, path, event: event < 0 ? null : event, playing: false });
  }
}

/**
 * Selects the projectile that a link names. Returns a message if the page has no path for it.
 * @param {string} id
 * @param {URLSearchParams} given
 */
function readProjectile(id, given) {
  const matching = [...run.paths.keys()].filter((index) => run.paths[index].id === id);
  const path = matching.find((index) => run.paths[index].diff !== "old") ?? matching[0];
  change({ path: path === undefined ? null : newerPath(path), event: null });
  if (id === "" || path !== undefined) {
    return [];
  }
  if (!run.events.some(({ projectile }) => projectile === id)) {
    return [`The link names the projectile "${id}", which is not in this page.`];
  }
  if (given.has("event")) {
    return [];
  }
  inputById("filter").value = `projectile=${/[\s"]/.test(id) ? JSON.stringify(id) : id}`;
  return [`The path of "${id}" is not drawn, because the run is too large. Its events are listed.`];
}

/** @type {LinkRules} */
const SHOT_LINK = {
  tick: () => Math.ceil(view.time),
  subject: () => chosenEvent()?.projectile ?? run.paths[view.path ?? -1]?.id ?? "",
  camera: (isPinned) => (isPinned || stage?.isMoved ? stage?.cameraInLink() : undefined),
  write: () => ({ xray: view.xray === (stage?.isXrayByDefault ?? false) ? undefined : +view.xray }),
  read(given) {
    if (given.has("xray")) {
      change({ xray: given.get("xray") === "1" });
    }
    const id = given.get("projectile") ?? (given.has("event") ? "" : null);
    return id === null ? [] : readProjectile(id, given);
  },
};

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
    o: () => toggle("showsOverlays"),
    g: () => toggle("showsOld"),
  },
  help: [
    ["1 2 3", "Switch to the orbit, top or side view"],
    ["F", "Zoom to the selection, or to everything"],
    ["X", "See through solids"],
    ["W", "Show whole paths, or only short trails"],
    ["O", "Show or hide blasts, clouds, fuses, blades, shields and facing"],
    ["G", "Show or hide the golden run"],
    ["Esc", "Clear the selection"],
    ["Mouse", "Drag to turn, right-drag to pan, scroll to zoom"],
  ],
});
byId("to-difference").addEventListener("click", goToFirstDifference);
lookFrom("orbit");
goToFirstDifference();
new Link(eventList, SHOT_LINK);

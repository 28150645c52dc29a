// Puts the page together, and binds the keys.

/** @param {string} text */
const addNotice = (text) => byId("notices").append(element("div", text));

function makeStage() {
  try {
    return new Stage();
  } catch (error) {
    addNotice(`The scene cannot be drawn here, since it needs WebGL. ${error}`);
    return null;
  }
}

function describeRun() {
  /** @param {number} count @param {string} noun */
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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
  for (const [glyph, colour, text] of entries) {
    const entry = byId("legend").appendChild(element("span", text));
    entry.insertBefore(element("b", glyph), entry.firstChild).style.color = colour;
  }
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

/** Keeps the URL up to date for copying. It waits for a pause, since browsers limit its changes. */
function syncUrl() {
  let timer = 0;
  let isOpening = true;
  painters.push((changes) => {
    if (!isOpening && (changes.time !== undefined || changes.path !== undefined)) {
      const shot =
        view.path === null ? "" : `&projectile=${encodeURIComponent(run.paths[view.path].id)}`;
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", `#tick=${view.time}${shot}`), 300);
    }
    isOpening = false;
  });
}

const lookFrom = (/** @type {View["from"]} */ from) => change({ from });
const toggle = (/** @type {"xray" | "wholePaths" | "showsOld"} */ name) =>
  change({ [name]: !view[name] });
const toggleHelp = () => (byId("help").hidden = !byId("help").hidden);

function bindButtons() {
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = document.querySelectorAll("nav button");
  for (const button of buttons) {
    const { from, toggle: name } =
      /** @type {{from?: View["from"], toggle: Parameters<typeof toggle>[0]}} */ (button.dataset);
    button.addEventListener("click", () => (from ? lookFrom(from) : toggle(name)));
    painters.push(() =>
      button.setAttribute("aria-pressed", `${from ? view.from === from : view[name]}`),
    );
  }
  byId("to-difference").addEventListener("click", goToFirstDifference);
  byId("help-button").addEventListener("click", toggleHelp);
}

const KEY_HELP = [
  ["Space", "Play or pause"],
  ["← →", "Step a tick; ten with Shift"],
  ["Home End", "The first or last tick"],
  ["↑ ↓", "The event before or after"],
  ["D", "The first difference"],
  ["- +", "Slower or faster"],
  ["1 2 3", "Orbit, top or side"],
  ["F", "Frame the chosen event or projectile, or all"],
  ["X W G", "X-ray, whole paths, the old behaviour"],
  ["/", "Filter the events"],
  ["Mouse", "Drag to turn, right-drag to pan, wheel to zoom"],
];

/** @param {1 | -1} way */
function stepEvent(way) {
  byId("filter").blur();
  eventList.step(way);
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  " ": Timeline.playOrPause,
  arrowleft: ({ shiftKey }) => Timeline.step(shiftKey ? -10 : -1),
  arrowright: ({ shiftKey }) => Timeline.step(shiftKey ? 10 : 1),
  arrowup: () => stepEvent(-1),
  arrowdown: () => stepEvent(1),
  home: () => pauseAt(run.first),
  end: () => pauseAt(run.last),
  escape: () => (byId("help").hidden ? change({ path: null, event: null }) : toggleHelp()),
  "-": () => Timeline.changeSpeed(-1),
  "+": () => Timeline.changeSpeed(1),
  "=": () => Timeline.changeSpeed(1),
  1: () => lookFrom("orbit"),
  2: () => lookFrom("top"),
  3: () => lookFrom("side"),
  d: goToFirstDifference,
  f: () => stage?.frameChoice(),
  x: () => toggle("xray"),
  w: () => toggle("wholePaths"),
  g: () => toggle("showsOld"),
  "/": () => byId("filter").focus(),
  "?": toggleHelp,
};

/** @type {typeof KEYS} The keys that act while the user types in the filter. */
const FILTER_KEYS = {
  arrowup: KEYS.arrowup,
  arrowdown: KEYS.arrowdown,
  enter: KEYS.arrowdown,
  escape: () => byId("filter").blur(),
};

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const action = (event.target === byId("filter") ? FILTER_KEYS : KEYS)[event.key.toLowerCase()];
  if (action !== undefined && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action(event);
  }
}

describeRun();
writeLegend();
byId("help").append(...KEY_HELP.map(([keys, action]) => tableRow(keys, [action])));
const stage = makeStage();
const eventList = new EventList();
for (const part of [stage, eventList, new Inspector(), new Timeline()]) {
  painters.push((changes) => part?.paint(changes));
}
bindButtons();
syncUrl();
addEventListener("keydown", onKeyDown);
addEventListener("hashchange", readUrl);
lookFrom("orbit");
goToFirstDifference();
readUrl();

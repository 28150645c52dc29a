// Puts the page of traces together.

function describeTraces() {
  const count = (data.isThinned ? "at least " : "") + entities.size.toLocaleString("en");
  byId("name").textContent = data.name;
  byId("totals").textContent =
    `${count} ${entities.size === 1 ? "entity" : "entities"} · ticks ${data.first} to ${data.last}`;
  byId("report").hidden = data.report.length === 0;
  for (const { text, tone } of data.report) {
    const line = byId("report-lines").appendChild(element("div", text, tone));
    const side = traces.find(({ name }) => text.trimStart().startsWith(`${name}  `));
    line.style.color = side?.colour ?? "";
  }
  byId("to-difference").hidden = data.firstDifference === null;
  byId("inputs").hidden = !traceEvents.some(({ isInput }) => isInput);
  data.notices.forEach(addNotice);
  if (traces.length > 1) {
    const entries = traces.map(({ name, colour, isOdd }) => {
      return ["—", colour, isOdd ? `${name} (odd one out)` : name];
    });
    showLegend([...entries, ["—", AGREED_COLOUR, "the same in every trace"]]);
  }
  if (traceEvents.some(({ isInput }) => !isInput)) {
    showLegend([["✕", COLOURS.quiet, "event"]]);
  }
  showMatchesInLegend();
  for (const part of document.querySelectorAll(".of-stage")) {
    part.toggleAttribute("hidden", WORLD.isEmpty());
  }
}

/**
 * Finds a field of state in any letter case. Any other name is that of an event's field.
 * @param {TraceEntity} entity
 * @param {string} name
 */
const fieldNamed = ({ fields }, name) =>
  fields.find((field) => field[0].toLowerCase() === name.toLowerCase())?.[0] ?? name;

function goToTraceDifference() {
  const first = data.firstDifference;
  const entity = entities.get(first?.entity ?? "");
  if (first === null || entity === undefined) {
    return;
  }
  const index = traceEvents.findIndex(
    (one) =>
      one.tick === first.when &&
      one.entity === entity &&
      one.name === first.event &&
      one.diff !== "same",
  );
  change({ time: first.when, playing: false, event: index < 0 ? null : index, field: null });
  chooseEntity(entity);
  if (first.event !== null) {
    change({ field: eventField(first.event, first.field) });
  } else if (first.field !== null) {
    change({ field: fieldNamed(entity, first.field) });
  }
}

/** @param {TraceEntity} entity @param {string} field */
const hasField = ({ fields, events }, field) =>
  fields.some(([name]) => name === field) ||
  events.some(({ name, rows }) =>
    [null, ...rows.flatMap((row) => row ?? []).map(([own]) => own)].some(
      (own) => eventField(name, own).toLowerCase() === field.toLowerCase(),
    ),
  );

/** @type {LinkRules} A link has an entity and a field, as in "#tick=212&entity=player1&field=hp". */
const TRACE_LINK = {
  tick: shownTick,
  subject: () => view.entity?.name ?? "",
  camera: (isPinned) => (isPinned || traceStage?.isMoved ? traceStage?.camera.inLink() : undefined),
  write: () => ({ field: view.field ?? undefined }),
  read(given) {
    const name = given.get("entity");
    const entity = name === null ? view.entity : entities.get(name);
    if (name !== null) {
      change({ event: null });
    }
    if (!entity) {
      return name ? [`The link names the entity "${name}", which is not in this page.`] : [];
    }
    if (name !== null) {
      chooseEntity(entity);
    }
    const field = fieldNamed(entity, given.get("field") ?? "");
    if (hasField(entity, field)) {
      change({ field });
    } else if (field !== "") {
      return [`The link names the field "${field}", which "${entity.name}" does not have.`];
    }
    return [];
  },
};

/** @type {TimelineRules} Differences are marked high, changed events lower, and other events low. */
const TRACE_TIMELINE = {
  step: (ticks) =>
    TICKS[clamp(lastIndexBy(TICKS, view.time) + ticks, 0, TICKS.length - 1)] ?? view.time,
  // A trace does not say how long a tick is, so this takes the most usual rate.
  advance: (seconds) => view.time + 60 * seconds,
  describe: () => `tick ${shownTick()}`,
  paintMarks(mark) {
    LAYERS.forEach(({ differing, colour }) => differing.forEach((tick) => mark(0, colour, tick)));
    for (const event of traceEvents) {
      if (event.diff !== "same") {
        mark(1, COLOURS.bad, event.tick);
      } else if (!event.isInput) {
        mark(2, COLOURS.quiet, event.tick);
      }
    }
  },
};

Object.assign(view, {
  entity: null,
  field: null,
  from: widestPlane(),
  isFlipped: false,
  wholePaths: !IS_TANGLED,
  showsInputs: traceEvents.every(({ isInput }) => isInput),
});
describeTraces();
const traceStage = WORLD.isEmpty() ? null : new TraceStage();
const tracePlot = new TracePlot();
const traceInspector = new TraceInspector();
const traceEventList = new EventList(TRACE_EVENTS);
const traceTimeline = new Timeline(TRACE_TIMELINE);
for (const part of [traceStage, tracePlot, traceInspector, traceEventList, traceTimeline]) {
  painters.push((changes) => part?.paint(changes));
}
bindControls(traceTimeline, traceEventList, {
  keys: {
    escape: () => (byId("help").hidden = true),
    1: () => lookFrom("front"),
    2: () => lookFrom("top"),
    3: () => lookFrom("side"),
    4: () => lookFrom("orbit"),
    d: goToTraceDifference,
    f: () => traceStage?.frameChoice(),
    v: () => toggle("isFlipped"),
  },
  help: [
    ["1 2 3 4", "Switch to the XY, XZ, ZY or orbit view"],
    ["F", "Zoom to the selected entity, or to everything"],
    ["V", "Flip the picture upside down"],
    ["W", "Show whole paths, or only short trails"],
    ["Picture", "Click to select, drag to pan, scroll to zoom"],
    ["Plot", "Click to go to a tick, scroll to zoom, double-click to reset"],
  ],
});
byId("to-difference").addEventListener("click", goToTraceDifference);
if (entities.size > 0) {
  chooseEntity(MOVERS[0] ?? traceInspector.choices[0]);
}
goToTraceDifference();
new Link(traceEventList, TRACE_LINK);

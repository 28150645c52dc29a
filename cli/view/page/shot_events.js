// How the list shows the events of the simulator.

/**
 * Returns an event's fields in reading order: changed ones first, and then what, who and where.
 * @param {RunEvent} event
 */
function fieldsOf({ details, changed }) {
  const texts = details.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? [];
  const fields = texts.map((text) => {
    const [name, value = ""] = text.split("=");
    const rank = value.startsWith("(") ? 2 : name === "launcher" || name === "action" ? 1 : 0;
    return { name, text, rank: changed.includes(name) ? rank - 3 : rank };
  });
  return fields.sort((a, b) => a.rank - b.rank);
}

/** @param {number} index */
function eventRow(index, showsProjectile = true) {
  const event = run.events[index];
  const colour = event.diff === "old" ? COLOURS.old : undefined;
  const row = startEventRow(event, index, colour);
  if (event.path !== null && showsProjectile) {
    row.append(element("span", run.paths[event.path].id), " ");
  }
  for (const { name, text } of fieldsOf(event)) {
    const brief = /^\w+=[-(\d]/.test(text) ? text.replace(/\d+\.\d{4,}/g, shortNumber) : text;
    row.append(event.changed.includes(name) ? element("mark", brief) : brief, " ");
  }
  row.addEventListener("mousedown", () => goToEvent(index));
  return row;
}

/** @type {EventRules} */
const SHOT_EVENTS = {
  events: run.events,
  canDiffer: HAS_OLD,
  isShown: (index) => isShown(run.events[index]),
  textOf(index) {
    const { path, details } = run.events[index];
    return `${path === null ? "" : run.paths[path].id} ${details}`;
  },
  rowOf: (index) => eventRow(index),
  goTo: goToEvent,
};

/** @param {Partial<View>} changes */
function showExactEvent(changes) {
  const chosen = chosenEvent();
  byId("exact").hidden = chosen === null;
  if (chosen !== null && changes.event !== undefined) {
    byId("exact").textContent =
      `${chosen.diff === "old" ? `${run.oldName}: ` : ""}${chosen.name} ${chosen.details}`;
  }
}

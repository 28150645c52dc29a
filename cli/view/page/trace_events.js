// How the list shows the events and the inputs of traces.

/** @param {number} index */
function goToTraceEvent(index) {
  const { tick, entity, name, changed, fields, diff } = traceEvents[index];
  const number = fields.find(([, cell]) => typeof cell === "number");
  const field = eventField(name, (diff === "same" ? number?.[0] : changed[0]) ?? null);
  change({ time: tick, playing: false, event: index, entity, field });
}

/**
 * Says which traces have an event, if some that should do not.
 * @param {TraceEvent} event
 */
function describeAbsence({ rows, tick }) {
  const having = traces.filter(({ index }) => rows[index] !== null);
  const lacking = traces.filter((trace) => rows[trace.index] === null && isHeldTo(trace, tick));
  const [words, named] = having.length <= lacking.length ? ["only", having] : ["not", lacking];
  return lacking.length === 0 ? "" : `${words} in ${named.map(({ name }) => name).join(", ")}`;
}

/** @param {number} index */
function traceEventRow(index) {
  const event = traceEvents[index];
  const row = startEventRow(event, index);
  row.append(element("span", event.entity.name), " ");
  const absence = describeAbsence(event);
  if (absence !== "") {
    row.append(element("mark", absence), " ");
  }
  for (const name of event.changed) {
    const { cells } = readEvent(event, name);
    const texts = cells
      .filter((_, i) => event.rows[i] !== null)
      .map((cell) => (cell === null ? "—" : cellText(cell)));
    row.append(element("mark", `${name}=${texts.join(" | ")}`), " ");
  }
  // The damage comes first. The parts of vectors are long and say the least, so they come last.
  const others = event.fields.filter(([name]) => !event.changed.includes(name));
  const rankOf = (/** @type {string} */ name) =>
    /^damage$/i.test(name) ? -1 : +name.endsWith("]");
  others.sort(([a], [b]) => rankOf(a) - rankOf(b));
  for (const [name, cell] of others) {
    const text = cellText(cell);
    row.append(`${name}=${/^-?\d+\.\d{4,}$/.test(text) ? shortNumber(text) : text} `);
  }
  row.title = row.textContent ?? "";
  row.addEventListener("mousedown", () => goToTraceEvent(index));
  return row;
}

/** Returns the fields that an event has in any trace. */
const allFieldsOf = (/** @type {number} */ index) =>
  traceEvents[index].rows.flatMap((row) => row ?? []);

/** @type {EventRules} */
const TRACE_EVENTS = {
  events: traceEvents,
  canDiffer: traces.length > 1,
  // A game may write inputs in every tick, so those that agree are listed only on request.
  isShown: (index) =>
    view.showsInputs || !traceEvents[index].isInput || traceEvents[index].diff !== "same",
  subjectName: "entity",
  subjectOf: (index) => traceEvents[index].entity.name,
  textOf: (index) =>
    allFieldsOf(index)
      .map(([name, cell]) => `${name}=${cellText(cell)}`)
      .join(" "),
  valuesOf: (index, field) =>
    allFieldsOf(index).flatMap(([name, cell]) =>
      name.toLowerCase() === field ? cellText(cell) : [],
    ),
  rowOf: traceEventRow,
  goTo: goToTraceEvent,
};

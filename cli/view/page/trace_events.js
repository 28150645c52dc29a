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
  // The parts of vectors are long and say the least, so they come last.
  const others = event.fields.filter(([name]) => !event.changed.includes(name));
  others.sort(([a], [b]) => +a.endsWith("]") - +b.endsWith("]"));
  for (const [name, cell] of others) {
    const text = cellText(cell);
    row.append(`${name}=${/^-?\d+\.\d{4,}$/.test(text) ? shortNumber(text) : text} `);
  }
  row.addEventListener("mousedown", () => goToTraceEvent(index));
  return row;
}

/** @type {EventRules} */
const TRACE_EVENTS = {
  events: traceEvents,
  canDiffer: traces.length > 1,
  // A game may write inputs in every tick, so those that agree are listed only on request.
  isShown: (index) =>
    view.showsInputs || !traceEvents[index].isInput || traceEvents[index].diff !== "same",
  textOf(index) {
    const { entity, rows } = traceEvents[index];
    const fields = rows.flatMap((row) => row ?? []);
    return [entity.name, ...fields.map(([name, cell]) => `${name}=${cellText(cell)}`)].join(" ");
  },
  rowOf: traceEventRow,
  goTo: goToTraceEvent,
};

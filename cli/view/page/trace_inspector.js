// The chosen entity's exact values in the tick that is shown, with a column for each trace.

/**
 * Marks a value from its first character that the reference's does not share.
 * @param {Reading} reading
 * @param {number} trace
 */
function valueCell({ cells, differs }, trace) {
  const [text, base] = [cells[trace], cells[data.reference]].map((cell) =>
    cell === null ? "—" : cellText(cell),
  );
  if (!differs[trace]) {
    return element("td", text, cells[trace] === null ? "absent" : "");
  }
  let shared = 0;
  while (shared < text.length - 1 && text[shared] === base[shared] && text[shared] < "\x80") {
    ++shared;
  }
  const cell = element("td", text.slice(0, shared));
  cell.append(element("mark", text.slice(shared)));
  return cell;
}

/** @param {string} field @param {Reading} reading */
function fieldRow(field, reading) {
  const row = element("tr", "", "field");
  row.classList.toggle("differs", reading.differs.includes(true));
  row.classList.toggle("chosen", field === view.field);
  row.append(element("th", field), ...traces.map(({ index }) => valueCell(reading, index)));
  row.addEventListener("mousedown", () => change({ field }));
  return row;
}

/** @param {TraceEvent} event */
function eventRows(event) {
  const names = event.rows.flatMap((row) => row ?? []).map(([name]) => name);
  const distinct = new Map(names.map((name) => [name.toLowerCase(), name]));
  return [null, ...distinct.values()].map((field) =>
    fieldRow(eventField(event.name, field), readEvent(event, field)),
  );
}

const NAME_ORDER = new Intl.Collator("en", { numeric: true });

class TraceInspector {
  list = /** @type {HTMLSelectElement} */ (byId("entity"));
  /** Those that differ come first, the earliest first. */
  choices = [...entities.values()].sort(
    (a, b) =>
      (a.differsFrom ?? Infinity) - (b.differsFrom ?? Infinity) ||
      NAME_ORDER.compare(a.name, b.name),
  );

  constructor() {
    for (const { name, differsFrom } of this.choices) {
      const note = differsFrom === undefined ? "" : ` (differs from tick ${differsFrom})`;
      this.list.append(new Option(name + note));
    }
    this.list.addEventListener("change", () => {
      chooseEntity(this.choices[this.list.selectedIndex]);
      this.list.blur();
    });
  }

  /** @param {number} tick @param {ReturnType<typeof statesAt>} states */
  static namesRow(tick, states) {
    const row = element("tr", "", "names");
    row.append(element("th", `tick ${tick}`));
    for (const { name, colour, ticks, index, isOdd } of traces) {
      const written = ticks[states[index].index] ?? tick;
      const notes =
        (isOdd ? " (odd)" : "") + (written === tick ? "" : `\nstate of tick ${written}`);
      row.appendChild(element("th", name + notes)).style.color = colour;
    }
    return row;
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    const { entity } = view;
    if (entity === null || (changes.time ?? changes.entity ?? changes.field) === undefined) {
      return;
    }
    this.list.selectedIndex = this.choices.indexOf(entity);
    const tick = shownTick();
    const states = statesAt(tick);
    const rows = document.createDocumentFragment();
    rows.append(TraceInspector.namesRow(tick, states));
    for (const field of entity.fields) {
      rows.append(fieldRow(field[0], readState(field, states)));
    }
    for (const event of entity.events.filter((one) => one.tick === tick)) {
      rows.append(...eventRows(event));
    }
    byId("values").replaceChildren(rows);
    const [sheet, chosen] = [byId("sheet"), document.querySelector("#values .chosen")];
    if (changes.field !== undefined && chosen instanceof HTMLElement) {
      const top = chosen.offsetTop - sheet.scrollTop;
      const isInSight = chosen.offsetHeight < top && top + chosen.offsetHeight < sheet.clientHeight;
      sheet.scrollTop += isInSight ? 0 : top - sheet.clientHeight / 2;
    }
  }
}

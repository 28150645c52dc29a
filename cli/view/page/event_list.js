// The list of events. Only the visible rows exist in the document.

const ROW_HEIGHT = 24;

/** @param {string} long */
const shortNumber = (long) =>
  `${+(+long < 1 ? Number(long).toPrecision(3) : Number(long).toFixed(3))}`;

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
  const { colour, shape } = markerOf(event);
  const row = element("div", "", `row ${event.diff}`);
  row.classList.toggle("ahead", event.when > view.time);
  row.classList.toggle("chosen", index === view.event);
  const kind = element("b", `${GLYPHS[shape]} ${event.name}`);
  kind.style.color = event.diff === "old" ? COLOURS.old : colour;
  row.append(element("time", `${event.tick}`), " ", kind, " ");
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

class EventList {
  /** @type {number[]} The indices of the events that pass the filter. */
  matches = [];
  box = byId("events");

  constructor() {
    byId("only-changed-label").hidden = !HAS_OLD;
    byId("filters").addEventListener("input", () => this.filter());
    this.box.addEventListener("scroll", () => this.paintRows());
    new ResizeObserver(() => this.paintRows()).observe(this.box);
    this.filter();
  }

  /** Keeps the events that have every word of the filter, and no word that follows a minus. */
  filter() {
    const typed = inputById("filter").value.toLowerCase().split(/\s+/);
    const words = typed.filter((word) => word !== "" && word !== "-");
    const onlyChanged = inputById("only-changed").checked;
    const kinds = new Set(run.events.map(({ name }) => name));
    this.matches = [...run.events.keys()].filter((index) => {
      const event = run.events[index];
      const id = event.path === null ? "" : run.paths[event.path].id;
      const text = words.length === 0 ? "" : `${event.name} ${id} ${event.details}`.toLowerCase();
      const has = (/** @type {string} */ word) =>
        kinds.has(word) ? word === event.name : text.includes(word);
      return (
        isShown(event) &&
        !(onlyChanged && event.diff === "same") &&
        words.every((word) => (word.startsWith("-") ? !has(word.slice(1)) : has(word)))
      );
    });
    const [shown, all] = [this.matches, run.events].map(({ length }) =>
      length.toLocaleString("en"),
    );
    byId("matches").textContent = `${shown === all ? "" : `${shown} of `}${all} events`;
    byId("rows").style.height = `${this.matches.length * ROW_HEIGHT}px`;
    this.paintRows();
  }

  /** Returns the chosen event's row, or else half a row past the last event that has happened. */
  currentRow() {
    const { matches } = this;
    if (view.event !== null && run.events[view.event].when === view.time) {
      const chosen = view.event;
      const before = partitionPoint(matches.length, (i) => matches[i] < chosen);
      return matches[before] === chosen ? before : before - 0.5;
    }
    return partitionPoint(matches.length, (i) => run.events[matches[i]].when < view.time) - 0.5;
  }

  /** @param {1 | -1} way */
  step(way) {
    const row = this.currentRow() + way;
    const next = this.matches[way > 0 ? Math.floor(row) : Math.ceil(row)];
    if (next !== undefined) {
      goToEvent(next);
    }
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    if (changes.showsOld !== undefined) {
      this.filter();
    }
    const chosen = chosenEvent();
    byId("exact").hidden = chosen === null;
    if (chosen !== null && changes.event !== undefined) {
      byId("exact").textContent =
        `${chosen.diff === "old" ? `${run.oldName}: ` : ""}${chosen.name} ${chosen.details}`;
    }
    const top = this.currentRow() * ROW_HEIGHT - this.box.scrollTop;
    if (changes.time !== undefined && (top < 0 || top > this.box.clientHeight - ROW_HEIGHT)) {
      this.box.scrollTop += top - this.box.clientHeight / 2;
    }
    if (changes.time !== undefined || changes.event !== undefined) {
      this.paintRows();
    }
  }

  paintRows() {
    const first = Math.floor(this.box.scrollTop / ROW_HEIGHT);
    const visible = this.matches.slice(first, first + this.box.clientHeight / ROW_HEIGHT + 2);
    const rows = visible.map((index) => eventRow(index));
    rows.forEach((row, i) => (row.style.top = `${(first + i) * ROW_HEIGHT}px`));
    byId("rows").replaceChildren(...rows);
  }
}

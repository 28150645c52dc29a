// The list of events. Only the visible rows exist in the document.

const ROW_HEIGHT = 24;

/** @param {string} long */
const shortNumber = (long) =>
  `${+(Math.abs(+long) < 1 ? Number(long).toPrecision(3) : Number(long).toFixed(3))}`;

/**
 * Returns a row that has an event's tick and name.
 * @param {ListedEvent} event
 * @param {number} index
 */
function startEventRow(event, index, colour = markerOf(event).colour) {
  const row = element("div", "", `row ${event.diff}`);
  row.classList.toggle("ahead", event.when > view.time);
  row.classList.toggle("chosen", index === view.event);
  const kind = element("b", `${GLYPHS[markerOf(event).shape]} ${event.name}`);
  kind.style.color = colour;
  row.append(element("time", `${event.tick}`), " ", kind, " ");
  return row;
}

class EventList {
  /** @type {number[]} The indices of the events that pass the filter. */
  matches = [];
  box = byId("events");

  /** @param {EventRules} rules */
  constructor(rules) {
    this.rules = rules;
    this.events = rules.events;
    byId("only-changed-label").hidden = !rules.canDiffer;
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
    const kinds = new Set(this.events.map(({ name }) => name.toLowerCase()));
    this.matches = [...this.events.keys()].filter((index) => {
      const event = this.events[index];
      const text =
        words.length === 0 ? "" : `${event.name} ${this.rules.textOf(index)}`.toLowerCase();
      const has = (/** @type {string} */ word) =>
        kinds.has(word) ? word === event.name.toLowerCase() : text.includes(word);
      return (
        this.rules.isShown(index) &&
        !(onlyChanged && event.diff === "same") &&
        words.every((word) => (word.startsWith("-") ? !has(word.slice(1)) : has(word)))
      );
    });
    const [shown, all] = [this.matches, this.events].map(({ length }) =>
      length.toLocaleString("en"),
    );
    byId("matches").textContent = `${shown === all ? "" : `${shown} of `}${all} events`;
    byId("rows").style.height = `${this.matches.length * ROW_HEIGHT}px`;
    this.paintRows();
  }

  /** Returns the chosen event's row, or else half a row past the last event that has happened. */
  currentRow() {
    const { matches } = this;
    if (view.event !== null && this.events[view.event].when === view.time) {
      const chosen = view.event;
      const before = partitionPoint(matches.length, (i) => matches[i] < chosen);
      return matches[before] === chosen ? before : before - 0.5;
    }
    return partitionPoint(matches.length, (i) => this.events[matches[i]].when < view.time) - 0.5;
  }

  /** @param {1 | -1} way */
  step(way) {
    const row = this.currentRow() + way;
    const next = this.matches[way > 0 ? Math.floor(row) : Math.ceil(row)];
    if (next !== undefined) {
      this.rules.goTo(next);
    }
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    if (changes.showsOld !== undefined || changes.showsInputs !== undefined) {
      this.filter();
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
    const rows = visible.map((index) => this.rules.rowOf(index));
    rows.forEach((row, i) => (row.style.top = `${(first + i) * ROW_HEIGHT}px`));
    byId("rows").replaceChildren(...rows);
  }
}

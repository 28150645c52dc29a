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
    this.names = new Set(this.events.map(({ name }) => name.toLowerCase()));
    this.hasOldRows = this.events.some(({ diff }) => diff === "old");
    byId("only-changed-label").hidden = !rules.canDiffer;
    byId("filters").addEventListener("input", () => this.filter());
    this.box.addEventListener("scroll", () => this.paintRows());
    new ResizeObserver(() => this.paintRows()).observe(this.box);
    this.filter();
  }

  /** Lists the events that pass the filter, and has the picture mark them. */
  filter() {
    const { events, rules } = this;
    const tests = testsOfFilter(inputById("filter").value, rules, this.names);
    if (inputById("only-changed").checked) {
      tests.unshift((index) => events[index].diff !== "same");
    }
    this.matches = [...events.keys()].filter(
      (index) => rules.isShown(index) && tests.every((test) => test(index)),
    );
    change({ matches: tests.length === 0 ? null : this.matches });
    const total = counted(events.length, "event") + (this.hasOldRows ? " in the two runs" : "");
    const isAll = this.matches.length === events.length;
    byId("matches").textContent = isAll
      ? total
      : `${this.matches.length.toLocaleString("en")} of ${total}`;
    // The old rows go first, or they would keep the list scrolled past its new end.
    byId("rows").replaceChildren();
    byId("rows").style.height = `${this.matches.length * ROW_HEIGHT}px`;
    this.scrollToCurrentRow();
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
    if (changes.time !== undefined) {
      this.scrollToCurrentRow();
    }
    if (changes.time !== undefined || changes.event !== undefined) {
      this.paintRows();
    }
  }

  scrollToCurrentRow() {
    const top = this.currentRow() * ROW_HEIGHT - this.box.scrollTop;
    if (top < 0 || top > this.box.clientHeight - ROW_HEIGHT) {
      this.box.scrollTop += top - this.box.clientHeight / 2;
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

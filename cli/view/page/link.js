// Keeps the view in the page's address, so that a copied or reloaded link shows the same thing:
// "#tick=34&projectile=bow@0&event=34:hit&filter=target=knight&view=top&camera=0,1,5,0.2".

/** @type {Record<string, Toggle>} The buttons that turn something on, by their names in a link. */
const LINKED_TOGGLES = {
  paths: "wholePaths",
  golden: "showsOld",
  overlays: "showsOverlays",
  flip: "isFlipped",
  inputs: "showsInputs",
};

/** Escapes a value for an address, but leaves readable the marks that need no escaping there. */
const escapeInLink = (/** @type {string} */ value) =>
  encodeURIComponent(value).replace(/%(40|2C|3A|3D)/g, decodeURIComponent);

class Link {
  /** A link leaves out whatever is as the page opened. */
  defaults = { ...view };
  timer = 0;
  isOpening = true;

  /** @param {EventList} list @param {LinkRules} rules */
  constructor(list, rules) {
    this.list = list;
    this.rules = rules;
    addEventListener("hashchange", () => this.read());
    // Browsers limit how often an address may change, so this waits for a pause.
    painters.push((changes) => {
      if (!this.isOpening && Object.keys(changes).length > 0) {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.write(), 200);
      }
      this.isOpening = false;
    });
    reloadInPlace = () => {
      this.write(true);
      location.reload();
    };
    if (location.hash.length > 1) {
      this.read();
    }
  }

  /**
   * Returns the events of one tick and one projectile or entity, by their names in a link. The
   * second event of the same name is "34:hit:2".
   * @param {number} tick
   * @param {string} subject
   */
  eventsByKey(tick, subject) {
    const { events, rules } = this.list;
    /** @type {Map<string, number>} */
    const keys = new Map();
    const counts = new Map();
    const first = partitionPoint(events.length, (i) => events[i].tick < tick);
    for (let i = first; events[i]?.tick === tick; ++i) {
      if (rules.subjectOf(i) === subject) {
        const key = `${tick}:${events[i].name}${events[i].diff === "old" ? ":old" : ""}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
        keys.set(counts.get(key) === 1 ? key : `${key}:${counts.get(key)}`, i);
      }
    }
    return keys;
  }

  /** The camera is left out until the user moves it, so that the action fits any window. */
  write(pinsCamera = false) {
    const { list, rules } = this;
    const subject = rules.subject();
    const event = view.event === null ? null : list.events[view.event];
    const keys = event === null ? [] : [...this.eventsByKey(event.tick, subject)];
    /** @type {Record<string, string | number | undefined>} */
    const values = {
      tick: rules.tick(),
      // An empty name stops the page from selecting the first difference.
      [list.rules.subjectName]: subject || (run.firstDifference === null ? undefined : ""),
      ...rules.write(),
      event: keys.find(([, index]) => index === view.event)?.[0],
      filter: inputById("filter").value || undefined,
      changed: inputById("only-changed").checked ? 1 : undefined,
      view: view.from === this.defaults.from ? undefined : view.from,
      camera: rules
        .camera(pinsCamera)
        ?.map((part) => +part.toPrecision(10))
        .join(),
    };
    for (const [name, member] of Object.entries(LINKED_TOGGLES)) {
      values[name] = view[member] === this.defaults[member] ? undefined : +view[member];
    }
    const parts = Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${escapeInLink(`${value}`)}`,
    );
    history.replaceState(null, "", `#${parts.join("&")}`);
  }

  read() {
    const given = new URLSearchParams(location.hash.slice(1));
    const { list, rules, defaults } = this;
    const faults = [];
    const tick = Number(given.get("tick") || NaN);
    if (Number.isFinite(tick)) {
      pauseAt(tick);
    }
    if (given.has("tick") && !(run.first <= tick && tick <= run.last)) {
      faults.push(
        `There is no tick ${given.get("tick")}. The ticks are ${run.first} to ${run.last}.`,
      );
    }
    inputById("filter").value = given.get("filter") ?? "";
    inputById("only-changed").checked = list.rules.canDiffer && given.get("changed") === "1";
    for (const [name, member] of Object.entries(LINKED_TOGGLES)) {
      if (defaults[member] !== undefined) {
        change({ [member]: given.has(name) ? given.get(name) === "1" : defaults[member] });
      }
    }
    const views = [...document.querySelectorAll("[data-from]")];
    const from = views
      .map((one) => one.getAttribute("data-from"))
      .find((one) => one === given.get("view"));
    const camera = given.get("camera")?.split(",").map(Number);
    change({
      from: /** @type {View["from"]} */ (from ?? defaults.from),
      camera: camera?.every(Number.isFinite) ? camera : undefined,
    });

    const subjectFaults = rules.read(given);
    const key = given.get("event");
    if (key !== null && subjectFaults.length === 0) {
      subjectFaults.push(...this.readEvent(key, given.get(list.rules.subjectName) ?? ""));
    }
    list.filter();
    showMessage("link", [...faults, ...subjectFaults].join("\n"));
  }

  /**
   * Selects the event that a link names. Returns a message if there is no such event.
   * @param {string} key
   * @param {string} subject
   */
  readEvent(key, subject) {
    const event = this.eventsByKey(Number.parseInt(key), subject).get(key);
    if (event === undefined) {
      return [`The link names the event "${key}", which is not in this page.`];
    }
    const { tick, when } = this.list.events[event];
    change({ event, time: tick === view.time ? when : view.time });
    return [];
  }
}

let reloadInPlace = () => location.reload();

/** @typedef {{version: string, error: string}} WatchStatus */

/** @type {WatchStatus | null} Only a page that `view --watch` wrote has a status. */
const OPENED_STATUS = JSON.parse(document.getElementById("data")?.textContent ?? "null");

/**
 * The watch script calls this whenever the page's file is rewritten.
 * @param {WatchStatus} status
 */
function showData({ version, error }) {
  if (version !== OPENED_STATUS?.version) {
    reloadInPlace();
  }
  showMessage(
    "error",
    error && `The last save has an error, so this is the run before it.\n${error}`,
  );
}

if (OPENED_STATUS !== null) {
  showData(OPENED_STATUS);
}

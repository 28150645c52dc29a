// The buttons and the keys.

const lookFrom = (/** @type {View["from"]} */ from) => change({ from });
const toggle = (/** @type {Toggle} */ name) => change({ [name]: !view[name] });
const toggleHelp = () => (byId("help").hidden = !byId("help").hidden);

function bindButtons() {
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = document.querySelectorAll("nav button");
  for (const button of buttons) {
    const { from, toggle: name } = /** @type {{from?: View["from"], toggle: Toggle}} */ (
      button.dataset
    );
    button.addEventListener("click", () => (from ? lookFrom(from) : toggle(name)));
    painters.push(() =>
      button.setAttribute("aria-pressed", `${from ? view.from === from : view[name]}`),
    );
  }
  byId("help-button").addEventListener("click", toggleHelp);
}

const KEY_HELP = [
  ["Space", "Play or pause"],
  ["← →", "Step one tick, or ten with Shift"],
  ["Home End", "Go to the first or last tick"],
  ["↑ ↓", "Go to the previous or next event"],
  ["D", "Go to the first difference"],
  ["- +", "Play slower or faster"],
  ["/", "Filter the events"],
];

const FILTER_HELP = [
  ["hit knight", "Hit events that mention the knight"],
  ["target=b35", "The field has exactly this value"],
  ["target=b3*", "The value starts with b3"],
  ["damage=30..50", "The value is in this range"],
  ["34 or 30..50", "The event is in these ticks"],
  ["-end", "Leave out the events that match"],
];

/**
 * Whether the focused control uses this key itself, as a button uses Space.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key }) {
  if (target instanceof HTMLSelectElement) {
    return target.id === "entity" || [" ", "ArrowUp", "ArrowDown", "Home", "End"].includes(key);
  }
  return key === " " && target instanceof Element && target.matches("button, [type=checkbox]");
}

/** @param {string} title @param {string[][]} rows */
function addHelp(title, rows) {
  const heading = element("tr", "", "heading");
  heading.append(Object.assign(element("th", title), { colSpan: 2 }));
  byId("help").append(heading, ...rows.map(([names, action]) => tableRow(names, [action])));
}

/**
 * @param {Timeline} timeline
 * @param {EventList} events
 * @param {{keys: Keys, help: string[][]}} own What only this page has.
 */
function bindControls(timeline, events, own) {
  /** @param {1 | -1} way */
  const stepEvent = (way) => {
    byId("filter").blur();
    events.step(way);
  };
  /** @type {Keys} */
  const keys = {
    " ": Timeline.playOrPause,
    arrowleft: ({ shiftKey }) => timeline.step(shiftKey ? -10 : -1),
    arrowright: ({ shiftKey }) => timeline.step(shiftKey ? 10 : 1),
    arrowup: () => stepEvent(-1),
    arrowdown: () => stepEvent(1),
    home: () => pauseAt(run.first),
    end: () => pauseAt(run.last),
    "-": () => Timeline.changeSpeed(-1),
    "+": () => Timeline.changeSpeed(1),
    "=": () => Timeline.changeSpeed(1),
    w: () => toggle("wholePaths"),
    "/": () => byId("filter").focus(),
    "?": toggleHelp,
    ...own.keys,
  };
  /** @type {Keys} The keys that act while the user types in the filter. */
  const filterKeys = {
    arrowup: keys.arrowup,
    arrowdown: keys.arrowdown,
    enter: keys.arrowdown,
    escape: () => byId("filter").blur(),
  };
  addEventListener("keydown", (event) => {
    const action = (event.target === byId("filter") ? filterKeys : keys)[event.key.toLowerCase()];
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (action !== undefined && !hasModifier && !isForControl(event)) {
      event.preventDefault();
      action(event);
    }
  });
  addHelp("Keys and mouse", [...KEY_HELP, ...own.help]);
  addHelp("Examples of filters", FILTER_HELP);
  bindButtons();
}

// The buttons and the keys.

const lookFrom = (/** @type {View["from"]} */ from) => change({ from });
const toggle = (
  /** @type {"xray" | "wholePaths" | "showsOld" | "isFlipped" | "showsInputs"} */ name,
) => change({ [name]: !view[name] });
const toggleHelp = () => (byId("help").hidden = !byId("help").hidden);

function bindButtons() {
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = document.querySelectorAll("nav button");
  for (const button of buttons) {
    const { from, toggle: name } =
      /** @type {{from?: View["from"], toggle: Parameters<typeof toggle>[0]}} */ (button.dataset);
    button.addEventListener("click", () => (from ? lookFrom(from) : toggle(name)));
    painters.push(() =>
      button.setAttribute("aria-pressed", `${from ? view.from === from : view[name]}`),
    );
  }
  byId("help-button").addEventListener("click", toggleHelp);
}

const KEY_HELP = [
  ["Space", "Play or pause"],
  ["← →", "Step a tick; ten with Shift"],
  ["Home End", "The first or last tick"],
  ["↑ ↓", "The event before or after"],
  ["D", "The first difference"],
  ["- +", "Slower or faster"],
  ["/", "Filter the events"],
];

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
    const isForAList = event.target === document.getElementById("entity");
    if (action !== undefined && !isForAList && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action(event);
    }
  });
  const rows = [...KEY_HELP, ...own.help].map(([names, action]) => tableRow(names, [action]));
  byId("help").append(...rows);
  bindButtons();
}

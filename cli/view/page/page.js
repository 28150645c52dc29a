// What the page of a run and the page of traces share: the data, and the state of the view. Each
// page's scripts are joined into one, in the order that Embedded.cmake gives. The user's names
// reach a page only as text.
"use strict";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {string} heading
 * @param {string[]} cells
 */
function tableRow(heading, cells) {
  const row = element("tr", "");
  row.append(element("th", heading), ...cells.map((cell) => element("td", cell)));
  return row;
}

/** @param {string} text */
const addNotice = (text) => byId("notices").append(element("div", text));

/**
 * Shows a message until the user closes it, or until the next message on the same topic. An empty
 * text only removes the last message.
 * @param {"link" | "error"} topic
 * @param {string} text
 */
function showMessage(topic, text) {
  document.getElementById(`${topic}-message`)?.remove();
  if (text !== "") {
    const message = Object.assign(element("div", text, "message"), { id: `${topic}-message` });
    const close = Object.assign(element("button", "×"), { ariaLabel: "Close" });
    close.addEventListener("click", () => message.remove());
    message.prepend(close);
    byId("notices").prepend(message);
  }
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {string[][]} entries Each is a glyph, its colour, and what it stands for. */
function showLegend(entries) {
  for (const [glyph, colour, text] of entries) {
    const entry = byId("legend").appendChild(element("span", text));
    entry.insertBefore(element("b", glyph), entry.firstChild).style.color = colour;
  }
}

/** Adds the legend's entry for the events that match the filter, which shows while there is one. */
function showMatchesInLegend() {
  showLegend([["○", COLOURS.match, "matches the filter"]]);
  const entry = byId("legend").lastElementChild;
  painters.push(() => entry?.toggleAttribute("hidden", view.matches === null));
}

/**
 * Clears a canvas and fits it to its place. Returns a pen that counts in the page's pixels.
 * @param {HTMLElement} canvas
 */
function freshPen(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  // The option keeps the canvas off the GPU, where long thin paths can be far slower to draw.
  const pen = /** @type {CanvasRenderingContext2D} */ (
    /** @type {HTMLCanvasElement} */ (canvas).getContext("2d", { willReadFrequently: true })
  );
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");

const COLOURS = {
  now: "#4cc2ff",
  old: "#ffc14d",
  quiet: "#93a2bd",
  bad: "#ff6b7a",
  match: "#d6ff4d",
};

/** The text for each marker shape, in the order that MARK_SHADERS numbers them. */
const GLYPHS = ["●", "○", "■", "◆", "✕"];

/** @type {Map<string, Marker>} */
const MARKERS = new Map([
  ["fire", { colour: "#7ee0a8", shape: 1, size: 11 }],
  ["hit", { colour: COLOURS.bad, shape: 0, size: 10 }],
  ["kill", { colour: COLOURS.bad, shape: 4, size: 18 }],
  ["splash", { colour: "#ff9466", shape: 1, size: 16 }],
  ["impact", { colour: "#e6ebf4", shape: 2, size: 10 }],
  ["ricochet", { colour: "#c79bff", shape: 3, size: 12 }],
  ["bounce", { colour: "#c79bff", shape: 3, size: 10 }],
  ["penetrate", { colour: "#c79bff", shape: 1, size: 12 }],
]);

/** @param {{name: string}} event */
const markerOf = (event) => MARKERS.get(event.name) ?? { colour: "#8e9ab0", shape: 0, size: 5 };

/** Each page adds the members that are its own. */
const view = /** @type {View} */ ({
  time: run.first,
  playing: false,
  speed: 1,
  event: null,
  from: "orbit",
  matches: null,
});

/** @type {((changes: Partial<View>) => void)[]} */
const painters = [];
/** @type {Partial<View> | null} */
let unpainted = null;

/**
 * Changes the view, and repaints the page at the next frame.
 * @param {Partial<View>} changes
 */
function change(changes = {}) {
  Object.assign(view, changes);
  view.time = clamp(view.time, run.first, run.last);
  if (unpainted === null) {
    requestAnimationFrame(() => {
      const all = unpainted ?? {};
      unpainted = null;
      painters.forEach((paint) => paint(all));
    });
  }
  unpainted = { ...unpainted, ...changes };
}

/** @param {number} time */
const pauseAt = (time) => change({ time, playing: false });

/**
 * Counts the leading items that pass `test`, by binary search. No later item may pass.
 * @param {number} count
 * @param {(index: number) => boolean} test
 */
function partitionPoint(count, test) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (test(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

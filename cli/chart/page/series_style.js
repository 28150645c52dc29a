// The look of text and of each series. A series has its own colour, marker and dashes, so that no
// reader has to rely on colour.
"use strict";

var FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";
var INK = "#1f2430";
var MUTED = "#5b6472";
var RULE = "#e3e6eb";
var WARNING = "#9c2a00";
var WARNING_BACK = "#fde9dc";

/**
 * Okabe and Ito's colours for colour-blind readers, with Paul Tol's indigo for their pale yellow.
 */
var COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#222222",
  "#e69f00",
  "#56b4e9",
  "#332288",
];

/**
 * Circle, square, triangle, diamond, inverted triangle, cross, star and hourglass, each 10 units
 * across.
 */
var MARKERS = [
  "M-5 0A5 5 0 1 0 5 0A5 5 0 1 0 -5 0Z",
  "M-5 -5H5V5H-5Z",
  "M0 -5L5 5H-5Z",
  "M0 -5L5 0L0 5L-5 0Z",
  "M0 5L5 -5H-5Z",
  "M-2 -5H2V-2H5V2H2V5H-2V2H-5V-2H-2Z",
  "M0 -5L1.5 -1.5L5 -1.2L2.4 1.3L3.1 5L0 3L-3.1 5L-2.4 1.3L-5 -1.2L-1.5 -1.5Z",
  "M-5 -5H5L1 0L5 5H-5L-1 0Z",
];

// A marker's path is also its type among ECharts's graphic elements.
MARKERS.forEach(function (path) {
  echarts.graphic.registerShape(path, echarts.graphic.extendPath(path, {}));
});

var DASHES = [[], [7, 3], [2, 3]];

/**
 * The markers shift each time that the colours repeat, which makes 64 different pairs.
 * @param {Series} series
 */
function styleOf(series) {
  return {
    colour: COLOURS[series.index % COLOURS.length],
    marker:
      MARKERS[(series.index + 3 * Math.floor(series.index / COLOURS.length)) % MARKERS.length],
    dashes: DASHES[series.index % DASHES.length],
  };
}

var KEY_WIDTH = 34;

/**
 * Returns the SVG elements of a legend's key, which is centred on y = 0.
 * @param {ChartData} data @param {Series} series
 */
function legendKey(data, series) {
  var style = styleOf(series);
  var shape = data.xColumn === null ? "M2 -5H32V5H2Z" : style.marker;
  var marker = '<path d="' + shape + '" fill="' + style.colour + '"';
  if (data.xColumn === null) {
    return marker + "/>";
  }
  var dashes = style.dashes.join(" ") || "none";
  var line = '<path d="M0 0H34" stroke-width="2" stroke="' + style.colour + '"';
  return line + ' stroke-dasharray="' + dashes + '"/>' + marker + ' transform="translate(17)"/>';
}

/**
 * Leaves a fifth to spare, for a reader whose font is wider.
 * @param {string} text @param {number} size
 */
function textWidth(text, size) {
  return 1.2 * echarts.format.getTextRect(text, size + "px " + FONT).width;
}

/**
 * Cuts out the middle of a long text, since names often differ at the end.
 * @param {string} text @param {number} width @param {number} size
 */
function fitText(text, width, size) {
  var fitted = text;
  var kept = Math.min(text.length >> 1, Math.floor(width / 4));
  for (; kept > 0 && textWidth(fitted, size) > width; --kept) {
    fitted = text.slice(0, kept) + "\u2026" + text.slice(-kept);
  }
  return fitted;
}

/**
 * Breaks a text into lines between its words. A word that is too long stays whole.
 * @param {string} text @param {number} width @param {number} size
 */
function wrapText(text, width, size) {
  /** @type {string[]} */
  var lines = [];
  (text === "" ? [] : text.split(" ")).forEach(function (word) {
    var last = lines.length - 1;
    if (last >= 0 && textWidth(lines[last] + " " + word, size) <= width) {
      lines[last] += " " + word;
    } else {
      lines.push(word);
    }
  });
  return lines;
}

/**
 * The width of the longest name, up to `most`.
 * @param {Series[]} series @param {number} most
 */
function namesWidth(series, most) {
  return series.reduce(function (width, one) {
    return Math.min(most, Math.max(width, Math.ceil(textWidth(one.name, 12))));
  }, 0);
}

/**
 * Returns a graphic element of text, which ECharts never reads as a template.
 * @param {string} text @param {number} x @param {number} y @param {object} [style]
 * @returns {object}
 */
function textAt(text, x, y, style) {
  var defaults = { text: text, font: "12px " + FONT, fill: INK, verticalAlign: "middle" };
  return {
    type: "text",
    silent: true,
    z: 5,
    x: x,
    y: y,
    style: echarts.util.defaults(style || {}, defaults),
  };
}

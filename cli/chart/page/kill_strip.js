// The strip under a line chart, which shows where some or all of the runs do not kill.
"use strict";

/**
 * Draws one series' row of the strip under the plot, with a box wherever some runs do not kill.
 * @param {Frame} frame @param {Plot["lines"][0]} line @param {number} y
 */
function killStripRow(frame, line, y) {
  var last = line.points.length - 1;
  var texts = line.points.map(function (point) {
    var rate = point.killRate;
    if (rate === null || rate === 0) {
      return rate === null ? "" : "no kill";
    }
    // Among many steps there is no room for each share, so neighbours join in one box.
    return last < MOST_MARKERS ? formatShare(rate) : rate < 0.5 ? "under half" : "half or more";
  });
  var rule = { x1: PLOT_LEFT, y1: y, x2: frame.right, y2: y };
  /** @type {object[]} */
  var elements = [{ type: "line", silent: true, shape: rule, style: { stroke: RULE } }];
  for (var first = 0, end = 0; first <= last; first = end) {
    while (end <= last && texts[end] === texts[first]) {
      ++end;
    }
    if (texts[first] !== "") {
      var left = first === 0 ? PLOT_LEFT - 22 : (frame.x(first - 1) + frame.x(first)) / 2;
      var right = end > last ? frame.right + 22 : (frame.x(end - 1) + frame.x(end)) / 2;
      var isNoKill = texts[first] === "no kill";
      var box = { x: left, y: y - 8, width: Math.max(right - left - 1, 1), height: 16 };
      elements.push({
        type: "rect",
        silent: true,
        shape: box,
        style: { fill: isNoKill ? WARNING : WARNING_BACK },
      });
      if (textWidth(texts[first], 11) < right - left) {
        var style = { font: "11px " + FONT, align: "center", fill: isNoKill ? "#fff" : WARNING };
        elements.push(textAt(texts[first], (left + right) / 2, y, style));
      }
    }
  }
  return line.series.name === "" ? elements : elements.concat(marginLabel(frame, line.series, y));
}

/** @param {Frame} frame @param {Plot["lines"]} lines @param {number} top */
function killStrip(frame, lines, top) {
  var title = "Share of runs that kill, where it is under 100%";
  var elements = [textAt(title, PLOT_LEFT - 22, top, { fill: WARNING })];
  lines.forEach(function (line, index) {
    elements = elements.concat(killStripRow(frame, line, top + 18 * (index + 1)));
  });
  return { elements: elements, height: 18 * lines.length + 14 };
}

// The names at the ends of a line chart's lines.
"use strict";

var LABEL_HEIGHT = 15;

/**
 * Draws a series' marker and name in the right margin.
 * @param {Frame} frame @param {Series} series @param {number} y
 */
function marginLabel(frame, series, y) {
  var style = styleOf(series);
  var marker = {
    type: style.marker,
    silent: true,
    x: frame.right + 46,
    y: y,
    style: { fill: style.colour },
  };
  return [marker, textAt(fitText(series.name, frame.labelWidth, 12), frame.right + 56, y)];
}

/**
 * Names each line at its end. The names in the margin are moved apart, and joined to their lines.
 * A line that ends early is named where it ends, so that nothing suggests that it goes on.
 * @param {Plot} plot @param {Frame} frame
 */
function endLabels(plot, frame) {
  /** @type {{ series: Series, step: number, end: number, y: number }[][]} */
  var byStep = [];
  plot.lines.forEach(function (line) {
    var step = line.points.length - 1;
    while (step >= 0 && line.points[step].value === null) {
      --step;
    }
    if (
      step >= 0 &&
      line.series.name !== "" &&
      Number(line.points[step].value) <= frame.scale.max * (1 + 1e-9)
    ) {
      var y = frame.y(Number(line.points[step].value));
      byStep[step] = (byStep[step] || []).concat({ series: line.series, step: step, end: y, y: y });
    }
  });
  /** @type {object[]} */
  var elements = [];
  byStep.forEach(function (labels) {
    labels.sort(function (a, b) {
      return a.end - b.end || a.series.index - b.series.index;
    });
    spreadApart(labels, PLOT_TOP, frame.bottom);
    labels.forEach(function (label) {
      var x = frame.x(label.step);
      var colour = styleOf(label.series).colour;
      if (label.step < plot.data.xValues.length - 1) {
        var name = fitText(label.series.name, frame.labelWidth, 12);
        elements.push(
          textAt(name, x + 6 + 4 * Math.min(labels.length, 3), label.y, {
            stroke: "#fff",
            lineWidth: 3,
          })
        );
        return;
      }
      var leader = { x1: x + 8, y1: label.end, x2: x + 39, y2: label.y };
      elements.push({
        type: "line",
        silent: true,
        shape: leader,
        style: { stroke: colour, opacity: 0.45 },
      });
      elements = elements.concat(marginLabel(frame, label.series, label.y));
    });
  });
  return elements;
}

/**
 * Moves sorted labels until none overlap, keeping each crowd centred.
 * @param {{ y: number }[]} labels @param {number} top @param {number} bottom
 */
function spreadApart(labels, top, bottom) {
  /** @type {{ y: number, count: number }[]} Each crowd's first label is at `y`. */
  var crowds = [];
  labels.forEach(function (label) {
    var crowd = { y: label.y, count: 1 };
    var above = crowds[crowds.length - 1];
    while (above && above.y + above.count * LABEL_HEIGHT > crowd.y) {
      var count = above.count + crowd.count;
      var y =
        (above.y * above.count + (crowd.y - above.count * LABEL_HEIGHT) * crowd.count) / count;
      crowd = { y: Math.max(top, Math.min(y, bottom - (count - 1) * LABEL_HEIGHT)), count: count };
      crowds.pop();
      above = crowds[crowds.length - 1];
    }
    crowds.push(crowd);
  });
  var next = 0;
  crowds.forEach(function (crowd) {
    for (var i = 0; i < crowd.count; ++i) {
      labels[next++].y = crowd.y + i * LABEL_HEIGHT;
    }
  });
}

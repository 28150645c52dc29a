// Turns one column into a figure for ECharts. The SVG file and the page both draw this figure.
"use strict";

/** @template T @param {T[][]} lists @returns {T[]} */
function flatten(lists) {
  return Array.prototype.concat.apply([], lists);
}

/**
 * Returns a value a little above four fifths of the points, if the other points are so much higher
 * that they flatten those. Otherwise it returns null.
 * @param {Plot["lines"]} lines
 */
function closeUpCeiling(lines) {
  /** @type {number[]} */
  var values = [];
  lines.forEach(function (line) {
    line.points.forEach(function (point) {
      if (point.value !== null) {
        values.push(point.value);
      }
    });
  });
  values.sort(function (a, b) {
    return a - b;
  });
  var ceiling = values[Math.floor(0.8 * (values.length - 1))];
  // Without the headroom, a line that leaves the plot would seem to end at its top.
  return ceiling > 0 && values[values.length - 1] > 4 * ceiling ? 1.15 * ceiling : null;
}

/**
 * Returns a column's plot in each panel. One weapon that is very slow to kill would hide the differences among
 * the rest, so a close-up of those may follow.
 * @param {ChartData} data @param {number} column @param {Series[]} visible @param {number} width
 * @returns {Plot[]}
 */
function plotsOf(data, column, visible, width) {
  var measure = measureOf(data.header[column]);
  var linesByPanel = data.panels.map(function (panel) {
    return visible.map(function (series) {
      return { series: series, points: pointsOf(data, panel.rows[series.index], column) };
    });
  });
  var hasBars = data.xColumn === null;
  var allLines = flatten(linesByPanel);
  var values = flatten(linesByPanel.map(hasBars ? barChartValues : lineChartValues));
  var valuesWidth = hasBars ? barValuesWidth(measure, allLines) : 0;
  var isKillTime = measure.needsKill && !measure.isCount;
  var ceiling = isKillTime && !hasBars && visible.length > 1 ? closeUpCeiling(allLines) : null;

  /** @param {number | null} top @returns {Plot[]} */
  function plotsUpTo(top) {
    var scale = valueScale(measure, top === null ? values : [top]);
    return data.panels.map(function (panel, index) {
      return {
        title: measure.title + (top === null ? "" : ", close up"),
        panel: panel,
        data: data,
        measure: measure,
        lines: linesByPanel[index],
        width: width,
        scale: scale,
        valuesWidth: valuesWidth,
        ceiling: top,
      };
    });
  }
  return plotsUpTo(null).concat(ceiling === null ? [] : plotsUpTo(ceiling));
}

/** @param {Plot} plot @returns {Figure} */
function figureOf(plot) {
  var figure = plot.data.xColumn === null ? barChart(plot) : lineChart(plot);
  var hasValues = plot.lines.some(function (line) {
    return line.points.some(function (point) {
      return point.value !== null;
    });
  });
  if (!hasValues) {
    figure.notes = ["There are no values to draw."];
  } else if (plot.measure.note && plot.ceiling === null) {
    figure.notes.unshift(plot.measure.note);
  }
  figure.option.animation = false;
  figure.option.textStyle = { fontFamily: FONT };
  return figure;
}

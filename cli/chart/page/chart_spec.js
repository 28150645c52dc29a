// Turns one column into a figure for ECharts. The SVG file and the page both draw this figure.
"use strict";

/** @param {ChartData} data @param {number} column @param {Series[]} visible @param {number} width @returns {Plot} */
function plotOf(data, column, visible, width) {
  return {
    data: data,
    measure: measureOf(data.header[column]),
    width: width,
    lines: visible.map(function (series) {
      return { series: series, points: pointsOf(data, series, column) };
    }),
  };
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
  }
  figure.option.animation = false;
  figure.option.textStyle = { fontFamily: FONT };
  return figure;
}

// A bar for each series, for a sweep with no numeric axis.
"use strict";

/** The values that the scale must take in. @param {Plot["lines"]} lines */
function barChartValues(lines) {
  return flatten(
    lines.map(function (line) {
      return [line.points[0].value, line.points[0].high];
    })
  );
}

/** The width of the longest text beside a bar. @param {Measure} measure @param {Plot["lines"]} lines */
function barValuesWidth(measure, lines) {
  return lines.reduce(function (width, line) {
    return Math.max(width, textWidth(describePoint(measure, line.points[0]), 12));
  }, 0);
}

/** @param {Plot} plot @returns {Figure} */
function barChart(plot) {
  var series = plot.lines.map(function (line) {
    return line.series;
  });
  var scale = plot.scale;
  var left = namesWidth(series, plot.width / 3) + 24;
  var width = plot.width - left - plot.valuesWidth - 32;
  var rowHeight = 24;
  var hasWhiskers = false;

  /** @type {object[]} */
  var graphic = [];
  /** @param {number | null} value */
  function xOf(value) {
    return left + ((Number(value) - scale.min) / (scale.max - scale.min)) * width;
  }
  plot.lines.forEach(function (line, index) {
    var point = line.points[0];
    var y = PLOT_TOP + (index + 0.5) * rowHeight;
    var colour = point.killRate === null ? INK : WARNING;
    var name = fitText(line.series.name, left - 24, 12);
    graphic.push(textAt(name, left - 10, y, { align: "right" }));
    graphic.push(
      textAt(describePoint(plot.measure, point), left + width + 16, y, { fill: colour })
    );
    if (hasBand(point) && point.low !== point.high) {
      hasWhiskers = true;
      var low = xOf(point.low);
      var high = xOf(point.high);
      var points = [
        [low, y - 4],
        [low, y + 4],
        [low, y],
        [high, y],
        [high, y - 4],
        [high, y + 4],
      ];
      graphic.push({
        type: "polyline",
        silent: true,
        z: 4,
        shape: { points: points },
        style: { stroke: INK, lineWidth: 1.5 },
      });
    }
  });

  return {
    height: PLOT_TOP + series.length * rowHeight + 32,
    notes: hasWhiskers ? ["A whisker runs from p10 to p90, where both of those runs kill."] : [],
    option: {
      grid: {
        left: left,
        top: PLOT_TOP,
        width: width,
        height: series.length * rowHeight,
        outerBoundsMode: "none",
      },
      xAxis: valueAxis(plot.measure, scale),
      yAxis: {
        type: "category",
        inverse: true,
        data: Object.keys(series),
        axisLabel: { show: false },
        axisTick: { show: false },
      },
      series: {
        type: "bar",
        barWidth: 16,
        emphasis: { disabled: true },
        data: plot.lines.map(function (line) {
          var point = line.points[0];
          var colour = styleOf(line.series).colour;
          var fill = point.killRate === null ? echarts.color.modifyAlpha(colour, 0.6) : "#fff";
          return {
            value: point.value === null ? NaN : point.value,
            itemStyle: { color: fill, borderColor: colour, borderWidth: 1 },
          };
        }),
      },
      graphic: graphic,
    },
  };
}

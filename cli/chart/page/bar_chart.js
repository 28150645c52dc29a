// A bar for each series, for a sweep with no numeric axis.
"use strict";

/** @param {Plot} plot @returns {Figure} */
function barChart(plot) {
  /** @type {(number | null)[]} */
  var values = [];
  var textsWidth = 0;
  var series = plot.lines.map(function (line) {
    var point = line.points[0];
    values.push(point.value, point.high);
    textsWidth = Math.max(textsWidth, textWidth(describePoint(plot.measure, point), 12));
    return line.series;
  });
  var scale = valueScale(plot.measure, values);
  var left = namesWidth(series, plot.width / 3) + 24;
  var width = plot.width - left - textsWidth - 32;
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

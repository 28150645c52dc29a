// A line for each series, against the x axis.
"use strict";

var PLOT_LEFT = 80;
var PLOT_TOP = 14;
var MARKER_SIZE = 9;
/** More bands than this hide each other. */
var MOST_BANDS = 4;
/** With more steps than this, each series marks only some of them. */
var MOST_MARKERS = 25;

/**
 * The plot's rectangle, and the pixel of any value in it.
 * @typedef {{ scale: Scale, right: number, bottom: number, labelWidth: number,
 *   x: (step: number) => number, y: (value: number) => number }} Frame
 */

/** @param {Plot} plot @returns {Frame} */
function frameOf(plot) {
  var scale = plot.scale;
  var xs = plot.data.xValues;
  var labelWidth = namesWidth(
    plot.lines.map(function (line) {
      return line.series;
    }),
    plot.width / 4
  );
  var right = plot.width - labelWidth - 64;
  var height = Math.max(300, plot.lines.length * (LABEL_HEIGHT + 7));
  return {
    scale: scale,
    right: right,
    bottom: PLOT_TOP + height,
    labelWidth: labelWidth,
    x: function (step) {
      return PLOT_LEFT + ((xs[step] - xs[0]) / (xs[xs.length - 1] - xs[0])) * (right - PLOT_LEFT);
    },
    y: function (value) {
      return PLOT_TOP + ((scale.max - value) / (scale.max - scale.min)) * height;
    },
  };
}

/**
 * Returns how far to move each series' marker sideways at one step, so that markers which would
 * cover each other stand in a row.
 * @param {Plot} plot @param {Frame} frame @param {number} step
 */
function markerOffsets(plot, frame, step) {
  /** @type {{ index: number, y: number }[]} */
  var markers = [];
  var offsets = plot.lines.map(function (line, index) {
    var value = line.points[step].value;
    if (value !== null) {
      markers.push({ index: index, y: frame.y(value) });
    }
    return 0;
  });
  markers.sort(function (a, b) {
    return a.y - b.y || a.index - b.index;
  });
  var last = plot.data.xValues.length - 1;
  var before = step > 0 ? frame.x(step) - frame.x(step - 1) : 60;
  var after = step < last ? frame.x(step + 1) - frame.x(step) : 60;
  for (var first = 0, end = 0; first < markers.length; first = end) {
    while (end < markers.length && markers[end].y - markers[first].y < MARKER_SIZE / 2) {
      ++end;
    }
    var count = end - first;
    var gap = Math.min(MARKER_SIZE, (0.8 * Math.min(before, after)) / count);
    for (var i = 0; i < count; ++i) {
      offsets[markers[first + i].index] = (i - (count - 1) / 2) * gap;
    }
  }
  return offsets;
}

/**
 * @param {Plot} plot @param {number} index @param {number[][]} offsets
 * @returns {import("echarts").LineSeriesOption}
 */
function lineOf(plot, index, offsets) {
  var line = plot.lines[index];
  var style = styleOf(line.series);
  var stride = line.points.length > MOST_MARKERS ? Math.ceil(line.points.length / 8) : 1;
  var phase = Math.floor((index * stride) / plot.lines.length);
  /** @param {number} step */
  function hasValue(step) {
    return step in line.points && line.points[step].value !== null;
  }
  return {
    type: "line",
    id: "line" + line.series.index,
    color: style.colour,
    symbol: "path://" + style.marker,
    symbolSize: MARKER_SIZE,
    showAllSymbol: true,
    clip: plot.ceiling !== null,
    lineStyle: { width: 2, type: style.dashes.length > 0 ? style.dashes : "solid" },
    emphasis: { disabled: true },
    data: line.points.map(function (point, step) {
      var value = [plot.data.xValues[step], point.value === null ? NaN : point.value];
      var endsLine = !hasValue(step - 1) || !hasValue(step + 1);
      if (!endsLine && step % stride !== phase) {
        return { value: value, symbol: "none" };
      }
      var hollow = { color: "#fff", borderColor: style.colour, borderWidth: 1.5 };
      return {
        value: value,
        symbolOffset: [stride === 1 || endsLine ? offsets[step][index] : 0, 0],
        itemStyle: point.killRate === null ? undefined : hollow,
      };
    }),
  };
}

/** @param {Point} point */
function hasBand(point) {
  return point.low !== null && point.high !== null;
}

/**
 * A band is an invisible line at p10, and a filled one stacked on it.
 * @param {Plot} plot @param {Plot["lines"][0]} line @returns {import("echarts").LineSeriesOption[]}
 */
function bandOf(plot, line) {
  return ["low", "high"].map(function (edge) {
    return {
      type: "line",
      id: edge + line.series.index,
      stack: "band" + line.series.index,
      stackStrategy: "all",
      symbol: "none",
      silent: true,
      z: 1,
      lineStyle: { width: 0 },
      areaStyle:
        edge === "high" ? { color: styleOf(line.series).colour, opacity: 0.16 } : undefined,
      data: line.points.map(function (point, step) {
        var height = edge === "low" ? Number(point.low) : Number(point.high) - Number(point.low);
        return [plot.data.xValues[step], hasBand(point) ? height : NaN];
      }),
    };
  });
}

/** @param {Plot["lines"]} lines @param {(point: Point) => boolean} test */
function linesWith(lines, test) {
  return lines.filter(function (line) {
    return line.points.some(test);
  });
}

/** @param {Point} point */
function hasWideBand(point) {
  return hasBand(point) && point.low !== point.high;
}

/** The values that the scale must take in. @param {Plot["lines"]} lines */
function lineChartValues(lines) {
  var banded = linesWith(lines, hasWideBand);
  /** @type {(number | null)[]} */
  var values = [];
  lines.forEach(function (line) {
    var isBanded = banded.length <= MOST_BANDS && banded.indexOf(line) >= 0;
    line.points.forEach(function (point) {
      values.push(point.value, isBanded ? point.high : null);
    });
  });
  return values;
}

/** @param {Plot} plot @returns {Figure} */
function lineChart(plot) {
  var notes = [];
  var banded = linesWith(plot.lines, hasWideBand);
  if (banded.length > MOST_BANDS) {
    notes.push("Over " + MOST_BANDS + " lines vary, so p10 to p90 bands are left out.");
    banded = [];
  } else if (banded.length > 0) {
    notes.push("A band runs from p10 to p90, where both of those runs kill.");
  }

  var frame = frameOf(plot);
  var xs = plot.data.xValues;
  var offsets = xs.map(function (_, step) {
    return markerOffsets(plot, frame, step);
  });
  if (
    offsets.some(function (atStep) {
      return atStep.some(Boolean);
    })
  ) {
    notes.push("Markers that coincide stand side by side.");
  }
  var series = plot.lines.map(function (_, index) {
    return lineOf(plot, index, offsets);
  });
  banded.forEach(function (line) {
    series = series.concat(bandOf(plot, line));
  });

  var graphic = endLabels(plot, frame);
  var height = frame.bottom + 52;
  var failing = linesWith(plot.lines, function (point) {
    return point.killRate !== null;
  });
  if (plot.ceiling !== null) {
    notes = ["This enlarges the lowest part of the chart above. Slower kills run off the top."];
  } else if (failing.length > 0) {
    notes.push("A hollow marker means that some runs do not kill.");
    var strip = killStrip(frame, failing, height);
    graphic = graphic.concat(strip.elements);
    height += strip.height;
  }

  return {
    height: height,
    notes: notes,
    option: {
      grid: {
        left: PLOT_LEFT,
        top: PLOT_TOP,
        width: frame.right - PLOT_LEFT,
        height: frame.bottom - PLOT_TOP,
        outerBoundsMode: "none",
      },
      xAxis: {
        type: "value",
        min: xs[0],
        max: xs[xs.length - 1],
        splitNumber: 8,
        name: fitText(plot.data.xLabel, frame.right - PLOT_LEFT, 12),
        nameLocation: "middle",
        nameGap: 28,
        nameTextStyle: { color: MUTED },
        axisLine: { onZero: false },
        axisLabel: {
          color: MUTED,
          hideOverlap: true,
          formatter: String,
          customValues: xs.length <= 16 ? xs : undefined,
        },
        axisTick: { customValues: xs.length <= 16 ? xs : undefined },
        splitLine: { show: false },
      },
      yAxis: echarts.util.merge(valueAxis(plot.measure, frame.scale), {
        axisLabel: { margin: 24 },
      }),
      series: series,
      graphic: graphic,
    },
  };
}

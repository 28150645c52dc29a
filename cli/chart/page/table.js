// Reads the table's cells as numbers, and writes numbers as text.
//
// Duktape runs this folder's scripts too, so all but page.js and watch.js are written in ES5.
"use strict";

/** @type {Record<string, Measure>} */
var MEASURES = {
  time_to_kill_p50: {
    title: "Time to kill (median, in seconds)",
    heading: "Time to kill (s)",
    needsKill: true,
  },
  shots_to_kill: {
    title: "Shots to kill (median)",
    heading: "Shots to kill",
    isCount: true,
    needsKill: true,
  },
  hit_rate: { title: "Hit rate", isShare: true },
  kill_rate: { title: "Share of runs that kill", isShare: true },
  damage_per_hit: { title: "Damage per hit", heading: "Damage per hit" },
  drop: { title: "Drop", heading: "Drop" },
  flight_time: { title: "Flight time (seconds)", heading: "Flight time (s)" },
  impact_speed: { title: "Impact speed", heading: "Impact speed" },
  landing_distance: { title: "Landing distance" },
};

/** @param {string} name @returns {Measure} */
function measureOf(name) {
  return Object.keys(MEASURES).indexOf(name) >= 0
    ? MEASURES[name]
    : { title: name, needsKill: /^(time_to_kill|kill_time)/.test(name) };
}

/** @param {ChartData} data @param {number | null} row @param {number} column */
function numberAt(data, row, column) {
  var value = row === null || column < 0 ? NaN : parseFloat(data.rows[row][column]);
  return isFinite(value) ? value : null;
}

/** @param {ChartData} data @param {Series} series @param {number} column @returns {Point[]} */
function pointsOf(data, series, column) {
  var isMedian = data.header[column] === "time_to_kill_p50";
  var low = isMedian ? data.header.indexOf("time_to_kill_p10") : -1;
  var high = isMedian ? data.header.indexOf("time_to_kill_p90") : -1;
  var kills = measureOf(data.header[column]).needsKill ? data.header.indexOf("kill_rate") : -1;
  return series.rows.map(function (row) {
    var killRate = numberAt(data, row, kills);
    return {
      value: numberAt(data, row, column),
      low: numberAt(data, row, low),
      high: numberAt(data, row, high),
      killRate: killRate !== null && killRate < 1 ? killRate : null,
    };
  });
}

/**
 * Rounds to four significant digits, but keeps every digit before the point.
 * @param {number} value
 */
function formatNumber(value) {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/**
 * Only exactly 0 and 1 become 0% and 100%.
 * @param {number} share
 */
function formatShare(share) {
  if (share > 0 && share < 0.01) {
    return "<1%";
  }
  return share > 0.99 && share < 1 ? ">99%" : Math.round(share * 100) + "%";
}

/** @param {number} killRate */
function formatKillRate(killRate) {
  return killRate === 0 ? "no kill" : "kills in " + formatShare(killRate) + " of runs";
}

/**
 * Returns, for example, "0.8 (p10 0.6, p90 1.4); kills in 95% of runs".
 * @param {Measure} measure @param {Point} point
 */
function describePoint(measure, point) {
  if (point.value === null) {
    return point.killRate === null ? "no value" : formatKillRate(point.killRate);
  }
  var text = measure.isShare ? formatShare(point.value) : formatNumber(point.value);
  if (point.low !== null && point.low !== point.high) {
    var high = point.high === null ? "no kill" : formatNumber(point.high);
    text += " (p10 " + formatNumber(point.low) + ", p90 " + high + ")";
  }
  return point.killRate === null ? text : text + "; " + formatKillRate(point.killRate);
}

// Reads the table's cells as numbers, and writes numbers as text.
//
// Duktape runs this folder's scripts too, so all but page.js are written in ES5.
"use strict";

var FIRST_HIT_NOTE = "A kill in one hit takes 0 s here, however long that hit takes to land.";

/** @type {Record<string, Measure>} */
var MEASURES = {
  time_to_kill_p50: {
    title: "Time to kill from the first hit (median, in seconds)",
    note: FIRST_HIT_NOTE,
    heading: "Kill from first hit (s)",
    needsKill: true,
  },
  kill_time_p50: {
    title: "Time to kill from the start of the fight (median, in seconds)",
    note: "This includes reaction, flight and early misses.",
    heading: "Kill from start (s)",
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
  damage_per_shot: {
    title: "Damage per shot",
    note: "This is the mean of the shots that hit, each with all its pellets and splash.",
    heading: "Damage per shot",
  },
  damage_per_hit: { title: "Damage per hit" },
  drop: { title: "Drop", heading: "Drop" },
  flight_time: { title: "Flight time (seconds)", heading: "Flight time (s)" },
  impact_speed: { title: "Impact speed", heading: "Impact speed" },
  landing_distance: { title: "Landing distance" },
};

/** @param {string} name @returns {Measure} */
function measureOf(name) {
  if (Object.keys(MEASURES).indexOf(name) >= 0) {
    return MEASURES[name];
  }
  return /^time_to_kill/.test(name)
    ? { title: name + ", from the first hit", note: FIRST_HIT_NOTE, needsKill: true }
    : { title: name, needsKill: /^kill_time/.test(name) };
}

/** @param {ChartData} data @param {number | null} row @param {number} column */
function numberAt(data, row, column) {
  var value = row === null || column < 0 ? NaN : parseFloat(data.rows[row][column]);
  return isFinite(value) ? value : null;
}

/**
 * Says how many runs stand behind each value. Every row of a sweep has the same number.
 * @param {ChartData} data
 */
function runsNote(data) {
  var runs = numberAt(data, 0, data.header.indexOf("runs"));
  var start = "Each " + (data.xColumn === null ? "bar" : "point") + " is from " + runs;
  if (runs === 1) {
    var advice = "One run shows luck as if it were a trend. Add --seeds 100 to average it out.";
    return { text: start + " run. " + advice, warns: true };
  }
  return { text: runs === null ? "" : start + " runs.", warns: false };
}

/**
 * @param {ChartData} data @param {(number | null)[]} rows @param {number} column
 * @returns {Point[]}
 */
function pointsOf(data, rows, column) {
  var median = /^(time_to_kill|kill_time)_p50$/.exec(data.header[column]);
  var low = median ? data.header.indexOf(median[1] + "_p10") : -1;
  var high = median ? data.header.indexOf(median[1] + "_p90") : -1;
  var kills = measureOf(data.header[column]).needsKill ? data.header.indexOf("kill_rate") : -1;
  return rows.map(function (row) {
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

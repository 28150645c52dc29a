// The range card: a table for each weapon, with a row for each range.
"use strict";

/**
 * Returns the fewest decimal places that show a column exactly, up to about a thousandth. One count
 * for the whole column lines up its points.
 * @param {ChartData} data @param {number} column
 */
function decimalPlaces(data, column) {
  var values = data.rows.map(function (_, row) {
    return Math.abs(numberAt(data, row, column) || 0);
  });
  var exponent = Math.floor(Math.log(Math.max.apply(null, values)) / Math.LN10);
  var most = exponent < 0 ? Math.min(2 - exponent, 6) : 3 - Math.max(exponent - 1, 0);
  var places = 0;
  /** @param {number} value */
  function isRounded(value) {
    return Number(value.toFixed(places)) !== Number(value.toFixed(most));
  }
  while (places < most && values.some(isRounded)) {
    ++places;
  }
  return places;
}

/**
 * Returns a card for each series. With no x axis, it returns one card with a row for each series.
 * @param {ChartData} data @param {Panel} panel @param {number[]} columns
 * @param {Series[]} visible @returns {Card[]}
 */
function rangeCards(data, panel, columns, visible) {
  var xColumn = data.xColumn;
  var headings = columns.map(function (column) {
    return measureOf(data.header[column]).heading || data.header[column];
  });
  var places = columns.map(function (column) {
    return decimalPlaces(data, column);
  });
  var killColumn = data.header.indexOf("kill_rate");
  var showsKillRate =
    columns.some(function (column) {
      return measureOf(data.header[column]).needsKill;
    }) &&
    data.rows.some(function (_, row) {
      var rate = numberAt(data, row, killColumn);
      return rate !== null && rate < 1;
    });
  var header = [data.xLabel].concat(headings, showsKillRate ? ["Runs that kill"] : []);

  /** @param {string} label @param {number | null} row */
  function cellsOf(label, row) {
    var rate = numberAt(data, row, killColumn);
    var cells = columns.map(function (column, index) {
      var value = numberAt(data, row, column);
      var isNoKill = value === null && rate === 0 && !!measureOf(data.header[column]).needsKill;
      return {
        text: isNoKill ? "no kill" : value === null ? "\u2013" : value.toFixed(places[index]),
        warns: isNoKill,
      };
    });
    if (showsKillRate) {
      cells.push({
        text: rate === null ? "\u2013" : formatShare(rate),
        warns: rate !== null && rate < 1,
      });
    }
    return [{ text: label, warns: false }].concat(cells);
  }

  if (xColumn === null) {
    var rows = visible.map(function (series) {
      return cellsOf(series.name, panel.rows[series.index][0]);
    });
    return [{ series: null, header: header, rows: rows }];
  }
  return visible.map(function (series) {
    return {
      series: series.name === "" ? null : series,
      header: header,
      rows: panel.rows[series.index].map(function (row, step) {
        return cellsOf(String(data.xValues[step]), row);
      }),
    };
  });
}

// The axis of a plot's values.
"use strict";

/**
 * Returns round limits that take in zero and every value. A share's axis always reaches 100%.
 * @param {Measure} measure @param {(number | null)[]} values @returns {Scale}
 */
function valueScale(measure, values) {
  var min = 0;
  var max = measure.isShare ? 1 : 0;
  values.forEach(function (value) {
    min = Math.min(min, value || 0);
    max = Math.max(max, value || 0);
  });
  if (min === max) {
    max = 1;
  }
  var rough = (max - min) / 8;
  var power = Math.pow(10, Math.floor(Math.log(rough) / Math.LN10));
  var interval =
    power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
  if (measure.isCount) {
    interval = Math.max(interval, 1);
  }
  return {
    min: Math.floor(min / interval + 1e-9) * interval,
    max: Math.ceil(max / interval - 1e-9) * interval,
    interval: interval,
  };
}

/** @param {Measure} measure @param {Scale} scale */
function valueAxis(measure, scale) {
  return {
    type: /** @type {"value"} */ ("value"),
    min: scale.min,
    max: scale.max,
    interval: scale.interval,
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: MUTED, formatter: measure.isShare ? formatShare : formatNumber },
    splitLine: { lineStyle: { color: RULE } },
  };
}

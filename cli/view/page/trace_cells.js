// Unpacks the values of traces, with no loss. docs/reference/traces.md has the format of a series.

const LETTER_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach(
  (letter, value) => (LETTER_VALUES[letter.charCodeAt(0)] = value),
);

/** A double holds each of these exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** @param {TickRuns} runs */
function unpackTicks(runs) {
  const ticks = [];
  for (let at = 0; at < runs.length; at += 3) {
    for (let i = 0; i < runs[at + 2]; ++i) {
      ticks.push(runs[at] + i * runs[at + 1]);
    }
  }
  return ticks;
}

/**
 * Returns how many times radix^unit goes into a value.
 * @param {Cell} cell
 * @param {number} radix
 * @param {number} unit
 */
function multipleOf(cell, radix, unit) {
  if (radix === 2) {
    return BigInt(Number(cell) / 2 ** unit);
  }
  const [decimal, exponent = "0"] = `${cell}`.split("e");
  const [whole, fraction = ""] = decimal.split(".");
  const shift = Number(exponent) - fraction.length - unit;
  const digits = BigInt(whole + fraction);
  return shift < 0 ? digits / 10n ** BigInt(-shift) : digits * 10n ** BigInt(shift);
}

/**
 * Returns multiple × radix^unit.
 * @param {bigint} multiple
 * @param {number} radix
 * @param {number} unit
 * @returns {Cell}
 */
function cellOf(multiple, radix, unit) {
  const count = Number(multiple);
  // A quotient of two exact doubles is correctly rounded, and far quicker than parsing.
  const isQuick = Number.isSafeInteger(count) && (-unit) in POWERS_OF_TEN;
  const number =
    radix === 2
      ? count * 2 ** unit
      : isQuick
        ? count / POWERS_OF_TEN[-unit]
        : Number(`${multiple}e${unit}`);
  if (Math.abs(number) < 2 ** 53) {
    return number;
  }
  const scale = BigInt(radix) ** BigInt(Math.abs(unit));
  const whole = unit < 0 ? multiple / scale : multiple * scale;
  return -(2n ** 63n) <= whole && whole < 2n ** 64n ? `${whole}` : number;
}

/**
 * @param {number} count
 * @param {Cell} first
 * @param {string} series
 */
function unpackSeries(count, first, series) {
  const [scale, order, letters] = series.split(" ");
  const [radix, unit] = scale.split("^").map(Number);
  const multiples = new BigInt64Array(count);
  // Each multiple is also two words, the lower first, so that reading one makes no BigInt.
  const words = new Uint32Array(multiples.buffer);
  multiples[0] = multipleOf(first, radix, unit);
  let [at, low, high] = [0, 0, 0];
  const readNumber = () => {
    low = high = 0;
    for (let shift = 0, letter = 32; letter >= 32; shift += 5) {
      letter = LETTER_VALUES[letters.charCodeAt(at++)];
      const bits = letter & 31;
      low |= shift < 32 ? bits << shift : 0;
      high |= shift < 30 ? 0 : shift < 32 ? bits >>> (32 - shift) : bits << (shift - 32);
    }
  };
  for (let i = 1; at < letters.length; ++i) {
    readNumber();
    if (low === 0 && high === 0) {
      readNumber();
      i += low;
    } else {
      const sign = -(low & 1);
      words[2 * i] = ((low >>> 1) | (high << 31)) ^ sign;
      words[2 * i + 1] = (high >>> 1) ^ sign;
    }
  }
  for (let level = Number(order); level > 0; --level) {
    for (let i = 2 * level; i < words.length; i += 2) {
      const sum = words[i] + words[i - 2];
      words[i] = sum;
      words[i + 1] += words[i - 1] + (sum < 2 ** 32 ? 0 : 1);
    }
  }
  return Array.from(multiples, (multiple) => cellOf(multiple, radix, unit));
}

/**
 * @param {Block} block
 * @returns {(Cell | null)[]}
 */
const unpackBlock = (block) =>
  [].concat(
    ...block.map(([count, first, series]) =>
      first === null || series === undefined
        ? Array(count).fill(first)
        : /** @type {any} */ (unpackSeries(count, first, series)),
    ),
  );

/** @param {Cell} cell */
const cellText = (cell) => (Object.is(cell, -0) ? "-0.0" : `${cell}`);

/**
 * Returns NaN for a value that is not a number, such as a checksum in hexadecimal.
 * @param {Cell | null} cell
 */
const numberOf = (cell) =>
  typeof cell === "number" ? cell : cell !== null && /^-?\d+$/.test(cell) ? Number(cell) : NaN;

/**
 * Whole numbers are subtracted exactly, since doubles would make near 64-bit ones equal.
 * @param {Cell | null} a
 * @param {Cell | null} b
 */
function distanceBetween(a, b) {
  const [x, y] = [numberOf(a), numberOf(b)];
  const isLong = typeof a === "string" || typeof b === "string";
  return isLong && Number.isInteger(x) && Number.isInteger(y)
    ? Math.abs(Number(BigInt(a ?? 0) - BigInt(b ?? 0)))
    : Math.abs(x - y);
}

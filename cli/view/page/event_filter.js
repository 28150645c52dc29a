// Turns what the user types in the filter into a test of events.

/**
 * Splits text at its spaces, except for those inside double quotes.
 * @param {string} text
 */
const splitWords = (text) => text.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? [];

/**
 * Splits "name=value" at its first equals sign.
 * @param {string} text
 */
function splitField(text) {
  const at = text.indexOf("=");
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

/** @param {string} text */
const unquote = (text) =>
  text.length > 1 && text.startsWith('"') && text.endsWith('"')
    ? text.slice(1, -1).replace(/\\(["\\])/g, "$1")
    : text;

/**
 * Returns a test of a whole value. The pattern is the value itself, a text in which * stands for
 * anything, or a range of numbers such as "30..50", in which either end may be left out.
 * @param {string} pattern
 * @returns {(value: string) => boolean}
 */
function valueTest(pattern) {
  const range = /^(-?\d+(?:\.\d+)?)?\.\.(-?\d+(?:\.\d+)?)?$/.exec(pattern);
  if (range !== null) {
    const [, low = -Infinity, high = Infinity] = range;
    return (value) => value !== "" && +low <= +value && +value <= +high;
  }
  const escaped = unquote(pattern || "*").replace(/[^\w*]/g, "\\$&");
  const whole = new RegExp(`^${escaped.replace(/\*+/g, ".*")}$`, "is");
  return (value) => whole.test(unquote(value));
}

/**
 * Returns the test of one word, which has no minus. It takes an index into the events.
 * @param {string} word
 * @param {EventRules} rules
 * @param {Set<string>} names The names that the events have, in lower case.
 * @returns {(index: number) => boolean}
 */
function wordTest(word, rules, names) {
  const { events } = rules;
  if (names.has(word)) {
    return (index) => events[index].name.toLowerCase() === word;
  }
  const isTick = /^(\d+|\d+\.\.\d*|\.\.\d+)$/.test(word);
  if (!isTick && !/^[^"=]+=/.test(word)) {
    const part = unquote(word);
    return (index) => {
      const text = `${events[index].name} ${rules.subjectOf(index)} ${rules.textOf(index)}`;
      return text.toLowerCase().includes(part);
    };
  }
  const [field, pattern] = isTick ? ["tick", word] : splitField(word);
  const matches = valueTest(pattern);
  const special = new Map([
    ["tick", (/** @type {number} */ index) => `${events[index].tick}`],
    ["event", (/** @type {number} */ index) => events[index].name],
    [rules.subjectName, rules.subjectOf],
  ]).get(field);
  return (index) =>
    special === undefined ? rules.valuesOf(index, field).some(matches) : matches(special(index));
}

/**
 * Returns a test for each word of a filter. A minus before a word inverts its test.
 * @param {string} filter
 * @param {EventRules} rules
 * @param {Set<string>} names The names that the events have, in lower case.
 */
function testsOfFilter(filter, rules, names) {
  return splitWords(filter.toLowerCase())
    .filter((word) => word !== "-")
    .map((word) => {
      const isExcluded = word.startsWith("-");
      const test = wordTest(isExcluded ? word.slice(1) : word, rules, names);
      return (/** @type {number} */ index) => test(index) !== isExcluded;
    });
}

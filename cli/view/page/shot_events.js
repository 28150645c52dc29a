// How the list shows the events of the simulator.

/**
 * Shortens the numbers in a value, but keeps enough decimals to tell it from `other`.
 * @param {string} value
 * @param {string} [other] The other run's value, if that differs.
 */
function briefValue(value, other = "") {
  if (!/^[-(\d]/.test(value)) {
    return value;
  }
  for (let places = 3; places < 10; ++places) {
    /** @param {string} long */
    const round = (long) =>
      places === 3
        ? shortNumber(long)
        : Number(long)
            .toFixed(places)
            .replace(/\.?0+$/, "");
    const [own, others] = [value, other].map((text) => text.replace(/\d+\.\d{4,}/g, round));
    if (own !== others) {
      return own;
    }
  }
  return value;
}

/**
 * Returns an event's fields in reading order, since a row has room for only the first few. The
 * damage is first, then the fields that changed, and then what, who and where.
 * @param {RunEvent} event
 */
function fieldsOf({ details, changed }) {
  const others = new Map(changed);
  const fields = splitWords(details).map((text) => {
    const [name, value] = splitField(text);
    const rank = value.startsWith("(") ? 2 : name === "launcher" || name === "action" ? 1 : 0;
    const isChanged = others.has(name);
    return {
      text: `${name}=${briefValue(value, others.get(name))}`,
      isChanged,
      rank: name === "damage" ? -4 : isChanged ? rank - 3 : rank,
    };
  });
  return fields.sort((a, b) => a.rank - b.rank);
}

/** @param {RunEvent} event */
const exactText = ({ diff, name, projectile, details }) =>
  [diff === "old" ? `${run.oldName}:` : "", name, projectile, details].filter(Boolean).join(" ");

/** @param {number} index */
function eventRow(index, showsProjectile = true) {
  const event = run.events[index];
  const colour = event.diff === "old" ? COLOURS.old : undefined;
  const row = startEventRow(event, index, colour);
  row.title = exactText(event);
  if (event.projectile !== "" && showsProjectile) {
    row.append(element("span", event.projectile), " ");
  }
  for (const { text, isChanged } of fieldsOf(event)) {
    row.append(isChanged ? element("mark", text) : text, " ");
  }
  row.addEventListener("mousedown", () => goToEvent(index));
  return row;
}

/** @type {EventRules} */
const SHOT_EVENTS = {
  events: run.events,
  canDiffer: HAS_OLD,
  isShown: (index) => isShown(run.events[index]),
  subjectName: "projectile",
  subjectOf: (index) => run.events[index].projectile,
  textOf: (index) => run.events[index].details,
  valuesOf(index, name) {
    const { details } = run.events[index];
    const words = details.includes('"') ? splitWords(details) : details.split(" ");
    const start = `${name}=`;
    return words.flatMap((word) =>
      word[name.length] === "=" && word.toLowerCase().startsWith(start)
        ? word.slice(start.length)
        : [],
    );
  },
  rowOf: (index) => eventRow(index),
  goTo: goToEvent,
};

/** @param {Partial<View>} changes */
function showExactEvent(changes) {
  const chosen = chosenEvent();
  byId("exact").hidden = chosen === null;
  if (chosen !== null && changes.event !== undefined) {
    byId("exact").textContent = exactText(chosen);
  }
}

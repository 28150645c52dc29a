import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { Session } from "./browser.mjs";

const session = await new Session().start();
after(() => session.finish());
afterEach(() => assert.deepEqual(session.faults.splice(0), []));

const text = (selector) => session.page.locator(selector).innerText();
const texts = (selector) => session.page.locator(selector).allTextContents();
const values = (field) => texts(`#values tr:has(th:text-is("${field}")) td`);
const differing = () => texts("#values .differs th");
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** Writes a trace. `rowsAt` gives a tick's rows, without the tick. */
function write(name, ticks, rowsAt) {
  const rows = ticks.flatMap((tick) => rowsAt(tick).map((row) => JSON.stringify({ tick, ...row })));
  session.write(name, rows.join("\n") + "\n");
}

async function goTo(hash) {
  await session.page.evaluate((given) => (location.hash = given), hash);
  await session.settle();
}

/** Where a point of the game is in the window. */
const onScreen = (point) =>
  session.page.evaluate((given) => {
    const { left, top } = byId("places").getBoundingClientRect();
    return [left + traceStage.camera.x(given), top + traceStage.camera.y(given)];
  }, point);

/** The colour that is drawn at a point of the game. */
const colourAt = (point) =>
  session.page.evaluate((given) => {
    const [x, y] = [traceStage.camera.x(given), traceStage.camera.y(given)];
    const [...parts] = byId("places").getContext("2d").getImageData(x, y, 1, 1).data;
    return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
  }, point);

/** The knight walks along x, and from tick 40 on it also climbs by `slip` in each tick. */
const duel = (slip) => (tick) => [
  { input: "pad", buttons: tick % 3 },
  { entity: "archer", pos: [0, 50], hp: 30 },
  { entity: "knight", pos: [tick, slip * Math.max(tick - 39, 0)], hp: 100 },
  ...(tick === 20 ? [{ event: "fire", entity: "archer", power: 7 }] : []),
  ...(tick === 60 ? [{ event: "hit", entity: "archer", damage: 25 + 2 * slip }] : []),
  ...(tick === 70 && slip > 0 ? [{ event: "fall", entity: "knight" }] : []),
];
write("old.jsonl", range(0, 100), duel(0));
write("new.jsonl", range(0, 100), duel(0.5));

test("two traces open at their first difference, with its entity and field chosen", async () => {
  await session.view("old.jsonl", "new.jsonl");
  assert.equal(await text("#clock"), "tick 40");
  assert.equal(await text("#plot-title"), "knight: pos[1]");
  assert.deepEqual(await values("pos[1]"), ["0", "0.5"]);
  assert.deepEqual(await differing(), ["pos[1]"]);
  assert.match(await text("#report"), /first difference at tick 40: knight, pos\[1\]/);
  await session.press("ArrowLeft");
  assert.deepEqual(await differing(), []);
  await session.press("End", "d");
  assert.equal(await text("#clock"), "tick 40");
});

test("each trace has an entity at its own place, and the view can be flipped", async () => {
  const page = await session.view("old.jsonl", "new.jsonl");
  await goTo("#tick=80");
  assert.equal(await colourAt([80, 0, 0]), "#ffc14dff");
  assert.match(await colourAt([75, 18, 0]), /^#4[a-e]c[0-4]ff/);
  assert.equal(await colourAt([0, 50, 0]), "#93a2bdff");
  assert.equal(await colourAt([50, 40, 0]), "#00000000");
  const isAbove = async () => (await onScreen([0, 50, 0]))[1] < (await onScreen([0, 0, 0]))[1];
  assert.ok(await isAbove());
  await session.press("v");
  assert.ok(!(await isAbove()));
  await page.mouse.click(...(await onScreen([0, 50, 0])));
  await session.settle();
  assert.deepEqual(await values("hp"), ["30", "30"]);
});

test("a game that moves over x and z is seen from the top", async () => {
  write("flat.jsonl", range(0, 9), (tick) => [{ entity: "car", x: tick, y: tick / 9, z: tick }]);
  await session.view("flat.jsonl");
  assert.equal(await text("[data-from][aria-pressed=true]"), "XZ");
});

test("events say which trace lacks them and which fields differ, and can be filtered", async () => {
  const page = await session.view("old.jsonl", "new.jsonl");
  assert.deepEqual(await texts("#rows .row time"), ["20", "60", "70"]);
  assert.deepEqual(await texts("#rows mark"), ["damage=25 | 26", "only in new.jsonl"]);
  await page.fill("#filter", "archer -fire");
  await session.press("Enter");
  assert.equal(await text("#clock"), "tick 60");
  assert.equal(await text("#plot-title"), "archer: hit damage");
  assert.deepEqual(await values("hit damage"), ["25", "26"]);
  await page.fill("#filter", "buttons=2");
  await page.click("#inputs");
  await session.settle();
  assert.equal(await text("#matches"), "33 of 103 events");
});

test("the address names a tick, an entity and a field, and follows the view", async () => {
  session.projsim("view", "old.jsonl", "new.jsonl", "-o", "page.html");
  const page = await session.open("page.html", "#tick=7&entity=pad&field=input+buttons");
  assert.equal(await text("#plot-title"), "pad: input buttons");
  assert.deepEqual(await values("input buttons"), ["1", "1"]);
  await page.selectOption("#entity", { index: 0 });
  await page.click("#values th:text-is('hp')");
  await page.waitForFunction(() => location.hash === "#tick=7&entity=knight&field=hp");
});

test("a filter is exact, finds a tick, and rings its matches in the picture", async () => {
  write("hits.jsonl", range(0, 3), (tick) => [
    {
      event: "hit",
      entity: "gun",
      target: ["b35", "b350", "big door"][tick],
      x: 9 * tick,
      y: tick,
    },
  ]);
  const page = await session.view("hits.jsonl");
  for (const [filter, ticks] of [
    ['target="big door"', ["2"]],
    ["entity=gun 1", ["1"]],
    ["entity=gu", []],
    ["target=b35", ["0"]],
  ]) {
    await page.fill("#filter", filter);
    assert.deepEqual(await texts("#rows .row time"), ticks, filter);
  }
  await session.settle();
  const isRinged = (point) =>
    page.evaluate((given) => {
      const [x, y] = [traceStage.camera.x(given) + 9, traceStage.camera.y(given)];
      return (
        byId("paths")
          .getContext("2d")
          .getImageData(x - 1, y, 1, 1).data[3] > 100
      );
    }, point);
  assert.deepEqual([await isRinged([0, 0, 0]), await isRinged([9, 1, 0])], [true, false]);
});

test("a reloaded link keeps the camera, the event and the filter; a wrong link says so", async () => {
  const page = await session.view("old.jsonl", "new.jsonl");
  await page.fill("#filter", "damage=26");
  await page.locator("#rows .row").click();
  await session.press("4", "v");
  await session.drag([200, 200], [290, 230]);
  const place = async () => (await onScreen([70, 50, 0])).map(Math.round);
  const before = await place();
  await session.reload();
  assert.deepEqual(await place(), before);
  assert.equal(await page.inputValue("#filter"), "damage=26");
  assert.match(await text("#rows .chosen"), /hit/);
  assert.equal(await text("#plot-title"), "archer: hit damage");
  assert.equal(await text("#notices"), "");
  await goTo("#entity=wizard");
  assert.match(await text("#notices"), /"wizard", which is not in this page/);
  await goTo("#entity=knight&field=mana");
  assert.match(await text("#notices"), /"mana", which "knight" does not have/);
});

test("a tolerance and an ignored field mark no difference", async () => {
  await session.view("old.jsonl", "new.jsonl", "--tolerance", "pos=1", "--ignore", "hp");
  assert.equal(await text("#clock"), "tick 42");
  await session.press("ArrowLeft");
  assert.deepEqual(await values("pos[1]"), ["0", "1"]);
  assert.deepEqual(await differing(), []);
  assert.deepEqual(await values("hp"), []);
});

test("every value reaches the page exactly", async () => {
  const odd = ["-0.0", "NaN", "-Infinity", "5e-324", "1.7976931348623157e+308", "null", '"12"'];
  const spellings = {
    double: (t) => `${Math.sin(t / 9) * 1e3}`,
    float: (t) => `${Math.fround(Math.cos(t / 7) + 0.01)}`,
    decimal: (t) => `${(t * t - 5000) / 1000}`,
    tiny: (t) => `${(t + 1) * 1.1e-30}`,
    huge: (t) => `${(t + 1) * 1.1e30}`,
    unsigned: (t) => `${(BigInt(t) * 0x9e3779b97f4a7c15n) % 2n ** 64n}`,
    signed: (t) => `${BigInt.asIntN(64, BigInt(t) * 0x9e3779b97f4a7c15n)}`,
    near: (t) => `${2n ** 53n - 100n + BigInt(t)}`,
    round: (t) => `${BigInt(t) * 2n ** 54n}`,
    odd: (t) => odd[t % odd.length],
  };
  const ticks = range(0, 600);
  const members = (t) => Object.entries(spellings).map(([name, at]) => `"${name}":${at(t)}`);
  session.write("exact.jsonl", ticks.map((t) => `{"tick":${t},${members(t)}}\n`).join(""));
  const page = await session.view("exact.jsonl");
  for (const [name, at] of Object.entries(spellings)) {
    const shown = await page.evaluate(
      (field) => samplesOf(view.entity, field).map(({ cells }) => cellText(cells[0])),
      name,
    );
    assert.deepEqual(shown, ticks.map(at), name);
  }
});

test("peers with only checksums show the odd one out, and a late peer is no difference", async () => {
  const sum = (tick, error) => 2n ** 64n - 1000n + BigInt(tick + error);
  const peer = (from, bad) =>
    `frame,sum\n${range(from, 50)
      .map((tick) => `${tick},${sum(tick, tick >= bad ? 1 : 0)}\n`)
      .join("")}`;
  session.write("a.csv", peer(0, 30));
  session.write("b.csv", peer(10, 99));
  session.write("c.csv", peer(0, 99));
  const page = await session.view("a.csv", "b.csv", "c.csv");
  assert.ok(await page.locator("#stage").isHidden());
  assert.deepEqual(await texts("#values .names th"), ["tick 30", "a.csv (odd)", "b.csv", "c.csv"]);
  assert.deepEqual(await values("sum"), [sum(30, 1), sum(30, 0), sum(30, 0)].map(String));
  assert.equal(await page.locator("#values td:nth-of-type(1) mark").count(), 1);
  assert.equal(await page.locator("#values mark").count(), 1);
  await session.press("Home");
  assert.deepEqual(await values("sum"), [`${sum(0, 0)}`, "—", `${sum(0, 0)}`]);
  assert.deepEqual(await differing(), []);
});

test("a peer that writes its state less often shows its last, which is not compared", async () => {
  write("often.jsonl", range(0, 21), (tick) => [{ n: tick }]);
  write("seldom.jsonl", [0, 10, 20], (tick) => [{ n: tick }]);
  await session.view("--peers", "often.jsonl", "seldom.jsonl");
  await goTo("#tick=13");
  assert.deepEqual(await values("n"), ["13", "10"]);
  assert.deepEqual(await differing(), []);
  assert.match(await text("#values .names"), /state of tick 10/);
});

test("an entity that one trace lacks is a difference", async () => {
  write("more.jsonl", range(0, 9), (tick) => [
    { n: 1 },
    ...(tick > 4 ? [{ id: 7, x: 1, y: 2 }] : []),
  ]);
  write("less.jsonl", range(0, 9), () => [{ n: 1 }]);
  await session.view("less.jsonl", "more.jsonl");
  assert.equal(await text("#clock"), "tick 5");
  assert.deepEqual(await values("y"), ["—", "2"]);
  assert.deepEqual(await differing(), ["x", "y"]);
});

test("a thinned page has every tick around the first difference, and every event", async () => {
  const noise = (tick) => `${tick}`.padEnd(4000, "abc");
  const rows = (bad) => (tick) => [
    { n: tick === bad ? -1 : tick, noise: noise(tick) },
    ...(tick === 777 ? [{ event: "kill" }] : []),
    ...range(0, 6).map((foot) => ({ event: "step", foot })),
  ];
  write("long_a.jsonl", range(0, 4000), rows(-1));
  write("long_b.jsonl", range(0, 4000), rows(2501));
  await session.view("long_a.jsonl", "long_b.jsonl");
  assert.match(await text("#notices"), /one tick in \d+, and every tick from/);
  assert.deepEqual(await values("n"), ["2501", "-1"]);
  await session.press("Shift+ArrowLeft", "ArrowLeft");
  assert.deepEqual(await values("n"), ["2490", "2490"]);
  assert.equal(await text("#matches"), "24,001 events");
  await session.page.fill("#filter", "kill");
  assert.deepEqual(await texts("#rows .row time"), ["777"]);
});

test("hostile names are only ever text", async () => {
  const evil = `</script><img src=x onerror="document.title='owned'"><!--`;
  const rows = (n) => () => [
    { entity: evil, x: 1, y: 2, [evil]: n, note: evil },
    { entity: "__proto__", constructor: 1 },
    { event: evil, entity: evil, [evil]: evil },
  ];
  write("<b>a.jsonl", [0, 1], rows(1));
  write("<b>b.jsonl", [0, 1], rows(2));
  const page = await session.view("<b>a.jsonl", "<b>b.jsonl");
  assert.equal(await page.title(), "<b>a.jsonl, <b>b.jsonl - projsim");
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await text("#plot-title"), `${evil}: ${evil}`);
  assert.deepEqual(await differing(), [evil]);
  assert.ok((await text("#rows")).includes(evil));
});

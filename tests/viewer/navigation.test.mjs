// Tests how a user finds things in the viewer: filters, links, keys, and windows of each size.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { barrage, Session, SOURCE } from "./browser.mjs";

const session = await new Session().start();
after(() => session.finish());
afterEach(() => assert.deepEqual(session.faults.splice(0), []));

const SHOWCASE = join(SOURCE, "scenarios/showcase.txtpb");
const text = (selector) => session.page.locator(selector).innerText();

/** Returns a scenario's events, as `projsim run` logs them. */
const eventsOf = (scenario) =>
  session.projsim("run", scenario, "--format", "jsonl").trim().split("\n").map(JSON.parse);

async function countMatches(filter) {
  await session.page.fill("#filter", filter);
  return Number.parseInt((await text("#matches")).replaceAll(",", ""));
}

async function goTo(hash) {
  await session.page.evaluate((given) => (location.hash = given), hash);
  await session.settle();
}

test("a filter matches exact values, ranges and ticks, and rings its matches", async () => {
  const logged = eventsOf(SHOWCASE);
  await session.view(SHOWCASE);
  const { tick } = logged.find(({ event }) => event === "hit");
  for (const [filter, isWanted] of [
    ["target=KNIGHT", (one) => one.target === "knight"],
    ["target=knigh", () => false],
    ["target=k*t -hit", (one) => one.target === "knight" && one.event !== "hit"],
    ["projectile=longbow@1", () => false],
    ["projectile=longbow@18", (one) => one.projectile === "longbow@18"],
    ["damage=30..", (one) => one.damage >= 30],
    [`${tick}`, (one) => one.tick === tick],
    ["tick=3", (one) => one.tick === 3],
    ["10..40", (one) => one.tick >= 10 && one.tick <= 40],
    ["position=(", () => false],
  ]) {
    assert.equal(await countMatches(filter), logged.filter(isWanted).length, filter);
  }

  const [fire, impact] = ["fire", "impact"].map((name) => logged.find((one) => one.event === name));
  const isRinged = async ({ position }) =>
    (await session.pixelsAround(position, 12)).some(
      ([r, g, b]) => g > 1.1 * r && r > 2 * b && g > 150,
    );
  await countMatches("impact");
  await session.settle();
  assert.deepEqual([await isRinged(impact), await isRinged(fire)], [true, false]);
  await countMatches("");
  await session.settle();
  assert.equal(await isRinged(impact), false);
});

test("with 20,000 shots, every event is listed and the counts are true", async () => {
  session.write("barrage.json", barrage(10000, 2));
  const logged = eventsOf("barrage.json");
  const page = await session.view("barrage.json");
  const all = `${logged.length.toLocaleString("en")} events`;
  assert.ok((await text("#totals")).startsWith(`20,000 projectiles · ${all}`));
  assert.equal(await text("#matches"), all);
  assert.match(await text("#notices"), /Paths are drawn for 10000 of 20000 projectiles/);
  // This box is hit, and so is another whose name starts in the same way.
  const targets = [...new Set(logged.flatMap(({ target }) => target ?? []))];
  const box = targets.find((one) =>
    targets.some((other) => other !== one && other.startsWith(one)),
  );
  assert.ok(box);
  const onBox = logged.filter(({ target }) => target === box);
  assert.equal(await countMatches(`target=${box}`), onBox.length);

  const undrawn = await page.evaluate(
    () => run.events.find(({ path }) => path === null).projectile,
  );
  await goTo(`#projectile=${encodeURIComponent(undrawn)}`);
  assert.match(await text("#link-message"), /is not drawn/);
  const own = logged.filter(({ projectile }) => projectile === undrawn);
  assert.equal(await page.locator("#rows .row").count(), own.length);
});

test("a link to something that the page lacks gives a message, and selects nothing else", async () => {
  const golden = ["--golden", join(SOURCE, "golden/showcase.log")];
  session.projsim(
    "view",
    SHOWCASE,
    "--set",
    "launchers.catapult.speed=22",
    ...golden,
    "-o",
    "a.html",
  );
  const page = await session.open("a.html", "#tick=9&projectile=<b>sling@4");
  assert.match(await text("#link-message"), /"<b>sling@4", which is not in this page/);
  assert.equal(await page.isVisible("#inspector"), false);
  await goTo("#tick=9999&projectile=longbow@0&event=3:hit");
  assert.match(await text("#link-message"), /no tick 9999[^]*"3:hit", which is not/);
  await goTo("#tick=9&projectile=longbow@0&camera=1,x&view=constructor");
  assert.equal(await page.locator("#link-message").count(), 0);
});

test("a reloaded link keeps the camera, the event, the filter and the log's tick", async () => {
  const hit = eventsOf(SHOWCASE).findLast(({ event }) => event === "hit");
  const page = await session.view(SHOWCASE);
  await page.fill("#filter", "hit -target=a&b");
  await page.locator("#rows .row").last().click();
  const state = async () => ({
    places: [await session.onScreen([0, 0, 0]), await session.onScreen([3, 2, 9])]
      .flat()
      .map(Math.round),
    ...(await page.evaluate(() => ({ time: view.time, xray: view.xray, paths: view.wholePaths }))),
    texts: await page.locator("#exact, #shot-id, #matches, #clock").allTextContents(),
  });
  for (const keys of [["f", "x", "w"], ["2"]]) {
    await session.press(...keys);
    await session.drag([400, 150], [470, 170]);
    const before = await state();
    assert.ok((await session.reload()).startsWith(`#tick=${hit.tick}&`));
    assert.deepEqual(await state(), before);
  }
});

test("at 1280 pixels, each hit's damage is in sight, and the inspector covers nothing", async () => {
  const page = await session.view(SHOWCASE);
  await page.fill("#filter", "hit");
  await page.locator("#rows .row").first().click();
  await session.settle();
  const margins = await page.evaluate(() =>
    [...document.querySelectorAll("#rows .row")].map((row) => {
      const range = document.createRange();
      range.selectNode([...row.childNodes].find((one) => one.textContent.startsWith("damage=")));
      return row.getBoundingClientRect().right - range.getBoundingClientRect().right;
    }),
  );
  assert.ok(margins.length > 2 && margins.every((margin) => margin > 20), `${margins}`);
  const inspector = await page.locator("#inspector").boundingBox();
  const stage = await page.locator("#stage").boundingBox();
  assert.ok(inspector.y >= stage.y + stage.height - 1 && stage.height > 400);
});

test("Space presses a focused button or checkbox, and otherwise plays", async () => {
  const page = await session.view(SHOWCASE);
  await page.focus("[data-from=top]");
  await session.press("Space");
  assert.deepEqual(await page.evaluate(() => [view.from, view.playing]), ["top", false]);
  await page.mouse.click(20, 100);
  await session.press("-", "-", "-", "Space");
  assert.equal(await text("#play"), "Pause");
});

test("in a window 400 pixels wide, every control of both pages can be reached", async () => {
  const trace = (x) =>
    `{"tick":0,"entity":"a","x":0,"y":0}\n{"tick":1,"entity":"a","x":${x},"y":1}\n`;
  session.write("a.jsonl", trace(1));
  session.write("b.jsonl", trace(2));
  const changed = ["--set", "launchers.catapult.speed=22"];
  for (const words of [
    [SHOWCASE, ...changed, "--golden", join(SOURCE, "golden/showcase.log")],
    ["a.jsonl", "b.jsonl"],
  ]) {
    session.projsim("view", ...words, "-o", "a.html");
    const page = await session.open("a.html", "", { width: 400, height: 700 });
    const unreachable = await page.evaluate(() =>
      [...document.querySelectorAll("button, input, select, #stage, #events")]
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          control.scrollIntoView({ block: "center" });
          const { left, right, top, bottom } = control.getBoundingClientRect();
          const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          const isCramped = control.tagName === "DIV" && (right - left < 350 || bottom - top < 160);
          return (
            left < 0 || right > innerWidth || scrollX > 0 || isCramped || !control.contains(onTop)
          );
        })
        .map((control) => control.id || control.textContent),
    );
    assert.deepEqual(unreachable, []);
  }
});

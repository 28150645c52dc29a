// Tests the page of charts. PROJSIM_DRAW_CHART is the program that tests/chart/draw.cpp builds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { Session, SOURCE } from "./browser.mjs";

const session = await new Session().start();
after(() => session.finish());
afterEach(() => assert.deepEqual(session.faults.splice(0), []));

const HEADER = [
  "launchers.gun.extends",
  "world.actors.foe.position.z",
  "kill_rate",
  "time_to_kill_p10",
  "time_to_kill_p50",
  "time_to_kill_p90",
  "hit_rate",
  "damage_per_shot",
];

const duel = (damage = 25) => [
  ["rifle", 10, 1, 0.3, 0.3, 0.3, 1, damage],
  ["rifle", 50, 1, 0.4, 0.5, 0.8, 0.75, 20],
  ["rifle", 90, 0, "", "", "", 0, ""],
  ["bow", 10, 1, 1, 1, 1, 1, 60],
  ["bow", 50, 0.6, 1, 2, "", 0.5, 60],
  ["bow", 90, 0, "", "", "", 0, ""],
];

function draw(kind, rows, title = "duel", name = "page.html", columns = {}) {
  const program = process.env.PROJSIM_DRAW_CHART ?? join(SOURCE, "build/tests/projsim_draw_chart");
  const table = {
    title,
    axisCount: 2,
    header: HEADER,
    rows: rows.map((row) => row.map(String)),
    ...columns,
  };
  session.write(name, execFileSync(program, [kind], { input: JSON.stringify(table) }));
}

const texts = (selector) => session.page.locator(selector).allTextContents();
const firstPlot = () => session.page.locator("div.plot").first();
const namesInPlot = () =>
  firstPlot()
    .locator("text", { hasText: /^(rifle|bow)$/ })
    .allTextContents();

/** Points at the first plot, above a label of its x axis, and returns the cells that appear. */
async function hoverAbove(label) {
  const box = await firstPlot().locator(`text:text-is("${label}")`).boundingBox();
  await session.page.mouse.move(box.x + box.width / 2 - 3, box.y - 40, { steps: 3 });
  await session.page
    .locator(".hover b", { hasText: `foe position z = ${label}` })
    .waitFor({ timeout: 10000 });
  return texts(".hover td");
}

test("the page has each chart with data, the values under the pointer, and the whole table", async () => {
  draw("page", duel());
  await session.open("page.html");
  assert.deepEqual(await texts("h2"), [
    "Time to kill from the first hit (median, in seconds)",
    "Hit rate",
    "Damage per shot",
    "Range card",
    "All results",
  ]);
  assert.deepEqual(await hoverAbove(50), [
    "bow",
    "2 (p10 1, p90 no kill); kills in 60% of runs",
    "rifle",
    "0.5 (p10 0.4, p90 0.8)",
  ]);
  assert.deepEqual(await hoverAbove(90), ["rifle", "no kill", "bow", "no kill"]);
  assert.deepEqual(await texts("#table th"), HEADER);
  assert.deepEqual(await texts("#table td"), duel().flat().map(String));
});

test("the legend hides a series in every chart, and shows it again", async () => {
  draw("page", duel());
  const page = await session.open("page.html");
  await page.getByRole("button", { name: "bow" }).click();
  assert.deepEqual(await namesInPlot(), ["rifle", "rifle"]);
  assert.deepEqual(await texts(".card h3"), ["rifle"]);
  await page.getByRole("button", { name: "rifle" }).click();
  assert.deepEqual(await namesInPlot(), []);
  await page.getByRole("button", { name: "Show all" }).click();
  assert.deepEqual(await texts(".card h3"), ["rifle", "bow"]);
  await page.getByRole("button", { name: "bow" }).click({ modifiers: ["Shift"] });
  assert.deepEqual(await texts(".card h3"), ["bow"]);
});

test("the page has a panel for each value of another field, and says that it has one run", async () => {
  const rows = ["<b>head", "chest"].flatMap((part, index) =>
    duel(25 + index).map(([gun, ...cells]) => [gun, part, ...cells, 1]),
  );
  const header = [HEADER[0], "launchers.gun.aim.part", ...HEADER.slice(1), "runs"];
  draw("page", rows, "duel", "page.html", { axisCount: 3, header });
  const page = await session.open("page.html");
  assert.match((await texts("#runs.warns"))[0], /from 1 run.*luck.*--seeds/);
  assert.deepEqual(await texts("nav .series"), ["rifle", "bow"]);
  const titles = ["gun aim part = <b>head", "gun aim part = chest"];
  assert.deepEqual(await texts("h3.panel"), Array(4).fill(titles).flat());
  await page.getByRole("button", { name: "bow" }).click();
  assert.equal(await page.locator("div.plot text", { hasText: /^bow$/ }).count(), 0);
  assert.deepEqual(await texts(".card tr:first-child td:nth-child(2)"), ["25", "26"]);
  assert.deepEqual(await texts("#table th"), header);
});

test("names in the page stay text", async () => {
  const name = `</script><!--<img src=x onerror="throw 1">{a|b}`;
  draw(
    "page",
    duel().map(([gun, ...cells]) => [gun === "bow" ? name : "__proto__", ...cells]),
    name,
  );
  const page = await session.open("page.html");
  assert.equal(await page.title(), `${name} - projsim`);
  assert.deepEqual(await texts("nav .series"), ["__proto__", name]);
  assert.equal((await hoverAbove(50))[0], name);
  assert.equal(await page.locator("img").count(), 0);
});

test("a watched page redraws in place, and keeps its scroll position and hidden series", async () => {
  const name = "a #1 100%.html";
  draw("watched", duel(), "duel", name);
  const page = await session.open(name);
  await page.getByRole("button", { name: "bow" }).click();
  const visits = await page.evaluate(() => {
    scrollTo(0, 500);
    window.isSameDocument = true;
    return history.length;
  });
  const shows = (damage) =>
    page.locator(`.card td:text-is("${damage}")`).waitFor({ timeout: 30000 });

  draw("watched", duel(31), "duel", name);
  await shows(31);
  // The page outlasts a file that is missing for a while.
  rmSync(join(session.folder, name));
  await page.waitForEvent("frameattached");
  await page.waitForEvent("framedetached");
  draw("watched", duel(32), "duel", name);
  await shows(32);

  assert.deepEqual(await page.evaluate(() => [scrollY, window.isSameDocument, history.length]), [
    500,
    true,
    visits,
  ]);
  assert.deepEqual(await texts(".card h3"), ["rifle"]);
});

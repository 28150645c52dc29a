// Tests how the viewer shows an edit to a scenario: over its golden, and with --watch.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { Session } from "./browser.mjs";

const session = await new Session().start();
after(() => session.finish());
afterEach(() => assert.deepEqual(session.faults.splice(0), []));

const text = (selector) => session.page.locator(selector).innerText();
const texts = (selector) => session.page.locator(selector).allTextContents();

const duel = ({ damage = 40, health = 100, z = 20, more = "" } = {}) => `${more}
  world { actors { name: "foe" health: ${health} shape { sphere { radius: 2 } } position { z: ${z} } } }
  projectiles { name: "bolt" speed: 20 damage { amount: ${damage} } }
  launchers { name: "gun" projectile: "bolt" }
  timeline { fire { launcher: "gun" } }`;

/** Accepts the golden of `before`, and then saves `now` in its place. */
function edit(name, before, now, { commits }) {
  session.write(`scenarios/${name}.txtpb`, before);
  session.projsim("accept", `scenarios/${name}.txtpb`);
  if (commits) {
    session.git("init");
    session.git("add", `scenarios/${name}.txtpb`);
    session.git("commit", "-m", name);
  }
  session.write(`scenarios/${name}.txtpb`, now);
  return [`scenarios/${name}.txtpb`, "--golden", `golden/${name}.log`];
}

const isGold = ([red, green, blue]) => red > 30 && red > 1.15 * green && green > 1.5 * blue;

test("a small change of damage is visible, and the events after a new kill are unchanged", async () => {
  const [before, now] = [40, 40.0001].map((damage) => duel({ damage, health: 40.00005 }));
  await session.view(...edit("nudged", before, now, { commits: false }));
  const marks = await texts("#rows mark");
  assert.ok(marks.includes("damage=40") && marks.includes("damage=40.0001"), `${marks}`);
  const names = async (rows) => (await texts(`#rows ${rows} b`)).map((name) => name.slice(2));
  assert.deepEqual(await names(".changed"), ["hit", "kill"]);
  assert.deepEqual(await names(".old"), ["hit"]);
  assert.deepEqual(await names(".same"), ["fire", "end"]);
  assert.match(await text("#notices"), /estimated from its events.*not found in git/);
});

test("the golden's bodies come from git, in view and in check --html", async () => {
  const words = edit("moved", duel({ z: 20 }), duel({ z: 10 }), { commits: true });
  const commit = session.git("rev-parse", "--short=7", "HEAD");
  session.projsim("check", words[0], "--html", "report");
  for (const open of [
    () => session.view(...words),
    () => session.open("report/pages/moved.html"),
  ]) {
    await open();
    assert.equal(await text("#notices"), "");
    assert.ok((await text("#legend")).includes(`golden (from commit ${commit})`));
    await session.press("3");
    const showsOldFoe = async () => (await session.pixelsAround([0, 1.2, 20.5], 1)).every(isGold);
    assert.ok(await showsOldFoe());
    await session.press("g");
    assert.ok(!(await showsOldFoe()));
  }
  const still = session.projsim("view", ...words, "--format", "svg", "-o", "-");
  assert.match(still, /<path class="old" d="[^"]+"><title>foe</);
});

test("a summary golden gets its paths and events from git", async () => {
  const [before, now] = [20, 10].map((z) => duel({ z, more: "golden_detail: SUMMARY" }));
  const page = await session.view(...edit("summary", before, now, { commits: true }));
  assert.equal(await text("#notices"), "");
  // At 20 a second, the old bolt reached the foe's surface at z = 18 after 54 ticks.
  assert.match((await texts("#rows .old"))[0], /^5[45] . hit/);
  const z = await page.evaluate(
    () =>
      stateAt(
        run.paths.find(({ diff }) => diff === "old"),
        45,
      )[2],
  );
  assert.ok(Math.abs(z - 15) < 0.001);
});

test("a watched page follows each save, keeps its camera and tick, and outlasts an error", async (t) => {
  const [world, ...rest] = duel().trim().split("\n");
  const saveLibrary = (damage) =>
    session.write("weapons.txtpb", rest[0].replace("amount: 40", `amount: ${damage}`));
  saveLibrary(40);
  const saveDuel = (z) =>
    session.write(
      "duel.txtpb",
      ['imports: "weapons.txtpb"', world.replace("z: 20", `z: ${z}`), ...rest.slice(1)].join("\n"),
    );
  saveDuel(20);
  const page = await session.watch(t, "duel.txtpb");
  await session.press("Shift+ArrowRight", "ArrowRight");
  const place = async () => (await session.onScreen([1, 2, 15])).map(Math.round);
  const shows = async (words) => {
    await page.locator("#rows .row", { hasText: words }).first().waitFor();
    await session.settle();
  };

  // The action grows, so a camera that was fitted to it again would move.
  const before = await place();
  saveDuel(42);
  await shows("position=(0,0,40)");
  assert.deepEqual(await place(), before);

  await session.drag([400, 150], [470, 170]);
  const dragged = await place();
  saveLibrary("oops");
  await page.waitForSelector("#error-message");
  assert.match(await text("#error-message"), /weapons\.txtpb:1:/);
  saveLibrary(55);
  await shows("damage=55");
  assert.deepEqual(await place(), dragged);
  assert.match(await text("#clock"), /^tick 11 /);
  assert.equal(await text("#notices"), "");
});

test("a watched page of traces follows its file", async (t) => {
  const save = (hp) =>
    session.write(
      "a.jsonl",
      [0, 1, 2].map((tick) => `{"tick":${tick},"hp":${hp - tick}}\n`).join(""),
    );
  save(70);
  const page = await session.watch(t, "a.jsonl");
  await session.press("ArrowRight");
  save(900);
  await page.waitForSelector('#values td:text-is("899")');
});

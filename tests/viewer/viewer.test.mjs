import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { barrage, Session, SOURCE } from "./browser.mjs";

const session = await new Session().start();
after(() => session.finish());
afterEach(() => assert.deepEqual(session.faults.splice(0), []));

const SHOWCASE = join(SOURCE, "scenarios/showcase.txtpb");
const text = (selector) => session.page.locator(selector).innerText();
const rows = (list) => session.page.locator(`${list} .row`).allTextContents();
const tick = async () => Number(/tick (\d+)/.exec(await text("#clock"))[1]);

const onScreen = (point) => session.onScreen(point);
const colourAt = async (point) => (await session.pixelsAround(point, 0))[0];

test("keys, buttons and the scrubber move through time", async () => {
  const page = await session.view(SHOWCASE);
  assert.equal(await tick(), 0);
  await session.press("ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await text("#clock"), "tick 11 · 0.183 s");
  await session.press("End", "ArrowRight");
  assert.equal(await tick(), 130);

  const { x, y, width, height } = await page.locator("#scrub").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await session.settle();
  assert.equal(await tick(), 65);

  await session.press("Home", "-", "-", "-", "Space");
  assert.equal(await text("#play"), "Pause");
  await page.waitForFunction(() => view.time > 2);
  await page.click("#play");
  await session.settle();
  const paused = await tick();
  await session.settle();
  assert.equal(await tick(), paused);
  await page.selectOption("#speed", "20");
  await session.press("Space");
  await page.waitForFunction(() => !view.playing);
  await session.settle();
  assert.equal(await tick(), 130);
});

test("the list filters, and jumps to its event", async () => {
  const page = await session.view(SHOWCASE);
  const logged = session
    .projsim("run", SHOWCASE, "--format", "jsonl")
    .trim()
    .split("\n")
    .map(JSON.parse);
  assert.equal(await text("#matches"), `${logged.length} events`);
  await session.press("/");
  await page.keyboard.type("hit knight -@18");
  const wanted = logged.filter(
    (one) => one.event === "hit" && one.target === "knight" && one.projectile !== "longbow@18",
  );
  assert.equal((await rows("#rows")).length, wanted.length);
  await page.locator("#rows .row").last().click();
  await session.settle();
  assert.equal(await tick(), wanted.at(-1).tick);
  assert.equal(await text("#shot-id"), wanted.at(-1).projectile);
  await session.press("ArrowUp");
  assert.equal(await tick(), wanted.at(-2).tick);
  assert.match(await text("#exact"), new RegExp(`position=\\(${wanted.at(-2).position}\\)`));
  await page.waitForFunction(() => location.hash.includes("&projectile=longbow@0&"));
});

test("from each viewpoint, a click on a projectile shows the state that trace has", async () => {
  const page = await session.view(SHOWCASE);
  const trace = session
    .projsim("trace", SHOWCASE)
    .split("\n")
    .map((line) => line.split(","));
  const flight = trace
    .filter((row) => row[2] === "catapult@0")
    .map((row) => row.slice(3, 9).map(Number));
  await session.press(...Array(5).fill("Shift+ArrowRight"));
  for (const viewpoint of ["1", "2", "3"]) {
    await session.press("Escape", viewpoint);
    assert.equal(await page.isVisible("#inspector"), false);
    const [red, , blue] = await colourAt(flight[50]);
    assert.ok(red > 200 && blue < 150, "the boulder is drawn there");
    await page.mouse.click(...(await onScreen(flight[50])));
    await session.settle();
    assert.equal(await text("#shot-id"), "catapult@0");
  }
  const cells = (await page.locator("#shot-state td").allTextContents()).slice(3, 9).map(Number);
  cells.forEach((cell, i) => assert.ok(Math.abs(cell - flight[50][i]) < 0.001));
  assert.deepEqual(
    (await rows("#history")).map((row) => /[a-z]+/.exec(row)[0]),
    ["fire", "hit", "kill", "end"],
  );
  const peak = Number(
    (await page.locator('[aria-label="height"] text').last().textContent()).split(" ")[2],
  );
  assert.ok(Math.abs(peak - Math.max(...flight.map((state) => state[1]))) < 0.01);
  assert.equal(await page.locator('[aria-label="speed"] path').count(), 1);
});

test("bodies are drawn where they are: turned, moving, far out, and with Z up", async () => {
  session.write(
    "a.txtpb",
    `world {
      up { z: 1 }
      actors { name: "a" position { x: 900000 } rotation { x: 90 z: 90 } motion { velocity { x: 6 } }
               hitboxes { name: "arm" shape { box { size { x: 0.5 y: 0.5 z: 0.5 } } } position { x: 1.5 } } }
    }
    projectiles { name: "shot" speed: 1 lifetime: 1 }
    launchers { name: "gun" projectile: "shot" position { x: 900008 } }
    timeline { fire { launcher: "gun" } }`,
  );
  await session.view("a.txtpb");
  // About Z takes +X to +Y, and then about X takes that to +Z.
  const isDrawn = async (point) => (await colourAt(point))[3] === 255;
  await session.press("3");
  assert.deepEqual(
    [await isDrawn([900000, 0, 1.5]), await isDrawn([900003, 0, 1.5])],
    [true, false],
  );
  await session.press(...Array(3).fill("Shift+ArrowRight"));
  assert.deepEqual(
    [await isDrawn([900000, 0, 1.5]), await isDrawn([900003, 0, 1.5])],
    [false, true],
  );
  assert.ok((await onScreen([900000, 0, 1]))[1] < (await onScreen([900000, 0, 0]))[1]);
});

test("a level is not mirrored: looking forward, its editor's right is on the right", async () => {
  // Each gives the editor's forward, its up, and its right when looking forward.
  for (const [convention, forward, right] of [
    ["GODOT", "z: -9", [1, 0, 0]],
    ["UNITY", "z: 9", [1, 0, 0]],
    ["UNREAL", "x: 9", [0, 1, 0]],
    ["BLENDER", "y: 9", [1, 0, 0]],
  ]) {
    session.write(
      "a.txtpb",
      `world { convention: ${convention} }
       projectiles { name: "p" speed: 9 lifetime: 1 }
       launchers { name: "gun" projectile: "p" direction { ${forward} } }
       timeline { fire { launcher: "gun" } }`,
    );
    await session.view("a.txtpb");
    await session.press("2");
    const ahead = ["x", "y", "z"].map((axis) => (forward[0] === axis ? +forward.slice(2) : 0));
    const [origin, a, r] = [
      await onScreen([0, 0, 0]),
      await onScreen(ahead),
      await onScreen(right),
    ];
    // Seen from above, on a screen whose y points down, a turn to the right is a positive one.
    const turn = (a[0] - origin[0]) * (r[1] - origin[1]) - (a[1] - origin[1]) * (r[0] - origin[0]);
    assert.ok(turn > 0, convention);
  }
});

test("posed hitboxes and solids are drawn where their poses put them", async () => {
  const page = await session.view(join(SOURCE, "scenarios/timeline/skeleton.txtpb"));
  const placesAt = (time) =>
    page.evaluate((given) => {
      view.time = given;
      stage.paint({});
      return stage.bodies.dynamic.flatMap(({ meshes }) =>
        meshes.map((mesh) => {
          const place = mesh.getWorldPosition(new THREE.Vector3()).applyMatrix4(FROM_STAGE);
          return place
            .toArray()
            .map((part) => Math.round(part * 100))
            .join();
        }),
      );
    }, time);
  // The door, the guard's body and its head, in centimetres.
  assert.deepEqual(await placesAt(5), ["300,150,800", "0,75,1000", "0,165,1000"]);
  assert.deepEqual(await placesAt(22), ["0,150,800", "0,60,1030", "0,105,1110"]);
});

test("dragging orbits, and picks nothing", async () => {
  const page = await session.view(SHOWCASE);
  const before = await onScreen([0, 1, -10]);
  await session.drag([400, 150], [520, 170]);
  assert.ok(Math.abs((await onScreen([0, 1, -10]))[0] - before[0]) > 20);
  assert.equal(await page.isVisible("#inspector"), false);
});

test("with a golden it opens at the first difference, with both behaviours", async () => {
  const golden = join(SOURCE, "golden/showcase.log");
  const page = await session.view(
    SHOWCASE,
    "--set",
    "world.actors.knight.position.x=2",
    "--golden",
    golden,
  );
  assert.equal(await tick(), 34);
  assert.equal(await text("#shot-id"), "longbow@0");
  assert.match(await text("#report"), /first difference at tick 34[^]*knight survives/);
  assert.match(await page.locator("#rows .row.chosen.old").textContent(), /hit.*knight/);
  assert.equal(await page.locator('[aria-label="height"] path').count(), 2);
  await session.press("g", "End");
  assert.equal(await page.locator(".row.old").count(), 0);
  await session.press("d");
  assert.equal(await tick(), 34);
});

test("names are shown as text, and never run, in the index and in the page that it leads to", async () => {
  const name = `</script><img src=x onerror="ran=1"><!--<script>\u2028&amp;`;
  const scenario = (speed) =>
    JSON.stringify({
      world: {
        actors: [{ name, health: 9, shape: { sphere: { radius: 1 } }, position: { z: 5 } }],
      },
      projectiles: [{ name, speed, extra: { [name]: name } }],
      launchers: [{ name, projectile: name }],
      timeline: [{ fire: { launcher: name } }],
    });
  const file = "scenarios/<img src=x onerror=ran=1> #?%20é.json";
  session.write(file, scenario(10));
  session.projsim("accept");
  session.write(file, scenario(20));
  session.projsim("check", "--html", "report");
  const page = await session.open("report/index.html");
  const isInert = () => page.evaluate(() => !("ran" in window) && document.images.length === 0);
  assert.ok((await text("main")).includes(file) && (await isInert()));
  await page.click("text=Open in the viewer");
  assert.match(await page.locator("#rows mark").first().textContent(), /^velocity=/);
  await page.waitForSelector("#inspector:visible");
  assert.equal(await text("#name"), file);
  assert.equal(await page.textContent("#shot-id"), `${name}@0`);
  assert.equal(await page.textContent("#labels"), `${name} 9`);
  assert.ok(await isInert());
});

test("a live recording opens, and an address names a tick and a projectile", async () => {
  const hello = process.env.PROJSIM_HELLO ?? join(SOURCE, "build/examples/hello");
  execFileSync(hello, [join(SOURCE, "examples/duel.txtpb"), "live.rec"], { cwd: session.folder });
  session.projsim("view", "live.rec", "-o", "live.html");
  const page = await session.open("live.html", "#tick=40&projectile=blue_gun@0");
  assert.equal(await tick(), 40);
  assert.match(await text("#shot-state"), /ended/);
  assert.match(await text("#labels"), /red 75/);
  assert.equal(await page.isVisible("#report"), false);
});

test("10,000 projectiles take a few draws and a few rows", async () => {
  session.write("barrage.json", barrage(10000, 1));
  const page = await session.view("barrage.json");
  await page.evaluate(() => change({ time: 60 }));
  await session.settle();
  assert.equal(await page.evaluate(() => stage.paths.heads.drawRange.count), 10000);
  assert.ok((await page.evaluate(() => stage.renderer.info.render.calls)) < 12);
  assert.ok((await rows("#rows")).length < 40);
  assert.doesNotMatch(await text("#notices"), /Paths are drawn for/);
});

test("blocks, volumes, blades and a scenario in which nothing happens open with no fault", async () => {
  session.write("empty.txtpb", "tick_rate: 30");
  for (const name of [
    "minecraft/ender_pearl",
    "voxels/hut",
    "movement/hitscan",
    "weapons/sword",
    null,
  ]) {
    await session.view(name === null ? "empty.txtpb" : join(SOURCE, `scenarios/${name}.txtpb`));
    await session.press("End", "ArrowUp", "f");
    assert.equal(await text("#notices"), "", name);
  }
});

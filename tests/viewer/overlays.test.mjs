// Tests the drawings that show why an actor was or was not hurt.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { Session, SOURCE } from "./browser.mjs";

const session = await new Session().start();
after(() => session.finish());
afterEach(() => assert.deepEqual(session.faults.splice(0), []));

const example = (name) => join(SOURCE, "scenarios", `${name}.txtpb`);
const reasons = async () => (await session.page.locator("#labels .why").allTextContents()).sort();

function view(scenario, hash) {
  session.projsim("view", scenario, "-o", "page.html");
  return session.open("page.html", hash);
}

/** Whether the overlays change any pixel beside this point. */
async function isDrawnAt(point) {
  const read = async (showsOverlays) => {
    await session.page.evaluate((changes) => change(changes), { showsOverlays });
    return JSON.stringify(await session.pixelsAround(point, 2));
  };
  return (await read(false)) !== (await read(true));
}

const actor = (name, position) =>
  `actors { name: "${name}" shape { sphere { radius: 0.5 } } position { ${position} } }`;

session.write(
  "grenade.txtpb",
  `tick_rate: 10
  world {
    ${actor("open", "x: 2.5")} ${actor("<b>hidden", "z: 3")} ${actor("far", "x: -5.75")}
    solids { name: "wall" shape { box { size { x: 3 y: 3 z: 0.2 } } } position { z: 1.5 } }
  }
  projectiles {
    name: "grenade" lifetime: 2
    explosion { radius: 4 damage: 100 } proximity { radius: 1 arm_time: 1 }
  }
  launchers { name: "hand" projectile: "grenade" }
  timeline { fire { launcher: "hand" } }`,
);
// The nearest points are 2, 2.5 and 5.25 from a blast of radius 4.
const VERDICTS = ["<b>hidden: behind wall", "far: out of range by 1.25", "open: 50 damage at 2"];

test("a blast tells cover from range, in the page and in a still", async () => {
  await view("grenade.txtpb", "#tick=20&view=top");
  assert.deepEqual(await reasons(), VERDICTS);
  assert.ok(await isDrawnAt([2.7, 0, -2.7]));
  assert.ok(!(await isDrawnAt([3, 0, -3])));
  await session.press("o");
  assert.deepEqual(await reasons(), []);
  assert.match(await session.reload(), /overlays=0/);

  session.projsim("view", "grenade.txtpb", "--from", "top", "-o", "still.svg");
  const labels = await (await session.open("still.svg")).locator(".label").allTextContents();
  assert.deepEqual(labels.filter((label) => /^[<>\w]+: /.test(label)).sort(), VERDICTS);
});

test("a fuse shows its radius, whether it is armed, and its time", async () => {
  await view("grenade.txtpb", "#tick=5&view=top&paths=0");
  assert.deepEqual(await reasons(), ["not armed, explodes in 1.50 s"]);
  await session.open("page.html", "#tick=15&view=top&paths=0");
  assert.deepEqual(await reasons(), ["explodes in 0.50 s"]);
  assert.ok(await isDrawnAt([0, 0, -0.9]));
  assert.ok(!(await isDrawnAt([0, 0, -1.2])));
});

test("a cloud shrinks with time and with each use", async () => {
  // By tick 100, three uses and 88 ticks have shrunk the radius of 3 by 1.5 and 0.44.
  await view(example("minecraft/lingering_potion"), "#tick=100&view=top&camera=0.5,0,0.5,0.25");
  assert.ok(await isDrawnAt([-0.45, 0, 0.5]));
  assert.ok(!(await isDrawnAt([-0.8, 0, 0.5])));
});

test("a blade leaves the area that it swept, and a shield shows only while it is raised", async () => {
  await view(example("weapons/sword"), "#tick=12&view=top&paths=0");
  const kinds = () =>
    session.page.evaluate(() =>
      [...new Set([...stage.overlays.shown.keys()].map(({ kind }) => kind))].sort(),
    );
  assert.deepEqual(await kinds(), ["blade", "hit"]);
  assert.ok(await isDrawnAt([-0.3, 1.2, 0.9]));
  assert.ok(!(await isDrawnAt([0, 1.2, -0.45])));
  await session.open("page.html", "#tick=40&paths=0");
  assert.deepEqual(await kinds(), ["blade", "hit", "shield"]);
  await session.open("page.html", "#tick=60&paths=0");
  assert.ok(!(await kinds()).includes("shield"));
});

test("a hit says whether it met the shield", async () => {
  await view(example("weapons/sword"), "#tick=40&paths=0");
  assert.deepEqual(await reasons(), ["rival: 20 damage", "rival: 4 damage, met by the shield"]);
  const turned = ["--set", "world.actors.rival.rotation.y=0", "--tick", "40", "-o", "-"];
  const still = session.projsim("view", example("weapons/sword"), ...turned, "--format", "svg");
  assert.match(still, /rival: 20 damage, outside the shield/);
});

test("an arrowhead shows the way that an actor faces", async () => {
  session.write(
    "facing.txtpb",
    `world { actors { name: "guard" shape { sphere { radius: 0.5 } } rotation { y: 90 } } }`,
  );
  await view("facing.txtpb", "#view=top&camera=0,0,0,0.5");
  assert.ok(await isDrawnAt([0.62, 0, 0]));
  assert.ok(!(await isDrawnAt([0, 0, 0.62])));
});

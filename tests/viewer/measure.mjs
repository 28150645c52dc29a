// Times the viewer's frames with 10,000 projectiles in flight. With a file's name, it saves the
// README's screenshot there instead.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { barrage, Session, SOURCE } from "./browser.mjs";

async function takeScreenshot(session, path) {
  for (const folder of ["scenarios", "golden"]) {
    cpSync(join(SOURCE, folder), join(session.folder, folder), { recursive: true });
  }
  session.projsim(
    "view",
    "scenarios/showcase.txtpb",
    "--set",
    "launchers.catapult.speed=22",
    "--golden",
    "golden/showcase.log",
    "-o",
    "page.html",
  );
  const page = await session.open("page.html", "#tick=84", { width: 1440, height: 760 });
  await page.screenshot({ path });
}

async function timeFrames(session, count) {
  session.write("barrage.json", barrage(count, 1));
  const start = performance.now();
  const page = await session.view("barrage.json");
  console.log(
    `${count} projectiles\n  writing and opening the page: ${((performance.now() - start) / 1000).toFixed(1)} s`,
  );
  const times = await page.evaluate(async () => {
    const [frames, scripts] = [[], []];
    let painting = 0;
    painters.unshift(() => (painting = performance.now()));
    painters.push(() => scripts.push(performance.now() - painting));
    for (let time = 60, last = performance.now(); time < 120; ++time) {
      change({ time });
      await new Promise(requestAnimationFrame);
      frames.push(-last + (last = performance.now()));
    }
    return { "script in a frame": scripts, "whole frame, drawn with no GPU": frames };
  });
  for (const [name, all] of Object.entries(times)) {
    console.log(`  ${name}: median ${all.sort((a, b) => a - b)[all.length >> 1].toFixed(1)} ms`);
  }
}

const session = await new Session().start();
try {
  if (process.argv[2]) {
    await takeScreenshot(session, process.argv[2]);
  } else {
    await timeFrames(session, 50);
    await timeFrames(session, 10000);
  }
} finally {
  await session.finish();
}

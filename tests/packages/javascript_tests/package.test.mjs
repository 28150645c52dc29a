// The installed package as a whole: the goldens, the structs' layouts, and the Node.js example.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Simulation, version } from "projsim";
import { layouts } from "../node_modules/projsim/codecs.js";
import { bake, projsim, PROJSIM_SOURCE, replay } from "./support.mjs";

test("each scenario gives its golden's digest", () => {
  const goldens = readdirSync(`${PROJSIM_SOURCE}/golden`, { recursive: true });
  const logs = goldens.filter((name) => name.endsWith(".log"));
  assert.ok(logs.length > 100);
  for (const log of logs) {
    const sim = new Simulation(bake(`scenarios/${log.slice(0, -4)}.txtpb`), { scripted: true });
    while (sim.isRunning) {
      sim.step();
    }
    const golden = readFileSync(`${PROJSIM_SOURCE}/golden/${log}`, "utf8");
    assert.ok(golden.endsWith(`\ndigest ${sim.digest}\n`), log);
    sim.free();
  }
});

test("each struct is laid out as the compiler lays out the header's", () => {
  const lines = ["#include <projsim/projsim.h>"];
  for (const [type, { size, members }] of layouts) {
    lines.push(`_Static_assert(sizeof(${type}) == ${size}, "");`);
    for (const { name, offset } of members) {
      const member = name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      lines.push(`_Static_assert(offsetof(${type}, ${member}) == ${offset}, "");`);
    }
  }
  assert.ok(layouts.size > 10);
  const include = `-I${PROJSIM_SOURCE}/bindings/c/include`;
  execFileSync("emcc", ["-fsyntax-only", include, "-xc", "-"], { input: lines.join("\n") });
});

test("the example rolls a hit back, and the program replays its recording", () => {
  writeFileSync("duel.baked", bake("examples/duel.txtpb"));
  const output = execFileSync(process.execPath, ["duel.mjs", "duel.baked", "match.rec"]);
  const story = output.toString().trim().split("\n");
  const digest = story.pop();
  // A bolt does 25, and twice that to the head.
  assert.deepEqual(story, [
    "predicted:",
    "  red is hit in the head for 50",
    "  red has 50 health",
    "corrected:",
    "  red has 100 health",
  ]);
  assert.match(replay(readFileSync("match.rec")), new RegExp(`every tick agrees.*${digest}`));
});

test("the manual's example prints what it says", () => {
  const page = readFileSync(`${PROJSIM_SOURCE}/docs/how-to/javascript.md`, "utf8");
  const [, code] = page.match(/```js\n(.*?)```/s);
  writeFileSync("duel.baked", bake("examples/duel.txtpb"));
  const output = execFileSync(process.execPath, ["--input-type=module"], { input: code });
  assert.equal(output.toString(), `${code.match(/\/\/ (.*)/)[1]}\n`);
});

test("the package has the program's version, and its licences", () => {
  assert.ok(projsim(["--version"]).includes(`projsim ${version} `));
  assert.equal(JSON.parse(readFileSync("node_modules/projsim/package.json")).version, version);
  assert.ok(existsSync("node_modules/projsim/LICENSE"));
  assert.ok(existsSync("node_modules/projsim/THIRD_PARTY_NOTICES.md"));
});

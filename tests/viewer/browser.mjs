// Runs projsim in a temporary folder, and opens what it writes in Chromium, offline.
//
// PROJSIM is the program. CHROMIUM is the browser, if that is not chromium on the path.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));

export class Session {
  folder = mkdtempSync(join(tmpdir(), "projsim-viewer-"));
  /** Errors in any page, and requests for anything but a page. */
  faults = [];

  async start() {
    this.browser = await chromium.launch({
      executablePath:
        process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    });
    return this;
  }

  async finish() {
    await this.browser.close();
    rmSync(this.folder, { recursive: true });
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  projsim(...words) {
    const program = process.env.PROJSIM ?? join(SOURCE, "build/projsim");
    const { status, stdout, stderr } = spawnSync(program, words, {
      cwd: this.folder,
      encoding: "utf8",
      env: {},
    });
    if (status !== 0 && status !== 1) {
      throw new Error(stderr);
    }
    return stdout;
  }

  async open(name, hash = "", viewport = { width: 1280, height: 720 }) {
    await this.page?.close();
    const page = (this.page = await this.browser.newPage({ viewport, offline: true }));
    page.setDefaultTimeout(120000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on(
      "request",
      (request) => request.isNavigationRequest() || this.faults.push(request.url()),
    );
    await page.goto(pathToFileURL(join(this.folder, name)).href + hash);
    await this.settle();
    return page;
  }

  /** Views a scenario or a recording, with any options. */
  view(...words) {
    this.projsim("view", ...words, "-o", "page.html");
    return this.open("page.html");
  }

  settle() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; ++frame) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
    await this.settle();
  }
}

/** Each second, `count` shots fan out over a field of 400 boxes. Most fly for several seconds. */
export function barrage(count, seconds) {
  const boxes = Array.from({ length: 400 }, (_, i) => ({
    name: `box_${i}`,
    shape: { box: { size: { x: 3, y: 2 + (i % 7), z: 3 } } },
    position: { x: (i % 20) * 8 - 76, z: Math.floor(i / 20) * 8 + 30 },
  }));
  return JSON.stringify({
    world: { solids: [{ name: "ground", shape: { plane: {} } }, ...boxes] },
    projectiles: [{ name: "shell", speed: 42, movement: { flying: { gravity: { y: -9.8 } } } }],
    launchers: [
      {
        name: "battery",
        projectile: "shell",
        count: count / 50,
        position: { y: 1 },
        direction: { y: 1, z: 1 },
        spread: { cone: 25 },
      },
    ],
    timeline: [{ times: 50 * seconds, fire: { launcher: "battery" } }],
  });
}

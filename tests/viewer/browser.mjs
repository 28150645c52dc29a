// Runs projsim in a temporary folder, and opens what it writes in a browser, offline.
//
// PROJSIM is the program. PROJSIM_BROWSER is "chromium", which is the default, or "firefox".
// CHROMIUM and FIREFOX are the browsers' programs, if those are not on the path.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));

export const BROWSER = process.env.PROJSIM_BROWSER ?? "chromium";
const PROGRAM = process.env.PROJSIM ?? join(SOURCE, "build/projsim");

/** Returns the first of these programs that is on the path. */
function findProgram(...names) {
  const [found] = spawnSync("which", names, { encoding: "utf8" }).stdout.split("\n");
  if (!found) {
    throw new Error(`these tests need ${names.join(" or ")}, which ./dev test installs`);
  }
  return found;
}

function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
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
}

/**
 * Drives the stock Firefox over WebDriver BiDi. Headless Firefox has no WebGL, so the browser runs
 * in a virtual X display, where Mesa draws in software.
 *
 * Playwright 1.65 and later send a command that Firefox 153 lacks, so package.json pins 1.64.
 */
async function launchFirefox() {
  const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
  const screen = ["-screen", "0", "1600x1000x24", "-nolisten", "tcp"];
  const display = spawn(findProgram("Xvfb"), ["-displayfd", "1", ...screen], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  display.unref();
  process.on("exit", () => display.kill());
  const [number] = await once(display.stdout, "data");
  display.stdout.unref();
  return firefox.launch({
    channel: "moz-firefox",
    executablePath,
    headless: false,
    env: { ...process.env, DISPLAY: `:${`${number}`.trim()}`, MOZ_ENABLE_WAYLAND: "0" },
    firefoxUserPrefs: {
      "webgl.force-enabled": true,
      // Playwright relaxes this rule for file:// pages, and a user's browser does not.
      "security.fileuri.strict_origin_policy": true,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "app.normandy.enabled": false,
      "toolkit.telemetry.enabled": false,
      "toolkit.telemetry.unified": false,
      "datareporting.healthreport.uploadEnabled": false,
    },
  });
}

export class Session {
  folder = mkdtempSync(join(tmpdir(), "projsim-viewer-"));
  /** Errors in any page, and requests for anything but a page. */
  faults = [];

  async start() {
    this.browser = await { chromium: launchChromium, firefox: launchFirefox }[BROWSER]();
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
    const { status, stdout, stderr } = spawnSync(PROGRAM, words, {
      cwd: this.folder,
      encoding: "utf8",
      env: { PATH: process.env.PATH },
      maxBuffer: Infinity,
    });
    if (status !== 0 && status !== 1) {
      throw new Error(stderr);
    }
    return stdout;
  }

  /** Runs git in the folder, with none of the user's settings. */
  git(...words) {
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    const options = { cwd: this.folder, env: { PATH: process.env.PATH }, encoding: "utf8" };
    return execFileSync("git", [...author, ...words], { ...options, stdio: "pipe" }).trim();
  }

  /** Starts `projsim view --watch` until `test` ends, and opens its page. */
  async watch(test, ...words) {
    const options = { cwd: this.folder, stdio: ["ignore", "ignore", "pipe"] };
    const child = spawn(PROGRAM, ["view", ...words, "-o", "watched.html", "--watch"], options);
    // A page that stayed open would reload itself when the next test writes the same file.
    test.after(async () => {
      child.kill();
      await this.page?.goto("about:blank");
    });
    await new Promise((resolve, reject) => {
      child.stderr.on("data", (text) => text.includes("watching for changes") && resolve());
      child.on("exit", (code) => reject(new Error(`the watch ended with code ${code}`)));
    });
    return this.open("watched.html");
  }

  async newPage() {
    const page = await this.browser.newPage({ offline: true });
    page.setDefaultTimeout(45000);
    page.on("pageerror", (error) => this.faults.push(error.stack || error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on(
      "request",
      (request) => request.isNavigationRequest() || this.faults.push(request.url()),
    );
    return page;
  }

  /** Opens a file by its file:// address. All files share one window, since a window starts slowly. */
  async open(name, hash = "", viewport = { width: 1280, height: 720 }) {
    const page = (this.page ??= await this.newPage());
    await page.goto("about:blank");
    await page.setViewportSize(viewport);
    await page.goto(pathToFileURL(join(this.folder, name)).href + hash);
    await this.settle();
    return page;
  }

  /** Views a scenario or a recording, with any options. */
  view(...words) {
    this.projsim("view", ...words, "-o", "page.html");
    return this.open("page.html");
  }

  /** Waits for the address to catch up with the view, reloads the page, and returns the address. */
  async reload() {
    await this.settle();
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)));
    const hash = await this.page.evaluate(() => location.hash);
    await this.page.reload();
    await this.settle();
    return hash;
  }

  /** Returns where a point of the scenario is in the window. */
  onScreen(point) {
    return this.page.evaluate((given) => {
      const { x, y } = stage.toScreen(onStage(given));
      const { left, top } = stage.renderer.domElement.getBoundingClientRect();
      return [left + x, top + y];
    }, point);
  }

  /** Returns the pixels that WebGL draws within `reach` of a point, as red, green, blue and opacity. */
  pixelsAround(point, reach) {
    return this.page.evaluate(
      ([given, half]) => {
        stage.paint({});
        const { x, y } = stage.toScreen(onStage(given));
        const [gl, side] = [stage.renderer.getContext(), 2 * half + 1];
        const bytes = new Uint8Array(4 * side * side);
        const corner = [x, stage.size.y - y].map((part) => Math.floor(part) - half);
        gl.readPixels(...corner, side, side, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        return Array.from({ length: side * side }, (_, i) => [...bytes.slice(4 * i, 4 * i + 4)]);
      },
      [point, reach],
    );
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
    await this.settle();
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
    name: `box_${399 - i}`,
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

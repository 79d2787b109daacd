// The 3D view and the plan on a bare page, fed with the command's JSON and held to its text.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const ENTRY = `
  import { cannonView } from "./web/src/viewer/view";
  import { planView } from "./web/src/views/plan";
  import { blockText } from "./web/src/names";
  Object.assign(window, { cannonView, planView, blockText });`;
const BUILD = "build --wired --site 0,64,0 --target 120,64,40 --game 1.21.10".split(" ");

const folder = mkdtempSync(join(tmpdir(), "tntsolve-viewer-"));
const run = (program, words, input) =>
  execFileSync(program, words, {
    cwd: ROOT,
    input,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, LC_ALL: "C" },
  });
const command = (...words) => run(process.env.TNTSOLVE, words);
let browser;
let printed;
let shot;
let cannon;

before(async () => {
  const saved = join(folder, "cannon.json");
  printed = command(...BUILD, "--save", saved);
  [shot] = JSON.parse(command(...BUILD, "--json")).solutions;
  cannon = {
    blocks: JSON.parse(command("export", saved, "--as", "scene")).blocks,
    replay: JSON.parse(command("replay", saved, "--json")),
  };
  const bundling = ["--bundle", "--alias:assets=./build/web/assets.js"];
  run("esbuild", [...bundling, `--outfile=${join(folder, "page.js")}`], ENTRY);
  for (const name of ["viewer.js", "style.css"])
    copyFileSync(join(ROOT, "build/web/site", name), join(folder, name));
  writeFileSync(
    join(folder, "index.html"),
    '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="style.css"><body><script src="page.js"></script>',
  );
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM || run("sh", ["-c", "command -v chromium"]).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(locale = "en") {
  const page = await browser.newPage({ locale, viewport: { width: 390, height: 700 } });
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  return page;
}

function addView(page, hidden = false) {
  return page.evaluate(
    ({ blocks, replay, hidden }) => {
      window.view = window.cannonView(blocks, { replay });
      document.body.style.display = hidden ? "none" : "";
      document.body.append(window.view);
    },
    { ...cannon, hidden },
  );
}

test("the plan has the parts and the places that the command prints", async () => {
  const page = await open();
  await page.evaluate((shot) => document.body.append(window.planView(shot, {})), shot);
  const parts = await page.locator("#parts li").allTextContents();
  const listed = /Parts, .*\n((?: {2}.*\n)+)/.exec(printed)[1].trim().split("\n");
  const counts = (lines) => lines.map((line) => Number(/ (\d+)/.exec(line)[1])).sort();
  assert.deepEqual(counts(parts), counts(listed));
  const text = await page.textContent(".plan");
  for (const pattern of [
    /dispenser, at ([-\d ]+),/,
    /the box (from [-\d ]+ to [-\d ]+),/,
    /pour water (at [-\d ]+)\./,
    /repeaters from ([-\d ]+ to [-\d ]+)/,
    /leaves ([\d.]+ seconds)/,
  ])
    assert(text.includes(pattern.exec(printed)[1]), String(pattern));
  await page.getByText("All layers").click();
  assert.equal(await page.locator("td.tile").count(), shot.blocks.length);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("the view loads when seen, follows its controls, and frees its context", async () => {
  const page = await open();
  await addView(page, true);
  await page.evaluate(() => new Promise((done) => setTimeout(done, 100)));
  assert.equal(await page.locator('script[src="viewer.js"]').count(), 0);
  await page.evaluate(() => document.body.removeAttribute("style"));
  await page.waitForSelector("[data-state=shown]");
  const canvas = page.locator("canvas");
  await canvas.focus();
  let last = await canvas.screenshot();
  const changes = async (action) => {
    await action;
    await canvas.focus();
    const now = await canvas.screenshot();
    assert(!now.equals(last));
    last = now;
  };
  await changes(canvas.press("+"));
  await changes(page.getByLabel("Top layer").fill("63"));
  await changes(page.getByLabel("Game tick").fill(String(shot.wiring.launch_tick)));
  assert.match(
    await page.textContent(".happening"),
    new RegExp(`TNT exploding: ${shot.total_charges}. The projectile leaves`),
  );
  const isLost = await canvas.evaluate(async (canvas) => {
    await window.view.remove();
    return canvas.getContext("webgl2").isContextLost();
  });
  assert(isLost);
  await page.evaluate(() => document.body.append(window.view));
  await page.waitForSelector("[data-state=shown]");
});

test("without WebGL the view says so, and still tells the shot", async () => {
  const page = await open();
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await addView(page);
  await page.getByText("needs WebGL").waitFor();
  await page.getByText("Next event").click();
  assert.match(await page.textContent(".happening"), /Stone Button/);
});

test("blocks have the names that players see", async () => {
  const named = (page, state) => page.evaluate((state) => window.blockText(state), state);
  const page = await open();
  assert.equal(
    await named(page, "minecraft:oak_fence_gate[facing=north,open=true,powered=false]"),
    "Oak Fence Gate (open, facing north)",
  );
  assert.equal(
    await named(page, "repeater[delay=3,facing=north]"),
    "Redstone Repeater (set to 3, signal going south)",
  );
  assert.equal(await named(page, "minecraft:mossy_stone_bricks"), "Mossy Stone Bricks");
  assert.equal(await named(await open("ja"), "cobblestone"), "丸石");
});

// A user at the page that scripts/web built, and the command that its answers are held against.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const COMMAND = process.env.TNTSOLVE ?? join(ROOT, "build/test/src/tntsolve");
export const SITE = join(ROOT, "build/web/site");
export const HOME = pathToFileURL(join(SITE, "index.html")).href;
export const FROM = ["--from", "0.5,64,0.5", "--game", "1.21.10"];
/** No mount is this exact, and a range of sites is searched to the work limit. */
export const LONG_SEARCH = {
  mode: "blocks",
  site: "-6..6,50..64,-6..6",
  blocks: "all",
  target: "900,64,420",
  tolerance: "0.00001",
};

export const IS_FIREFOX = process.env.TNT_BROWSER === "firefox";

const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let browser;
let scratch;

function findBrowser(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] || onPath.find((path) => existsSync(path));
  assert(found, `put ${names[0]} on PATH, or name it in ${variable}`);
  return found;
}

// This channel drives the system's own Firefox, which may be too old for a newer Playwright.
function launch() {
  return IS_FIREFOX
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: findBrowser("FIREFOX", "firefox", "firefox-esr"),
      })
    : chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium"), args: FLAGS });
}

before(async () => {
  scratch = mkdtempSync(join(tmpdir(), "tntsolve-page-"));
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

export function sample(path) {
  return readFileSync(join(ROOT, path), "utf8");
}

export function scratchFile(name, content = "") {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export function run(...words) {
  const env = { ...process.env, LC_ALL: "C" };
  const done = spawnSync(COMMAND, words, { cwd: ROOT, env });
  assert.ifError(done.error);
  return done;
}

/** The command's output, as bytes. */
export function command(...words) {
  const { status, stdout, stderr } = run(...words);
  assert(status === 0 || status === 1, String(stderr));
  return stdout;
}

export function commandJson(...words) {
  return JSON.parse(command(...words, "--json"));
}

/** The words in which the command refuses. */
export function refusal(...words) {
  const { status, stdout, stderr } = run(...words, "--json");
  assert.equal(status, 2);
  return JSON.parse(`${stdout}${stderr}`).message;
}

export function link(values) {
  return `${HOME}#${new URLSearchParams(values)}`;
}

export async function settled(page) {
  await page.waitForSelector('#answer[aria-busy="false"]', { state: "attached" });
}

export async function fill(page, name, text) {
  const field = page.locator(`#${name}`);
  if (!(await field.isVisible())) await page.click("#more summary");
  await field.fill(text);
  await settled(page);
}

export async function press(page, id) {
  await page.click(`#${id}`);
  await settled(page);
}

export async function choose(page, name, value) {
  await page.selectOption(`#${name}`, value);
  await settled(page);
}

/** No rule of axe's for WCAG 2.1 at level AA is broken by what is shown. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const broken = await page.evaluate(async () => {
    const { violations } = await axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
  assert.deepEqual(broken, []);
}

/** Firefox's protocol cannot drag from the desktop, so there the page is sent the events. */
function sendDrop(element, { name, bytes }) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  for (const type of ["dragenter", "dragover", "drop"])
    element.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
}

/** Drags a file from the desktop, and lets go of it over an element. */
export async function letGo(page, selector, path) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  if (IS_FIREFOX) {
    const file = { name: basename(path), bytes: [...readFileSync(path)] };
    return page.locator(selector).evaluate(sendDrop, file);
  }
  const { x, y } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
}

/** Drops a file, and waits until the page has read and answered it. */
export async function drop(page, selector, name, content) {
  const earlier = page.url();
  await letGo(page, selector, scratchFile(name, content));
  await page.waitForFunction((address) => location.href !== address, earlier);
  await settled(page);
}

/** Firefox's protocol does not report the download of a blob, so there the blob is read. */
function readNextDownload() {
  window.nextDownload = new Promise((resolve) => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
      if (blob.type === "application/octet-stream") resolve(blob.arrayBuffer());
      return createObjectURL(blob);
    };
  }).then((buffer) => Array.from(new Uint8Array(buffer), (b) => String.fromCharCode(b)).join(""));
}

export async function save(page, kind) {
  if (IS_FIREFOX) {
    await page.evaluate(readNextDownload);
    await page.click(`#save-${kind}`);
    return Buffer.from(await page.evaluate(async () => btoa(await window.nextDownload)), "base64");
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`#save-${kind}`),
  ]);
  return readFileSync(await download.path());
}

export function column(page, card, index) {
  return page.locator(`#${card} td:nth-child(${index})`).allTextContents();
}

/** The fields that have an error beside them, and what each says. */
export async function errors(page) {
  const shown = await page
    .locator(".error:visible:not(:empty)")
    .evaluateAll((all) => all.map((one) => [one.id.replace("-error", ""), one.textContent]));
  return Object.fromEntries(shown);
}

export async function assertShows(page, shot) {
  assert.deepEqual(await errors(page), {});
  assert.equal(await page.getAttribute("#answer", "data-state"), "ready");
  assert.equal(await page.textContent("#flight-time"), String(shot.ticks));
  assert.equal(await page.textContent("#total-charges"), String(shot.total_charges));
  assert.deepEqual(
    await column(page, "plan", 2),
    shot.charges.map(({ count }) => String(count)),
  );
}

/** The page shows the best hit of the command that these words make. */
export async function assertAgrees(page, ...words) {
  const { status, solutions } = commandJson(...words);
  assert.equal(status, "hit");
  await assertShows(page, solutions[0]);
}

/** A test whose `visit` opens the page in a new profile. An uncaught error in the page fails it. */
export function pageTest(name, body) {
  test(name, async () => {
    const contexts = [];
    const uncaught = [];
    const visit = async (address = HOME, { waits = true, onRequest, ...options } = {}) => {
      const context = await browser.newContext({ locale: "en-US", ...options });
      contexts.push(context);
      if (onRequest) context.on("request", onRequest);
      const page = await context.newPage();
      page.on("pageerror", (error) => uncaught.push(error.message));
      await page.goto(address);
      if (waits) await settled(page);
      return page;
    };
    try {
      await body(visit);
      assert.deepEqual(uncaught, []);
    } finally {
      for (const context of contexts) await context.close();
    }
  });
}

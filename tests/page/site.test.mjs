// The page wherever it is opened: links, keyboards, phones, colours, languages and servers.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  assertAgrees,
  assertShows,
  choose,
  command,
  commandJson,
  errors,
  FROM,
  fill,
  HOME,
  link,
  pageTest,
  press,
  SITE,
  sample,
  save,
  settled,
} from "./support.mjs";

const NUMBERS = { job: "build", mode: "free", site: "0.5, 64, 0.5", target: "300, 64, 120" };
const JAPANESE = /[\u3040-\u30ff]/;
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

async function tabTo(page, id, key = "Tab") {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press(key);
    if ((await page.evaluate(() => document.activeElement.id)) === id) return;
  }
  assert.fail(`Tab never reaches #${id}`);
}

/** From 0 for black to 255 for white. */
async function brightness(page, selector, property) {
  const colour = await page.$eval(selector, (one, name) => getComputedStyle(one)[name], property);
  const [red, green, blue] = colour.match(/\d+/g).map(Number);
  return (red + green + blue) / 3;
}

async function assertSelfContained(visit, folder) {
  const asked = [];
  const page = await visit(`${folder}index.html#${new URLSearchParams(NUMBERS)}`, {
    onRequest: (request) => asked.push(request.url()),
  });
  await assertAgrees(page, "solve", ...FROM, "--target", "300,64,120");
  await save(page, "datapack");
  const own = readdirSync(SITE).map((name) => folder + name);
  assert(asked.includes(`${folder}page.js`));
  assert.deepEqual(
    asked.filter((url) => !own.includes(url.split("#")[0]) && !/^(blob|data):/.test(url)),
    [],
  );
}

test("all that the first answer waits for is under 1 MB", () => {
  const needed = ["index.html", "icon.svg", "style.css", "page.js"];
  const sizes = needed.map((name) => statSync(join(SITE, name)).size);
  assert(sizes.reduce((sum, size) => sum + size) < 1e6);
});

pageTest("it works from a file, and asks for nothing else", (visit) =>
  assertSelfContained(visit, new URL(".", HOME).href),
);

pageTest("it works from a server's subfolder, and asks for nothing else", async (visit) => {
  const server = createServer((request, response) => {
    const name = readdirSync(SITE).find((file) => request.url === `/some/folder/${file}`);
    if (!name) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(readFileSync(join(SITE, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await assertSelfContained(visit, `http://127.0.0.1:${server.address().port}/some/folder/`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

pageTest("a copied link survives a reload, and opens for someone else", async (visit) => {
  const page = await visit(link({ job: "fix", cannon: "own" }), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await fill(page, "spec", sample("configs/aim.json"));
  await fill(page, "target", "180, 70, 40");
  await fill(page, "tolerance", "3");
  await page.click("#copy-link");
  await page.getByText("Copied").waitFor();
  const other = await visit(await page.evaluate(() => navigator.clipboard.readText()));
  await page.reload();
  await settled(page);
  for (const one of [page, other]) {
    assert.equal(await one.inputValue("#spec"), sample("configs/aim.json"));
    await assertAgrees(
      one,
      "solve",
      "configs/aim.json",
      "--target",
      "180,70,40",
      "--tolerance",
      "3",
    );
  }
});

pageTest("the keyboard alone aims, chooses and downloads", async (visit) => {
  const page = await visit(link({ job: "list", plan: "mine", cannon: "tnt-cannon.json" }));
  await tabTo(page, "job-fix");
  await page.keyboard.press("Enter");
  await tabTo(page, "target");
  await page.keyboard.type("180.5, 91, 12.5");
  await settled(page);
  await tabTo(page, "choice-2");
  await page.keyboard.press("Space");
  await settled(page);
  await assertShows(
    page,
    commandJson("solve", "configs/tnt-cannon.json", "--target", "180.5,91,12.5").solutions[1],
  );
  assert.equal(await page.evaluate(() => document.activeElement.id), "choice-2");
  await tabTo(page, "save-design", "Shift+Tab");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("Enter"),
  ]);
  assert.equal(download.suggestedFilename(), "design.json");
});

pageTest("it is dark or light as the system is", async (visit) => {
  const page = await visit(link(NUMBERS), { colorScheme: "dark" });
  await assertAccessible(page);
  assert((await brightness(page, "#plan", "backgroundColor")) < 64);
  assert((await brightness(page, "#plan td", "color")) > 192);
  await page.emulateMedia({ colorScheme: "light" });
  assert((await brightness(page, "#plan", "backgroundColor")) > 192);
  assert((await brightness(page, "#plan td", "color")) < 64);
});

pageTest("a Japanese browser gets Japanese, errors too, and the same CSV", async (visit) => {
  const page = await visit(link({ job: "list" }), { locale: "ja-JP" });
  assert.equal(await page.getAttribute("html", "lang"), "ja");
  assert.deepEqual(
    await save(page, "csv"),
    command("batch", "configs/tnt-cannon.json", "examples/targets.csv"),
  );
  await press(page, "job-fix");
  assert.match(await page.textContent("#plan"), /装薬/);
  await fill(page, "target", "1,x,3");
  assert.match((await errors(page)).target, JAPANESE);
});

pageTest("the switch changes the language, keeps the problem and is remembered", async (visit) => {
  const page = await visit(link({ target: "77, 64, 5" }));
  await choose(page, "language", "ja");
  await page.reload();
  await settled(page);
  assert.match(await page.textContent("#answer"), JAPANESE);
  await assertAgrees(page, "solve", ...FROM, "--target", "77,64,5");
  await choose(page, "language", "en");
  assert.doesNotMatch(await page.textContent("#answer"), JAPANESE);
});

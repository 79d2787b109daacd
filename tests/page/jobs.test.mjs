// Each job, done as a user does it, gives the command's answer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  assertAgrees,
  assertShows,
  choose,
  column,
  command,
  commandJson,
  drop,
  errors,
  FROM,
  fill,
  link,
  pageTest,
  press,
  refusal,
  run,
  sample,
  save,
  scratchFile,
  settled,
} from "./support.mjs";

const CANNON = "configs/tnt-cannon.json";
const BUILD = ["build", "--site", "0,64,0", "--game", "1.21.10", "--target", "300,64,120"];

const NUMBERS = link({ job: "build", mode: "free", site: "0.5, 64, 0.5", target: "300, 64, 120" });

pageTest("numbers alone are solved and drawn, and follow typing", async (visit) => {
  const page = await visit(NUMBERS);
  await assertAgrees(page, "solve", ...FROM, "--target", "300,64,120");
  for (const name of ["side", "above"])
    await page.$eval(`#picture-${name} img`, (image) => image.decode());
  await page.fill("#target", "");
  await page.locator("#target").pressSequentially("-812, 90, 77");
  await settled(page);
  await assertAgrees(page, "solve", ...FROM, "--target", "-812,90,77");
  await press(page, "choice-3");
  await assertShows(page, commandJson("solve", ...FROM, "--target", "-812,90,77").solutions[2]);
});

pageTest("a pasted F3+C line replaces the last, and full-width digits are read", async (visit) => {
  const page = await visit(NUMBERS);
  await page.focus("#target");
  for (const place of ["612.30 71.00 -45.70", "-90.50 80.00 33.25"]) {
    await page.keyboard.press("End");
    await page.keyboard.insertText(
      `/execute in minecraft:overworld run tp @s ${place} -91.35 12.60`,
    );
    await settled(page);
    await assertAgrees(page, "solve", ...FROM, "--target", place);
  }
  await fill(page, "target", "－１５０．５，７０，４０");
  await assertAgrees(page, "solve", ...FROM, "--target", "-150.5,70,40");
});

pageTest("a mount in blocks replays to the same bits and exports the same bytes", async (visit) => {
  const page = await visit(NUMBERS);
  await press(page, "mode-blocks");
  await assertAgrees(page, ...BUILD);
  const design = scratchFile("design.json", await save(page, "design"));
  assert.deepEqual(JSON.parse(await save(page, "replay")), commandJson("replay", design));
  for (const kind of ["datapack", "litematic", "schem", "commands"]) {
    const file = scratchFile(`cannon.${kind}`);
    command("export", design, "--as", kind, "-o", file);
    assert.deepEqual(await save(page, kind), readFileSync(file), kind);
  }
});

pageTest("two exports asked for at once both arrive", async (visit) => {
  const page = await visit(link({ job: "aim", cannon: "mount.json", target: "150,64,0.5" }));
  const names = [];
  const both = page.waitForEvent("download", (file) => names.push(file.suggestedFilename()) === 2);
  await page.$$eval("#save-datapack, #save-schem", (all) => {
    for (const one of all) one.click();
  });
  await both;
  assert.deepEqual(names.sort(), ["cannon.schem", "cannon.zip"]);
});

pageTest("each ready cannon is aimed, and a typed target outlives the choice", async (visit) => {
  const page = await visit(link({ job: "fix", cannon: "tnt-cannon.json" }));
  await page.$eval("#picture-reach img", (image) => image.decode());
  for (const name of [
    "stages.json",
    "mount.json",
    "sand-cannon.json",
    "pearl-cannon.json",
    "tnt-cannon.json",
  ]) {
    await choose(page, "cannon", name);
    await assertAgrees(
      page,
      "solve",
      `configs/${name}`,
      "--target",
      await page.inputValue("#target"),
    );
  }
  await fill(page, "target", "180.5, 91, 12.5");
  await assertAgrees(page, "solve", CANNON, "--target", "180.5,91,12.5");
  await choose(page, "cannon", "mount.json");
  assert.equal(await page.inputValue("#target"), "180.5, 91, 12.5");
});

pageTest("a spec dropped on another tab is aimed", async (visit) => {
  const page = await visit(NUMBERS);
  await drop(page, "h1", "mine.json", sample("configs/aim.json"));
  await page.locator("#cannon option[value=own]:checked").waitFor({ state: "attached" });
  await fill(page, "target", "180, 70, 40");
  await assertAgrees(page, "solve", "configs/aim.json", "--target", "180,70,40");
});

pageTest(
  "another calculator's config asks for the game version, and is then aimed",
  async (visit) => {
    const config = "examples/pearl-calculator.json";
    const page = await visit(link({ job: "aim", target: "3000, -1500", tolerance: "10" }));
    await drop(page, "#cannon", "pearl.json", sample(config));
    assert.deepEqual(await errors(page), { game: refusal("import", config) });
    await fill(page, "game", "1.x");
    assert.deepEqual(Object.keys(await errors(page)), ["game"]);
    await fill(page, "game", "1.21.4");
    const spec = scratchFile("imported.json", command("import", config, "--game", "1.21.4"));
    await assertAgrees(page, "solve", spec, "--target", "3000,-1500", "--tolerance", "10");
    await fill(page, "from", "1, x, 3");
    assert.deepEqual(Object.keys(await errors(page)), ["from"]);
    await fill(page, "from", "");
    await fill(page, "cannon-name", "absent");
    assert.deepEqual(Object.keys(await errors(page)), ["cannon-name"]);
  },
);

pageTest("tuning lists the command's changes", async (visit) => {
  const page = await visit(link({ job: "tune" }));
  const [best] = commandJson(
    "tune",
    "configs/tune.json",
    "--target",
    "560,70,0.5",
    "--vary",
    "count,ticks",
  ).solutions;
  await assertShows(page, best);
  const listed = await page.locator("#changes li").allTextContents();
  assert.deepEqual(
    listed.map((text) => /\d+ → \d+$/.exec(text)[0]),
    best.changes.map(({ from, to }) => `${from} → ${to}`),
  );
  assert.match(listed.at(-1), /^Set the repeaters to 4 4 4 4 3, which takes 1 /);
});

pageTest("a design that is handed on to tuning still hits", async (visit) => {
  const page = await visit(link({ target: "300, 64, 120", centre: "on", tolerance: "0.1" }));
  await press(page, "continue-tune");
  assert.equal(await page.textContent("#verdict"), "It already hits, and needs no change");
});

pageTest("a calibrated cannon is aimed", async (visit) => {
  const known = scratchFile("known.json");
  const fit = commandJson(
    "calibrate",
    "examples/unknown-cannon.json",
    "examples/shots.csv",
    "--save",
    known,
  );
  const page = await visit(link({ job: "fix", cannon: "unknown-cannon.json" }));
  assert(await page.isVisible(".verdict.good"));
  assert.equal(await page.textContent("#verdict"), "Fitted to 6 of 7 shots");
  assert.deepEqual(
    await column(page, "fitted", 3),
    fit.values.map(({ value }) => value.toFixed(4)),
  );
  await press(page, "continue-aim");
  assert.match(await page.textContent("#verdict"), /^Hit with/);
  await fill(page, "target", "379, 150, 27");
  await assertAgrees(page, "solve", known, "--target", "379,150,27");
  const [bound] = /at most .* in 20/.exec(command("solve", known, "--target", "379,150,27"));
  assert((await page.textContent("#plan")).includes(bound));
});

pageTest("a pasted list gives the command's CSV, bad rows and all", async (visit) => {
  const list =
    "name\tx\ty\tz\nGate\t250\t64\t120\n=1+1\t90\t70\t30\nFar\t9000\t64\t0\nBad\tq\t1\t2\n";
  const batch = ["batch", CANNON, scratchFile("list.tsv", list)];
  // The command adds its own wording of a miss's remedies.
  const csv = (...flags) => String(run(...batch, ...flags).stdout).replace(/ \(try --[^)]*\)/, "");
  const page = await visit(NUMBERS);
  await press(page, "job-list");
  await fill(page, "table", list);
  assert.deepEqual(await column(page, "rows", 1), ["Gate", "=1+1", "Far"]);
  assert.match(await page.textContent(".notes"), /^line 5/);
  assert.equal(String(await save(page, "csv")), csv());
  await page.click("#more summary");
  await press(page, "centre");
  assert.deepEqual(await errors(page), {});
  assert.equal(String(await save(page, "csv")), csv("--centre"));
});

pageTest("a dropped list is read in Shift_JIS, CP1252 and UTF-16", async (visit) => {
  const list = (name) => `name,x,y,z\r\n${name},250.5,64,120.5\r\n`;
  const saved = {
    東の塔: Buffer.from(list("\x93\x8c\x82\xcc\x93\x83"), "latin1"),
    "髙①の塔": Buffer.from(list("\xfb\xfc\x87\x40\x82\xcc\x93\x83"), "latin1"),
    Château: Buffer.from(list("Château"), "latin1"),
    西の門: Buffer.from(`\uFEFF${list("西の門")}`, "utf16le"),
    北の村: Buffer.from(`\uFEFF${list("北の村")}`, "utf16le").swap16(),
  };
  const page = await visit(NUMBERS);
  for (const [name, bytes] of Object.entries(saved)) {
    await drop(page, "h1", "targets.csv", bytes);
    await page.locator("#rows td", { hasText: name }).waitFor();
    const expected = command("batch", CANNON, scratchFile("utf8.csv", list(name)));
    assert.equal(String(await save(page, "csv")), `\uFEFF${expected}`);
  }
});

pageTest("the plan gives the repeaters, and says when there can be none", async (visit) => {
  const page = await visit(NUMBERS);
  const settings = () => page.locator(".repeater").allTextContents();
  await fill(page, "ticks", "21");
  assert.deepEqual(await settings(), ["4", "4", "2"]);
  await fill(page, "ticks", "24");
  assert.deepEqual(await settings(), ["4", "4", "1"]);
  assert.match(await page.textContent("#plan"), /then two pistons/);
  // The pistons take 5 game ticks only behind a repeater.
  await fill(page, "ticks", "6");
  assert.match(await page.textContent("#plan"), /Repeaters alone cannot make an even T/);
});

pageTest("the plan gives the heading's switches and the chance of a hit", async (visit) => {
  const cannon = JSON.parse(sample("configs/mount.json"));
  cannon.charges[0].heading_switches = "01 (East)";
  const target = "90,64,0.5";
  cannon.charges[0].loose = ["z"];
  const loose = JSON.stringify(cannon);
  const page = await visit(link({ job: "aim", cannon: "own", spec: loose, target }));
  const text = command("solve", scratchFile("loose.json", loose), "--target", target);
  const plan = await page.textContent("#plan");
  assert(plan.includes("01 (East)"));
  assert(plan.includes(/\d+% of shots hit/.exec(text)[0]));
});

pageTest("a changed block is where the command says, and is marked in 3D", async (visit) => {
  const design = scratchFile("built.json");
  command(...BUILD, "--save", design);
  const [target, vary] = ["310,64,110", "count,ticks,mount"];
  const spec = readFileSync(design, "utf8");
  const page = await visit(link({ job: "tune", cannon: "own", spec, target, vary }));
  const text = command("tune", design, "--target", target, "--vary", vary);
  const [, place] = /(?:add|remove the|swap the) \S+ at (\S+ \S+ -?\d+)/.exec(text);
  assert((await page.textContent("#changes")).includes(` at ${place}`));
  assert((await page.textContent("#in-3d .marked")).includes(place));
});

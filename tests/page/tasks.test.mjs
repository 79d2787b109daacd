// The three questions from start to finish, by a builder who writes no JSON.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  assertAccessible,
  assertAgrees,
  assertShows,
  choose,
  column,
  command,
  commandJson,
  drop,
  errors,
  fill,
  HOME,
  link,
  pageTest,
  press,
  sample,
  save,
  scratchFile,
  settled,
} from "./support.mjs";

const QUICK = { "work-limit": "2e7" };
const QUICKLY = ["--work-limit", "2e7"];
const PHONE = { viewport: { width: 390, height: 740 } };

/** The page names each cell that the command's best setting changes, and no other. */
async function assertSameChanges(page, ...words) {
  const [best] = commandJson(...words, ...QUICKLY).solutions;
  const listed = await page.locator("#changes li").allTextContents();
  assert(best.changes.length > 0);
  assert.deepEqual(
    listed.map((text) => /at (\S+ \S+ \S+)/.exec(text)[1]),
    best.changes.map(({ at }) => at.join(" ")),
  );
}

pageTest(
  "it opens on a wired cannon, which is pasted, dropped back in and fixed",
  async (visit) => {
    const page = await visit(HOME);
    assert(await page.isVisible("#example-note"));
    await assertAgrees(
      page,
      ..."build --wired --site 0,64,0 --target 120,64,40 --game 1.21.10".split(" "),
    );
    assert.match(await page.textContent(".plan"), /Dispenser/);
    const design = await save(page, "design");
    const schematic = await save(page, "litematic");
    const cells = JSON.parse(design).blocks.map(({ at }) => at);
    const corner = [0, 1, 2].map((axis) => Math.min(...cells.map((cell) => cell[axis])));

    await drop(page, "h1", "mine.litematic", schematic);
    assert.equal(await page.textContent("#verdict"), "Your cannon fires. Now give it a target.");
    await fill(page, "at", corner.join(", "));
    await fill(page, "target", "120, 64, 40");
    assert.equal(await page.textContent("#verdict"), "It already hits, and needs no change");
    assert(await page.isHidden("#example-note"));
  },
);

pageTest(
  "a dropped schematic is tuned, survives a reload, and comes back changed",
  async (visit) => {
    const file = "examples/cannon.schem";
    const page = await visit(link({ job: "fix", ...QUICK }));
    await drop(page, "h1", "cannon.schem", readFileSync(new URL(`../../${file}`, import.meta.url)));
    await fill(page, "at", "100, 63, -20");
    await fill(page, "ground", "63");
    await fill(page, "target", "125, 63, -17");
    await page.reload();
    await settled(page);
    const tuned = scratchFile("tuned.json");
    const flags = "--at 100,63,-20 --ground 63 --target 125,63,-17 --tolerance 10".split(" ");
    await assertSameChanges(page, "tune", file, ...flags, "--save", tuned);
    const expected = scratchFile("tuned.schem");
    command("export", tuned, "--as", "schem", "-o", expected);
    assert.deepEqual(await save(page, "schem"), readFileSync(expected));
  },
);

pageTest("a trough is described in its form, and each fault stands by its field", async (visit) => {
  const page = await visit(link({ job: "fix", ...QUICK }));
  for (const [name, wrong] of [
    ["trough-length", "99"],
    ["trough-repeaters", "4 7"],
    ["trough-at", "1"],
  ]) {
    const earlier = await page.inputValue(`#${name}`);
    await fill(page, name, wrong);
    assert.deepEqual(Object.keys(await errors(page)), [name]);
    await page.fill(`#${name}`, earlier);
  }
  await settled(page);
  assert.match(await page.textContent("#verdict"), /Now give it a target/);
  await page.fill("#target", "40, 63, 0.5");
  await fill(page, "trough-repeaters", "4 4 4 2");
  const cannon = JSON.parse(sample("configs/trough.json"));
  cannon.trough.repeaters = [4, 4, 4, 2];
  await assertSameChanges(
    page,
    "tune",
    scratchFile("trough.json", JSON.stringify(cannon)),
    "--tolerance",
    "15",
  );
});

pageTest("stacks and repeaters are typed into a form, and a log is pasted", async (visit) => {
  const page = await visit(link({ job: "fix", cannon: "stacks" }));
  await choose(page, "stacks", "1");
  await fill(page, "delay", "4 4 3");
  await fill(page, "target", "250, 55, 0.5");
  await fill(page, "tolerance", "8");
  const cannon = {
    projectile: { position: [0.5, 64, 0.5] },
    charges: [{ count: 20, position: [-1.49, 64, 0.5] }],
    ticks: 23,
  };
  const file = scratchFile("stack.json", JSON.stringify(cannon));
  await assertAgrees(page, "tune", file, "--target", "250,55,0.5", "--tolerance", "8");

  await choose(page, "cannon", "own");
  await fill(page, "target", "");
  await fill(page, "spec", sample("examples/latest.log"));
  await assertShows(page, {
    total_charges: 8,
    ticks: 45,
    charges: commandJson(
      "simulate",
      scratchFile("logged.json", command("import", "examples/latest.log")),
    ).charges,
  });
});

pageTest("terrain is dropped on its field, and the shot is solved over it", async (visit) => {
  const page = await visit(link({ job: "fix", cannon: "mount.json" }));
  const file = "examples/cannon.schem";
  await page.click("#more summary");
  await drop(
    page,
    "#terrain",
    "land.schem",
    readFileSync(new URL(`../../${file}`, import.meta.url)),
  );
  await fill(page, "terrain-at", "146, 64, -2");
  const result = commandJson(
    "solve",
    "configs/mount.json",
    "--terrain",
    file,
    "--terrain-at",
    "146,64,-2",
  );
  assert.deepEqual(
    JSON.parse(await save(page, "result")).solutions[0].landing,
    result.solutions[0].landing,
  );
  assert("terrain" in JSON.parse(await save(page, "design")));
});

pageTest("one cannon is found for a list, made mine, and aimed at a row", async (visit) => {
  const table = "name,x,y,z\nGate,250.5,64,120.5\nWell,268.5,63,141.5\n";
  const page = await visit(
    link({ job: "list", plan: "one", mode: "free", site: "0.5, 64, 0.5", table }),
  );
  assert.equal(await page.textContent("#verdict"), "One cannon hits 2 of 2 targets");
  const expected = command("optimize", "one-for-all", scratchFile("two.csv", table), "--csv");
  assert.deepEqual(await save(page, "csv"), expected);
  const charges = await column(page, "rows", 4);
  await press(page, "continue-list");
  assert.deepEqual(await column(page, "rows", 4), charges);
  await page.getByLabel("Open Well").click();
  await settled(page);
  assert.equal(await page.textContent("#total-charges"), charges[1]);
});

pageTest(
  "on a phone, a miss offers what would hit beside the target, and that can be undone",
  async (visit) => {
    const page = await visit(
      link({ job: "fix", cannon: "own", spec: sample("configs/aim.json"), target: "-200, 64, 90" }),
      PHONE,
    );
    const offer = page.locator("#target-advice button", { hasText: "Turn it" });
    const { y, height } = await offer.boundingBox();
    assert(y + height < PHONE.viewport.height);
    assert.doesNotMatch(await page.textContent("main"), /--[a-z]/);
    await offer.click();
    await settled(page);
    await assertAgrees(page, "solve", "configs/aim.json", "--target", "-200,64,90", "--turn", "90");
    await page.click("#undo");
    await offer.waitFor();

    await page.goto(
      link({ job: "build", mode: "free", target: "2650, 64, 0", "max-charges": "64" }),
    );
    await page.locator("#target-advice button", { hasText: "Most charges" }).click();
    await settled(page);
    assert(await page.isVisible(".verdict.good"));
  },
);

pageTest("a fit that misses its own shots is not green", async (visit) => {
  const page = await visit(link({ job: "fix", cannon: "stacks" }));
  await choose(page, "cannon", "landings");
  assert.equal(await page.textContent(".verdict.good #verdict"), "Fitted to 6 of 7 shots");
  for (const name of ["feet", "ground", "centre"]) assert(await page.isVisible(`#${name}`));
  await fill(page, "feet", "60, 64, 40");
  assert.match(await page.textContent(".verdict.bad #verdict"), /misses its own shots/);
});

pageTest("every question is accessible, and none scrolls sideways at 360 px", async (visit) => {
  const page = await visit(link({ job: "build", "choice.build": "1", "effort.build": "0.01" }), {
    viewport: { width: 360, height: 740 },
  });
  const assertFits = async (what) =>
    assert.equal(await page.$eval("html", (html) => html.scrollWidth - html.clientWidth), 0, what);
  await page.click("#more summary");
  for (const id of ["job-build", "job-fix", "job-list"]) {
    await press(page, id);
    await assertFits(id);
    await assertAccessible(page);
  }
  await choose(page, "language", "ja");
  await assertFits("Japanese");
  await fill(page, "table", `x,y,z\n${"w".repeat(200)},1,2\n`);
  await assertFits("a long word in a note");
  await fill(page, "from", "w".repeat(200));
  await assertFits("a long word in an error");
});

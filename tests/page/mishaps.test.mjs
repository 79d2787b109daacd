// Wrong input, hostile text, and a user who does not wait.
import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import {
  assertAgrees,
  choose,
  column,
  drop,
  errors,
  FROM,
  fill,
  HOME,
  LONG_SEARCH,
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

const NUMBERS = link({ job: "build", mode: "free", site: "0.5, 64, 0.5", target: "300, 64, 120" });
const MARKUP = '<img src=x onerror="document.title=1"></text><b id=planted>';

pageTest(
  "an error stands beside its field, in the library's words, until mended",
  async (visit) => {
    const page = await visit(NUMBERS);
    const wrong = {
      target: "1,x,3",
      site: "1,2",
      ticks: "0",
      tolerance: "-1",
      "max-charges": "many",
      game: "1.x",
    };
    for (const [name, value] of Object.entries(wrong)) {
      const earlier = await page.inputValue(`#${name}`);
      await fill(page, name, value);
      const flag = name === "site" ? "--from" : `--${name}`;
      assert.deepEqual(await errors(page), { [name]: refusal("solve", flag, value) });
      assert.equal(await page.getAttribute(`#${name}`, "aria-invalid"), "true");
      assert(await page.$eval("#answer", (answer) => answer.inert));
      assert.equal(await page.textContent("#announcer"), "");
      await page.fill(`#${name}`, earlier);
    }
    await settled(page);
    await assertAgrees(page, "solve", ...FROM, "--target", "300,64,120");
    await fill(page, "target", "");
    assert.deepEqual(await errors(page), { target: refusal("solve") });
    await fill(page, "target", "300, 64, 120");
    await fill(page, "site", "");
    assert.deepEqual(Object.keys(await errors(page)), ["site"]);
  },
);

pageTest("a wrong, empty or binary cannon is blamed, and so are wrong shots", async (visit) => {
  const page = await visit(link({ job: "aim" }));
  await choose(page, "cannon", "own");
  assert.deepEqual(Object.keys(await errors(page)), ["spec"]);
  await fill(page, "spec", '{"ticks": 0}');
  const words = refusal("solve", scratchFile("wrong.json", '{"ticks": 0}'));
  assert.deepEqual(await errors(page), { spec: `ticks: ${words}` });
  await drop(
    page,
    "#spec",
    "cannon.zip",
    Buffer.from(Array.from({ length: 4096 }, (_, i) => i * 37 + 80)),
  );
  assert.deepEqual(Object.keys(await errors(page)), ["spec"]);
  await choose(page, "cannon", "unknown-cannon.json");
  for (const shots of ["rear,lift,ticks,x,y,z\n8,2,soon,1,2,3\n", "x,y,z\n1,2,3\n", ""]) {
    await fill(page, "shots", shots);
    assert.deepEqual(Object.keys(await errors(page)), ["shots"], shots);
  }
});

pageTest("a huge file is refused, and the next answer does not hide that", async (visit) => {
  const huge = scratchFile("huge.json");
  truncateSync(huge, 65e6);
  const page = await visit(link({ job: "fix", cannon: "own" }));
  await page.setInputFiles("#spec-file", huge);
  await page.locator("#spec-error", { hasText: "MB" }).waitFor();
  await settled(page);
  assert.match(Object.values(await errors(page)).join(), /over 64 MB/);
});

pageTest("a file that loads after its tab was left is not lost", async (visit) => {
  const page = await visit(link({ job: "list" }));
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["250 64 120\n"], "list.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    document.getElementById("job-fix").click();
  });
  await page.waitForFunction(() => document.getElementById("table")?.value === "250 64 120\n");
});

pageTest("a stopped search keeps its best so far, unproven, and gives way", async (visit) => {
  const page = await visit(link({ ...LONG_SEARCH, job: "build", "work-limit": "1e9" }), {
    waits: false,
  });
  await page.waitForSelector("#answer[data-state=improving]");
  await press(page, "stop");
  assert.match(await page.textContent(".badge"), /stopped.*not proven/);
  assert(await page.isHidden("#working"));
  const found = await page.textContent(".figures");
  await page.reload();
  await settled(page);
  assert.equal(await page.textContent(".figures"), found);
  await page.focus("#again");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#stop:focus");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#again:focus");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#stop");
  await press(page, "job-list");
  assert.match(await page.textContent("#verdict"), /of 3 targets hit/);
  assert(await page.isHidden("#working"));
});

pageTest("a stopped calibration keeps its best fit so far", async (visit) => {
  const spec = JSON.stringify({
    projectile: { position: [0.5, 64, 0.5] },
    charges: [{ name: "a" }, { name: "b" }, { name: "c" }],
    ground: 60,
  });
  // No cannon makes these craters, so the search goes on to its limit.
  const rows = Array.from({ length: 90 }, (_, i) =>
    [3 + (i % 7), 1 + (i % 5), i % 4, 80, 60 + ((i * 37) % 50), 60, (i * 53) % 40].join(),
  );
  const shots = ["a,b,c,ticks,x,y,z", ...rows].join("\n");
  const page = await visit(link({ job: "fix", cannon: "own", spec, goal: "fit", shots }), {
    waits: false,
  });
  await page.waitForSelector("#answer[data-state=improving]");
  assert.match(await page.textContent(".badge"), /still searching/);
  await press(page, "stop");
  assert.match(await page.textContent(".badge"), /stopped.*not proven/);
  assert.match(await page.textContent(".verdict.open .notes"), /only the best fit so far/);
  assert.equal((await column(page, "fitted", 3)).length, 9);
  assert(await page.isVisible("#again"));
});

pageTest("the last answer cannot be taken away during a new search", async (visit) => {
  const page = await visit(NUMBERS);
  const isOutOfReach = await page.$eval("#target", (target) => {
    target.value = "500, 64, 9";
    target.dispatchEvent(new Event("input"));
    return document.getElementById("save-design").closest("[inert]") !== null;
  });
  assert(isOutOfReach);
});

pageTest("a list too long for a link says so, and keeps its rows when stopped", async (visit) => {
  const page = await visit(link({ job: "list" }));
  const rows = Array.from({ length: 60_000 }, (_, i) => `${100 + (i % 200)} 64 ${50 + (i % 77)}\n`);
  await page.setInputFiles("#table-file", scratchFile("long.txt", rows.join("")));
  await page.waitForFunction(
    () => document.querySelector("#working:not([hidden]) progress")?.value > 0,
  );
  await press(page, "stop");
  assert(await page.isVisible("#link-note"));
  assert(await page.isVisible("#again"));
  const [, done] = /of (\d+) targets/.exec(await page.textContent("#verdict"));
  assert.equal(
    String(await save(page, "csv"))
      .trimEnd()
      .split("\n").length,
    1 + Number(done),
  );
});

pageTest("a choice that the next answer lacks gives way to the best", async (visit) => {
  const page = await visit(link({ job: "fix", cannon: "mount.json", "choice.fix": "900" }));
  await assertAgrees(page, "solve", "configs/mount.json");
});

pageTest("an odd link shows what it solves", async (visit) => {
  const page = await visit(
    `${HOME}#job=__proto__&mode=%ff&centre=off&%&target=40%0A64%0A9&tolerance=0.01`,
  );
  assert.equal(await page.inputValue("#target"), "40 64 9");
  assert(!(await page.isChecked("#centre")));
  await assertAgrees(page, "solve", ...FROM, "--target", "40,64,9", "--tolerance", "0.01");
  assert.match(await page.textContent("#plan"), /Landing40, 64, 9/);
  await page.goto(link({ job: "aim", cannon: "constructor" }));
  await page.waitForSelector("#picture-reach");
  assert.equal(await page.inputValue("#cannon"), "tnt-cannon.json");
});

pageTest("markup in a spec, a list or a link stays text", async (visit) => {
  const cannon = JSON.parse(sample("configs/tnt-cannon.json"));
  cannon.name = cannon.charges[0].name = MARKUP;
  const page = await visit(link({ job: "aim", cannon: "own", spec: JSON.stringify(cannon) }));
  const assertInert = async () => {
    assert.equal(await page.locator("#planted, img[onerror]").count(), 0);
    await page.$$eval("img", (images) => Promise.all(images.map((image) => image.decode())));
  };
  assert.equal((await column(page, "plan", 1))[0], MARKUP);
  await assertInert();
  await page.goto(
    link({ job: "list", table: JSON.stringify([{ name: MARKUP, target: [250, 64, 120] }]) }),
  );
  await page.waitForSelector("#rows");
  assert.deepEqual(await column(page, "rows", 1), [MARKUP]);
  await assertInert();
  await page.goto(link({ target: "<b id=planted>" }));
  await page.locator("#target-error", { hasText: "<b id=planted>" }).waitFor();
  await assertInert();
});

pageTest("a design that would not read back is not offered", async (visit) => {
  const cannon = { ...JSON.parse(sample("configs/aim.json")), notes: "" };
  cannon.notes = "x".repeat((4 << 20) - JSON.stringify(cannon).length);
  const path = scratchFile("full.json", JSON.stringify(cannon));
  const page = await visit(link({ job: "fix", cannon: "own" }));
  await page.setInputFiles("#spec-file", path);
  const { stderr } = run("solve", path, "--save", "-", "--json");
  const { code, message } = JSON.parse(String(stderr).trimEnd().split("\n").at(-1));
  assert.equal(code, "too_large_to_save");
  await page.locator("#downloads .notes", { hasText: message }).waitFor();
  assert.equal(await page.locator("#save-design, #save-datapack, #continue-tune").count(), 0);
});

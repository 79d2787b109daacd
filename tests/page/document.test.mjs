// One document, never lost: across tabs, hand-overs, undo, Back, reloads and links.
import assert from "node:assert/strict";
import {
  assertAgrees,
  assertShows,
  choose,
  command,
  commandJson,
  errors,
  FROM,
  fill,
  link,
  pageTest,
  press,
  sample,
  save,
  scratchFile,
  settled,
} from "./support.mjs";

const NUMBERS = { job: "build", mode: "free", site: "0.5, 64, 0.5", target: "300, 64, 120" };
const QUICK = ["--work-limit", "4e6"];

async function shows(page, name, value) {
  await page.waitForFunction(
    ([id, text]) => document.getElementById(id)?.value === text,
    [name, value],
  );
  await settled(page);
}

pageTest("the third answer is still chosen after a reload, a tab and a link", async (visit) => {
  const third = commandJson("build", "--site", "0,64,0", "--target", "300,64,120", ...QUICK)
    .solutions[2];
  const page = await visit(link({ ...NUMBERS, mode: "blocks", "work-limit": "4e6" }));
  await press(page, "choice-3");
  await page.reload();
  await settled(page);
  await press(page, "job-list");
  await fill(page, "table", "250 64 120");
  await press(page, "job-build");
  for (const one of [page, await visit(page.url())]) {
    await assertShows(one, third);
    assert.equal(await one.getAttribute("#choice-3", "aria-pressed"), "true");
  }
  await fill(page, "target", "200, 64, 120");
  assert.equal(await page.getAttribute("#choice-1", "aria-pressed"), "true");
});

pageTest(
  "the start stays when the kind of answer changes, and the kit goes on to tuning",
  async (visit) => {
    const page = await visit(link({ ...NUMBERS, "work-limit": "4e6" }));
    await fill(page, "site", "1000.5,70,-2000.5");
    await fill(page, "target", "1200,75,-2150");
    await press(page, "mode-blocks");
    const build = ["build", "--site", "1000,70,-2001", "--target", "1200,75,-2150", ...QUICK];
    await assertAgrees(page, ...build);
    await choose(page, "blocks", "all");
    await fill(page, "without", "anvil");
    await press(page, "continue-tune");
    await choose(page, "vary", "count,ticks,mount");
    assert.equal(await page.inputValue("#blocks"), "all");
    assert.equal(await page.inputValue("#without"), "anvil");
    assert.equal(await page.textContent("#verdict"), "It already hits, and needs no change");
  },
);

pageTest(
  "a typed cannon and typed shots outlive hand-overs, other cannons and a reload",
  async (visit) => {
    const [mine, shots] = [
      sample("configs/aim.json"),
      sample("examples/shots.csv").replace("162", "163"),
    ];
    const page = await visit(link({ job: "fix", cannon: "own" }));
    await fill(page, "spec", mine);
    await choose(page, "cannon", "unknown-cannon.json");
    await fill(page, "shots", shots);
    await page.click("#advanced summary");
    await fill(page, "spec", `${sample("examples/unknown-cannon.json")} `);
    await press(page, "continue-tune");
    assert.match(await page.textContent("#verdict"), /^Hit with|already hits/);
    await page.reload();
    await settled(page);
    await choose(page, "cannon", "unknown-cannon.json");
    assert.equal(await page.inputValue("#shots"), shots);
    await choose(page, "cannon", "own");
    assert.equal(await page.inputValue("#spec"), mine);
  },
);

pageTest("Back, Undo and Redo step through the document, a field at a time", async (visit) => {
  const page = await visit(link(NUMBERS));
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await page.fill("#target", "");
  await page.locator("#target").pressSequentially("77, 64, 5");
  await press(page, "job-list");
  await page.reload();
  await settled(page);
  await page.evaluate(() => history.back());
  await shows(page, "target", "77, 64, 5");
  await page.click("#undo");
  await shows(page, "target", "300, 64, 120");
  await assertAgrees(page, "solve", ...FROM, "--target", "300,64,120");
  await page.click("#redo");
  await shows(page, "target", "77, 64, 5");
  await page.keyboard.press("ControlOrMeta+Z");
  await shows(page, "target", "300, 64, 120");
});

pageTest("links of the first release open the problems that they did", async (visit) => {
  const aim = sample("configs/aim.json");
  const solved = [
    [
      { job: "design", target: "80,70,9", from: "5.5,66,1", site: "9,9,9" },
      "solve --from 5.5,66,1 --target 80,70,9",
    ],
    [{ job: "design", target: "80,70,9", from: "" }, "solve --target 80,70,9"],
    [
      { job: "design", mode: "blocks", target: "40,64,9", from: "9,9,9", site: "3,64,0" },
      "build --site 3,64,0 --target 40,64,9",
    ],
    [
      { job: "aim", cannon: "own", spec: aim, target: "180,70,40", minimize: "miss" },
      "solve configs/aim.json --target 180,70,40 --minimize miss",
    ],
    [{ job: "aim", cannon: "sand-cannon.json", target: "" }, "solve configs/sand-cannon.json"],
    [
      { job: "tune", cannon: "mount.json", target: "120,64,0.5", vary: "count,ticks" },
      "tune configs/mount.json --target 120,64,0.5",
    ],
  ];
  const page = await visit(
    link({ job: "calibrate", table: sample("examples/shots.csv").replace(/.*\n$/, "") }),
  );
  const open = async (values) => {
    await page.goto(link(values));
    await page.waitForFunction(() => history.state !== null);
    await settled(page);
  };
  assert.match(await page.textContent("#verdict"), /of 6 shots/);
  for (const [values, words] of solved) {
    await open(values);
    await assertAgrees(page, ...words.split(" "));
  }
  const table = "90 64 30\n";
  const lists = [
    [{ cannon: "own", spec: aim }, ["configs/aim.json"]],
    [{ cannon: "free", from: "3,60,3" }, [scratchFile("any.json", "{}"), "--from", "3,60,3"]],
  ];
  for (const [values, words] of lists) {
    await open({ job: "list", table, ...values });
    assert.deepEqual(await errors(page), {});
    assert.deepEqual(
      await save(page, "csv"),
      command("batch", words[0], scratchFile("one.txt", table), ...words.slice(1)),
    );
  }
});

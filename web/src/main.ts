// Joins the form, the link, the worker and the answer.

import { type Answer, Background } from "./background";
import { button, byId, type Child, element, refill } from "./dom";
import type { Values } from "./fields";
import { Form } from "./form";
import { describeJobs, EXAMPLES, JOB_NAMES, type JobName, questionOf, READY_TARGETS } from "./jobs";
import type { Message } from "./library";
import { readLink, writeLink } from "./link";
import { calibrationView } from "./views/calibration";
import { listView } from "./views/list";
import { type Actions, notes, stoppedVerdict, verdict } from "./views/pieces";
import { solutionView } from "./views/solution";
import { chooseLanguage, currentLanguage, t } from "./words";

const TYPING_PAUSE_MS = 120;
const PATIENCE_MS = 300;
const NARROWEST_PICTURE = 280;

const background = new Background();
const output = byId("answer");
const progress = element("progress", { max: "1" });
const valuesOf = structuredClone(EXAMPLES);
let job: JobName;
let rank = 0;
let form: Form;
let drawnWidth = 0;
let typingTimer = 0;
let patienceTimer = 0;

function pictureWidth(): number {
  return Math.max(NARROWEST_PICTURE, output.clientWidth - 2);
}

/** An error from the search itself names a key of the spec, which may be a field too. */
function showError(error: Message, step = "job"): boolean {
  const key = error.path.replace(/[.[].*/, "").replace("_", "-");
  const named = error.line ? [] : [key];
  if (error.code === "unknown_cannon") return form.showError(["cannon-name", "spec"], error);
  if (step === "spec")
    return form.showError([...(key === "game" || key === "from" ? named : []), "spec"], error);
  return form.showError(
    step === "job" ? [...named, error.path && !error.line ? "spec" : "table"] : [step],
    error,
  );
}

const actions: Actions = {
  chooseRank(chosen) {
    rank = chosen;
    void solve();
  },
  continueIn(next, spec) {
    const { target = "", centre = "" } = valuesOf["target" in valuesOf[job] ? job : next];
    valuesOf[next] = { ...EXAMPLES[next], cannon: "own", spec, target, centre };
    open(next);
    document.getElementById("target")?.focus();
  },
  showError,
};

function viewOf(answer: Answer): Child[] {
  if (answer.ending === "crashed")
    return [
      verdict(
        "bad",
        t("The solver failed in this browser"),
        undefined,
        element("p", {}, answer.cause),
      ),
    ];
  const again = answer.ending === "stopped" && button(t("Search again"), solve, { id: "again" });
  if (job === "list") return listView(answer.parts, again);
  if (again) return [stoppedVerdict(again)];
  return job === "calibrate"
    ? calibrationView(answer.parts, actions)
    : solutionView(answer.parts, rank, actions);
}

/** While a field is wrong the last answer stays, dimmed, so that the page does not jump about. */
function show(answer: Answer): void {
  const error = answer.parts.last<Message>("error");
  form.clearErrors();
  if (answer.ending !== "refused" || !error) {
    refill(output, ...viewOf(answer));
    setState("ready");
  } else if (showError(error, answer.at)) {
    setState("stale");
  } else {
    refill(
      output,
      verdict("bad", t("This cannot be solved as it stands"), undefined, notes([error])),
    );
    setState("ready");
  }
  const headline = output.inert ? undefined : document.getElementById("verdict");
  byId("announcer").textContent = headline?.textContent ?? "";
  // The button that was just pressed is gone, and the keyboard's place with it.
  if (answer.ending === "stopped") byId("again").focus();
}

function setState(state: "busy" | "ready" | "stale"): void {
  output.dataset.state = state;
  output.setAttribute("aria-busy", String(state === "busy"));
  if (state !== "busy") output.inert = state === "stale";
}

async function solve(): Promise<void> {
  clearTimeout(typingTimer);
  clearTimeout(patienceTimer);
  setState("busy");
  byId("link-note").hidden = writeLink(job, valuesOf[job]);
  progress.removeAttribute("value");
  patienceTimer = setTimeout(() => byId("working").removeAttribute("hidden"), PATIENCE_MS);
  drawnWidth = pictureWidth();
  const answer = await background.ask(
    questionOf(job, valuesOf[job], rank, drawnWidth),
    (fraction) => {
      progress.value = fraction;
    },
  );
  if (answer.ending === "replaced") return;
  clearTimeout(patienceTimer);
  byId("working").hidden = true;
  show(answer);
}

function solveSoon(): void {
  background.stop("replaced");
  setState("busy");
  clearTimeout(typingTimer);
  typingTimer = setTimeout(solve, TYPING_PAUSE_MS);
}

/** A file may finish loading after its job has been left, so the values are named. */
function change(values: Values, name: string, value: string): void {
  values[name] = value;
  const readyTarget = name === "cannon" ? READY_TARGETS[value] : undefined;
  if (name === "spec") values.cannon = "own";
  const isExample = Object.values(READY_TARGETS).includes(values.target ?? "");
  if (readyTarget && (isExample || values.target === "")) values.target = readyTarget;
  if (name === "spec" && isExample && value.includes('"target"')) values.target = "";
  if (values !== valuesOf[job]) return;
  rank = 0;
  form.refresh();
  solveSoon();
}

function drawTabs(): void {
  const jobs = describeJobs();
  const tab = (name: JobName): HTMLElement =>
    button(jobs[name].title, () => open(name), {
      id: `job-${name}`,
      "aria-current": name === job ? "page" : undefined,
    });
  refill(byId("jobs"), ...JOB_NAMES.map(tab));
  byId("jobs").setAttribute("aria-label", t("Jobs"));
}

function drawFrame(): void {
  const other = currentLanguage() === "ja" ? "en" : "ja";
  const switchLanguage = (): void => {
    chooseLanguage(other);
    drawFrame();
    open(job, rank);
  };
  const copy = button(
    t("Copy link"),
    async () => {
      const copied = await navigator.clipboard?.writeText(location.href).then(
        () => true,
        () => false,
      );
      copy.textContent = copied ? t("Copied") : t("Copy the address bar");
      setTimeout(() => copy.replaceChildren(t("Copy link")), 2000);
    },
    { id: "copy-link", class: "quiet" },
  );
  document.documentElement.lang = currentLanguage();
  document.title = `tntsolve: ${t("TNT cannons for Minecraft Java Edition")}`;
  refill(byId("tagline"), t("TNT cannons for Minecraft Java Edition"));
  refill(
    byId("tools"),
    copy,
    button(other === "ja" ? "日本語" : "English", switchLanguage, {
      id: "language",
      class: "quiet",
      lang: other,
    }),
  );
  refill(
    byId("working"),
    element("label", { class: "searching" }, t("Searching…"), progress),
    button(t("Stop"), () => background.stop(), { id: "stop" }),
  );
  refill(
    byId("link-note"),
    t("This problem is too long to keep in the link, and a reload will lose it."),
  );
  refill(
    byId("footer"),
    t(
      "Everything is worked out in this browser. Free software under the GPL, version 3 or later. Not an official Minecraft product. The Japanese is model-translated.",
    ),
  );
}

function open(name: JobName, chosenRank = 0): void {
  if (name !== job) refill(output);
  job = name;
  rank = chosenRank;
  drawTabs();
  const values = valuesOf[job];
  form = new Form(describeJobs()[job], values, (field, value) => change(values, field, value));
  byId("question").replaceChildren(form.root);
  void solve();
}

function followLink(): void {
  const linked = readLink();
  valuesOf[linked.job] = linked.values;
  open(linked.job);
}

addEventListener("hashchange", followLink);
addEventListener("resize", () => {
  if (
    output.dataset.state === "ready" &&
    job !== "list" &&
    output.querySelector(".picture") &&
    Math.abs(pictureWidth() - drawnWidth) > drawnWidth / 8
  )
    solveSoon();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (/\.[ct]sv$/i.test(file.name) && !("table" in valuesOf[job])) open("list");
  else if (job === "design") open("aim");
  void form.take(file, event.target);
});
drawFrame();
followLink();

// What stands round the question and its answer: the tabs, the tools and the notes.
import type { Versions } from "./document/history";
import { goalOf, JOBS, type JobName, type Values } from "./document/values";
import { button, byId, element, refill } from "./dom";
import { manualLink } from "./views/pieces";
import { chooseLanguage, currentLanguage, LANGUAGES, type Language, t } from "./words";

const COPIED_FOR_MS = 2000;

function describeJobs(): Record<JobName, { title: string; purpose: string }> {
  return {
    build: {
      title: t("Build me a cannon"),
      purpose: t("Say where it stands and what it is to hit."),
    },
    fix: {
      title: t("Fix my cannon"),
      purpose: t("Say what you have built and what it is to hit."),
    },
    list: { title: t("Hit this list"), purpose: t("Get the settings for many targets at once.") },
  };
}

function copyButton(): HTMLElement {
  const copy = async (): Promise<void> => {
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    made.textContent = copied ? t("Copied") : t("Copy the address bar");
    setTimeout(() => made.replaceChildren(t("Copy link")), COPIED_FOR_MS);
  };
  const made = button(t("Copy link"), copy, { id: "copy-link", class: "quiet" });
  return made;
}

function languageMenu(onChange: () => void): HTMLElement {
  const options = LANGUAGES.map(([value, name]) =>
    element("option", { value, lang: value, selected: value === currentLanguage() }, name),
  );
  const menu = element("select", { id: "language", "aria-label": t("Language") }, ...options);
  menu.addEventListener("change", () => {
    chooseLanguage(menu.value as Language);
    onChange();
  });
  return menu;
}

/** The parts that change only with the language. */
export function drawFrame(onLanguage: () => void): void {
  const tagline = t("TNT cannons for Minecraft Java Edition");
  document.documentElement.lang = currentLanguage();
  document.title = `tntsolve: ${tagline}`;
  refill(byId("tagline"), tagline);
  byId("jobs").setAttribute("aria-label", t("Jobs"));
  refill(
    byId("tools"),
    button(t("Undo"), () => isEnabled("undo") && history.back(), { id: "undo", class: "quiet" }),
    button(t("Redo"), () => isEnabled("redo") && history.forward(), { id: "redo", class: "quiet" }),
    copyButton(),
    languageMenu(onLanguage),
  );
  refill(byId("example-note"), t("This is an example. Type over it."));
  refill(
    byId("link-note"),
    t("This problem is too long to keep in the link. Share its files instead."),
  );
  refill(
    byId("footer"),
    manualLink("index.html", t("Manual")),
    " · ",
    t(
      "Everything is worked out in this browser. Free software under the GPL, version 3 or later. Not an official Minecraft product. The Japanese and the Chinese are model-translated.",
    ),
  );
}

/** A button that is really disabled would drop the keyboard's place at the last undo. */
function isEnabled(id: string): boolean {
  return byId(id).getAttribute("aria-disabled") !== "true";
}

function isExample(kept: Values, values: Values): boolean {
  const name = values.job === "list" ? "table" : goalOf(values) === "fit" ? "shots" : "target";
  const isHanded = values.job === "fix" && values.cannon === "handed";
  return kept[name] === undefined && Boolean(values[name]) && !isHanded;
}

/** The parts that follow the document. */
export function showPlace(versions: Versions, values: Values, open: (job: JobName) => void): void {
  const jobs = describeJobs();
  const job = values.job as JobName;
  const tab = (name: JobName): HTMLElement =>
    button(jobs[name].title, () => name !== job && open(name), {
      id: `job-${name}`,
      "aria-current": name === job ? "page" : undefined,
    });
  refill(byId("jobs"), ...JOBS.map(tab));
  refill(byId("purpose"), jobs[job].purpose, " ", manualLink(`guide-${job}.html`, t("Guide")));
  byId("undo").setAttribute("aria-disabled", String(!versions.canUndo));
  byId("redo").setAttribute("aria-disabled", String(!versions.canRedo));
  byId("example-note").hidden = !isExample(versions.kept, values);
  byId("link-note").hidden = versions.isLinked;
}

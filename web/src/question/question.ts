// What the document asks of the library.
import { files } from "assets";
import { choiceOf } from "../document/document";
import { goalOf, hasCannon, isMachine, type Values } from "../document/values";
import { bytesOf } from "../files";
import { fieldsOf } from "../form/layout";
import type { Problem, Question, Settings } from "../protocol";
import { t } from "../words";
import { Complaint } from "./complaint";
import { plain, stacksSpec, troughSpec } from "./described";

const SPREAD_SHOTS = 300;
const WORK_LIMIT = 4e8;
/** The shares of the work limit that are answered in turn, each in place of the last. */
const EFFORTS = [0.01, 0.1, 1];
/** An ordinary fit ends within the first, and so never shows a wrong shot as kept. */
const FIT_EFFORTS = [0.1, 1];

/** In the order in which the command applies its flags. */
const SETTINGS = [
  ...[
    "game",
    "dimension",
    "type",
    "from",
    "site",
    "wired",
    "blocks",
    "without",
    "target",
    "centre",
  ],
  ...[
    "vary",
    "ticks",
    "max-count",
    "max-charges",
    "tolerance",
    "minimize",
    "floor",
    "ceiling",
    "ground",
  ],
  "loose",
];

function settingsOf(given: Values, names: string[]): Settings {
  return names.flatMap((name) => (given[name] ? [[name, given[name]]] : []));
}

/** One field places a new cannon of any kind. A mount's site is the block that holds that point. */
function placing({ site, mode }: Values): Values {
  if (!site) throw new Complaint("site", t("Say where the cannon is to stand, like 0, 64, 0."));
  if (mode === "free") return { site: "", from: site };
  const cell = plain(site).replace(/-?\d+\.\d+/g, (number) => `${Math.floor(Number(number))}`);
  return { site: cell, wired: mode === "wired" ? "on" : "" };
}

function fileOf(values: Values, name: string): Uint8Array {
  try {
    return bytesOf(values[name] ?? "");
  } catch {
    throw new Complaint(name, t("{0} could not be read.", values[`${name}-name`] ?? name));
  }
}

function cannonOf(values: Values): Problem["cannon"] {
  if (!hasCannon(values))
    return values.job === "list" && values.plan === "one" && values.mode === "free"
      ? files["one-for-all.json"]
      : undefined;
  if (values.job === "list" && isMachine(values) && !values.spec?.includes('"charges"'))
    throw new Complaint(
      "cannon",
      t(
        "A cannon like this is re-aimed one target at a time, under Fix my cannon. For a list, choose another cannon or a new one.",
      ),
    );
  if (values.cannon === "trough") return JSON.stringify(troughSpec(values));
  if (values.cannon === "stacks") return JSON.stringify(stacksSpec(values));
  if (values.cannon === "schematic") {
    if (!values.schematic) throw new Complaint("schematic", t("Open your cannon's schematic."));
    return fileOf(values, "schematic");
  }
  if (!values.spec?.trim()) throw new Complaint("spec", t("Paste or open your cannon's file."));
  return values.spec;
}

function positive(given: Values, name: string, absent: number, most: number): number {
  const value = given[name] ? Number(plain(given[name])) : absent;
  if (given[name] && !(Number.isInteger(value) && value >= 1 && value <= most))
    throw new Complaint(name, t("Write a whole number from 1 to {0}.", most));
  return value;
}

function problemOf(values: Values, given: Values): Problem {
  return {
    cannon: cannonOf(values),
    importing: {
      cannonName: given["cannon-name"] ?? "",
      at: given.at ?? "",
      press: given.press ?? "",
      velocity: given.velocity ?? "",
      shot: positive(given, "shot", 0, 1e6),
    },
    settings: settingsOf(given, SETTINGS),
    terrain: given.terrain
      ? { bytes: fileOf(values, "terrain"), at: given["terrain-at"] ?? "" }
      : undefined,
    turning: settingsOf(given, ["mirror", "turn"]),
  };
}

/** Throws a Complaint. */
export function questionOf(values: Values, width: number): Question {
  const goal = goalOf(values);
  const given: Values = Object.fromEntries(
    fieldsOf(values).map(({ name }) => [name, values[name]?.trim() ?? ""]),
  );
  if (!hasCannon(values)) Object.assign(given, placing(given));
  if (goal === "tune") given.minimize = "changes";
  if (given.area) given.target = given.area;
  const problem = problemOf(values, given);
  const centre = Boolean(given.centre);
  const choice = choiceOf(values);
  if (goal === "fit") {
    const efforts = choice ? [choice.effort] : FIT_EFFORTS;
    return { job: "calibrate", problem, table: values.shots ?? "", centre, efforts };
  }

  const search = {
    problem,
    width,
    workLimit: positive(given, "work-limit", WORK_LIMIT, 1e15),
    efforts: choice ? [choice.effort] : EFFORTS,
  };
  const list = { ...search, table: values.table ?? "", centre };
  if (values.job === "list")
    return values.plan === "one"
      ? { job: "optimize", ...list, isArea: Boolean(given.area) }
      : { job: "list", ...list };
  return {
    job: "solve",
    ...search,
    mustBeDesign: goal === "tune",
    isMachine: isMachine(values),
    rank: choice?.rank ?? 0,
    replay: Boolean(given.replay),
    spreadShots: given.loose ? SPREAD_SHOTS : 0,
    reach: hasCannon(values) && !isMachine(values),
  };
}

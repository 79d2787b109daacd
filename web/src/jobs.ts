// The page's jobs: the fields of each, its worked example, and the question that they make.
import { files } from "assets";
import type { Field, Values } from "./fields";
import * as fields from "./fields";
import type { Problem, Question, Settings } from "./protocol";
import { t } from "./words";

export const JOB_NAMES = ["design", "aim", "tune", "calibrate", "list"] as const;
export type JobName = (typeof JOB_NAMES)[number];

export interface Job {
  title: string;
  purpose: string;
  main: Field[];
  more: Field[];
}

const SPREAD_SHOTS = 300;

/** In the order in which the command applies its flags. */
const SETTINGS = [
  "game",
  "from",
  "site",
  "blocks",
  "without",
  "target",
  "centre",
  "vary",
  "ticks",
  "max-charges",
  "tolerance",
  "minimize",
  "floor",
  "ceiling",
  "ground",
  "loose",
];

export const EXAMPLES: Record<JobName, Values> = {
  design: {
    mode: "free",
    target: "300, 64, 120",
    from: "0.5, 64, 0.5",
    site: "0, 64, 0",
    blocks: "common",
    game: "1.21.10",
  },
  aim: { cannon: "tnt-cannon.json", target: "250.5, 64, 120.5" },
  tune: { cannon: "tune.json", target: "560, 70, 0.5", vary: "count,ticks", blocks: "common" },
  calibrate: { cannon: "unknown-cannon.json", table: files["shots.csv"] ?? "" },
  list: {
    cannon: "tnt-cannon.json",
    table: files["targets.csv"] ?? "",
    site: "0, 64, 0",
    blocks: "common",
  },
};

/** A target that each ready cannon can hit. */
export const READY_TARGETS: Values = {
  "tnt-cannon.json": "250.5, 64, 120.5",
  "mount.json": "150, 64, 0.5",
  "sand-cannon.json": "120.5, 90, 0.5",
  "pearl-cannon.json": "12000, -7500",
  "tune.json": "560, 70, 0.5",
};

function readyCannons(): [string, string][] {
  return [
    ["tnt-cannon.json", t("TNT cannon, five stacks")],
    ["mount.json", t("Small TNT cannon, in blocks")],
    ["sand-cannon.json", t("Sand cannon")],
    ["pearl-cannon.json", t("Four-corner pearl cannon")],
  ];
}

export function describeJobs(): Record<JobName, Job> {
  const searching = [...fields.limits(), fields.minimize(), ...fields.world(), fields.centre()];
  const designed: [string, string][] = [
    ["free", t("A new design for each target")],
    ["blocks", t("A new mount for each target")],
  ];
  return {
    design: {
      title: t("Design"),
      purpose: t("How many charges, where, and what delay?"),
      main: [fields.target(), ...fields.places(), fields.mode(), ...fields.mountBlocks()],
      more: [...searching, ...fields.trial()],
    },
    aim: {
      title: t("Aim"),
      purpose: t("The cannon is built: which counts and T hit the target?"),
      main: [fields.target(), ...fields.cannon(readyCannons())],
      more: [...fields.places(), ...searching, ...fields.trial()],
    },
    tune: {
      title: t("Tune"),
      purpose: t("The cannon misses: what is the least that has to change?"),
      main: [
        fields.target(),
        fields.vary(),
        ...fields.mountBlocks(),
        ...fields.cannon([
          ["tune.json", t("Two stacks in a line")],
          ["mount.json", t("Small TNT cannon, in blocks")],
        ]),
      ],
      more: [
        ...fields.places(),
        ...searching.filter(({ name }) => name !== "minimize"),
        ...fields.trial(),
      ],
    },
    calibrate: {
      title: t("Calibrate"),
      purpose: t("Find a cannon's true offsets from shots that it has fired."),
      main: [
        fields.table(t("Shots"), t("A column for each stack's count, then ticks, x, y and z.")),
        ...fields.cannon([["unknown-cannon.json", t("Two stacks of unknown offsets")]]),
      ],
      more: [...fields.places(), ...fields.world(), fields.centre()],
    },
    list: {
      title: t("Target list"),
      purpose: t("Solve a whole list, and download it as CSV."),
      main: [
        fields.table(
          t("Targets"),
          t("Paste or drop a spreadsheet's cells, CSV, F3+C lines or waypoints."),
        ),
        ...fields.cannon([...readyCannons(), ...designed]),
        ...fields.places(),
        ...fields.mountBlocks(),
      ],
      more: searching,
    },
  };
}

/** A ready cannon is known by its name alone, which keeps links short. */
export function specText(values: Values): string {
  const name = values.cannon ?? "";
  return name === "own"
    ? (values.spec ?? "")
    : Object.hasOwn(files, name)
      ? (files[name] ?? "")
      : "";
}

function problemOf(name: JobName, values: Values): Problem {
  const { main, more } = describeJobs()[name];
  const applying = [...main, ...more].filter((field) => field.when?.(values) ?? true);
  const given = new Map(applying.map((field) => [field.name, values[field.name]?.trim() ?? ""]));
  if (name === "tune") given.set("minimize", "changes");
  const settings: Settings = SETTINGS.flatMap((setting) => {
    const value = given.get(setting);
    return value || (setting === "site" && value === "") ? [[setting, value]] : [];
  });
  return {
    spec: fields.hasSpec(values) ? specText(values) : undefined,
    cannonName: given.get("cannon-name") ?? "",
    settings,
  };
}

export function questionOf(name: JobName, values: Values, rank: number, width: number): Question {
  const problem = problemOf(name, values);
  const table = values.table ?? "";
  const centre = Boolean(values.centre);
  if (name === "calibrate") return { job: name, problem, table, centre };
  if (name === "list") return { job: name, problem, table, centre, width };
  return {
    job: "solve",
    problem,
    mustBeDesign: name === "tune",
    rank,
    width,
    replay: Boolean(values.replay),
    spreadShots: values.loose ? SPREAD_SHOTS : 0,
    reach: name !== "design",
  };
}

// Links of the first release, whose five jobs each had values of their own.
import { files } from "assets";
import { edited } from "./document";
import type { Values } from "./values";

interface OldJob {
  /** What a link that left them out was opened with. */
  examples: Values;
  /** Its fields, beside those of every job. */
  names: string[];
  cannons: string[];
}

const EVERY_JOB = ["from", "game", "ground", "cannon-name", "centre"];
const LIMITS = ["max-charges", "tolerance", "floor", "ceiling", "ticks"];
const ONE_SHOT = ["target", ...LIMITS, "loose", "replay"];
const KIT = ["blocks", "without"];
const READY = ["tnt-cannon.json", "mount.json", "sand-cannon.json", "pearl-cannon.json", "own"];

const OLD_JOBS = {
  design: {
    examples: {
      mode: "free",
      target: "300, 64, 120",
      from: "0.5, 64, 0.5",
      site: "0, 64, 0",
      game: "1.21.10",
    },
    names: [...ONE_SHOT, ...KIT, "minimize", "mode", "site"],
    cannons: [],
  },
  aim: {
    examples: { cannon: "tnt-cannon.json", target: "250.5, 64, 120.5" },
    names: [...ONE_SHOT, "minimize", "spec"],
    cannons: READY,
  },
  tune: {
    examples: { cannon: "tune.json", target: "560, 70, 0.5", vary: "count,ticks" },
    names: [...ONE_SHOT, ...KIT, "vary", "spec"],
    cannons: ["tune.json", "mount.json", "own"],
  },
  calibrate: {
    examples: { cannon: "unknown-cannon.json", table: files["shots.csv"] ?? "" },
    names: ["table", "spec"],
    cannons: ["unknown-cannon.json", "own"],
  },
  list: {
    examples: { cannon: "tnt-cannon.json", site: "0, 64, 0" },
    names: [...LIMITS, ...KIT, "minimize", "table", "spec", "site"],
    cannons: [...READY, "free", "blocks"],
  },
} satisfies Record<string, OldJob>;

const MENUS: Record<string, RegExp> = {
  mode: /^(free|blocks)$/,
  blocks: /^(common|all)$/,
  minimize: /^(charges|miss|ticks)$/,
  loose: /^(x|z|x,z)$/,
  vary: /^(count|ticks|count,ticks(,offset|,mount)?)$/,
};

/** Today's lists all name their plan. */
export function isOldLink({ job, plan }: Values): boolean {
  return job === "list" ? plan === undefined : job !== "build" && job !== "fix";
}

function asItWasRead(given: Values, { examples, names, cannons }: OldJob): Values {
  const values = { ...examples };
  for (const name of [...EVERY_JOB, ...names]) {
    const value = given[name];
    if (value !== undefined && (MENUS[name]?.test(value) ?? true)) values[name] = value;
  }
  if (given.cannon && cannons.includes(given.cannon)) values.cannon = given.cannon;
  if (values.cannon !== "own") delete values.spec;
  return values;
}

/** A design's start and a mount's site are one field now. No start used to mean the origin. */
function asNewDesign({ from = "", site = "", cannon: _, ...rest }: Values, mode: string): Values {
  return { game: "", ...rest, mode, site: mode === "blocks" ? site : from.trim() || "0, 0, 0" };
}

export function migrated(given: Values): Values {
  const job = Object.hasOwn(OLD_JOBS, given.job ?? "")
    ? (given.job as keyof typeof OLD_JOBS)
    : "design";
  const values = asItWasRead(given, OLD_JOBS[job]);
  if (job === "design") return { job: "build", ...asNewDesign(values, values.mode ?? "free") };
  if (job === "list")
    return values.cannon === "free" || values.cannon === "blocks"
      ? { job, plan: "each", ...asNewDesign(values, values.cannon) }
      : edited({}, { job, plan: "mine", ...values });
  const { table: shots, ...rest } = values;
  return edited({}, { job: "fix", goal: job === "calibrate" ? "fit" : job, ...rest, shots });
}

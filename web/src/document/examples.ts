// What a field shows until something is typed in it.
import { files } from "assets";
import type { Values } from "./values";

const EVERYWHERE: Values = {
  job: "build",
  mode: "wired",
  plan: "mine",
  site: "0, 64, 0",
  blocks: "common",
  table: files["targets.csv"] ?? "",
};

const READY: Record<string, Values> = {
  "tnt-cannon.json": { goal: "aim", target: "250.5, 64, 120.5" },
  "mount.json": { goal: "aim", target: "150, 64, 0.5" },
  "sand-cannon.json": { goal: "aim", target: "120.5, 90, 0.5" },
  "pearl-cannon.json": { goal: "aim", target: "12000, -7500" },
  "stages.json": { goal: "aim", target: "150, 260, 0.5" },
  "tune.json": { target: "560, 70, 0.5" },
  "unknown-cannon.json": { goal: "fit", target: "379, 150, 27", shots: files["shots.csv"] ?? "" },
};

const DESCRIBED: Record<string, Values> = {
  trough: {
    target: "40, 63, 0.5",
    tolerance: "15",
    "trough-at": "0, 64, 0",
    "trough-facing": "east",
    "trough-length": "7",
    "trough-dispensers": "6",
    "trough-water": "still",
    "trough-mouth": "soul_sand",
    "trough-repeaters": "4 4 4 4 4",
  },
  stacks: {
    target: "560, 70, 0.5",
    tolerance: "3",
    feet: "0.5, 64, 0.5",
    delay: "4 4 4 4 4",
    stacks: "2",
    "count-A": "20",
    "feet-A": "-1.49, 64, 0.5",
    "count-B": "4",
    "feet-B": "-3.51, 60, 0.5",
  },
  schematic: { at: "0, 64, 0", tolerance: "10" },
  own: {},
  handed: {},
};

const UNKNOWN_STACKS: Values = {
  "feet-A": "",
  "feet-B": "",
  shots: files["shots.csv"]?.replace("rear,lift", "A,B") ?? "",
};

export const CANNONS = [...Object.keys(DESCRIBED), ...Object.keys(READY)];

export function exampleCannon({ job }: Values): string {
  return job === "list" ? "tnt-cannon.json" : "trough";
}

/** `typed` is what the user has given, with the cannon settled. */
export function examplesFor(typed: Values): Values {
  const { job = "build", plan = "mine", cannon = "", spec = "" } = typed;
  if (job === "build" || (job === "list" && plan !== "mine"))
    return { ...EVERYWHERE, target: "120, 64, 40", game: "1.21.10" };
  // A config or a spec of ranges has no settings as built to count changes from.
  const hasSettings = !/^\s*\{/.test(spec) || spec.includes('"now"');
  // The example's target is nowhere near a trough that stands elsewhere.
  const isMoved = cannon === "trough" && ("trough-at" in typed || "trough-facing" in typed);
  return {
    ...EVERYWHERE,
    goal: hasSettings ? "tune" : "aim",
    spec: files[cannon] ?? "",
    ...(cannon === "handed" && { target: typed["handed-target"] ?? "" }),
    ...DESCRIBED[cannon],
    ...READY[cannon],
    ...(cannon === "stacks" && typed.goal === "fit" && UNKNOWN_STACKS),
    ...(isMoved && { target: "" }),
  };
}

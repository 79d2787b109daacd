// The spec of a cannon that was described in a form. The library judges the numbers.
import { MOST_STACKS, type Values } from "../document/values";
import { t } from "../words";
import { Complaint } from "./complaint";

/** Sand and pearls have no repeaters to give their T, but changes are counted from one. */
const UNLIT_DELAY = 40;

/** With full-width forms and typographic minus signs as ASCII. */
export function plain(text = ""): string {
  return text
    .normalize("NFKC")
    .replace(/[−ー‐–]/g, "-")
    .replaceAll("、", ",")
    .trim();
}

function numbers(text: string): number[] {
  return text
    .split(/[\s,/]+/)
    .filter(Boolean)
    .map(Number);
}

function number(values: Values, name: string): number {
  const [value = Number.NaN, extra] = numbers(plain(values[name]));
  if (!Number.isFinite(value) || extra !== undefined)
    throw new Complaint(name, t("Write one number."));
  return value;
}

function point(values: Values, name: string): number[] {
  const text = plain(values[name]);
  const [, pasted] = /(?:tp @s|setblock|summon \S+)((?: \S+){3})/.exec(text) ?? [];
  const point = numbers(pasted ?? text);
  if (point.length !== 3 || !point.every(Number.isFinite))
    throw new Complaint(name, t("Write X, Y and Z, like 0, 64, 0, or paste an F3+C line."));
  return point;
}

function repeaters(values: Values, name: string): number[] {
  const text = plain(values[name]);
  if (!/^[1-4]([\s,]*[1-4])*$/.test(text))
    throw new Complaint(name, t("Write each repeater's setting, from 1 to 4, like 4 4 2."));
  return [...text.replace(/\D/g, "")].map(Number);
}

export function stackNames(values: Values): string[] {
  return [..."ABCDEFGH".slice(0, Math.min(MOST_STACKS, Number(values.stacks) || 1))];
}

export function troughSpec(values: Values): object {
  const at = point(values, "trough-at").map(Math.floor);
  const trough = {
    at,
    facing: values["trough-facing"],
    length: number(values, "trough-length"),
    dispensers: number(values, "trough-dispensers"),
    water: values["trough-water"],
    mouth: values["trough-mouth"],
    repeaters: repeaters(values, "trough-repeaters"),
  };
  return { trough, ground: (at[1] ?? 0) - 1 };
}

function stackSpec(values: Values, name: string): object {
  const isGiven = (field: string): boolean => plain(values[`${field}-${name}`]) !== "";
  if (!isGiven("feet") && values.goal !== "fit")
    throw new Complaint(
      `feet-${name}`,
      t("Say where this TNT is as it explodes, or choose Calibrate to find that from shots."),
    );
  return {
    name,
    count: { now: number(values, `count-${name}`) },
    ...(isGiven("feet") && { position: point(values, `feet-${name}`) }),
    ...(isGiven("later") && { tick: number(values, `later-${name}`) + 1 }),
  };
}

export function stacksSpec(values: Values): object {
  const isLit = !values.type;
  const delay = isLit
    ? repeaters(values, "delay").reduce((sum, setting) => sum + 2 * setting, 0)
    : UNLIT_DELAY;
  return {
    projectile: { type: values.type || "tnt", position: point(values, "feet") },
    charges: stackNames(values).map((name) => stackSpec(values, name)),
    ticks: { now: delay + 1 },
  };
}

/** The field that gave the key at `path`. */
export function describingField(values: Values, path: string): string | undefined {
  if (values.cannon === "trough") return /^trough\.\w+/.exec(path)?.[0].replace(".", "-");
  if (values.cannon !== "stacks") return undefined;
  const [, index, key = ""] = /^charges\[(\d+)\]\.?(\w*)/.exec(path) ?? [];
  const fields: Values = { count: "count", tick: "later" };
  if (index) return `${fields[key] ?? "feet"}-${stackNames(values)[Number(index)]}`;
  return path.startsWith("ticks") ? "delay" : path.startsWith("projectile") ? "feet" : undefined;
}

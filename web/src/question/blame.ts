// Which of the page's fields a message of the library's is about.
import { hasCannon, type Values } from "../document/values";
import { fieldsOf } from "../form/layout";
import type { Message } from "../library";
import { describingField } from "./described";

/** The field that holds a setting, where it does not bear the setting's name. */
export function fieldOfSetting(values: Values, setting: string): string {
  if (setting === "cannon") return "cannon-name";
  if (setting === "target" && values.job === "list") return "area";
  if (setting !== "from") return setting;
  return hasCannon(values) ? (values.cannon === "stacks" ? "feet" : "from") : "site";
}

function suspects(values: Values, { code, path, line }: Message, step: string): string[] {
  const described = describingField(values, path) ?? "";
  const key = line ? "" : fieldOfSetting(values, path.replace(/[.[].*/, "").replace("_", "-"));
  const cannon = values.cannon === "schematic" ? "schematic" : "spec";
  if (code === "unknown_cannon") return ["cannon-name", cannon];
  if (code === "press_needed") return ["press"];
  if (step === "terrain") return [path === "terrain.at" ? "terrain-at" : "terrain"];
  if (step === "spec")
    return [described, /^(game|from|at|press|velocity)$/.test(key) ? key : "", cannon, "cannon"];
  if (step !== "job") return [fieldOfSetting(values, step)];
  return path && !line ? [described, key, cannon] : ["table", "shots"];
}

/** `step` is where the worker failed: "spec", "terrain", a setting or "job". */
export function blamedField(values: Values, error: Message, step: string): string | undefined {
  const names = fieldsOf(values).map(({ name }) => name);
  return suspects(values, error, step).find((name) => names.includes(name));
}

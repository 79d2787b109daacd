// A message's remedies, in terms of the page's own fields.
import { goalOf, type Values } from "../document/values";
import type { Field } from "../form/field";
import { fieldsOf } from "../form/layout";
import type { Message, Remedy } from "../library";
import { t } from "../words";
import { fieldOfSetting } from "./blame";

export interface Offer {
  label: string;
  changes: Values;
  /** The field whose value the user has to choose. */
  focus: string | undefined;
}

/** What the page must be set to before these settings have fields. */
function routeTo(values: Values, { set }: Remedy): Values {
  if ("wired" in set) return { job: "build", mode: "wired" };
  return "vary" in set && goalOf(values) === "aim" ? { goal: "tune" } : {};
}

/** No file holds these, so an empty field says "none" for them. */
function typed(setting: string, value: string | null): string | null {
  return value === "none" && ["without", "turn", "mirror"].includes(setting) ? "" : value;
}

function wording({ label, kind, options }: Field, value: string | null): string {
  if (value === null) return t("Set “{0}”", label);
  if (kind === "tick") return label;
  const chosen = options?.find(([option]) => option === value)?.[1];
  return t("{0}: {1}", label, chosen ?? (value && value !== "none" ? value : t("none")));
}

/** None, if the page has no field for one of its settings. */
function offerOf(values: Values, remedy: Remedy): Offer[] {
  const changes = routeTo(values, remedy);
  const labels = changes.job ? [t("Build a new wired cannon")] : [];
  const settings = Object.entries(remedy.set)
    .filter(([setting]) => setting !== "wired")
    .map(
      ([setting, value]) =>
        [fieldOfSetting({ ...values, ...changes }, setting), typed(setting, value)] as const,
    );
  for (const [name, value] of settings) if (value !== null) changes[name] = value;
  const fields = fieldsOf({ ...values, ...changes });
  for (const [name, value] of settings) {
    const field = fields.find((one) => one.name === name);
    if (!field) return [];
    if (value !== (values[name] ?? "")) labels.push(wording(field, value));
  }
  const focus = settings.find(([, value]) => value === null)?.[0];
  return labels.length > 0 ? [{ label: labels.join(", "), changes, focus }] : [];
}

export function offersOf(values: Values, { code, remedies = [] }: Message): Offer[] {
  if (code === "not_a_design" && goalOf(values) === "tune")
    return [{ label: t("Best settings"), changes: { goal: "aim" }, focus: undefined }];
  // No setting takes the wiring off again, so the library cannot offer that.
  const isWiringInTheWay = code === "too_far_to_wire" || code === "wiring_too_old";
  const unwired: Remedy[] = isWiringInTheWay ? [{ set: { mode: "blocks" } }] : [];
  return [...unwired, ...remedies].flatMap((remedy) => offerOf(values, remedy));
}

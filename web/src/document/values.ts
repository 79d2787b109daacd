// The one document that every tab shares, and what its values mean together.

/** By field. A field that the command has as a flag bears that flag's name. */
export type Values = Record<string, string>;

export const JOBS = ["build", "fix", "list"] as const;
export type JobName = (typeof JOBS)[number];

export const MOST_STACKS = 6;

/** Whether the question is about a cannon that exists, rather than one to design. */
export function hasCannon(values: Values): boolean {
  return values.job === "fix" || (values.job === "list" && values.plan === "mine");
}

export function hasJson({ cannon }: Values): boolean {
  return cannon !== "trough" && cannon !== "stacks" && cannon !== "schematic";
}

/** One that is fired from its button, and changed by its own repeaters and dispensers. */
export function isMachine(values: Values): boolean {
  if (!hasCannon(values) || values.cannon === "stacks") return false;
  return !hasJson(values) || /"(presses|trough)"\s*:\s*[[{]/.test(values.spec ?? "");
}

export function isLog({ cannon, spec = "" }: Values): boolean {
  return cannon === "own" && /\bP \[|entity data|Motion:/.test(spec);
}

export function goalOf(values: Values): string | undefined {
  if (values.job !== "fix") return undefined;
  return isMachine(values) ? "tune" : values.goal;
}

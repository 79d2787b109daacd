// The problem, kept after the # of the page's address, which no server is sent.
import type { Values } from "./fields";
import { describeJobs, EXAMPLES, JOB_NAMES, type JobName } from "./jobs";

/** Browsers take more, but few places that a link is pasted into do. */
const LONGEST_LINK = 500_000;

export function readLink(): { job: JobName; values: Values } {
  const given = new URLSearchParams(location.hash.slice(1));
  const job = JOB_NAMES.find((name) => name === given.get("job")) ?? "design";
  const { main, more } = describeJobs()[job];
  const values = { ...EXAMPLES[job] };
  for (const { name, kind, options } of [...main, ...more]) {
    const value = given.get(name);
    if (kind === "tick" && value !== "on") continue;
    if (value !== null && (options?.some(([option]) => option === value) ?? true))
      // A line cannot show a line break, and what is solved must be what is shown.
      values[name] = kind === "line" ? value.replace(/[\r\n]+/g, " ") : value;
  }
  return { job, values };
}

/** Every value is written, so that a link outlives a change of example. Returns whether they fit. */
export function writeLink(job: JobName, values: Values): boolean {
  const kept = Object.entries(values).filter(
    ([name, value]) =>
      (value !== "" || name in EXAMPLES[job]) && (name !== "spec" || values.cannon === "own"),
  );
  const isShort = kept.every(([, value]) => value.length <= LONGEST_LINK);
  const whole = isShort ? new URLSearchParams([["job", job], ...kept]).toString() : "";
  const fits = isShort && whole.length <= LONGEST_LINK;
  history.replaceState(null, "", `#${fits ? whole.replaceAll("%2C", ",") : `job=${job}`}`);
  return fits;
}

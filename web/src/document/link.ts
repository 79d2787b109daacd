// The document, kept after the # of the page's address, which no server is sent.
import { fieldsOf } from "../form/layout";
import { keyOf, shown } from "./document";
import { CANNONS } from "./examples";
import { isOldLink, migrated } from "./old_links";
import type { Values } from "./values";

/** Browsers take more, but few places that a link is pasted into do. */
const LONGEST_LINK = 500_000;

/** These choose the fields, so nothing could be shown for another value. */
const ALLOWED = new Map([
  ["mode", ["wired", "blocks", "free"]],
  ["plan", ["mine", "one", "each"]],
  ["goal", ["tune", "aim", "fit"]],
  ["cannon", CANNONS],
  ["centre", ["on", ""]],
  ["replay", ["on", ""]],
]);

function tidied(given: Values): Values {
  const entries = Object.entries(given).flatMap(([key, value]) => {
    const [name = ""] = key.split(".");
    if (ALLOWED.get(name)?.includes(value) === false) return [];
    // A line cannot show a line break, and what is solved must be what is shown.
    const isText = ["spec", "table", "shots"].includes(name);
    return [[key, isText ? value : value.replace(/[\r\n]+/g, " ")]];
  });
  return Object.fromEntries(entries);
}

export function readLink(): Values {
  const given: Values = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (Object.keys(given).length === 0) return {};
  return tidied(isOldLink(given) ? migrated(given) : given);
}

/** The examples on show are written too, so that a link outlives a change of example. A ready
 * cannon is known by its name alone, which keeps links short. */
export function linkOf(kept: Values): { hash: string; isWhole: boolean } {
  const values = shown(kept);
  const examples = fieldsOf(values)
    .filter(({ name }) => name !== "spec" && values[name])
    .map(({ name }) => [keyOf(kept, name), values[name]]);
  const all: Values = { job: values.job, ...Object.fromEntries(examples), ...kept };
  const isShort = Object.values(all).every((value) => value.length <= LONGEST_LINK);
  const whole = isShort ? new URLSearchParams(all).toString().replaceAll("%2C", ",") : "";
  const isWhole = isShort && whole.length <= LONGEST_LINK;
  return { hash: `#${isWhole ? whole : `job=${values.job}&plan=${values.plan}`}`, isWhole };
}

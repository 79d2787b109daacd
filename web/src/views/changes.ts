// A tuning's changes, as instructions.
import type { Parts } from "../background";
import type { Change, Charge, Shot } from "../library";
import { decimal } from "../numbers";
import { t } from "../words";

/** The library sends each state's name as a part, and none for air. */
function blockChange(parts: Parts, at: string, ...states: string[]): string {
  const [from = "", to = ""] = states.map((state) => parts.texts(state)[0]);
  if (!from) return t("Add {0} at {1}", to, at);
  return to ? t("Swap {0} at {1} for {2}", from, at, to) : t("Remove {0} at {1}", from, at);
}

function changeText(parts: Parts, change: Change, shot: Shot, places: number): string {
  if ("at" in change) return blockChange(parts, change.at.join(" "), change.from, change.to);
  const move = `${decimal(change.from, places)} → ${decimal(change.to, places)}`;
  const [, index, key, axis] = /^charges\[(\d+)\]\.(\w+)(?:\[(\d)\])?/.exec(change.path) ?? [];
  const stack = shot.charges[Number(index)]?.name ?? "";
  const axisName = "xyz".charAt(Number(axis));
  if (key === "count") return t("{0}: charges {1}", stack, move);
  if (key === "tick") return t("{0}: tick {1}", stack, move);
  if (key === "offset") return t("{0}: offset {1} {2}", stack, axisName, move);
  return key === "position" ? t("{0}: feet {1} {2}", stack, axisName, move) : `T ${move}`;
}

/** The stacks that fire, in a few words. */
export function loadText(charges: Charge[]): string {
  const used = charges.length > 1 ? charges.filter(({ count }) => count > 0) : [];
  return used
    .map(
      ({ name, count, tick }) => `${name} ${tick > 1 ? t("{0} in tick {1}", count, tick) : count}`,
    )
    .join(", ");
}

export function changeTexts(parts: Parts, shot: Shot, places: number): string[] {
  return (shot.changes ?? []).map((change) => changeText(parts, change, shot, places));
}

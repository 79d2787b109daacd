// A tuning's changes, as instructions.
import type { Change, Charge, Shot } from "../library";
import { blockText } from "../names";
import { decimal } from "../numbers";
import { t } from "../words";

function blockChange(at: string, ...states: string[]): string {
  const [from = "", to = ""] = states.map((state) =>
    /\bair$/.test(state) ? "" : blockText(state),
  );
  if (!from) return t("Add {0} at {1}", to, at);
  return to ? t("Swap {0} at {1} for {2}", from, at, to) : t("Remove {0} at {1}", from, at);
}

function cellChange(change: Extract<Change, { at: unknown }>): string {
  const at = change.at.join(" ");
  if (change.path === "blocks") return blockChange(at, change.from, change.to);
  if (change.path === "delay")
    return t("Set the repeater at {0} from {1} to {2}", at, change.from, change.to);
  return change.to === 0
    ? t("Empty the dispenser at {0}", at)
    : t("Put {0} TNT in the dispenser at {1}", change.to, at);
}

/** A repeater's setting is two game ticks. */
function delayChange(from: number, to: number, { repeaters = [] }: Shot): string {
  const move = `T ${from} → ${to}`;
  const steps = Math.abs(to - from) / 2;
  if (repeaters.length === 0 || from % 2 === 0 || to % 2 === 0) return move;
  return to > from
    ? t(
        "Set the repeaters to {0}, which adds {1} to their sum: {2}",
        repeaters.join(" "),
        steps,
        move,
      )
    : t(
        "Set the repeaters to {0}, which takes {1} from their sum: {2}",
        repeaters.join(" "),
        steps,
        move,
      );
}

function changeText(change: Change, shot: Shot, places: number): string {
  if ("at" in change) return cellChange(change);
  if (change.path === "ticks") return delayChange(change.from, change.to, shot);
  const move = `${decimal(change.from, places)} → ${decimal(change.to, places)}`;
  const [, index, key, axis] = /^charges\[(\d+)\]\.(\w+)(?:\[(\d)\])?/.exec(change.path) ?? [];
  const stack = shot.charges[Number(index)]?.name ?? "";
  const axisName = "xyz".charAt(Number(axis));
  if (key === "count") return t("{0}: charges {1}", stack, move);
  if (key === "tick") return t("{0}: tick {1}", stack, move);
  if (key === "offset") return t("{0}: offset {1} {2}", stack, axisName, move);
  return t("{0}: feet {1} {2}", stack, axisName, move);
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

export function changeTexts(shot: Shot, places: number): string[] {
  return (shot.changes ?? []).map((change) => changeText(change, shot, places));
}

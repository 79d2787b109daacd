// What a machine does before anything is changed.

import type { Parts } from "../background";
import { type Child, element } from "../dom";
import type { AsBuilt, Message } from "../library";
import { coordinates } from "../numbers";
import { t } from "../words";
import { cannonCard } from "./cannon";
import { type Context, card, facts, notes, picture, spreadFacts, verdict } from "./pieces";

function findings(parts: Parts, context: Context): Child[] {
  const { landing, spread, total_charges, ticks } = parts.last<AsBuilt>("as-built") ?? {};
  const said = new Set(parts.all<Message>("reason").map(({ code }) => code));
  return [
    landing &&
      facts(
        [t("Charges"), String(total_charges)],
        [t("Flight time T"), `${ticks} gt`],
        [t("Landing"), coordinates(spread?.mean ?? landing, 1)],
        ...spreadFacts(spread, 0),
      ),
    notes(
      parts.all<Message>("fault").filter(({ code }) => !said.has(code)),
      context,
      "fault",
    ),
  ];
}

export function asBuiltCard(parts: Parts, context: Context): Child {
  return (
    parts.has("as-built") &&
    card("as-built", t("Your cannon, as it stands now"), ...findings(parts, context))
  );
}

/** The whole answer, while there is no target. */
export function asBuiltView(parts: Parts, context: Context): Child[] {
  const throws = Boolean(parts.last<AsBuilt>("as-built")?.projectile);
  return [
    verdict(
      throws ? "open" : "bad",
      throws ? t("Your cannon fires. Now give it a target.") : t("Your cannon throws nothing"),
      undefined,
      element("div", { id: "as-built", class: "stack" }, ...findings(parts, context)),
      notes(parts.all<Message>("assumed"), context, "assumed"),
    ),
    cannonCard(parts, parts.last("as-built")),
    picture(parts, "side", t("The flight from the side")),
    picture(parts, "spread", t("The spread of shots")),
  ];
}

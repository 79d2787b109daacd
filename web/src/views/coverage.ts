// The one cannon that serves a list, or an area.

import type { Parts } from "../background";
import { button, type Child, element } from "../dom";
import type { Coverage, Message, Outline } from "../library";
import { coordinates, decimal } from "../numbers";
import { t } from "../words";
import { cannonCard } from "./cannon";
import { downloadsCard } from "./downloads";
import { csvButton, rowsCard } from "./list";
import {
  againButton,
  type Context,
  card,
  certainty,
  notes,
  picture,
  table,
  verdict,
} from "./pieces";
import { planView } from "./plan";

const ROWS_SHOWN = 100;

function stacksCard({ charges }: Coverage): HTMLElement {
  const rows = charges.map(({ name, position, offset }) => [
    name,
    coordinates(position, 6),
    coordinates(offset, 6),
  ]);
  return card(
    "plan",
    t("Where the stacks go"),
    table("", [t("Stack"), t("Feet in the world"), t("Offset")], rows),
  );
}

export function coverageView(parts: Parts, context: Context): Child[] {
  const coverage = parts.last<Coverage>("coverage");
  const outline = parts.last<Outline>("outline");
  const [design] = parts.texts("design");
  if (!coverage) return [];
  const { hits, covered, targets, proven, built } = coverage;
  const isArea = Boolean(context.values.area?.trim());
  const keep = (): void => context.handOver(design ?? "", { job: "list", plan: "mine" }, "");
  return [
    verdict(
      hits === targets.length ? "good" : context.standing === "improving" ? "open" : "bad",
      isArea
        ? t("One cannon covers {0}% of the area", decimal(100 * covered, 1))
        : t("One cannon hits {0} of {1} targets", hits, targets.length),
      certainty(context, proven ? t("proven best") : undefined),
      notes(parts.all<Message>("warning"), context),
      element(
        "div",
        { class: "buttons" },
        csvButton(parts),
        design !== undefined && button(t("Make it my cannon"), keep, { id: "continue-list" }),
        againButton(context),
      ),
    ),
    built ? cannonCard(parts) : stacksCard(coverage),
    !isArea && rowsCard(targets.slice(0, ROWS_SHOWN), targets.length, context),
    picture(parts, "map", t("A map of hits and misses")),
    built && downloadsCard(parts, context),
    built && outline && planView(built, outline),
  ];
}

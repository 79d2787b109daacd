// The words that an answer uses.

import { element } from "../dom";
import { t } from "../words";
import { card, facts, manualLink } from "./pieces";

export function glossaryCard(): HTMLElement {
  return card(
    "words",
    t("What the words mean"),
    facts(
      ["gt", t("A game tick, a twentieth of a second. Each step of a repeater is 2 gt.")],
      ["T", t("How many game ticks the projectile flies. It is lit T − 1 gt after the charges.")],
      [t("Charges"), t("The TNT whose blast throws the projectile.")],
      [t("Stack"), t("Charges that explode together, in one place.")],
      [
        t("Offset"),
        t("From the blast to the projectile's feet. Positive x pushes it east, y up and z south."),
      ],
      [t("Exposure"), t("The share of the blast that no block keeps from the projectile.")],
    ),
    element("p", {}, manualLink("words.html", t("More in the manual"))),
  );
}

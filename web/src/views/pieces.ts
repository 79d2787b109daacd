// What every answer is made of.

import type { Parts } from "../background";
import type { Values } from "../document/values";
import { button, type Child, element } from "../dom";
import type { Message, Replay } from "../library";
import { decimal, missText } from "../numbers";
import { type Offer, offersOf } from "../question/remedies";
import { t } from "../words";

/** Whether the search ran to its end, was stopped, or goes on. */
export type Standing = "final" | "stopped" | "improving";

/** What an answer is an answer to, and what its buttons can ask of the page. */
export interface Context {
  values: Values;
  standing: Standing;
  rank: number;
  take(offer: Offer): void;
  chooseRank(rank: number): void;
  searchAgain(): void;
  /** Makes this the user's cannon. `target` is the one to show, unless the user has typed one. */
  handOver(design: string, to: Values, target?: string): void;
}

/** In a tab of its own, so that the answer stays. */
export function manualLink(page: string, text: string, name?: string): HTMLElement {
  const attributes = { "aria-label": name, title: name, class: name && "word" };
  return element("a", { href: `manual/${page}`, target: "_blank", ...attributes }, text);
}

export function messageText({ line, column, path, message }: Message, withPath = false): string {
  const place =
    line && column ? t("line {0}, column {1}", line, column) : line && t("line {0}", line);
  return [place, withPath && path, message].filter(Boolean).join(": ");
}

export function card(id: string, title: string, ...children: Child[]): HTMLElement {
  return element("section", { class: "card", id }, element("h3", {}, title), ...children);
}

export function verdict(
  tone: "good" | "bad" | "open",
  headline: string,
  badge: string | undefined,
  ...children: Child[]
): HTMLElement {
  const heading = element(
    "div",
    { class: "headline" },
    element("h2", { id: "verdict", tabindex: "-1" }, headline),
    badge && element("span", { class: "badge" }, badge),
  );
  return element("section", { class: `card verdict ${tone}` }, heading, ...children);
}

export function againButton({ standing, searchAgain }: Context): Child {
  return standing === "stopped" && button(t("Search again"), searchAgain, { id: "again" });
}

/** `proof` is what to say of an answer that is proven. */
export function certainty({ standing }: Context, proof: string | undefined): string {
  if (standing === "improving") return t("the best so far; still searching");
  if (proof) return proof;
  return standing === "stopped"
    ? t("stopped: the best so far, not proven")
    : t("the best found, not proven");
}

export function figures(
  ...entries: [id: string, label: string, value: string, unit?: string][]
): HTMLElement {
  const tiles = entries.map(([id, label, value, unit]) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", {}, element("b", { id }, value), unit && ` ${unit}`),
    ),
  );
  return element("dl", { class: "figures" }, ...tiles);
}

export function facts(
  ...entries: ([label: string, value: Child] | false | undefined)[]
): HTMLElement {
  const rows = entries.flatMap((entry) =>
    entry ? [element("dt", {}, entry[0]), element("dd", {}, entry[1])] : [],
  );
  return element("dl", { class: "facts" }, ...rows);
}

/** `places` are the decimals of the chance. */
export function spreadFacts(spread: Replay["spread"], places: number): Parameters<typeof facts> {
  return [
    spread && [
      t("Spread"),
      t(
        "95% of {0} shots land within {1} blocks of their mean",
        spread.shots,
        missText(spread.radius_95),
      ),
    ],
    typeof spread?.hit_chance === "number" && [
      t("Chance of a hit"),
      `${decimal(100 * spread.hit_chance, places)}%`,
    ],
  ];
}

/** `alignment` has an l or an r for each column. On a phone it scrolls sideways, by keyboard too. */
export function table(alignment: string, titles: string[], rows: Child[][]): HTMLElement {
  const cells = (tag: "th" | "td", row: Child[]): HTMLElement =>
    element(
      "tr",
      {},
      ...row.map((cell, i) =>
        element(
          cell === "" ? "td" : tag,
          { class: alignment[i] === "r" ? "number" : undefined },
          cell,
        ),
      ),
    );
  const body = element("tbody", {}, ...rows.map((row) => cells("td", row)));
  return element(
    "div",
    { class: "scroller", tabindex: "0" },
    element("table", {}, element("thead", {}, cells("th", titles)), body),
  );
}

/** `beside` is a field that the buttons stand by, and so need not lead to. */
export function offerButtons(
  message: Message,
  context: Context,
  id: string,
  beside?: string,
): Child {
  const buttons = offersOf(context.values, message)
    .filter(({ focus }) => beside === undefined || focus !== beside)
    .map((offer, i) =>
      button(offer.label, () => context.take(offer), { id: `${id}-${i + 1}`, class: "offer" }),
    );
  return buttons.length > 0 && element("div", { class: "buttons offers" }, ...buttons);
}

/** `id` starts the ids of their remedies' buttons. */
export function notes(messages: Message[], context: Context, id = "note"): HTMLElement | undefined {
  if (messages.length === 0) return undefined;
  const items = messages.map((message, i) =>
    element("li", {}, messageText(message), offerButtons(message, context, `${id}-${i + 1}`)),
  );
  return element("ul", { class: "notes" }, ...items);
}

/** As an image, a picture can run nothing and load nothing. */
export function picture(parts: Parts, name: string, description: string): HTMLElement | undefined {
  const [svg] = parts.texts(name);
  if (!svg) return undefined;
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return element(
    "figure",
    { class: "card picture", id: `picture-${name}` },
    element("img", { src, alt: description, width, height }),
  );
}

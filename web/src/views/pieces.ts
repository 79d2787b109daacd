// What every answer is made of.

import type { Parts } from "../background";
import { type Child, element } from "../dom";
import type { JobName } from "../jobs";
import type { Message } from "../library";
import { t } from "../words";

/** What an answer's buttons can ask of the page. */
export interface Actions {
  chooseRank(rank: number): void;
  /** Opens another job with this cannon. */
  continueIn(job: JobName, spec: string): void;
  showError(error: Message): boolean;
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
  tone: "good" | "bad",
  headline: string,
  badge: string | undefined,
  ...children: Child[]
): HTMLElement {
  const heading = element(
    "div",
    { class: "headline" },
    element("h2", { id: "verdict" }, headline),
    badge && element("span", { class: "badge" }, badge),
  );
  return element("section", { class: `card verdict ${tone}` }, heading, ...children);
}

export function stoppedVerdict(again: HTMLElement): HTMLElement {
  return verdict("bad", t("Stopped"), undefined, element("div", { class: "buttons" }, again));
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

/** `alignment` has an l or an r for each column. On a phone it scrolls sideways, by keyboard too. */
export function table(alignment: string, titles: string[], rows: Child[][]): HTMLElement {
  const cells = (tag: "th" | "td", row: Child[]): HTMLElement =>
    element(
      "tr",
      {},
      ...row.map((cell, i) =>
        element(tag, { class: alignment[i] === "r" ? "number" : undefined }, cell),
      ),
    );
  const body = element("tbody", {}, ...rows.map((row) => cells("td", row)));
  return element(
    "div",
    { class: "scroller" },
    element("table", {}, element("thead", {}, cells("th", titles)), body),
  );
}

export function notes(messages: Message[]): HTMLElement | undefined {
  if (messages.length === 0) return undefined;
  return element(
    "ul",
    { class: "notes" },
    ...messages.map((message) => element("li", {}, messageText(message))),
  );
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

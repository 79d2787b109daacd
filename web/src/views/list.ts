// The answer to a list of targets.

import type { Parts } from "../background";
import { button, type Child, element } from "../dom";
import { download } from "../files";
import type { Counts, Message, Row, TargetAxis } from "../library";
import { decimal, missText } from "../numbers";
import { t } from "../words";
import { loadText } from "./changes";
import { card, notes, picture, stoppedVerdict, table, verdict } from "./pieces";

/** Without this mark, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = "\uFEFF";

function axisText(axis: TargetAxis): string {
  if (axis === null) return "–";
  return typeof axis === "number" ? decimal(axis, 2) : `${axis.min ?? ""}..${axis.max ?? ""}`;
}

function cells({ name, target, status, miss, ticks, total_charges, charges = [] }: Row): Child[] {
  return [
    name,
    target.map(axisText).join(", "),
    status === "hit"
      ? element("span", { class: "good" }, t("hit"))
      : element("span", { class: "bad" }, t("missed")),
    String(total_charges ?? ""),
    String(ticks ?? ""),
    miss === undefined ? "" : missText(miss),
    loadText(charges),
  ];
}

function saveCsv(parts: Parts): void {
  const chunks = parts.bytes("csv");
  const isAscii = chunks.every((chunk) => chunk.every((byte) => byte < 0x80));
  download("shots.csv", isAscii ? chunks : [BYTE_ORDER_MARK, ...chunks]);
}

/** `again` is the button to offer if the list was stopped. */
export function listView(parts: Parts, again: HTMLElement | false): Child[] {
  const { hits, misses, errors } = parts.last<Counts>("counts") ?? {
    hits: 0,
    misses: 0,
    errors: 0,
  };
  if (hits + misses + errors === 0)
    return [
      again
        ? stoppedVerdict(again)
        : verdict("bad", t("Write a target on each line, like 300 64 120"), undefined),
    ];
  const rows = parts.texts("rows").flatMap((lines) =>
    lines
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line) as Row),
  );
  return [
    verdict(
      misses + errors === 0 && !again ? "good" : "bad",
      t("{0} of {1} targets hit", hits, hits + misses + errors),
      again
        ? t("stopped before the end")
        : errors > 0
          ? t("unreadable rows: {0}", errors)
          : undefined,
      notes([...parts.all<Message>("warning"), ...parts.all<Message>("bad-row")]),
      element(
        "div",
        { class: "buttons" },
        button(t("Download CSV"), () => saveCsv(parts), { id: "save-csv", class: "primary" }),
        again,
      ),
    ),
    picture(parts, "map", t("A map of hits and misses")),
    rows.length > 0 &&
      card(
        "rows",
        rows.length < hits + misses ? t("The first {0} targets", rows.length) : t("Targets"),
        table(
          "lllrrr",
          [t("Name"), t("Target"), "", t("Charges"), "T", t("Miss"), ""],
          rows.map(cells),
        ),
      ),
  ];
}

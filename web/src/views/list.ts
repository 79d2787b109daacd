// The answer to a list of targets.

import type { Parts } from "../background";
import type { Values } from "../document/values";
import { button, type Child, element } from "../dom";
import { download } from "../files";
import type { Counts, Message, Row, Shot, TargetAxis } from "../library";
import { decimal, missText } from "../numbers";
import { t } from "../words";
import { changeTexts, loadText } from "./changes";
import {
  againButton,
  type Context,
  card,
  notes,
  offerButtons,
  picture,
  table,
  verdict,
} from "./pieces";

/** Without this mark, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = "\uFEFF";

function axisText(axis: TargetAxis): string {
  if (axis === null) return "–";
  return typeof axis === "number" ? decimal(axis, 2) : `${axis.min ?? ""}..${axis.max ?? ""}`;
}

function settingText(row: Row): string {
  const repeaters = row.wiring?.repeaters ?? row.repeaters ?? [];
  return [
    loadText(row.charges ?? []),
    repeaters.length > 0 && t("repeaters {0}", repeaters.join(" ")),
    ...changeTexts(row as Shot, 2),
  ]
    .filter(Boolean)
    .join("; ");
}

/** Opens it by itself, where it has a plan, downloads and other choices. */
function openButton({ name, target }: Row, i: number, context: Context): Child {
  const { values, take } = context;
  const changes: Values = {
    job: values.plan === "mine" ? "fix" : "build",
    target: target
      .map((axis) =>
        axis === null ? "any" : typeof axis === "number" ? String(axis) : axisText(axis),
      )
      .join(", "),
    ...(values.plan === "mine" && { goal: "aim" }),
  };
  const open = (): void => take({ label: "", changes, focus: "target" });
  return (
    values.plan !== "one" &&
    button(t("Open"), open, { class: "quiet", "aria-label": t("Open {0}", name || i + 1) })
  );
}

function cells(row: Row, i: number, context: Context): Child[] {
  const { name, target, status, miss, ticks, total_charges, reason } = row;
  return [
    name,
    target.map(axisText).join(", "),
    status === "hit"
      ? element("span", { class: "good" }, t("hit"))
      : element("span", { class: "bad" }, t("missed")),
    String(total_charges ?? ""),
    String(ticks ?? ""),
    miss === undefined ? "" : missText(miss),
    element(
      "div",
      { class: "setting" },
      reason ? reason.message : settingText(row),
      reason && offerButtons(reason, context, `row-${i + 1}`),
    ),
    openButton(row, i, context),
  ];
}

function saveCsv(parts: Parts): void {
  const chunks = parts.bytes("csv");
  const isAscii = chunks.every((chunk) => chunk.every((byte) => byte < 0x80));
  download("shots.csv", isAscii ? chunks : [BYTE_ORDER_MARK, ...chunks]);
}

export function csvButton(parts: Parts): HTMLElement {
  return button(t("Download CSV"), () => saveCsv(parts), { id: "save-csv", class: "primary" });
}

/** `rows` are the first of `total`. */
export function rowsCard(rows: Row[], total: number, context: Context): Child {
  return (
    rows.length > 0 &&
    card(
      "rows",
      rows.length < total ? t("The first {0} targets", rows.length) : t("Targets"),
      table(
        "lllrrr",
        [t("Name"), t("Target"), "", t("Charges"), "T", t("Miss"), "", ""],
        rows.map((row, i) => cells(row, i, context)),
      ),
    )
  );
}

export function listView(parts: Parts, context: Context): Child[] {
  const again = againButton(context);
  const { hits, misses, errors } = parts.last<Counts>("counts") ?? {
    hits: 0,
    misses: 0,
    errors: 0,
  };
  if (hits + misses + errors === 0)
    return again
      ? []
      : [verdict("bad", t("Write a target on each line, like 300 64 120"), undefined)];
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
      notes([...parts.all<Message>("warning"), ...parts.all<Message>("bad-row")], context),
      element("div", { class: "buttons" }, csvButton(parts), again),
    ),
    rowsCard(rows, hits + misses, context),
    picture(parts, "map", t("A map of hits and misses")),
  ];
}

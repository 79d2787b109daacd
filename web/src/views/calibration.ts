// The answer to a calibration.

import type { Parts } from "../background";
import { button, type Child, element } from "../dom";
import type { Calibration, Message } from "../library";
import { coordinates, decimal } from "../numbers";
import { t } from "../words";
import { saveButton } from "./downloads";
import { type Actions, card, notes, table, verdict } from "./pieces";

function unknownName(path: string): string {
  const [, key, axis] = /\.(\w+)\[(\d)\]$/.exec(path) ?? [];
  const axisName = "xyz".charAt(Number(axis));
  if (!key) return t("Exposure");
  return key === "offset" ? t("offset {0}", axisName) : t("feet {0}", axisName);
}

export function calibrationView(parts: Parts, actions: Actions): Child[] {
  const fit = parts.last<Calibration>("calibration");
  const [spec] = parts.texts("design");
  if (!fit) return [];
  const kept = fit.shots.filter(({ outlier }) => !outlier).length;
  const values = fit.values.map(({ stack, path, value, uncertainty }) => [
    stack,
    unknownName(path),
    value.toFixed(4),
    uncertainty === null ? t("undetermined") : `± ${uncertainty.toFixed(4)}`,
  ]);
  const shots = fit.shots.map(({ line, ticks, observed, miss, outlier }) => [
    String(line),
    String(ticks),
    coordinates(observed, 2),
    miss.toFixed(2),
    outlier && element("span", { class: "bad" }, t("left out")),
  ]);
  return [
    verdict(
      fit.values.some(({ uncertainty }) => uncertainty === null) ? "bad" : "good",
      t("Fitted to {0} of {1} shots", kept, fit.shots.length),
      t("typical miss {0}", decimal(fit.rms_miss, 2)),
      notes([...parts.all<Message>("warning"), ...parts.all<Message>("unsaved")]),
      spec !== undefined &&
        element(
          "div",
          { class: "buttons" },
          button(t("Aim this cannon"), () => actions.continueIn("aim", spec), {
            id: "continue-aim",
            class: "primary",
          }),
          button(t("Tune this cannon"), () => actions.continueIn("tune", spec), {
            id: "continue-tune",
          }),
          saveButton(t("Cannon (JSON)"), parts, "design", "cannon.json"),
        ),
    ),
    card(
      "fitted",
      t("Fitted values"),
      table("llrr", [t("Stack"), t("Unknown"), t("Value"), t("Uncertainty")], values),
    ),
    card(
      "residuals",
      t("Shots"),
      table("rrlr", [t("Line"), "T", t("Landing"), t("Miss"), ""], shots),
    ),
  ];
}

// The answer to a calibration.

import type { Parts } from "../background";
import { button, type Child, element } from "../dom";
import type { Calibration, Message } from "../library";
import { coordinates, decimal } from "../numbers";
import { t } from "../words";
import { saveButton } from "./downloads";
import { againButton, type Context, card, certainty, notes, table, verdict } from "./pieces";

/** Shots are noted to the block, so a true fit may be this far off them. */
const WORST_GOOD_FIT = 2;

function unknownName(path: string): string {
  const [, key, axis] = /\.(\w+)\[(\d)\]$/.exec(path) ?? [];
  const axisName = "xyz".charAt(Number(axis));
  if (!key) return t("Exposure");
  return key === "offset" ? t("offset {0}", axisName) : t("feet {0}", axisName);
}

export function calibrationView(parts: Parts, context: Context): Child[] {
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
  const fits = fit.rms_miss <= WORST_GOOD_FIT;
  // It is known to reach where it has landed.
  const reached = coordinates(fit.shots.find(({ outlier }) => !outlier)?.predicted ?? [], 1);
  const handOver = (goal: string) => (): void =>
    context.handOver(spec ?? "", { job: "fix", goal }, reached);
  const isFinal = context.standing === "final";
  const isSound = fits && fit.values.every(({ uncertainty }) => uncertainty !== null);
  const warnings = parts
    .all<Message>("warning")
    .filter(({ code }) => code !== "fit_stopped" || context.standing === "stopped");
  return [
    verdict(
      !isFinal ? "open" : isSound ? "good" : "bad",
      fits
        ? t("Fitted to {0} of {1} shots", kept, fit.shots.length)
        : t("The fit misses its own shots by {0} blocks", decimal(fit.rms_miss, 1)),
      isFinal ? t("typical miss {0}", decimal(fit.rms_miss, 2)) : certainty(context, undefined),
      isFinal &&
        !fits &&
        element(
          "p",
          {},
          t(
            "Check the projectile's feet, and each shot's counts and T. If the shots ended on the ground, give its height.",
          ),
        ),
      notes([...warnings, ...parts.all<Message>("unsaved")], context),
      spec !== undefined &&
        element(
          "div",
          { class: "buttons" },
          button(t("Aim this cannon"), handOver("aim"), {
            id: "continue-aim",
            class: fits && "primary",
          }),
          button(t("Tune this cannon"), handOver("tune"), {
            id: "continue-tune",
          }),
          saveButton(t("Cannon (JSON)"), parts, "design", "cannon.json"),
        ),
      context.standing === "stopped" && element("div", {}, againButton(context)),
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

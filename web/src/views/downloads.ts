// The files that a design can be taken away as.

import { askAside, type Parts } from "../background";
import { button, type Child, element, refill } from "../dom";
import { download } from "../files";
import type { Message } from "../library";
import { t } from "../words";
import { type Context, card, notes } from "./pieces";

export function saveButton(label: string, parts: Parts, part: string, fileName: string): Child {
  const content = parts.bytes(part);
  return (
    content.length > 0 && button(label, () => download(fileName, content), { id: `save-${part}` })
  );
}

function packHint(design: string): string {
  return design.includes('"presses"')
    ? t(
        "In a creative world, put the data pack in its datapacks folder, then run /reload, /function tntsolve:place and /function tntsolve:fire. It clears the site.",
      )
    : t(
        "In a creative world, put the data pack in its datapacks folder, then run /reload and /function tntsolve:fire. It clears the site.",
      );
}

export function downloadsCard(parts: Parts, context: Context): HTMLElement {
  const hasBlocks = parts.has("scene");
  const [design] = parts.texts("design");
  const said = element("div", { id: "export-notes", role: "status" });
  const exportButton = (label: string, kind: string, fileName: string): Child =>
    design !== undefined &&
    button(
      label,
      async () => {
        const answer = await askAside({ job: "export", design, kind });
        const errors = answer.parts.all<Message>("error");
        if (answer.ending === "done") download(fileName, answer.parts.bytes("file"));
        refill(
          said,
          answer.ending === "crashed" && t("The solver failed in this browser"),
          notes([...errors, ...answer.parts.all<Message>("warning")], context, "export"),
        );
      },
      { id: `save-${kind}` },
    );
  return card(
    "downloads",
    t("Take it away"),
    element(
      "div",
      { class: "buttons" },
      hasBlocks && exportButton("Litematica", "litematic", "cannon.litematic"),
      hasBlocks && exportButton("WorldEdit", "schem", "cannon.schem"),
      exportButton(t("Data pack"), "datapack", "cannon.zip"),
      exportButton(t("Commands"), "commands", "cannon.txt"),
      saveButton(t("Design (JSON)"), parts, "design", "design.json"),
      saveButton(t("Answer (JSON)"), parts, "result", "answer.json"),
      saveButton(t("Replay (JSON)"), parts, "replay", "replay.json"),
      design !== undefined &&
        button(t("Fix this cannon"), () => context.handOver(design, { job: "fix", goal: "tune" }), {
          id: "continue-tune",
          class: "quiet",
        }),
    ),
    notes(parts.all<Message>("unsaved"), context),
    said,
    element("p", { class: "hint" }, packHint(design ?? "")),
  );
}

// The files that a design can be taken away as.

import { askAside, type Parts } from "../background";
import { button, type Child, element, refill } from "../dom";
import { download } from "../files";
import type { Message } from "../library";
import { t } from "../words";
import { type Actions, card, notes } from "./pieces";

export function saveButton(label: string, parts: Parts, part: string, fileName: string): Child {
  const content = parts.bytes(part);
  return (
    content.length > 0 && button(label, () => download(fileName, content), { id: `save-${part}` })
  );
}

export function downloadsCard(parts: Parts, hasBlocks: boolean, actions: Actions): HTMLElement {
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
        for (const error of errors) if (error.path === "game") actions.showError(error);
        refill(
          said,
          answer.ending === "crashed" && t("The solver failed in this browser"),
          notes([...errors, ...answer.parts.all<Message>("warning")]),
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
      exportButton(t("Data pack"), "datapack", "cannon.zip"),
      hasBlocks && exportButton("Litematica", "litematic", "cannon.litematic"),
      hasBlocks && exportButton("WorldEdit", "schem", "cannon.schem"),
      exportButton(t("Commands"), "commands", "cannon.txt"),
      saveButton(t("Design (JSON)"), parts, "design", "design.json"),
      saveButton(t("Answer (JSON)"), parts, "result", "answer.json"),
      saveButton(t("Replay (JSON)"), parts, "replay", "replay.json"),
      design !== undefined &&
        button(t("Tune this cannon"), () => actions.continueIn("tune", design), {
          id: "continue-tune",
          class: "quiet",
        }),
    ),
    notes(parts.all<Message>("unsaved")),
    said,
    element(
      "p",
      { class: "hint" },
      t(
        "In a creative world, put the data pack in its datapacks folder, then run /reload and /function tntsolve:fire. It clears the site.",
      ),
    ),
  );
}

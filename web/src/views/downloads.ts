// The files that a design can be taken away as.
import { button, type Child, element, refill } from "../dom";
import { type Answer, Engine, type Parts } from "../engine";
import { download } from "../files";
import type { Message } from "../library";
import { t } from "../words";
import { type Actions, card, notes } from "./pieces";

/** Its own, so that an export does not cost the search its result. */
const exporter = new Engine();
let lastExport: Promise<unknown> = Promise.resolve();

/** Exports take turns, since a new question would end the last. */
function exportInTurn(design: string, kind: string): Promise<Answer> {
  const answer = lastExport.then(() => exporter.ask({ job: "export", design, kind }));
  lastExport = answer;
  return answer;
}

export function saveButton(label: string, parts: Parts, part: string, fileName: string): Child {
  const content = parts.bytes(part);
  return (
    content.length > 0 && button(label, () => download(fileName, content), { id: `save-${part}` })
  );
}

export function downloadsCard(parts: Parts, hasBlocks: boolean, actions: Actions): HTMLElement {
  const [design = ""] = parts.texts("design");
  const said = element("div", { id: "export-notes", role: "status" });
  const exportButton = (label: string, kind: string, fileName: string): HTMLElement =>
    button(
      label,
      async () => {
        const answer = await exportInTurn(design, kind);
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
      button(t("Tune this cannon"), () => actions.continueIn("tune", design), {
        id: "continue-tune",
        class: "quiet",
      }),
    ),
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

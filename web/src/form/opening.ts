// Where a file that is dropped or opened goes, and what it changes in the document.
import { goalOf, type Values } from "../document/values";
import { base64Of, isSchematic, LARGEST_FILE_MB, readText } from "../files";
import { Complaint } from "../question/complaint";
import { t } from "../words";

function textField(file: File, values: Values, droppedOn: string | undefined): string {
  if (droppedOn === "spec" || droppedOn === "table" || droppedOn === "shots") return droppedOn;
  if (/\.log$/i.test(file.name)) return "spec";
  const isTable = /\.[ct]sv$/i.test(file.name);
  if (goalOf(values) === "fit" && !/\.json$/i.test(file.name)) return "shots";
  return isTable || values.job === "list" ? "table" : "spec";
}

/** `droppedOn` is a field's name. Throws a Complaint. */
export async function changesFrom(
  file: File,
  values: Values,
  droppedOn: string | undefined,
): Promise<Values> {
  const blamed = droppedOn ?? textField(file, values, droppedOn);
  if (file.size > LARGEST_FILE_MB * 1e6)
    throw new Complaint(
      blamed,
      t("This file is over {0} MB. The tntsolve command takes lists of any size.", LARGEST_FILE_MB),
    );
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (droppedOn === "terrain") return { terrain: base64Of(bytes), "terrain-name": file.name };
    if (droppedOn === "schematic" || isSchematic(bytes))
      return {
        job: "fix",
        cannon: "schematic",
        schematic: base64Of(bytes),
        "schematic-name": file.name,
      };
    const name = textField(file, values, droppedOn);
    const text = await readText(bytes);
    if (name === "table") return { job: "list", table: text };
    if (name === "shots") return { shots: text };
    return { job: values.job === "list" ? "list" : "fix", plan: "mine", cannon: "own", spec: text };
  } catch {
    throw new Complaint(blamed, t("{0} could not be read.", file.name));
  }
}

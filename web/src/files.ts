// Files in and out of the browser.
import { askAside } from "./background";
import { element } from "./dom";

export const LARGEST_FILE_MB = 64;

/** In whichever encoding the library finds it. */
export async function readText(file: Blob): Promise<string> {
  const answer = await askAside({ job: "decode", bytes: new Uint8Array(await file.arrayBuffer()) });
  if (answer.ending !== "done") throw new Error("the file cannot be decoded");
  return answer.parts.texts("text").join("");
}

export function download(name: string, content: BlobPart[]): void {
  const url = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

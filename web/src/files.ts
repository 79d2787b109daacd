// Files in and out of the browser.
import { askAside } from "./background";
import { element } from "./dom";

export const LARGEST_FILE_MB = 64;

/** In whichever encoding the library finds it. */
export async function readText(bytes: Uint8Array): Promise<string> {
  const answer = await askAside({ job: "decode", bytes });
  if (answer.ending !== "done") throw new Error("the file cannot be decoded");
  return answer.parts.texts("text").join("");
}

/** Whether it is gzipped, or opens as NBT does. */
export function isSchematic([first, second]: Uint8Array): boolean {
  return (first === 0x1f && second === 0x8b) || (first === 0x0a && second === 0);
}

/** The document holds only text. */
export function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function bytesOf(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function download(name: string, content: BlobPart[]): void {
  const url = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

// Files in and out of the browser.
import { element } from "./dom";

export const LARGEST_FILE_MB = 64;

/** Text as editors and spreadsheets save it: UTF-16 if it says so, or the first encoding that fits. */
export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0)
    return new TextDecoder("utf-16be").decode(bytes);
  const utf8 = new TextDecoder().decode(bytes);
  if (!utf8.includes("\uFFFD")) return utf8;
  const japanese = new TextDecoder("shift_jis").decode(bytes);
  // An accented letter before a plain one is valid Shift_JIS too, but as a lone rare character.
  const looksJapanese =
    !japanese.includes("\uFFFD") && /[\u3040-\u30ff]|[\u4e00-\u9fff]{2}/.test(japanese);
  return looksJapanese ? japanese : new TextDecoder("windows-1252").decode(bytes);
}

export function download(name: string, content: BlobPart[]): void {
  const url = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

// The page's large assets are gzipped, and kept in its script as text.

/** In base 85, which pads the bytes to a multiple of four. */
export interface Packed {
  digits: string;
  length: number;
}

/** Those of RFC 1924. Five of them hold four bytes. */
const DIGITS =
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

export function gzippedBytes({ digits, length }: Packed): Uint8Array<ArrayBuffer> {
  const worth = new Uint8Array(128);
  for (let i = 0; i < DIGITS.length; i++) worth[DIGITS.charCodeAt(i)] = i;
  const view = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let i = 0, word = 0; i < digits.length; i++) {
    word = (i % 5 === 0 ? 0 : word * 85) + (worth[digits.charCodeAt(i)] ?? 0);
    if (i % 5 === 4) view.setUint32(((i - 4) / 5) * 4, word);
  }
  return new Uint8Array(view.buffer, 0, length);
}

export function gunzip(gzipped: Uint8Array<ArrayBuffer>): Response {
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
}

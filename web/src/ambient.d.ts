// scripts/web makes these.

declare module "assets" {
  /** Gzipped, and in base 85, which pads it to a multiple of four bytes. */
  export const packedWasm: string;
  export const packedLength: number;
  export const workerSource: string;
  /** By language, and then by the English. */
  export const english: string[];
  export const wordings: Record<"ja" | "zh", string[]>;
  /** The ready cannons and sample tables, by file name. */
  export const files: Record<string, string>;
}

interface BridgeModule {
  _malloc(size: number): number;
  _free(pointer: number): void;
  HEAPU8: Uint8Array;
  [page: `_page_${string}`]: (...values: number[]) => number;
}

interface BridgeHost {
  send(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  translate(english: string): number;
  decode(encoding: string, bytes: Uint8Array, room: Uint8Array): number;
  progress(fraction: number): boolean;
}

declare function createBridge(options: {
  wasmBinary: ArrayBuffer;
  host: BridgeHost;
}): Promise<BridgeModule>;

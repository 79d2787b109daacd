// scripts/web makes these.

declare module "assets" {
  export const wasm: import("./packed").Packed;
  export const workerSource: string;
  /** JSON: by language, and then by the English. */
  export const wordings: import("./packed").Packed;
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

// What the page and its worker say to each other.

export type Settings = [name: string, value: string][];

export interface Problem {
  /** A spec, a config, a log or a schematic. Absent for a new design. */
  cannon: string | Uint8Array | undefined;
  /** As the flags of `import`. A `shot` of 0 is the last. */
  importing: { cannonName: string; at: string; press: string; velocity: string; shot: number };
  /** These three apply in this order. */
  settings: Settings;
  terrain: { bytes: Uint8Array; at: string } | undefined;
  turning: Settings;
}

export interface Search {
  problem: Problem;
  width: number;
  workLimit: number;
  /** The shares of the work limit to answer with, in turn. */
  efforts: number[];
}

interface Table {
  table: string;
  centre: boolean;
}

export type Question =
  | ({
      job: "solve";
      mustBeDesign: boolean;
      isMachine: boolean;
      rank: number;
      replay: boolean;
      spreadShots: number;
      reach: boolean;
    } & Search)
  | ({ job: "list" } & Search & Table)
  | ({ job: "optimize"; isArea: boolean } & Search & Table)
  | ({ job: "calibrate" } & Pick<Search, "problem" | "efforts"> & Table)
  | { job: "export"; design: string; kind: string }
  | { job: "decode"; bytes: Uint8Array };

export type Request =
  | { kind: "start"; gzipped: Uint8Array<ArrayBuffer> }
  | { kind: "ask"; question: Question; catalogue: Record<string, string> };

export type Reply =
  | { kind: "part"; name: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "progress"; fraction: number }
  /** The parts so far are a whole answer, for this share of the work limit. A better may follow. */
  | { kind: "interim"; effort: number }
  /** `failedAt` is "spec", "terrain", a setting's name or "job". */
  | { kind: "done"; failedAt?: string };

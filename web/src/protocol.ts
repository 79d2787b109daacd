// What the page and its worker say to each other.

export type Settings = [name: string, value: string][];

export interface Problem {
  /** Absent for a new design. An empty text is an error. */
  spec?: string;
  /** Which cannon, if `spec` is a config that holds several. */
  cannonName: string;
  settings: Settings;
}

export type Question =
  | {
      job: "solve";
      problem: Problem;
      mustBeDesign: boolean;
      rank: number;
      width: number;
      replay: boolean;
      spreadShots: number;
      reach: boolean;
    }
  | { job: "list"; problem: Problem; table: string; centre: boolean; width: number }
  | { job: "calibrate"; problem: Problem; table: string; centre: boolean }
  | { job: "export"; design: string; kind: string }
  | { job: "decode"; bytes: Uint8Array };

export type Request =
  | { kind: "start"; gzipped: Uint8Array<ArrayBuffer> }
  | { kind: "ask"; question: Question; catalogue: Record<string, string> };

export type Reply =
  | { kind: "part"; name: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "progress"; fraction: number }
  /** `failedAt` is "spec", a setting's name or "job". */
  | { kind: "done"; failedAt?: string };

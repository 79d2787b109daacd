// The shapes of the library's JSON; docs/commands.md describes them.
import type { Block } from "./viewer/blocks";

export type Vector = [number, number, number];

/** Settings, by their flags' names. Null leaves the value to the user. */
export interface Remedy {
  set: Record<string, string | null>;
}

export interface Message {
  code: string;
  path: string;
  line?: number;
  column?: number;
  message: string;
  remedies?: Remedy[];
}

export interface Charge {
  name: string;
  count: number;
  tick: number;
  offset: Vector;
  position: Vector;
  switches?: boolean[];
}

export interface Seat {
  primed: Vector;
  shove: Vector;
  first_shove: number;
}

export interface Wiring {
  button: Vector;
  shots: number;
  launch_tick: number;
  ready_tick: number;
  repeaters: number[];
}

export type Change =
  | { path: string; from: number; to: number }
  | { path: "delay" | "items"; at: Vector; from: number; to: number }
  | { path: "blocks"; at: Vector; from: string; to: string };

export interface Shot {
  miss: number;
  miss_95?: number;
  hit_chance?: number;
  /** Fired to confirm a machine's setting. */
  shots?: number;
  radius_95?: number;
  total_charges: number;
  ticks: number;
  landing: Vector;
  range: number;
  apex: number;
  charges: Charge[];
  /** Their settings, for the delay from the charges to the projectile. */
  repeaters?: number[];
  heading_switches?: string;
  changes?: Change[];
  projectile?: { position: Vector };
  exposure?: number;
  seats?: { projectile: Seat; charges: Seat };
  blocks?: Block[];
  wiring?: Wiring;
  sensitivity?: { ticks: Vector; charges: { name: string; count: Vector; offset: Vector[] }[] };
}

export interface Result {
  status: "hit" | "miss";
  proven: boolean;
  solutions: Shot[];
  single_change?: Shot;
}

/** What a result's JSON leaves out. */
export interface Outline {
  decimals: number;
  timing: "unlit" | "repeaters" | "pistons" | "too_short" | "too_long";
  rays: number;
  pistonPulse: number;
  isHit: boolean;
  tolerance: number;
}

export interface Replay {
  landing: Vector;
  miss?: number;
  spread?: { shots: number; mean: Vector; radius_95: number; hit_chance: number | null };
}

/** A machine that throws nothing has no landing. */
export interface AsBuilt extends Partial<Replay> {
  projectile: object | null;
  total_charges?: number;
  ticks?: number;
}

export interface Calibration {
  rms_miss: number;
  values: { stack: string; path: string; value: number; uncertainty: number | null }[];
  shots: {
    line: number;
    ticks: number;
    observed: [number, number | null, number];
    predicted: Vector;
    miss: number;
    outlier: boolean;
  }[];
}

export type TargetAxis = number | null | { min?: number; max?: number };

export interface Row extends Partial<Shot> {
  name: string;
  target: TargetAxis[];
  status: "hit" | "miss";
  reason?: Message;
}

export interface Coverage {
  hits: number;
  covered: number;
  proven: boolean;
  charges: Pick<Charge, "name" | "offset" | "position">[];
  built?: Shot;
  targets: Row[];
}

export interface Counts {
  hits: number;
  misses: number;
  errors: number;
}

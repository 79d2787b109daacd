// What the page and viewer.js, which holds the 3D library, know of each other.
import type { Vector } from "../library";
import type { Block } from "./blocks";

/** The cannon at one tick. */
export interface Frame {
  blocks: Block[];
  /** The feet of each TNT to draw, the projectile among them. */
  entities: Vector[];
  blasts: Vector[];
}

export interface Setting {
  canvas: HTMLCanvasElement;
  cells: Vector[];
  marked: Vector[];
  path: Vector[];
  /** The angle at which north lies, clockwise from the top of the picture, in radians. */
  onTurn(north: number): void;
  onPick(block: Block | undefined): void;
}

export interface Stage {
  show(frame: Frame): void;
  look(at: "cannon" | "flight"): void;
  /** Turns by these angles, and multiplies the distance. */
  move(around: number, down: number, distance: number): void;
  dispose(): void;
}

/** It throws without WebGL. */
export type MakeStage = (setting: Setting) => Stage;

declare global {
  interface Window {
    tntsolveStage?: MakeStage;
  }
}

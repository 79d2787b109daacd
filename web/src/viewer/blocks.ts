// Blocks as the library's JSON gives them, and their states taken apart.
import type { Vector } from "../library";

/** x0, y0, z0, x1, y1, z1 from the cell's lowest corner. */
export type Box = [number, number, number, number, number, number];

export interface Block {
  at: Vector;
  /** A spec may give a block by its boxes alone. */
  block?: string;
  boxes?: Box[];
  items?: Record<string, number>;
}

export interface State {
  id: string;
  properties: Record<string, string | undefined>;
}

export function parseState(text = ""): State {
  const [name = "", list = ""] = text.replace(/]$/, "").split("[");
  const pairs = list ? list.split(",").map((pair) => pair.split("=")) : [];
  return { id: name.replace(/^minecraft:/, ""), properties: Object.fromEntries(pairs) };
}

export function holdsWater({ id, properties }: State): boolean {
  return id === "water" || properties.waterlogged === "true";
}

const WAYS: Record<string, { step: Vector; opposite: string }> = {
  north: { step: [0, 0, -1], opposite: "south" },
  south: { step: [0, 0, 1], opposite: "north" },
  west: { step: [-1, 0, 0], opposite: "east" },
  east: { step: [1, 0, 0], opposite: "west" },
  up: { step: [0, 1, 0], opposite: "down" },
  down: { step: [0, -1, 0], opposite: "up" },
};

export function isDiode({ id }: State): boolean {
  return id === "repeater" || id === "comparator";
}

/** The way that a block acts. A repeater's or a comparator's `facing` points back at its input. */
export function front(state: State): string {
  const { facing = "north" } = state.properties;
  return isDiode(state) ? (WAYS[facing]?.opposite ?? facing) : facing;
}

export function stepped([x, y, z]: Vector, way: string, cells = 1): Vector {
  const [dx, dy, dz] = WAYS[way]?.step ?? [0, 0, 0];
  return [x + cells * dx, y + cells * dy, z + cells * dz];
}

/** The lowest and highest of each coordinate. */
export function bounds(points: Vector[]): [low: Vector, high: Vector] {
  const extreme = (pick: (a: number, b: number) => number): Vector =>
    points.reduce(
      (a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])],
      points[0] ?? [0, 0, 0],
    );
  return [extreme(Math.min), extreme(Math.max)];
}

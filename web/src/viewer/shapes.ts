// How a block is drawn: its collision boxes, or a shape of our own where those would not show it.
import { type Block, type Box, front, holdsWater, isDiode, parseState, type State } from "./blocks";
import { colourOf } from "./colours";

export interface Piece {
  box: Box;
  colour: string;
  isClear?: boolean;
}

const CUBE: Box = [0, 0, 0, 1, 1, 1];
const DARK = "#26221f";
const WOOD = "#d8b878";

/** Takes a box in sixteenths, drawn with its front to the north. */
function turned(way: string, sixteenths: Box): Box {
  const [a, b, c, d, e, f] = sixteenths.map((value) => value / 16) as Box;
  if (way === "south") return [1 - d, b, 1 - f, 1 - a, e, 1 - c];
  if (way === "west") return [c, b, 1 - d, f, e, 1 - a];
  if (way === "east") return [1 - f, b, a, 1 - c, e, d];
  if (way === "up") return [a, 1 - f, b, d, 1 - c, e];
  if (way === "down") return [a, c, b, d, f, e];
  return [a, b, c, d, e, f];
}

function pieces(way: string, colour: string, ...boxes: Box[]): Piece[] {
  return boxes.map((box) => ({ box: turned(way, box), colour }));
}

function redstone(isOn: boolean): string {
  return isOn ? "#ff4a1f" : "#96231c";
}

/** The sides on which dust joins the next block. */
function joins({ properties }: State): string[] {
  return ["north", "east", "south", "west"].filter((way) => (properties[way] ?? "none") !== "none");
}

function dust(state: State): Piece[] {
  const colour = redstone(Number(state.properties.power) > 0);
  const climb: Box = [6, 0, 0, 10, 16.5, 0.5];
  return [
    ...pieces("north", colour, [5, 0, 5, 11, 0.7, 11]),
    ...joins(state).flatMap((way) =>
      pieces(
        way,
        colour,
        [6, 0, 0, 10, 0.6, 5],
        ...(state.properties[way] === "up" ? [climb] : []),
      ),
    ),
  ];
}

/** A plate with an arrowhead where the signal leaves, and a pip for each step of delay. */
function diode(state: State): Piece[] {
  const { delay = "0", powered } = state.properties;
  const arrow = [0, 1, 2].map((i): Box => [7 - 2 * i, 2, 1 + 2 * i, 9 + 2 * i, 3, 3 + 2 * i]);
  const count = Math.min(4, Number(delay));
  const pips = Array.from({ length: count }, (_, i): Box => {
    const x = 8.75 - 1.75 * count + 3.5 * i;
    return [x, 2, 11, x + 2, 4, 14];
  });
  const torches = [2, 12].map((x): Box => [x, 2, 11, x + 2, 7, 13]);
  const way = front(state);
  return [
    ...pieces(way, colourOf(state.id), [0, 0, 0, 16, 2, 16]),
    ...pieces(way, redstone(powered === "true"), ...arrow, ...(count ? [] : torches)),
    ...pieces(way, DARK, ...pips),
  ];
}

/** A box against the north side, moved to the side that a button or a lever hangs on. */
function hung(state: State, box: Box): Piece[] {
  const { face, powered } = state.properties;
  const colour = powered === "true" ? redstone(true) : colourOf(state.id);
  if (face === "floor" || face === "ceiling")
    return pieces(face === "floor" ? "down" : "up", colour, box);
  return pieces(front(state), colour, [box[0], box[1], 16 - box[5], box[3], box[4], 16]);
}

/** For blocks that have no collision, that move, or whose facing matters. */
function ownShape(state: State): Piece[] | undefined {
  const { id, properties } = state;
  const way = front(state);
  const body = (...boxes: Box[]): Piece[] => pieces(way, colourOf(id), ...boxes);
  const head = pieces(way, WOOD, [0, 0, 0, 16, 16, 4]);
  const isOpen = properties.open === "true";
  if (id === "water" || /(^|_)air$/.test(id)) return [];
  if (id === "redstone_wire") return dust(state);
  if (isDiode(state)) return diode(state);
  if (/^(dispenser|dropper|observer)$/.test(id))
    return [...body([0, 0, 0, 16, 16, 16]), ...pieces(way, DARK, [4, 4, -0.3, 12, 12, 1])];
  if (/^(sticky_)?piston$/.test(id))
    return [...body([0, 0, 4, 16, 16, 16]), ...(properties.extended === "true" ? [] : head)];
  if (id === "piston_head") return [...head, ...pieces(way, WOOD, [6, 6, 4, 10, 10, 20])];
  if (id === "moving_piston") return [{ box: CUBE, colour: WOOD, isClear: true }];
  if (id.endsWith("_button")) return hung(state, [4, 5, 0, 12, 11, 3]);
  if (id === "lever") return hung(state, [6, 6, 0, 10, 10, 10]);
  if (id.endsWith("torch"))
    return pieces(way, redstone(properties.lit !== "false"), [7, 0, 7, 9, 10, 9]);
  if (id.endsWith("pressure_plate")) return body([1, 0, 1, 15, 1, 15]);
  if (id.endsWith("_fence_gate")) {
    const posts = [0, 14].map((x): Box => [x, 5, 7, x + 2, 16, 9]);
    const leaves = [0, 14].map((x): Box => [x, 7, 1, x + 2, 14, 7]);
    return isOpen ? body(...posts, ...leaves) : body(...posts, [2, 7, 7, 14, 14, 9]);
  }
  if (id.endsWith("_trapdoor")) {
    const y = properties.half === "top" ? 13 : 0;
    return body(isOpen ? [0, 0, 13, 16, 16, 16] : [0, y, 0, 16, y + 3, 16]);
  }
  return undefined;
}

export function shapeOf({ block, boxes = [CUBE] }: Block): Piece[] {
  const state = parseState(block);
  const colour = colourOf(state.id);
  const isClear = /glass|^(slime|honey)_block$/.test(state.id);
  const shape =
    ownShape(state) ??
    (boxes.length > 0
      ? boxes.map((box) => ({ box, colour, isClear }))
      : pieces("north", colour, [5, 0, 5, 11, 6, 11]));
  const water: Piece = {
    box: [0.01, 0.01, 0.01, 0.99, 0.88, 0.99],
    colour: colourOf("water"),
    isClear: true,
  };
  return holdsWater(state) ? [...shape, water] : shape;
}

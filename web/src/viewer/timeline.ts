// A replay, tick by tick: what there is to draw, and what happens in words.
import type { Charge, Vector } from "../library";
import { blockName } from "../names";
import { coordinates } from "../numbers";
import { t } from "../words";
import { type Block, parseState } from "./blocks";
import type { Frame } from "./contract";

type Timed<Rest> = { tick: number } & Rest;
type Blast = Timed<{ centre: Vector }>;
type Change = Timed<{ at: Vector; block: string }>;

/** What `replay --json` gives. A machine has the lists of events, and a design has `charges`. */
export interface ShotReplay {
  landing?: Vector;
  states?: Timed<{ position: Vector }>[];
  projectile?: Timed<{ position: Vector }> | null;
  primed?: Timed<{ position: Vector }>[];
  explosions?: Blast[];
  changes?: Change[];
  damage?: Change[];
  charges?: Charge[];
  explosion?: Blast | null;
  ticks?: number;
}

export interface Timeline {
  lastTick: number;
  /** The ticks in which more happens than signals passing and the projectile flying. */
  highlights: number[];
  path: Vector[];
  frame(tick: number): Frame;
  words(tick: number): string[];
}

/** TNT explodes this far above its feet. */
const BLAST_HEIGHT = 0.06125;

function during<Event extends { tick: number }>(events: Event[], tick: number): Event[] {
  return events.filter((event) => event.tick === tick);
}

function distinct(points: Vector[]): Vector[] {
  return [...new Map(points.map((point) => [coordinates(point, 1), point])).values()];
}

function isAction({ block }: Change): boolean {
  const { id, properties } = parseState(block);
  return (
    properties.extended === "true" || (/button$|^lever$/.test(id) && properties.powered === "true")
  );
}

function changeWords(changes: Change[]): string[] {
  const counts = new Map<string, number>();
  const actions = changes
    .filter(isAction)
    .map(({ at, block }) =>
      block.includes("piston")
        ? t("The piston at {0} pushes.", at.join(" "))
        : t("{0} at {1} is switched on.", blockName(block), at.join(" ")),
    );
  for (const { block } of changes.filter((change) => !isAction(change)))
    counts.set(blockName(block), (counts.get(blockName(block)) ?? 0) + 1);
  const list = [...counts].map(([name, count]) => `${name} ×${count}`).join(", ");
  return list ? [...actions, t("Blocks change: {0}.", list)] : actions;
}

/** A design's replay begins after the first push, so the projectile's seat comes from an offset. */
function seatOf({ position, offset }: Charge): Vector {
  return [position[0] + offset[0], position[1] + BLAST_HEIGHT + offset[1], position[2] + offset[2]];
}

export function timelineOf(blocks: Block[], replay: ShotReplay = {}): Timeline {
  const { primed = [], changes = [], damage = [] } = replay;
  const stacks = (replay.charges ?? []).filter(({ count }) => count > 0);
  const states = [
    ...stacks.slice(0, 1).map((stack) => ({ tick: 0, position: seatOf(stack) })),
    ...(replay.states ?? []),
  ];
  const blasts: Timed<{ centre: Vector; count?: number }>[] = [
    ...stacks.map(({ tick, position, count }) => ({ tick, centre: position, count })),
    ...(replay.explosions ?? (replay.explosion ? [replay.explosion] : [])),
  ];
  const end = states.at(-1);
  // The first blast that goes off while the projectile exists is the one that throws it.
  const launch = blasts.find(({ tick }) => tick >= (states[0]?.tick ?? Infinity))?.tick;
  const events = [
    ...primed,
    ...blasts,
    ...damage,
    ...changes.filter(isAction),
    ...states.slice(-1),
  ];
  const highlights = [...new Set([0, ...events.map(({ tick }) => tick)])].sort((a, b) => a - b);

  // A change has no boxes, so it takes those of a block like it.
  const boxes = new Map(
    blocks.flatMap(({ block, boxes }) => [parseState(block).id, block].map((key) => [key, boxes])),
  );
  const changed = changes.map((change) => ({
    ...change,
    boxes: boxes.get(change.block) ?? boxes.get(parseState(change.block).id),
  }));
  const atRest = new Map(blocks.map((block) => [block.at.join(), block]));

  return {
    lastTick: Math.max(highlights.at(-1) ?? 0, changes.at(-1)?.tick ?? 0),
    highlights,
    path: states.map(({ position }) => position),
    frame(tick) {
      const cells = new Map(atRest);
      for (const change of changed) if (change.tick <= tick) cells.set(change.at.join(), change);
      const flying = during(states, tick);
      // A replay says where a charge is lit and where it explodes, but not how it gets there.
      const lit = during(primed, tick).filter(
        () => flying.length === 0 || tick !== states[0]?.tick,
      );
      const waiting = stacks.filter((stack) => stack.tick > tick);
      return {
        blocks: [...cells.values()],
        entities: distinct([...lit, ...waiting, ...flying].map(({ position }) => position)),
        blasts: distinct(during(blasts, tick).map(({ centre }) => centre)),
      };
    },
    words(tick) {
      const lit = during(primed, tick).length;
      const burst = during(blasts, tick).reduce((sum, { count = 1 }) => sum + count, 0);
      const burning = tick < (launch ?? 0) ? primed.filter((tnt) => tnt.tick < tick).length : 0;
      const [state] = during(states, tick);
      const place = state && coordinates(state.position, 2);
      const lines = [
        tick === 0 && t("Ready to fire."),
        lit > 0 && t("TNT lit: {0}.", lit),
        burning > 0 && lit === 0 && t("TNT burning: {0}.", burning),
        burst > 0 && t("TNT exploding: {0}.", burst),
        tick === launch && tick !== end?.tick && t("The projectile leaves."),
        place &&
          (state === end
            ? t("The projectile ends at {0}.", place)
            : t("The projectile is at {0}.", place)),
        ...during(damage, tick)
          .slice(0, 1)
          .map(({ at, block }) =>
            t("A blast may break {0} at {1}.", blockName(block), at.join(" ")),
          ),
        ...changeWords(during(changes, tick)),
      ].flatMap((line) => line || []);
      return lines.length > 0 ? lines : [t("Nothing changes.")];
    },
  };
}

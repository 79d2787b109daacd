// How to build a cannon by hand, how to paste it, and how to fire a wired one.
import { element } from "../dom";
import type { Shot, Vector, Wiring } from "../library";
import { decimal } from "../numbers";
import {
  type Block,
  bounds,
  front,
  holdsWater,
  parseState,
  type State,
  stepped,
} from "../viewer/blocks";
import { t } from "../words";
import { card, facts } from "./pieces";

const TICKS_A_SECOND = 20;

function list(tag: "ol" | "ul", className: string, ...lines: (string | false)[]): HTMLElement {
  const items = lines.map((line) => line !== false && element("li", {}, line));
  return element(tag, { class: className }, ...items);
}

export function buildingCard(blocks: Block[], { wiring }: Shot): HTMLElement {
  const [low, high] = bounds(blocks.map(({ at }) => at));
  const wet = blocks.filter(({ block }) => holdsWater(parseState(block)));
  const isWired = wiring !== undefined;
  return card(
    "building",
    t("Building it by hand"),
    list(
      "ol",
      "steps",
      t(
        "Clear the box from {0} to {1}, and the way to the target. Leave any terrain or blocks that you gave. Build at these very coordinates.",
        low.join(" "),
        high.join(" "),
      ),
      t(
        "Build from the bottom up, each block after any that it hangs on, and take the scaffolding away. Check each lettered block with F3. Dust, fences and walls join up by themselves.",
      ),
      wet.length > 0 &&
        t(
          "Once the layer round it is whole, pour water at {0}.",
          wet.map(({ at }) => at.join(" ")).join("; "),
        ),
      isWired &&
        t(
          "Press the button while the dispensers are empty. Every one should click, and every piston move once.",
        ),
      isWired && t("Put {0} TNT in every dispenser, the projectile's last.", wiring.shots),
    ),
    isWired &&
      list("ul", "notes", t("Never swap glass and cobblestone, as only one of them conducts.")),
  );
}

export function pastingCard({ wiring }: Shot): HTMLElement {
  return card(
    "pasting",
    t("Pasting it instead"),
    facts(
      [
        "Litematica",
        t(
          "Put the .litematic in your schematics folder and load it. Move the placement's origin to the coordinates in the file's description.",
        ),
      ],
      [
        "WorldEdit",
        t(
          "Put the .schem in WorldEdit's schematics folder. Run //schem load with its name, then //paste -o, which puts it at its site.",
        ),
      ],
      [
        t("Data pack"),
        wiring
          ? t(
              "Put the zip in the world's datapacks folder and run /reload. /function tntsolve:place builds and fills the cannon, and /function tntsolve:fire presses its button.",
            )
          : t(
              "In a creative world, put the data pack in its datapacks folder, then run /reload and /function tntsolve:fire. It clears the site.",
            ),
      ],
    ),
    wiring &&
      list(
        "ul",
        "notes",
        t(
          "Do not move or turn it as you paste. The order in which dust updates depends on where it lies, so it has been tried only at this site and facing this way.",
        ),
      ),
  );
}

/** The one that lights TNT in the projectile's column; the others feed the charges' shaft. */
function projectileDispenser(blocks: Block[], [x, , z]: Vector): Block | undefined {
  return blocks.find(({ at, block }) => {
    const state = parseState(block);
    const mouth = stepped(at, front(state));
    return state.id === "dispenser" && mouth[0] === x && mouth[2] === z;
  });
}

/** The ends of the row that sets T. The JSON has only its settings, so it must be the only such. */
function delayRow(blocks: Block[], settings: number[]): string[] | undefined {
  const repeaters = blocks
    .map(({ at, block }) => ({ at, state: parseState(block) }))
    .filter(({ state }) => state.id === "repeater");
  const states = new Map(repeaters.map(({ at, state }) => [at.join(), state]));
  // The settings are listed from the west or the north, whichever way the signal goes.
  const along = (state: State): string => (/east|west/.test(front(state)) ? "east" : "south");
  const [row, rival] = repeaters.filter(({ at, state }) =>
    settings.every((setting, i) => {
      const next = states.get(stepped(at, along(state), i).join());
      return next?.properties.delay === String(setting) && front(next) === front(state);
    }),
  );
  if (!row || rival) return undefined;
  return [row.at, stepped(row.at, along(row.state), settings.length - 1)].map((at) => at.join(" "));
}

function seconds(ticks: number): string {
  return decimal(Math.ceil((10 * ticks) / TICKS_A_SECOND) / 10, 1);
}

export function firingCard(blocks: Block[], shot: Shot, wiring: Wiring): HTMLElement {
  const feed = shot.seats && projectileDispenser(blocks, shot.seats.projectile.primed);
  const { button, launch_tick, ready_tick, shots, repeaters } = wiring;
  const row = delayRow(blocks, repeaters);
  return card(
    "firing",
    t("Firing"),
    facts(
      [
        t("Button"),
        t(
          "At {0}. The shot leaves {1} seconds after a press.",
          button.join(" "),
          seconds(launch_tick),
        ),
      ],
      [
        t("Wait"),
        t(
          "{0} seconds between presses. An earlier press fires nothing, and starts the wait again.",
          seconds(ready_tick),
        ),
      ],
      [t("One filling"), t("{0} shots, of {1} TNT each.", shots, shot.total_charges + 1)],
      feed && [t("Projectile's dispenser"), feed.at.join(" ")],
      [t("Charges"), t("One fewer for each dispenser of the tower that is left empty.")],
      [
        t("Flight time T"),
        t(
          "Set by the row of repeaters at settings {0}. Each step more adds 2 game ticks.",
          repeaters.join(", "),
        ),
      ],
      row && [t("That row"), t("From {0} to {1}.", ...row)],
    ),
    list(
      "ul",
      "notes",
      t(
        "Never let the projectile's dispenser hold more TNT than any other. Filled alike, they all run empty together. Charges with no projectile do no harm, but a projectile with too few charges bursts at or near the cannon.",
      ),
    ),
  );
}

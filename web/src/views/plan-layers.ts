// A cannon's layers from above, each a table, with a legend.
import { button, type Child, element } from "../dom";
import type { Shot, Vector } from "../library";
import { blockName, blockText } from "../names";
import { type Block, bounds, front, holdsWater, parseState } from "../viewer/blocks";
import { colourOf } from "../viewer/colours";
import { t } from "../words";
import { card } from "./pieces";

/** What stands in a cell. `key` and `meaning` are its row of the legend. */
interface Sign {
  text: string;
  key: string;
  meaning: string;
  colour?: string;
  isWet?: boolean;
}

const ARROWS: Record<string, string> = {
  north: "↑",
  south: "↓",
  east: "→",
  west: "←",
  up: "⊙",
  down: "⊗",
};

function wiringSign(block: string): Sign | undefined {
  const state = parseState(block);
  const { id, properties } = state;
  const name = blockName(id);
  const plain = (text: string, meaning = name): Sign => ({ text, key: text, meaning });
  const pointing = (letter: string, meaning: string, key = letter): Sign => ({
    text: letter + ARROWS[front(state)],
    key: `${key}→`,
    meaning,
  });
  if (id === "cobblestone") return plain("#");
  if (id === "glass") return plain("::");
  if (id === "redstone_wire")
    return plain("+", t("{0}. Where it lies alone, leave it a cross", blockName("redstone")));
  if (id === "stone_button") return plain("B", t("{0}, on the block below", name));
  if (id === "repeater")
    return pointing(
      properties.delay ?? "1",
      t("{0}, here set to 2, which is one click. Place it looking the way of the arrow", name),
      "2",
    );
  if (id === "comparator")
    return properties.mode === "subtract"
      ? pointing("S", t("{0}, clicked once so that its front torch is lit", name))
      : pointing("C", t("{0}. Place it looking the way of the arrow", name));
  if (id === "dispenser" || id === "sticky_piston")
    return pointing(
      id === "dispenser" ? "D" : "P",
      t("{0}, facing the way of the arrow; {1} is up and {2} is down", name, "⊙", "⊗"),
    );
  return undefined;
}

/** Blocks that a builder places alike share a letter. */
function signsOf(blocks: Block[], { seats, wiring }: Shot): Map<string, Sign> {
  const letters = new Map<string, string>();
  const lettered = (meaning: string): Sign => {
    const round = Math.floor(letters.size / 26);
    const text = letters.get(meaning) ?? (10 + (letters.size % 26)).toString(36) + (round || "");
    letters.set(meaning, text);
    return { text, key: text, meaning };
  };
  const signs = new Map<string, Sign>();
  if (seats && !wiring) {
    const [charges, projectile] = [seats.charges.primed.join(), seats.projectile.primed.join()];
    signs.set(charges, { text: "①", key: "①", meaning: t("Empty: the charges are lit here") });
    signs.set(projectile, { text: "②", key: "②", meaning: t("Empty: the projectile is lit here") });
  }
  for (const { at, block = "" } of blocks) {
    const state = parseState(block);
    const sign = wiringSign(block) ?? lettered(blockText(block));
    signs.set(at.join(), { ...sign, colour: colourOf(state.id), isWet: holdsWater(state) });
  }
  return signs;
}

function tile(tag: "td" | "dt", sign: Sign, text: string, title?: string): HTMLElement {
  const made = element(tag, { class: sign.isWet ? "tile wet" : "tile", title }, text);
  if (sign.colour) made.style.setProperty("--block", sign.colour);
  return made;
}

function span(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

function legend(signs: Sign[]): HTMLElement {
  const rows = [...new Map(signs.map((sign) => [sign.key, sign])).values()]
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map((sign) => element("div", {}, tile("dt", sign, sign.key), element("dd", {}, sign.meaning)));
  return element("dl", { class: "legend" }, ...rows);
}

export function layersCard(blocks: Block[], shot: Shot): HTMLElement {
  const signs = signsOf(blocks, shot);
  const states = new Map(blocks.map(({ at, block = "" }) => [at.join(), block]));
  // Every layer has the same frame, so that they line up.
  const [low, high] = bounds([...signs.keys()].map((key) => key.split(",").map(Number) as Vector));
  const [xs, ys, zs] = [span(low[0], high[0]), span(low[1], high[1]), span(low[2], high[2])];

  const cell = (x: number, y: number, z: number): HTMLElement => {
    const sign = signs.get([x, y, z].join());
    const state = states.get([x, y, z].join());
    if (!sign) return element("td", { class: states.has([x, y - 1, z].join()) && "over" });
    return tile(
      "td",
      sign,
      sign.text,
      `${state ? blockText(state) : sign.meaning}: ${x} ${y} ${z}`,
    );
  };
  const layer = (y: number): HTMLElement => {
    const title = t("Y = {0}, x from {1} to {2}", y, low[0], high[0]);
    const heads = xs.map((x) =>
      element("th", { scope: "col" }, Math.abs(x) < 100 ? String(x) : String(x).slice(-2)),
    );
    const rows = zs.map((z) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, String(z)),
        ...xs.map((x) => cell(x, y, z)),
      ),
    );
    return element(
      "div",
      { class: "layer", tabindex: "0", role: "group", "aria-label": title },
      element("h4", {}, title),
      element("table", {}, element("tr", {}, element("td", {}), ...heads), ...rows),
    );
  };

  const shown = element("div", { class: "layers" });
  const choices: [label: string, layers: number[]][] = [
    ...ys.map((y): [string, number[]] => [String(y), [y]]),
    [t("All layers"), ys],
  ];
  const buttons = choices.map(([label], i) => button(label, () => choose(i), { id: `layer-${i}` }));
  const choose = (chosen: number): void => {
    const layers = choices[chosen]?.[1] ?? [];
    for (const [i, made] of buttons.entries())
      made.setAttribute("aria-pressed", String(i === chosen));
    const used = [...signs].filter(([key]) => layers.includes(Number(key.split(",")[1])));
    shown.replaceChildren(...layers.map(layer), legend(used.map(([, sign]) => sign)));
  };
  // A mount's layers are small enough to see together.
  choose(shot.wiring ? 0 : ys.length);
  const picker: Child =
    shot.wiring &&
    element(
      "div",
      { class: "buttons layer-picker", role: "group", "aria-label": t("Layer") },
      element("span", {}, "Y ="),
      ...buttons,
    );
  return card(
    "layers",
    t("Layers, from the bottom up"),
    element(
      "p",
      { class: "hint" },
      t(
        "Seen from above, with north up. Rows are z, and columns are x, cut to its last two digits. A dot is an empty cell with a block under it.",
      ),
    ),
    picker,
    shown,
  );
}

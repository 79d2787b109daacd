// What a cannon takes, as the items that a player gathers.
import { button, element } from "../dom";
import { blockName } from "../names";
import { type Block, holdsWater, parseState } from "../viewer/blocks";
import { t } from "../words";
import { card } from "./pieces";

const PLACED_AS: Record<string, string> = {
  redstone_wire: "redstone",
  skeleton_wall_skull: "skeleton_skull",
};
const STACK_SIZES: Record<string, number> = { water_bucket: 1, cake: 1 };

function itemCounts(blocks: Block[], tnt: number): [item: string, count: number][] {
  const counts = new Map<string, number>();
  const add = (item: string, count: number) => counts.set(item, (counts.get(item) ?? 0) + count);
  for (const { block } of blocks) {
    const state = parseState(block);
    const { layers, candles, type } = state.properties;
    if (holdsWater(state)) add("water_bucket", 1);
    if (state.id !== "water")
      add(
        PLACED_AS[state.id] ?? state.id,
        Number(layers ?? candles ?? (type === "double" ? 2 : 1)),
      );
  }
  return [...[...counts].sort((a, b) => b[1] - a[1]), ["tnt", tnt]];
}

function inStacks(item: string, count: number): string {
  const size = STACK_SIZES[item] ?? 64;
  const stacks = Math.floor(count / size);
  if (size === 1 || stacks === 0) return "";
  const whole = stacks === 1 ? t("1 stack") : t("{0} stacks", stacks);
  return count % size ? `${whole} + ${count % size}` : whole;
}

/** `tnt` is for one filling of a wired cannon, or for one shot of a mount. */
export function partsCard(blocks: Block[], tnt: number, isWired: boolean): HTMLElement {
  const lines = itemCounts(blocks, tnt).map(([item, count]) => {
    const stacks = inStacks(item, count);
    const line = `${blockName(item)} × ${stacks ? t("{0} ({1})", count, stacks) : count}`;
    if (item !== "tnt") return line;
    return isWired ? t("{0}, for one filling", line) : t("{0}, for each shot", line);
  });
  const list = element("ul", { class: "parts" }, ...lines.map((line) => element("li", {}, line)));
  const said = element("span", { class: "hint", role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(lines.join("\n"));
      said.textContent = t("Copied.");
    } catch {
      getSelection()?.selectAllChildren(list);
      said.textContent = t("The browser would not copy it. It is selected, for you to copy.");
    }
  };
  return card(
    "parts",
    t("Parts: {0} blocks in all", blocks.length),
    list,
    element(
      "div",
      { class: "buttons" },
      button(t("Copy the list"), copy, { id: "copy-parts" }),
      said,
    ),
  );
}

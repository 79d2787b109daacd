// Blocks and items as players know them, in the page's language.
import labels from "../../data/block-labels.json";
import { front, isDiode, parseState, type State } from "./viewer/blocks";
import { currentLanguage, t } from "./words";

const NAMES = new Map<string, string[]>(Object.entries(labels.names));
const COLUMNS: string[] = ["en", "ja", "zh"];

/** Takes a state or an item's id, with or without "minecraft:". */
export function blockName(state: string): string {
  const { id } = parseState(state);
  return (
    NAMES.get(id)?.[COLUMNS.indexOf(currentLanguage())] ??
    id.replaceAll("_", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase())
  );
}

function wayName(way: string): string {
  const names: Record<string, string> = {
    north: t("north"),
    south: t("south"),
    east: t("east"),
    west: t("west"),
  };
  return names[way] ?? way;
}

function facingText(state: State): string {
  const way = front(state);
  if (isDiode(state)) return t("signal going {0}", wayName(way));
  if (way === "up") return t("facing up");
  return way === "down" ? t("facing down") : t("facing {0}", wayName(way));
}

/** Nothing for what the game sets by itself, such as power and the joins of fences. */
function propertyText(state: State, key: string, value: string): string | undefined {
  if (key === "facing") return facingText(state);
  if (key === "delay") return t("set to {0}", value);
  if (key === "layers") return t("layers: {0}", value);
  if (key === "candles") return t("candles: {0}", value);
  if (key === "bites" && value !== "0") return t("slices eaten: {0}", value);
  if (key === "shape" && value !== "straight") return `${key}=${value}`;
  const texts: Record<string, string> = {
    "open=true": t("open"),
    "open=false": t("shut"),
    "half=top": t("upper half"),
    "half=bottom": t("lower half"),
    "type=top": t("upper half"),
    "type=bottom": t("lower half"),
    "type=double": t("double slab"),
    "axis=x": t("lying east to west"),
    "axis=y": t("upright"),
    "axis=z": t("lying north to south"),
    "face=floor": t("on the floor"),
    "face=wall": t("on a wall"),
    "face=ceiling": t("on the ceiling"),
    "mode=subtract": t("subtracting, with its front torch lit"),
    "waterlogged=true": t("waterlogged"),
  };
  if (state.id.endsWith("campfire")) texts["lit=false"] = t("put out");
  return texts[`${key}=${value}`];
}

/** What a builder has to get right, such as "open, facing north". It may be empty. */
export function stateText(text: string): string {
  const state = parseState(text);
  const { open, ...others } = state.properties;
  return Object.entries({ open, ...others })
    .flatMap(([key, value]) => (value && propertyText(state, key, value)) || [])
    .join(currentLanguage() === "en" ? ", " : "、");
}

/** The name with its state: "Oak Fence Gate (open, facing north)". */
export function blockText(state: string): string {
  const details = stateText(state);
  return details ? t("{0} ({1})", blockName(state), details) : blockName(state);
}

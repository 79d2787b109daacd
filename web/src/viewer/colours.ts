// A colour for each kind of block. The plan's layers and the 3D view share them.

const KINDS: [pattern: RegExp, colour: string][] = [
  [/^water$|^bubble_column$/, "#4a90e8"],
  [/^lava$/, "#f08a24"],
  [/glass|ice$/, "#a9dcea"],
  [/^tnt$|^redstone_(block|wire|torch|wall_torch)$/, "#d9382b"],
  [/^(dispenser|dropper)$/, "#e0a030"],
  [/^sticky_piston$|^slime/, "#79b85a"],
  [/piston/, "#b3a070"],
  [/^(repeater|comparator)$/, "#e6e1d8"],
  [/button$|^lever$/, "#3fc4b4"],
  [/^honey/, "#f0b850"],
  [/obsidian|netherite|^enchanting|^ender|^bedrock$/, "#54466e"],
  [/amethyst/, "#b08ae0"],
  [/iron|chain$|anvil$|^hopper$|^observer$/, "#7c8ba3"],
  [/copper|^lightning_rod$/, "#cf7f5a"],
  [/dirt|^mud$|^soul_|_path$/, "#8a6a4c"],
  [/^grass|leaves$|^lily/, "#6da24e"],
  [/sand/, "#dfd09a"],
  [/^snow|^white_|quartz|skull$|^cake$|^end_rod$/, "#efeee8"],
  [/oak|spruce|birch|jungle|acacia|cherry|chest$|^ladder$|^note_block$|campfire$/, "#bb8f55"],
];

export function colourOf(id: string): string {
  return KINDS.find(([pattern]) => pattern.test(id))?.[1] ?? "#9b9b98";
}

// What a user can type or choose. A field that the command has as a flag bears that flag's name.
import { t } from "./words";

export type Values = Record<string, string>;

export interface Field {
  name: string;
  kind: "line" | "text" | "menu" | "segments" | "tick";
  label: string;
  hint?: string;
  placeholder?: string;
  options?: [value: string, label: string][];
  isNarrow?: boolean;
  /** Whether it applies, given the other fields. */
  when?: (values: Values) => boolean;
}

export function isInBlocks(values: Values): boolean {
  return values.mode === "blocks" || values.cannon === "blocks";
}

function usesMountKit(values: Values): boolean {
  return isInBlocks(values) || (values.vary ?? "").includes("mount");
}

export function hasSpec(values: Values): boolean {
  return values.cannon !== undefined && values.cannon !== "free" && values.cannon !== "blocks";
}

function line(name: string, label: string, placeholder: string, more: Partial<Field> = {}): Field {
  return { name, kind: "line", label, placeholder, ...more };
}

function narrow(name: string, label: string, placeholder: string): Field {
  return line(name, label, placeholder, { isNarrow: true });
}

export function target(): Field {
  return line("target", t("Target"), "X, Y, Z", {
    hint: t("X, Y, Z; or X, Z at any height; or paste an F3+C line."),
  });
}

export function places(): Field[] {
  return [
    line("from", t("Projectile's feet"), t("as in the cannon's file"), {
      when: (values) => !isInBlocks(values),
    }),
    line("site", t("Site"), "X, Y, Z", {
      hint: t("The cell that is to hold the projectile."),
      when: isInBlocks,
    }),
  ];
}

export function mode(): Field {
  const options: Field["options"] = [
    ["free", t("Free offsets")],
    ["blocks", t("In blocks")],
  ];
  return { name: "mode", kind: "segments", label: t("Kind of answer"), options };
}

export function mountBlocks(): Field[] {
  const options: Field["options"] = [
    ["common", t("Common blocks")],
    ["all", t("All blocks")],
  ];
  return [
    {
      name: "blocks",
      kind: "menu",
      label: t("Build with"),
      options,
      isNarrow: true,
      when: usesMountKit,
    },
    { ...narrow("without", t("Leave out"), "chain, anvil"), when: usesMountKit },
  ];
}

export function cannon(ready: [string, string][]): Field[] {
  return [
    {
      name: "cannon",
      kind: "menu",
      label: t("Cannon"),
      options: [...ready, ["own", t("Your own")]],
    },
    {
      name: "spec",
      kind: "text",
      label: t("The cannon's file"),
      hint: t("Drop or paste a spec, a pearl calculator's config or the game's log."),
      when: hasSpec,
    },
  ];
}

export function vary(): Field {
  const options: Field["options"] = [
    ["count,ticks", t("Counts and T")],
    ["count", t("Counts only")],
    ["ticks", t("T only")],
    ["count,ticks,offset", t("Counts, T and offsets")],
    ["count,ticks,mount", t("Counts, T and the mount's blocks")],
  ];
  return { name: "vary", kind: "menu", label: t("What may change"), options };
}

export function table(label: string, hint: string): Field {
  return { name: "table", kind: "text", label, hint };
}

export function centre(): Field {
  return { name: "centre", kind: "tick", label: t("Coordinates name blocks: take the middle") };
}

export function world(): Field[] {
  return [
    narrow("game", t("Game version"), "1.21.10"),
    narrow("ground", t("Ground at Y"), t("none")),
    {
      ...line("cannon-name", t("Which cannon of a config"), t("the first")),
      when: (values) => values.cannon === "own",
    },
  ];
}

export function limits(): Field[] {
  return [
    narrow("max-charges", t("Most charges"), t("no limit")),
    narrow("tolerance", t("Tolerance"), t("in blocks")),
    narrow("floor", t("Stay above Y"), t("none")),
    narrow("ceiling", t("Stay below Y"), t("none")),
    narrow("ticks", t("Flight time T"), "21..71:2"),
  ];
}

export function minimize(): Field {
  const options: Field["options"] = [
    ["", t("default")],
    ["charges", t("fewest charges")],
    ["miss", t("smallest miss")],
    ["ticks", t("shortest flight")],
    ["apex", t("flattest flight")],
    ["sensitivity", t("least moved by errors")],
  ];
  return { name: "minimize", kind: "menu", label: t("Best means"), options, isNarrow: true };
}

export function trial(): Field[] {
  const options: Field["options"] = [
    ["", t("Do not show it")],
    ["x", t("TNT is loose along x")],
    ["z", t("TNT is loose along z")],
    ["x,z", t("TNT is loose along x and z")],
  ];
  return [
    { name: "loose", kind: "menu", label: t("Spread of shots"), options },
    {
      name: "replay",
      kind: "tick",
      label: t("Replay it even without blocks"),
      when: (values) => !isInBlocks(values),
    },
  ];
}

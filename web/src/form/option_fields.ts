// The fields that are not about one kind of cannon.
import { hasCannon, isMachine, type Values } from "../document/values";
import { t } from "../words";
import { type Field, line, menu, narrow, only, place } from "./field";

export function target(): Field {
  return place("target", t("Target"), {
    hint: t("X, Y, Z; or X, Z at any height; or paste an F3+C line."),
  });
}

export function site({ mode }: Values): Field {
  return place("site", t("Where the cannon stands"), {
    word: "site",
    hint:
      mode === "free"
        ? t("The projectile's feet as the charges explode.")
        : t(
            "The block that holds the projectile. A range, like 0, 60..64, 0, lets the search choose.",
          ),
  });
}

export function mode(values: Values): Field {
  const hints: Values = {
    wired: t("A whole cannon, with dispensers, redstone and one button."),
    blocks: t("Only the blocks that hold the TNT. You wire it."),
    free: t("Only numbers: how much TNT, where, and when."),
  };
  return {
    name: "mode",
    kind: "segments",
    label: t("Kind of answer"),
    hint: hints[values.mode ?? ""],
    options: [
      ["wired", t("Wired")],
      ["blocks", t("Mount only")],
      ["free", t("Numbers only")],
    ],
  };
}

export function goal(values: Values): Field {
  const hints: Values = {
    tune: t("The least that has to change for it to hit."),
    aim: t("The best counts and T, whatever they are now."),
    fit: t("Find where its TNT really sits, from shots that it has fired."),
  };
  return {
    name: "goal",
    kind: "segments",
    label: t("What to find"),
    hint: hints[values.goal ?? ""],
    options: [
      ["tune", t("Fewest changes")],
      ["aim", t("Best settings")],
      ["fit", t("Calibrate")],
    ],
  };
}

export function plan(): Field {
  return {
    name: "plan",
    kind: "segments",
    label: t("Which cannon"),
    options: [
      ["mine", t("With my cannon")],
      ["one", t("One new cannon")],
      ["each", t("A cannon for each")],
    ],
  };
}

export function kit(): Field[] {
  return [
    menu("blocks", t("Build with"), [
      ["common", t("Common blocks")],
      ["all", t("All blocks")],
    ]),
    narrow("without", t("Leave out"), { placeholder: "chain, anvil" }),
  ];
}

export function vary(values: Values): Field {
  return menu(
    "vary",
    t("What may change"),
    isMachine(values)
      ? [
          ["count,ticks,mount", t("Dispensers, repeaters and blocks")],
          ["count,ticks", t("Dispensers and repeaters")],
          ["count", t("Dispensers only")],
          ["ticks", t("Repeaters only")],
        ]
      : [
          ["count,ticks", t("Counts and T")],
          ["count", t("Counts only")],
          ["ticks", t("T only")],
          ["count,ticks,offset", t("Counts, T and offsets")],
          ["count,ticks,mount", t("Counts, T and the mount's blocks")],
        ],
    { isNarrow: false },
  );
}

export function targets(): Field {
  return {
    name: "table",
    kind: "text",
    label: t("Targets"),
    hint: t("Paste or drop a spreadsheet's cells, CSV, F3+C lines or waypoints."),
  };
}

export function area(): Field {
  return line("area", t("Or an area, in place of the list"), {
    placeholder: "200..300, 64, -50..50",
  });
}

export function shots(): Field {
  return {
    name: "shots",
    kind: "text",
    label: t("Shots"),
    placeholder: "A,B,ticks,x,y,z\n8,2,41,162,98,8",
    hint: t("A column for each stack's count, then ticks, x, y and z."),
  };
}

export function centre(): Field {
  return { name: "centre", kind: "tick", label: t("Coordinates name blocks: take the middle") };
}

export function tolerance(): Field {
  return narrow("tolerance", t("A hit is within"), { placeholder: t("blocks"), word: "tolerance" });
}

export function game(): Field {
  return narrow("game", t("Game version"), { placeholder: "1.21.10" });
}

export function ground(values: Values): Field {
  const isTrough = values.cannon === "trough" && isMachine(values);
  return narrow("ground", t("Ground at Y"), {
    placeholder: isTrough ? t("under the trough") : t("none"),
  });
}

export function terrain(values: Values): Field[] {
  return [
    {
      name: "terrain",
      kind: "file",
      label: t("Terrain"),
      hint: t("A schematic of the land, for the shot to clear and land on."),
    },
    ...only(Boolean(values.terrain), place("terrain-at", t("The terrain's lowest corner"))),
  ];
}

export function limits(values: Values): Field[] {
  return [
    narrow("max-charges", t("Most charges"), { placeholder: t("no limit"), word: "charges" }),
    ...only(
      hasCannon(values) && !isMachine(values),
      narrow("max-count", t("Most in a stack"), { word: "stack" }),
    ),
    narrow("work-limit", t("Steps to search"), { placeholder: "4e8" }),
    narrow("floor", t("Stay above Y"), { placeholder: t("none") }),
    narrow("ceiling", t("Stay below Y"), { placeholder: t("none") }),
    ...only(
      !isMachine(values),
      narrow("ticks", t("Flight time T"), { placeholder: "21..71:2", word: "t" }),
    ),
  ];
}

export function minimize(): Field {
  return menu("minimize", t("Best means"), [
    ["", t("default")],
    ["charges", t("fewest charges")],
    ["miss", t("smallest miss")],
    ["ticks", t("shortest flight")],
    ["apex", t("flattest flight")],
    ["sensitivity", t("least moved by errors")],
  ]);
}

export function dimension(): Field {
  return menu("dimension", t("Only targets in"), [
    ["", t("any dimension")],
    ["overworld", t("the Overworld")],
    ["the_nether", t("the Nether")],
    ["the_end", t("the End")],
  ]);
}

export function trial(): Field[] {
  const spread = menu("loose", t("Spread of shots"), [
    ["", t("Do not show it")],
    ["x", t("TNT is loose along x")],
    ["z", t("TNT is loose along z")],
    ["x,z", t("TNT is loose along x and z")],
  ]);
  return [
    { ...spread, isNarrow: false },
    { name: "replay", kind: "tick", label: t("Replay it even without blocks") },
  ];
}

// The ways to say what cannon you have.
import { isLog, isMachine, MOST_STACKS, type Values } from "../document/values";
import { blockName } from "../names";
import { stackNames } from "../question/described";
import { t } from "../words";
import { type Field, line, menu, narrow, type Options, only, place } from "./field";

const MOUTHS = ["soul_sand", "stone_slab", "iron_trapdoor", "enchanting_table", "stone"];

export function cannonMenu(values: Values): Field {
  const handed: Options = [["handed", t("The one from an earlier answer")]];
  const options: Options = [
    ["trough", t("A water trough")],
    ["schematic", t("A schematic")],
    ["stacks", t("Stacks of TNT, and repeaters")],
    ["landings", t("I only know where its shots land")],
    ["own", t("A log, a config or JSON")],
    ...(values["spec.handed"] === undefined ? [] : handed),
    ["tnt-cannon.json", t("Example: TNT cannon, five stacks")],
    ["mount.json", t("Example: small TNT cannon, in blocks")],
    ["sand-cannon.json", t("Example: sand cannon")],
    ["pearl-cannon.json", t("Example: four-corner pearl cannon")],
    ["stages.json", t("Example: a cannon in three stages")],
    ["tune.json", t("Example: two stacks in a line")],
    ["unknown-cannon.json", t("Example: two stacks of unknown offsets")],
  ];
  return menu("cannon", t("My cannon"), options, {
    isNarrow: false,
    hint: t("Or drop its schematic anywhere on this page."),
  });
}

function repeaters(name: string): Field {
  return line(name, t("Repeaters before the projectile"), {
    placeholder: "4 4 4 2",
    hint: t("The setting of each, from 1, as it is placed, to 4."),
    word: "t",
  });
}

function trough(): Field[] {
  return [
    place("trough-at", t("The water at the back"), { hint: t("The block that it is in.") }),
    menu("trough-facing", t("It fires"), [
      ["east", t("east")],
      ["south", t("south")],
      ["west", t("west")],
      ["north", t("north")],
    ]),
    menu("trough-water", t("Water"), [
      ["still", t("still")],
      ["flowing", t("flowing")],
    ]),
    narrow("trough-length", t("Blocks of water")),
    narrow("trough-dispensers", t("Dispensers"), { hint: t("Not the projectile's.") }),
    menu(
      "trough-mouth",
      t("The projectile rests on"),
      MOUTHS.map((state) => [state, blockName(state)]),
      { isNarrow: false },
    ),
    repeaters("trough-repeaters"),
  ];
}

export function projectile(): Field {
  return menu("type", t("Projectile"), [
    ["", "TNT"],
    ["falling_block", t("Sand")],
    ["ender_pearl", t("Ender pearl")],
  ]);
}

function stack(name: string): Field[] {
  return [
    place(`feet-${name}`, t("Stack {0}: where its TNT explodes", name), {
      placeholder: t("not known"),
    }),
    narrow(`count-${name}`, t("TNT in {0}", name), { word: "charges" }),
    narrow(`later-${name}`, t("Lit later by, gt"), { placeholder: "0", word: "gt" }),
  ];
}

function stacks(values: Values): Field[] {
  const counts: Options = Array.from({ length: MOST_STACKS }, (_, i) => [`${i + 1}`, `${i + 1}`]);
  return [
    projectile(),
    menu("stacks", t("Stacks"), counts, { word: "stack" }),
    place("feet", t("Projectile's feet"), {
      hint: t("The middle of its underside, as the charges explode."),
    }),
    ...stackNames(values).flatMap(stack),
    ...only(!values.type, repeaters("delay")),
  ];
}

function schematic(): Field[] {
  return [
    {
      name: "schematic",
      kind: "file",
      label: t("Schematic"),
      hint: t("A .litematic, .schem, .schematic or .nbt, with its button."),
    },
    place("at", t("Its lowest corner in the world")),
    place("press", t("The button that fires it"), { placeholder: t("its only one") }),
  ];
}

export function json(values: Values): Field {
  return values.cannon === "own"
    ? {
        name: "spec",
        kind: "text",
        label: t("The cannon's file"),
        hint: t(
          "Paste the game's log from Carpet's /log tnt full, a pearl calculator's config, or JSON.",
        ),
      }
    : { name: "spec", kind: "text", label: t("The cannon as JSON") };
}

function feet(values: Values): Field {
  return place("from", t("Projectile's feet"), {
    placeholder: isLog(values) ? t("as in the log") : t("as in the cannon's file"),
  });
}

/** What describes it, and is always on show. */
export function cannonFields(values: Values): Field[] {
  if (values.cannon === "trough") return trough();
  if (values.cannon === "stacks") return stacks(values);
  if (values.cannon === "schematic") return schematic();
  return [
    ...only(values.cannon === "own", json(values)),
    ...only(!isMachine(values), feet(values)),
    ...only(
      isLog(values),
      narrow("shot", t("Which shot of the log"), { placeholder: t("the last") }),
      narrow("velocity", t("Its own velocity"), { placeholder: t("at rest") }),
    ),
  ];
}

export function facingFields(): Field[] {
  return [
    menu("turn", t("Turn it"), [
      ["", t("no")],
      ["90", t("90° clockwise")],
      ["180", "180°"],
      ["270", t("90° anticlockwise")],
    ]),
    menu("mirror", t("Mirror it"), [
      ["", t("no")],
      ["x", t("east for west")],
      ["z", t("north for south")],
    ]),
  ];
}

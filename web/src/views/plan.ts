// What to build and set for one shot.
import { type Child, element } from "../dom";
import type { Charge, Outline, Seat, Shot } from "../library";
import { coordinates, decimal, missText } from "../numbers";
import { t } from "../words";
import { card, facts, table } from "./pieces";
import { layersCard } from "./plan-layers";
import { partsCard } from "./plan-parts";
import { buildingCard, firingCard, pastingCard } from "./plan-steps";

function repeaterRow(settings: number[]): HTMLElement {
  const icons = settings.map((setting) => element("span", { class: "repeater" }, String(setting)));
  return element(
    "span",
    { class: "repeaters", id: "repeaters" },
    ...(icons.length > 0 ? icons : [t("none")]),
  );
}

function delayLine(kind: Outline["timing"], repeaters: number[]): Child {
  if (kind === "repeaters") return repeaterRow(repeaters);
  if (kind === "too_short") return t("Repeaters alone cannot make an even T.");
  if (repeaters.length === 0)
    return t("No repeaters: two pistons in a row, since repeaters alone cannot make an even T");
  return element(
    "span",
    {},
    repeaterRow(repeaters),
    " ",
    t("then two pistons in a row, since repeaters alone cannot make an even T"),
  );
}

function switchesOn({ switches = [] }: Charge): string {
  return switches.flatMap((isOn, i) => (isOn ? [`#${i + 1}`] : [])).join(" ");
}

function stacks({ charges }: Shot, places: number): HTMLElement {
  const hasSwitches = charges.some((charge) => charge.switches);
  const isStaged = charges.some(({ count, tick }) => count > 0 && tick > 1);
  const titles = [
    t("Stack"),
    t("Count"),
    ...(isStaged ? [t("Light after the first, gt")] : []),
    ...(hasSwitches ? [t("Switches on")] : []),
    t("Feet in the world"),
    t("Offset"),
  ];
  const rows = charges.map((charge) => [
    charge.name,
    element("b", {}, String(charge.count)),
    ...(isStaged ? [charge.count > 0 ? String(charge.tick - 1) : ""] : []),
    ...(hasSwitches ? [switchesOn(charge)] : []),
    ...[charge.position, charge.offset].map((point) =>
      charge.count > 0 ? coordinates(point, places) : "",
    ),
  ]);
  return table("lr", titles, rows);
}

export function planCard(shot: Shot, outline: Outline, repeaters: number[]): HTMLElement {
  const { decimals, timing, rays } = outline;
  const { heading_switches, miss_95, hit_chance, exposure } = shot;
  const isLit = timing !== "unlit";
  return card(
    "plan",
    t("What to set"),
    stacks(shot, decimals),
    facts(
      heading_switches !== undefined && [t("Heading switches"), heading_switches],
      shot.projectile && [t("Projectile's feet"), coordinates(shot.projectile.position, decimals)],
      isLit && [t("Timing"), t("Light the projectile {0} gt after the charges.", shot.ticks - 1)],
      isLit && timing !== "too_long" && [t("Repeaters"), delayLine(timing, repeaters)],
      [t("Landing"), coordinates(shot.landing, 3)],
      miss_95 !== undefined && [
        t("Miss"),
        t("at most {0} blocks, 19 times in 20", missText(miss_95)),
      ],
      hit_chance !== undefined && [
        t("Chance of a hit"),
        t("{0}% of shots hit, with loose TNT", decimal(100 * hit_chance, 0)),
      ],
      [t("Apex"), `Y = ${decimal(shot.apex, 2)}`],
      exposure !== undefined && [t("Exposure"), `${Math.round(exposure * rays)}/${rays}`],
    ),
  );
}

function seatRow(name: string, { primed, shove, first_shove }: Seat, pulse: number): string[] {
  const first =
    shove[0] > 0 ? t("east, at {0} gt", first_shove) : t("west, at {0} gt", first_shove);
  const later = first_shove + pulse;
  return [
    name,
    primed.join(" "),
    first,
    shove[2] > 0 ? t("south, at {0} gt", later) : t("north, at {0} gt", later),
  ];
}

export function loadingCard({ seats, wiring }: Shot, { pistonPulse }: Outline): Child {
  return (
    seats &&
    !wiring &&
    card(
      "loading",
      t("Loading"),
      table(
        "",
        ["TNT", t("Lit in"), t("First shove"), t("Second shove")],
        [
          seatRow(t("Charges"), seats.charges, pistonPulse),
          seatRow(t("Projectile"), seats.projectile, pistonPulse),
        ],
      ),
      element(
        "p",
        { class: "hint" },
        t(
          "Times count from lighting that TNT. Power each piston for {0} gt. Feeding the TNT in and the wiring are up to you.",
          pistonPulse,
        ),
      ),
      element(
        "p",
        { class: "hint" },
        t("Cut the first piston's power before powering the second, even within that tick."),
      ),
      element(
        "p",
        { class: "hint" },
        t(
          "Light all the charges in one tick. Keep your wiring off the line between the two TNT, and power away from gates and trapdoors.",
        ),
      ),
      element(
        "p",
        {},
        t(
          "This is only the mount. A wired cannon does the feeding and the timing for you, from one button.",
        ),
      ),
    )
  );
}

/** All that it takes to build a mount or a wired cannon, and to load or fire it. */
export function planView(shot: Shot, outline: Outline): HTMLElement {
  const { blocks = [], wiring, total_charges } = shot;
  if (blocks.length === 0) return element("div", { class: "plan", hidden: true });
  const filling = blocks.reduce((sum, { items }) => sum + (items?.tnt ?? 0), 0);
  return element(
    "div",
    { class: "plan" },
    partsCard(blocks, wiring ? filling : total_charges + 1, wiring !== undefined),
    layersCard(blocks, shot),
    buildingCard(blocks, shot),
    pastingCard(shot),
    wiring ? firingCard(blocks, shot, wiring) : loadingCard(shot, outline),
  );
}

export function sensitivityCard({ sensitivity, charges }: Shot): Child {
  if (!sensitivity) return undefined;
  const row = (stack: string, change: string, move: number[]): string[] => [
    stack,
    change,
    Math.hypot(...move).toFixed(3),
    coordinates(move, 3),
  ];
  const rows = sensitivity.charges.flatMap(({ name, count, offset }, k) => [
    row(name, t("one charge more"), count),
    ...(charges[k]?.count
      ? offset.map((move, axis) => row("", t("offset {0} + 0.01", "xyz".charAt(axis)), move))
      : []),
  ]);
  return element(
    "details",
    { class: "card", id: "sensitivity" },
    element("summary", {}, t("How far a small change moves the landing")),
    table(
      "llr",
      [t("Stack"), t("Change"), t("Blocks"), "x, y, z"],
      [row("T", t("one tick more"), sensitivity.ticks), ...rows],
    ),
  );
}

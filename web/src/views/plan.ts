// What to build and set for one shot.
import { type Child, element } from "../dom";
import type { Charge, Outline, Seat, Shot } from "../library";
import { coordinates, decimal } from "../numbers";
import { t } from "../words";
import { card, facts, table } from "./pieces";

const LONGEST_FUSE = 80;
const LONGEST_SETTING = 4;
const TWO_PISTONS = 5;
const PISTON_PULSE = 4;
const RAYS = 27;

function repeaterRow(delay: number): HTMLElement {
  const settings: number[] = [];
  for (let left = delay / 2; left > 0; left -= LONGEST_SETTING)
    settings.push(Math.min(left, LONGEST_SETTING));
  const icons = settings.map((setting) => element("span", { class: "repeater" }, String(setting)));
  return element(
    "span",
    { class: "repeaters", id: "repeaters" },
    ...(icons.length > 0 ? icons : [t("none")]),
  );
}

function repeaters(delay: number): Child {
  if (delay % 2 === 0) return repeaterRow(delay);
  if (delay < TWO_PISTONS) return t("Repeaters alone cannot make an even T.");
  return element(
    "span",
    {},
    repeaterRow(delay - TWO_PISTONS),
    t("then two pistons in a row, since repeaters alone cannot make an even T"),
  );
}

function switchesOn({ switches = [] }: Charge): string {
  return switches.flatMap((isOn, i) => (isOn ? [`#${i + 1}`] : [])).join(" ");
}

function stacks({ charges }: Shot, places: number): HTMLElement {
  const hasSwitches = charges.some((charge) => charge.switches);
  const titles = [
    t("Stack"),
    t("Count"),
    ...(hasSwitches ? [t("Switches on")] : []),
    t("Feet in the world"),
    t("Offset"),
  ];
  const rows = charges.map((charge) => [
    charge.name,
    element("b", {}, String(charge.count)),
    ...(hasSwitches ? [switchesOn(charge)] : []),
    ...[charge.position, charge.offset].map((point) =>
      charge.count > 0 ? coordinates(point, places) : "",
    ),
  ]);
  return table("lr", titles, rows);
}

export function planCard(shot: Shot, { decimals, isTnt }: Outline): HTMLElement {
  const delay = shot.ticks - 1;
  return card(
    "plan",
    t("What to set"),
    stacks(shot, decimals),
    facts(
      shot.projectile && [t("Projectile's feet"), coordinates(shot.projectile.position, decimals)],
      isTnt && [t("Timing"), t("Light the projectile {0} gt after the charges.", delay)],
      isTnt && shot.ticks <= LONGEST_FUSE && [t("Repeaters"), repeaters(delay)],
      [t("Landing"), coordinates(shot.landing, 3)],
      [t("Apex"), `Y = ${decimal(shot.apex, 2)}`],
      shot.exposure !== undefined && [t("Exposure"), `${Math.round(shot.exposure * RAYS)}/${RAYS}`],
    ),
  );
}

function seatRow(name: string, { primed, shove, first_shove }: Seat): string[] {
  const first =
    shove[0] > 0 ? t("east, at {0} gt", first_shove) : t("west, at {0} gt", first_shove);
  const later = first_shove + PISTON_PULSE;
  return [
    name,
    primed.join(" "),
    first,
    shove[2] > 0 ? t("south, at {0} gt", later) : t("north, at {0} gt", later),
  ];
}

export function loadingCard({ seats }: Shot): Child {
  return (
    seats &&
    card(
      "loading",
      t("Loading"),
      table(
        "",
        ["TNT", t("Lit in"), t("First shove"), t("Second shove")],
        [seatRow(t("Charges"), seats.charges), seatRow(t("Projectile"), seats.projectile)],
      ),
      element(
        "p",
        { class: "hint" },
        t(
          "Times count from lighting that TNT. Power each piston for 4 gt. Feeding the TNT in and the wiring are up to you.",
        ),
      ),
      element(
        "p",
        { class: "hint" },
        t("Cut the first piston's power before powering the second, even within that tick."),
      ),
    )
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

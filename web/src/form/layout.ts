// Which fields a question has, and where. Only these take part in it.
import { goalOf, hasCannon, hasJson, isLog, isMachine, type Values } from "../document/values";
import { t } from "../words";
import { cannonFields, cannonMenu, facingFields, json, projectile } from "./cannon_fields";
import { type Field, line, only } from "./field";
import * as option from "./option_fields";

export interface Layout {
  main: Field[];
  /** These two are folded away. */
  more: Field[];
  advanced: Field[];
}

function newCannon(values: Values): Field[] {
  return [
    option.site(values),
    option.mode(values),
    ...(values.mode === "free" ? [projectile()] : option.kit()),
  ];
}

function mainFields(values: Values): Field[] {
  const cannon = [cannonMenu(values), ...cannonFields(values)];
  if (values.job === "build") return [option.target(), ...newCannon(values), option.game()];
  if (values.job === "list")
    return [
      option.targets(),
      ...only(values.plan === "one", option.area()),
      option.plan(),
      ...(hasCannon(values) ? cannon : newCannon(values)),
    ];
  const goal = goalOf(values);
  const choice = only(!isMachine(values), option.goal(values));
  if (goal === "fit")
    return [
      option.shots(),
      ...choice,
      ...cannon,
      option.ground(values),
      option.game(),
      option.centre(),
    ];
  return [
    option.target(),
    ...choice,
    ...cannon,
    ...only(goal === "tune", option.vary(values)),
    ...only(goal === "tune" && (values.vary ?? "").includes("mount"), ...option.kit()),
    option.tolerance(),
    option.ground(values),
  ];
}

function furtherFields(values: Values): Field[] {
  const goal = goalOf(values);
  const isConfig = hasCannon(values) && values.cannon === "own" && !isLog(values);
  const always = [
    option.game(),
    option.ground(values),
    ...only(
      isConfig,
      line("cannon-name", t("Which cannon of a config"), { placeholder: t("the first") }),
    ),
    ...option.terrain(values),
    option.centre(),
  ];
  if (goal === "fit") return always;
  const isList = values.job === "list";
  const isRanked = goal !== "tune" && !isMachine(values) && !(isList && values.plan === "one");
  const isWired = !hasCannon(values) && values.mode === "wired";
  return [
    option.tolerance(),
    ...option.limits(values),
    ...only(isRanked, option.minimize()),
    ...only(isList, option.dimension()),
    ...only(hasCannon(values), ...facingFields()),
    ...always,
    ...only(!isList && !isMachine(values) && !isWired, ...option.trial()),
  ];
}

export function layoutOf(values: Values): Layout {
  const main = mainFields(values);
  const isElsewhere = ({ name }: Field): boolean => !main.some((field) => field.name === name);
  return {
    main,
    more: furtherFields(values).filter(isElsewhere),
    advanced: only(hasCannon(values) && hasJson(values), json(values)).filter(isElsewhere),
  };
}

export function fieldsOf(values: Values): Field[] {
  const { main, more, advanced } = layoutOf(values);
  return [...main, ...more, ...advanced];
}

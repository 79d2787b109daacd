// Reading and editing the document. It holds only what the user gave; examples fill in the rest.
import { fieldsOf } from "../form/layout";
import { exampleCannon, examplesFor } from "./examples";
import { isMachine, JOBS, type Values } from "./values";

/** Each cannon has its own of these, so that trying another overwrites nothing. */
const OF_EACH_CANNON = ["spec", "goal", "vary", "from", "turn", "mirror"];

function cannonOf(kept: Values): string {
  return kept.cannon ?? exampleCannon(kept);
}

export function keyOf(kept: Values, name: string): string {
  const cannon = cannonOf(kept);
  return OF_EACH_CANNON.includes(name) && cannon !== "own" ? `${name}.${cannon}` : name;
}

/** What the fields show, and so what is solved. */
export function shown(kept: Values): Values {
  const typed: Values = { ...kept, cannon: cannonOf(kept) };
  for (const name of OF_EACH_CANNON) {
    const value = kept[keyOf(kept, name)];
    if (value === undefined) delete typed[name];
    else typed[name] = value;
  }
  const values = { ...examplesFor(typed), ...typed };
  return { vary: isMachine(values) ? "count,ticks,mount" : "count,ticks", ...values };
}

function asked(kept: Values, job: string): string[] {
  const values = shown({ ...kept, job });
  return fieldsOf(values).flatMap(({ name }) => [name, values[name] ?? ""]);
}

/** A change of undefined brings the example back. A tab's choice lasts while its question does. */
export function edited(kept: Values, changes: Record<string, string | undefined>): Values {
  let next = { ...kept };
  for (const name of ["job", "cannon"]) if (changes[name]) next[name] = changes[name];
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) delete next[keyOf(next, name)];
    else next[keyOf(next, name)] = value;
  }
  for (const job of JOBS.filter((one) => `choice.${one}` in kept)) {
    const [before, after] = [asked(kept, job), asked(next, job)];
    if (before.length !== after.length || before.some((text, i) => text !== after[i]))
      next = withChoice(next, job, undefined);
  }
  return next;
}

/** The rank of an answer, from 0, and the share of the work limit that had been spent on the list
 * that it was chosen from. */
export interface Choice {
  rank: number;
  effort: number;
}

export function withChoice(kept: Values, job: string, choice: Choice | undefined): Values {
  const { [`choice.${job}`]: _, [`effort.${job}`]: __, ...next } = kept;
  if (choice) next[`choice.${job}`] = String(choice.rank + 1);
  if (choice && choice.effort < 1) next[`effort.${job}`] = String(choice.effort);
  return next;
}

export function choiceOf(values: Values): Choice | undefined {
  const rank = Number(values[`choice.${values.job}`]) - 1;
  const effort = Number(values[`effort.${values.job}`]);
  if (!Number.isInteger(rank) || rank < 0) return undefined;
  return { rank, effort: effort > 0 && effort < 1 ? effort : 1 };
}

/** Makes an answer's cannon the user's. It is saved as it stands, so nothing is left to turn. */
export function handedOver(kept: Values, design: string, target: string, to: Values): Values {
  return edited(kept, {
    ...Object.fromEntries(OF_EACH_CANNON.map((name) => [name, undefined])),
    cannon: "handed",
    spec: JSON.stringify(JSON.parse(design)),
    "handed-target": target,
    ...to,
  });
}

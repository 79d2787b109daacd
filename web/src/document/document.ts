// Reading and editing the document. It holds only what the user gave; examples fill in the rest.
import { exampleCannon, examplesFor } from "./examples";
import { CHOICE, EFFORT, isMachine, type Values } from "./values";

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

/** A change of undefined brings the example back. Any change but of tab undoes the choice of an
 * answer, which only the tab that it was made in goes by. */
export function edited(kept: Values, changes: Record<string, string | undefined>): Values {
  const next = { ...kept };
  if (Object.keys(changes).some((name) => name !== "job"))
    for (const name of [CHOICE, EFFORT, "chosen-in"]) delete next[name];
  for (const name of ["job", "cannon"]) if (changes[name]) next[name] = changes[name];
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) delete next[keyOf(next, name)];
    else next[keyOf(next, name)] = value;
  }
  return next;
}

export function withChoice(kept: Values, rank: number, effort: number): Values {
  return edited(kept, {
    [CHOICE]: String(rank + 1),
    [EFFORT]: effort < 1 ? String(effort) : undefined,
    "chosen-in": kept.job ?? "build",
  });
}

export function choiceOf(values: Values): { rank: number; effort: number } | undefined {
  const rank = Number(values[CHOICE]) - 1;
  const effort = Number(values[EFFORT]);
  if (!Number.isInteger(rank) || rank < 0 || (values["chosen-in"] ?? values.job) !== values.job)
    return undefined;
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

// The answer to a search for one target.

import type { Parts } from "../background";
import { button, type Child, element } from "../dom";
import type { Message, Outline, Replay, Result, Shot } from "../library";
import { coordinates, decimal, missText } from "../numbers";
import { t } from "../words";
import { asBuiltCard } from "./as_built";
import { cannonCard } from "./cannon";
import { changeTexts, loadText } from "./changes";
import { downloadsCard } from "./downloads";
import { glossaryCard } from "./glossary";
import {
  againButton,
  type Context,
  card,
  certainty,
  facts,
  figures,
  notes,
  picture,
  spreadFacts,
  table,
  verdict,
} from "./pieces";
import { planCard, planView, sensitivityCard } from "./plan";

/** The chosen solution. */
interface Chosen {
  shot: Shot;
  outline: Outline;
  rank: number;
}

function hitText({ changes, total_charges, ticks }: Shot): string {
  const count = changes?.length;
  if (count === 0) return t("It already hits, and needs no change");
  if (count) return count === 1 ? t("Hit with 1 change") : t("Hit with {0} changes", count);
  if (total_charges === 1) return t("Hit with 1 charge at T = {0}", ticks);
  return t("Hit with {0} charges at T = {1}", total_charges, ticks);
}

function missedText(shot: Shot, { standing }: Context): string {
  if (standing === "improving") return t("No hit yet");
  const percent = decimal(100 * (shot.hit_chance ?? 0), 0);
  return shot.shots && shot.hit_chance
    ? t("No sure hit: about {0}% of its shots hit", percent)
    : t("No hit. This is the closest.");
}

/** A machine's replay is one shot of many, and its setting was judged by them all. */
function replayedMiss(parts: Parts, { shot, outline }: Chosen): number | undefined {
  const miss = parts.last<Replay>("replay")?.miss ?? 0;
  return outline.isHit && !shot.shots && miss > outline.tolerance ? miss : undefined;
}

/** The badge already says that the search has no proof. */
function remarks(parts: Parts, name: string, { standing }: Context): Message[] {
  const messages = parts.all<Message>(name).filter(({ code }) => code !== "work_limit");
  return name === "reason" && standing === "improving" ? [] : messages;
}

function shotFigures(shot: Shot): HTMLElement {
  const { shots, hit_chance = 0, radius_95 } = shot;
  return figures(
    ["total-charges", t("Charges"), String(shot.total_charges)],
    ["flight-time", t("Flight time T"), String(shot.ticks), "gt"],
    shots && radius_95
      ? ["hit-chance", t("Chance of a hit"), `${decimal(100 * hit_chance, 0)}%`]
      : ["miss", t("Miss"), missText(shot.miss), t("blocks")],
    ["range", t("Range"), decimal(shot.range, 1), t("blocks")],
  );
}

function summary(parts: Parts, result: Result, chosen: Chosen, context: Context): HTMLElement {
  const { shot, outline, rank } = chosen;
  const changes = changeTexts(shot, outline.decimals);
  const single = changes.length > 1 ? result.single_change : undefined;
  const astray = replayedMiss(parts, chosen);
  const isHit = outline.isHit && astray === undefined;
  const proof = outline.isHit ? t("proven best") : t("none is closer");
  const again = againButton(context);
  return verdict(
    isHit ? "good" : context.standing === "improving" ? "open" : "bad",
    astray !== undefined
      ? t("The formulas hit, but in the game it misses by {0} blocks", missText(astray))
      : isHit
        ? hitText(shot)
        : missedText(shot, context),
    rank > 0 ? t("choice {0}", rank + 1) : certainty(context, result.proven ? proof : undefined),
    notes(remarks(parts, "reason", context), context, "remedy"),
    changes.length > 0 &&
      element("ul", { id: "changes" }, ...changes.map((text) => element("li", {}, text))),
    single &&
      element(
        "p",
        { class: "hint" },
        t(
          "The best that one change can do: {0}, which misses by {1}.",
          changeTexts(single, outline.decimals).join("; "),
          missText(single.miss),
        ),
      ),
    shotFigures(shot),
    notes(remarks(parts, "warning", context), context),
    again && element("div", {}, again),
  );
}

function replayCard(parts: Parts, shot: Shot, context: Context): Child {
  const replay = parts.last<Replay>("replay");
  const said = new Set(parts.all<Message>("warning").map(({ code }) => code));
  // The loading card has said what a mount's pistons do.
  if (shot.seats) said.add("pistons_rest");
  const news = notes(
    parts.all<Message>("replay-note").filter(({ code }) => !said.has(code)),
    context,
    "replay-note",
  );
  const spread = replay?.spread;
  return (
    (replay ?? news) &&
    card(
      "replayed",
      t("Replayed as the game plays it"),
      facts(
        replay?.landing && [t("Landing"), coordinates(replay.landing, 3)],
        replay?.miss !== undefined && [t("Miss"), missText(replay.miss)],
        ...spreadFacts(spread, 1),
      ),
      news,
    )
  );
}

function choicesCard({ solutions }: Result, { rank, outline }: Chosen, context: Context): Child {
  const detail = (shot: Shot): string => {
    if (shot.changes) return changeTexts(shot, outline.decimals).join("; ");
    return shot.blocks ? t("{0} blocks", shot.blocks.length) : loadText(shot.charges);
  };
  const rows = solutions.map((shot, i) => [
    button(String(i + 1), () => context.chooseRank(i), {
      id: `choice-${i + 1}`,
      class: "choice",
      "aria-pressed": String(i === rank),
      "aria-label": t("choice {0}", i + 1),
    }),
    String(shot.total_charges),
    String(shot.ticks),
    missText(shot.miss),
    decimal(shot.apex, 1),
    detail(shot),
  ]);
  return (
    rows.length > 1 &&
    card(
      "choices",
      t("Other choices"),
      table("lrrrr", ["", t("Charges"), "T", t("Miss"), t("Apex"), ""], rows),
    )
  );
}

function noShotView(parts: Parts, context: Context): Child[] {
  const isOpen = context.standing === "improving";
  return [
    verdict(
      isOpen ? "open" : "bad",
      isOpen ? t("No hit yet") : t("No hit"),
      undefined,
      notes(remarks(parts, "reason", context), context, "remedy"),
      notes(remarks(parts, "warning", context), context),
      context.standing === "stopped" && element("div", {}, againButton(context)),
    ),
    asBuiltCard(parts, context),
    cannonCard(parts, parts.last("as-built")),
    picture(parts, "reach", t("A map of what the cannon can reach")),
  ];
}

export function solutionView(parts: Parts, context: Context): Child[] {
  const result = parts.last<Result>("result");
  const outline = parts.last<Outline>("outline");
  // A link may choose one that this answer lacks.
  const rank = result?.solutions[context.rank] ? context.rank : 0;
  const shot = result?.solutions[rank];
  if (!result || !outline || !shot) return noShotView(parts, context);
  const repeaters = [...(parts.bytes("repeaters")[0] ?? [])];
  const chosen = { shot, outline, rank };
  const isMachine = shot.charges.length === 0;
  const settings = !isMachine && planCard(shot, outline, repeaters);
  return [
    summary(parts, result, chosen, context),
    !shot.wiring && settings,
    cannonCard(parts, parts.last("replay"), shot.changes),
    asBuiltCard(parts, context),
    downloadsCard(parts, context),
    shot.blocks && planView(shot, outline),
    shot.wiring && settings,
    picture(parts, "side", t("The flight from the side")),
    !shot.blocks && !isMachine && picture(parts, "mount", t("The mount, layer by layer")),
    picture(parts, "above", t("The flight from above")),
    replayCard(parts, shot, context),
    picture(parts, "spread", t("The spread of shots")),
    picture(parts, "reach", t("A map of what the cannon can reach")),
    choicesCard(result, chosen, context),
    sensitivityCard(shot),
    glossaryCard(),
  ];
}

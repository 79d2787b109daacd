// The answer to a search: design, aim or tune.

import type { Parts } from "../background";
import { button, type Child, element } from "../dom";
import type { Message, Outline, Replay, Result, Shot } from "../library";
import { coordinates, decimal, missText } from "../numbers";
import { t } from "../words";
import { changeTexts, loadText } from "./changes";
import { downloadsCard } from "./downloads";
import { type Actions, card, facts, figures, notes, picture, table, verdict } from "./pieces";
import { loadingCard, planCard, sensitivityCard } from "./plan";

function headline(result: Result, shot: Shot): string {
  if (result.status === "miss") return t("No hit. This is the closest.");
  const changes = shot.changes?.length;
  if (changes === 0) return t("It already hits, and needs no change");
  if (changes) return changes === 1 ? t("Hit with 1 change") : t("Hit with {0} changes", changes);
  if (shot.total_charges === 1) return t("Hit with 1 charge at T = {0}", shot.ticks);
  return t("Hit with {0} charges at T = {1}", shot.total_charges, shot.ticks);
}

function certainty(result: Result, rank: number): string {
  if (rank > 0) return t("choice {0}", rank + 1);
  if (!result.proven) return t("the best found, not proven");
  return result.status === "hit" ? t("proven best") : t("none is closer");
}

function summary(
  parts: Parts,
  result: Result,
  rank: number,
  shot: Shot,
  places: number,
): HTMLElement {
  const changes = changeTexts(parts, shot, places);
  const single = changes.length > 1 ? result.single_change : undefined;
  return verdict(
    result.status === "hit" ? "good" : "bad",
    headline(result, shot),
    certainty(result, rank),
    notes(parts.all<Message>("reason")),
    changes.length > 0 &&
      element("ul", { id: "changes" }, ...changes.map((text) => element("li", {}, text))),
    single &&
      element(
        "p",
        { class: "hint" },
        t(
          "The best that one change can do: {0}, which misses by {1}.",
          changeTexts(parts, single, places).join("; "),
          missText(single.miss),
        ),
      ),
    figures(
      ["total-charges", t("Charges"), String(shot.total_charges)],
      ["flight-time", t("Flight time T"), String(shot.ticks), "gt"],
      ["miss", t("Miss"), missText(shot.miss), t("blocks")],
      ["range", t("Range"), decimal(shot.range, 1), t("blocks")],
    ),
    notes(parts.all<Message>("warning")),
  );
}

function replayCard(parts: Parts, shot: Shot): Child {
  const replay = parts.last<Replay>("replay");
  const said = new Set(parts.all<Message>("warning").map(({ code }) => code));
  // The loading card has said what a mount's pistons do.
  if (shot.seats) said.add("pistons_rest");
  const remarks = notes(parts.all<Message>("replay-note").filter(({ code }) => !said.has(code)));
  const spread = replay?.spread;
  return (
    (replay ?? remarks) &&
    card(
      "replayed",
      t("Replayed as the game plays it"),
      facts(
        replay && [t("Landing"), coordinates(replay.landing, 3)],
        replay?.miss !== undefined && [t("Miss"), missText(replay.miss)],
        spread && [
          t("Spread"),
          t(
            "95% of {0} shots land within {1} blocks of their mean",
            spread.shots,
            missText(spread.radius_95),
          ),
        ],
        typeof spread?.hit_chance === "number" && [
          t("Chance of a hit"),
          `${decimal(100 * spread.hit_chance, 1)}%`,
        ],
      ),
      remarks,
    )
  );
}

function choicesCard(
  parts: Parts,
  { solutions }: Result,
  rank: number,
  places: number,
  actions: Actions,
): Child {
  const detail = (shot: Shot): string => {
    if (shot.blocks) return t("{0} blocks", shot.blocks.length);
    if (shot.changes) return changeTexts(parts, shot, places).join("; ");
    return loadText(shot.charges);
  };
  const rows = solutions.map((shot, i) => [
    button(String(i + 1), () => actions.chooseRank(i), {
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

export function solutionView(parts: Parts, chosenRank: number, actions: Actions): Child[] {
  const result = parts.last<Result>("result");
  const outline = parts.last<Outline>("outline");
  // A choice made in the last answer may not exist in this one.
  const rank = result?.solutions[chosenRank] ? chosenRank : 0;
  const shot = result?.solutions[rank];
  const reach = picture(parts, "reach", t("A map of what the cannon can reach"));
  if (!result || !outline || !shot)
    return [verdict("bad", t("No hit"), undefined, notes(parts.all<Message>("reason"))), reach];
  const mount = picture(parts, "mount", t("The mount, layer by layer"));
  return [
    summary(parts, result, rank, shot, outline.decimals),
    planCard(shot, outline, [...(parts.bytes("repeaters")[0] ?? [])]),
    picture(parts, "side", t("The flight from the side")),
    mount,
    loadingCard(shot, outline),
    picture(parts, "above", t("The flight from above")),
    replayCard(parts, shot),
    picture(parts, "spread", t("The spread of shots")),
    reach,
    choicesCard(parts, result, rank, outline.decimals, actions),
    sensitivityCard(shot),
    downloadsCard(parts, mount !== undefined, actions),
  ];
}

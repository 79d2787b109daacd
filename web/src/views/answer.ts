// The view that answers the document's question.

import type { Parts } from "../background";
import { goalOf } from "../document/values";
import { button, byId, type Child, element } from "../dom";
import type { Message } from "../library";
import { t } from "../words";
import { asBuiltView } from "./as_built";
import { calibrationView } from "./calibration";
import { coverageView } from "./coverage";
import { listView } from "./list";
import { againButton, type Context, notes, verdict } from "./pieces";
import { solutionView } from "./solution";

function viewOf(parts: Parts, context: Context): Child[] {
  const { values, standing } = context;
  if (values.job === "list")
    return values.plan === "one" ? coverageView(parts, context) : listView(parts, context);
  if (goalOf(values) === "fit") return calibrationView(parts, context);
  if (parts.has("result")) return solutionView(parts, context);
  return standing === "stopped" ? [] : asBuiltView(parts, context);
}

export function answerView(parts: Parts, context: Context): Child[] {
  const view = viewOf(parts, context);
  return view.length > 0
    ? view
    : [verdict("open", t("Stopped"), undefined, element("div", {}, againButton(context)))];
}

/** For beside the target, since on a phone the answer is a screen away. */
export function shortAnswer(parts: Parts, context: Context): Child[] {
  const headline = document.getElementById("verdict");
  const reasons = context.standing === "improving" ? [] : parts.all<Message>("reason");
  if (reasons.length > 0) return [notes(reasons, context, "beside")];
  const go = (): void => byId("verdict").focus();
  return [headline ? button(`${headline.textContent} ↓`, go, { class: "quiet jump" }) : undefined];
}

/** `cause` is a text if the worker crashed. */
export function failureView(cause: Message | string, context: Context): HTMLElement {
  return typeof cause === "string"
    ? verdict("bad", t("The solver failed in this browser"), undefined, element("p", {}, cause))
    : verdict("bad", t("This cannot be solved as it stands"), undefined, notes([cause], context));
}

export function waitingView(): HTMLElement {
  return verdict("open", t("The answer comes once the marked field is filled in"), undefined);
}

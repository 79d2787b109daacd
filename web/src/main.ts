// Joins the document, the form, the worker and the answer.

import { type Answer, Background, type Parts } from "./background";
import { type Choice, choiceOf, edited, handedOver, shown, withChoice } from "./document/document";
import { Versions } from "./document/history";
import { goalOf, hasCannon, type Values } from "./document/values";
import { Form } from "./form/form";
import { changesFrom } from "./form/opening";
import { drawFrame, showPlace } from "./frame";
import type { Message } from "./library";
import { Output } from "./output";
import { blamedField } from "./question/blame";
import { Complaint } from "./question/complaint";
import { questionOf } from "./question/question";
import type { Offer } from "./question/remedies";
import { answerView, failureView, shortAnswer, waitingView } from "./views/answer";
import { type Context, messageText, offerButtons, type Standing } from "./views/pieces";
import { loadWordings } from "./words";

const TYPING_PAUSE_MS = 120;

const background = new Background();
const output = new Output(() => background.stop());
const versions = new Versions(follow);
const form = new Form({
  type: (name, value) => versions.change(editedField(name, value), name),
  choose: (name, value) => versions.change(editedField(name, value)),
  open: openFile,
});
let values: Values = {};
let drawnWidth = 0;
let typingTimer = 0;

/** Once its fields are touched, the example cannon is the user's, in every tab. */
function editedField(name: string, value: string): Values {
  if (name === "cannon" && value === "landings")
    return edited(versions.kept, { job: "fix", cannon: "stacks", goal: "fit" });
  const isAboutCannon = hasCannon(values) && !["target", "table", "plan"].includes(name);
  return edited(versions.kept, { ...(isAboutCannon && { cannon: values.cannon }), [name]: value });
}

async function openFile(droppedOn: string | undefined, file: File): Promise<void> {
  try {
    const changes = await changesFrom(file, values, droppedOn);
    versions.change(edited(versions.kept, changes));
  } catch (error) {
    if (!(error instanceof Complaint)) throw error;
    form.refuseFile(error.field, error.message);
  }
}

function take({ changes, focus }: Offer): void {
  const cannon = hasCannon(values) ? { cannon: values.cannon } : {};
  if (Object.keys(changes).length > 0)
    versions.change(edited(versions.kept, { ...cannon, ...changes }));
  if (focus) form.focus(focus);
}

function chosen(choice: Choice | undefined): Values {
  return withChoice(versions.kept, values.job ?? "", choice);
}

function contextOf(standing: Standing, effort: number): Context {
  return {
    values,
    standing,
    rank: choiceOf(values)?.rank ?? 0,
    take,
    chooseRank: (rank) => versions.change(chosen({ rank, effort })),
    searchAgain: () => versions.change(chosen(undefined)),
    handOver(design, to, target = values.target ?? "") {
      versions.change(handedOver(versions.kept, design, target, to));
      form.focus(to.job === "list" ? "table" : "target");
    },
  };
}

function present(parts: Parts, standing: Standing, effort: number): void {
  const context = contextOf(standing, effort);
  form.clearRemarks();
  output.show(standing === "improving" ? "improving" : "ready", answerView(parts, context));
  form.advise("target", ...shortAnswer(parts, context));
}

function complain(field: string, text: string): void {
  form.clearRemarks();
  form.showError(field, text);
  output.withdraw(...(document.getElementById("verdict") ? [] : [waitingView()]));
}

function refuse(error: Message, step: string): void {
  const field = blamedField(values, error, step);
  const context = contextOf("final", 1);
  if (field) {
    complain(field, messageText(error, field === "spec"));
    form.advise(field, offerButtons(error, context, "mend", field));
  } else {
    form.clearRemarks();
    output.show("ready", [failureView(error, context)]);
  }
}

/** `interim` is the last answer that the search gave on its way. */
function finish(answer: Answer, interim: { parts: Parts; effort: number } | undefined): void {
  const error = answer.parts.last<Message>("error");
  if (answer.ending === "crashed") {
    output.show("ready", [failureView(answer.cause, contextOf("final", 1))]);
  } else if (answer.ending === "refused" && error) {
    refuse(error, answer.at);
  } else if (answer.ending === "done") {
    const effort = choiceOf(values)?.effort ?? 1;
    present(answer.parts, effort < 1 ? "stopped" : "final", effort);
  } else if (interim) {
    // So that a reload or a link shows this answer, and not the one that would have followed.
    versions.amend(chosen({ rank: 0, effort: interim.effort }));
    values = shown(versions.kept);
    present(interim.parts, "stopped", interim.effort);
  } else {
    present(answer.parts, "stopped", 1);
  }
}

async function solve(): Promise<void> {
  let interim: { parts: Parts; effort: number } | undefined;
  drawnWidth = output.pictureWidth;
  try {
    const answer = await background.ask(questionOf(values, drawnWidth), {
      progress: (fraction) => output.progress(fraction),
      interim(parts, effort) {
        interim = { parts, effort };
        present(parts, "improving", effort);
      },
    });
    if (answer.ending !== "replaced") finish(answer, interim);
  } catch (error) {
    if (!(error instanceof Complaint)) throw error;
    complain(error.field, error.message);
  }
}

/** Brings the whole page into line with the document. */
function follow(): void {
  const earlier = values;
  values = shown(versions.kept);
  background.stop("replaced");
  if (values.job !== earlier.job || goalOf(values) !== goalOf(earlier)) output.clear();
  output.wait();
  showPlace(versions, values, (job) => versions.change(edited(versions.kept, { job })));
  form.show(values);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(solve, versions.isTyping ? TYPING_PAUSE_MS : 0);
}

function start(): void {
  drawFrame(start);
  follow();
}

addEventListener("resize", () => {
  const hasChanged = Math.abs(output.pictureWidth - drawnWidth) > drawnWidth / 8;
  if (hasChanged && output.hasPictures && values.job !== "list") follow();
});
addEventListener("keydown", (event) => {
  const isText = event.target instanceof Element && event.target.matches("[type=text], textarea");
  if (isText || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  document.getElementById(event.shiftKey ? "redo" : "undo")?.click();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  const field = event.target instanceof Element ? event.target.closest("[data-field]") : null;
  void openFile(field?.getAttribute("data-field") ?? undefined, file);
});
loadWordings().then(start).catch(reportError);

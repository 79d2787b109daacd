// One field on the page: its label, its controls, and what is said beside it.

import type { Values } from "../document/values";
import { button, type Child, element, refill } from "../dom";
import { manualLink } from "../views/pieces";
import { t } from "../words";
import type { Field } from "./field";

/** A text box that holds more than this makes typing slow. */
const LONGEST_SHOWN = 200_000;

/** F3+C, F3+I, or a minimap's waypoint. */
const GAME_LINE = /^\s*\/?(execute|tp|teleport|setblock|summon) |waypoint|\[.*\bx:/;

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export interface Edits {
  type(name: string, value: string): void;
  choose(name: string, value: string): void;
  open(name: string, file: File): void;
}

function makeInputs({ name, kind, options = [] }: Field): Input[] {
  const shared = { id: name, name, "aria-describedby": `${name}-error ${name}-hint` };
  const typed = { ...shared, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const choices = options.map(([value, label]) => element("option", { value }, label));
  switch (kind) {
    case "line":
      return [element("input", { ...typed, type: "text" })];
    case "text":
      return [element("textarea", { ...typed, rows: "7", wrap: "off" })];
    case "tick":
      return [element("input", { ...shared, type: "checkbox", value: "on" })];
    case "menu":
      return [element("select", shared, ...choices)];
    case "file":
      return [];
    case "segments":
      return options.map(([value]) =>
        element("input", { ...shared, type: "radio", id: `${name}-${value}`, value }),
      );
  }
}

/** A line break may have become a space. */
function lastLine(pasted: string): string {
  return (
    pasted
      .trim()
      .split(/\s+(?=\/\w)|[\r\n]+/)
      .at(-1) ?? ""
  );
}

function isToggle(input: Input): input is HTMLInputElement {
  return input.type === "checkbox" || input.type === "radio";
}

export class Control {
  readonly box: HTMLElement;
  private readonly inputs: Input[];
  private readonly error: HTMLElement;
  private readonly advice: HTMLElement;
  private readonly hint: HTMLElement;
  private readonly chosenFile = element("span", { class: "chosen-file" });

  constructor(
    readonly field: Field,
    private readonly edits: Edits,
  ) {
    const { name, isNarrow } = field;
    this.inputs = makeInputs(field);
    for (const input of this.inputs) this.listen(input);
    this.error = element("p", { class: "error", id: `${name}-error`, role: "alert" });
    this.advice = element("div", { class: "advice", id: `${name}-advice` });
    this.hint = element("p", { class: "hint", id: `${name}-hint` });
    this.box = element(
      "div",
      { class: isNarrow ? "field narrow" : "field", "data-field": name },
      ...this.labelled(),
      this.error,
      this.advice,
      this.hint,
    );
  }

  /** `field` is this one as it is now described: its hint and placeholder may follow the values. */
  show({ name, kind, hint, placeholder = "" }: Field, values: Values): void {
    const value = values[name] ?? "";
    const isLong = value.length > LONGEST_SHOWN;
    this.hint.textContent = hint ?? "";
    if (kind === "file") this.showFile(value && (values[`${name}-name`] ?? name));
    for (const input of this.inputs) {
      if (input instanceof HTMLSelectElement) {
        // A link or a remedy may give a value that the menu lacks.
        if (![...input.options].some((option) => option.value === value))
          input.append(element("option", { value }, value));
      } else {
        input.placeholder = isLong
          ? t("{0} KB, too long to show. Typing here replaces it.", Math.round(value.length / 1000))
          : placeholder;
      }
      if (isToggle(input)) input.checked = input.value === value;
      else if (input.value !== (isLong ? "" : value)) input.value = isLong ? "" : value;
    }
  }

  /** An empty text clears it. */
  setError(text: string): void {
    this.error.textContent = text;
    if (text) this.unfold();
    for (const input of this.inputs)
      if (text) input.setAttribute("aria-invalid", "true");
      else input.removeAttribute("aria-invalid");
  }

  setAdvice(...children: Child[]): void {
    refill(this.advice, ...children);
  }

  focus(): void {
    this.unfold();
    this.box.querySelector<HTMLElement>("input:not([hidden]), select, textarea, button")?.focus();
  }

  private unfold(): void {
    this.box.closest("details")?.setAttribute("open", "");
  }

  private listen(input: Input): void {
    const { name, kind, isPlace } = this.field;
    input.addEventListener("input", (event) => {
      const inserted = (event instanceof InputEvent && event.data) || "";
      if (isPlace && GAME_LINE.test(inserted)) this.edits.choose(name, lastLine(inserted));
      else if (kind === "line" || kind === "text") this.edits.type(name, input.value);
      else this.edits.choose(name, isToggle(input) && !input.checked ? "" : input.value);
    });
  }

  private showFile(fileName: string): void {
    const { name } = this.field;
    const remove = button(t("Remove"), () => this.edits.choose(name, ""), {
      id: `${name}-remove`,
      class: "quiet",
    });
    refill(this.chosenFile, fileName || t("or drop it here"), fileName && remove);
  }

  private filePicker(attributes: Values): HTMLElement[] {
    const { name } = this.field;
    const input = element("input", { type: "file", id: `${name}-file`, hidden: true });
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) this.edits.open(name, file);
      input.value = "";
    });
    return [input, button(t("Open a file…"), () => input.click(), attributes)];
  }

  private labelled(): Child[] {
    const { name, kind, label, options, word } = this.field;
    if (kind === "tick") return [element("label", { class: "tick" }, ...this.inputs, label)];
    if (kind === "segments") {
      const choices = this.inputs.map((input, i) =>
        element("label", {}, input, element("span", {}, options?.[i]?.[1])),
      );
      return [
        element("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...choices),
      ];
    }
    const title = element(
      "div",
      { class: "label" },
      element("label", { for: name }, label),
      word && manualLink(`words.html#${word}`, "?", t("Explain: {0}", label)),
      ...(kind === "text" ? this.filePicker({ class: "quiet picker" }) : []),
    );
    if (kind !== "file") return [title, ...this.inputs];
    const picker = this.filePicker({ id: name, "aria-describedby": `${name}-error ${name}-hint` });
    return [title, element("div", { class: "dropzone" }, ...picker, this.chosenFile)];
  }
}

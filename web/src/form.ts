// A job's fields as controls, with each error beside its field.
import { button, element } from "./dom";
import type { Field, Values } from "./fields";
import { LARGEST_FILE_MB, readText } from "./files";
import { type Job, specText } from "./jobs";
import type { Message } from "./library";
import { messageText } from "./views/pieces";
import { t } from "./words";

/** A text box that holds more than this makes typing slow. */
const LONGEST_SHOWN = 200_000;

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Entry {
  field: Field;
  box: HTMLElement;
  error: HTMLElement;
  controls: Control[];
}

function makeControls({ name, kind, placeholder, options = [] }: Field): Control[] {
  const shared = { id: name, name, "aria-describedby": `${name}-error ${name}-hint` };
  const typed = {
    ...shared,
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  switch (kind) {
    case "line":
      return [element("input", { ...typed, type: "text" })];
    case "text":
      return [element("textarea", { ...typed, rows: "8", wrap: "off" })];
    case "tick":
      return [element("input", { ...shared, type: "checkbox", value: "on" })];
    case "menu":
      return [
        element(
          "select",
          shared,
          ...options.map(([value, label]) => element("option", { value }, label)),
        ),
      ];
    case "segments":
      return options.map(([value]) =>
        element("input", { type: "radio", id: `${name}-${value}`, name, value }),
      );
  }
}

function isToggle(control: Control): control is HTMLInputElement {
  return control.type === "checkbox" || control.type === "radio";
}

function labelled(field: Field, controls: Control[]): HTMLElement[] {
  if (field.kind === "tick") return [element("label", { class: "tick" }, ...controls, field.label)];
  if (field.kind !== "segments")
    return [element("label", { for: field.name }, field.label), ...controls];
  const choices = controls.map((control, i) =>
    element("label", {}, control, element("span", {}, field.options?.[i]?.[1])),
  );
  return [
    element(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": field.label },
      ...choices,
    ),
  ];
}

export class Form {
  readonly root: HTMLElement;
  private readonly entries = new Map<string, Entry>();
  /** A refused file changes no value, so its error must outlast an answer that is on its way. */
  private refusedFile: { name: string; reason: string } | undefined;

  constructor(
    job: Job,
    private readonly values: Values,
    private readonly change: (name: string, value: string) => void,
  ) {
    const grid = (fields: Field[]): HTMLElement =>
      element("div", { class: "fields" }, ...fields.map((field) => this.add(field)));
    this.root = element(
      "div",
      {},
      element("p", { class: "purpose" }, job.purpose),
      grid(job.main),
      element(
        "details",
        {
          id: "more",
          open: job.more.some(({ name }) => values[name] && name !== "game" && name !== "site"),
        },
        element("summary", {}, t("Limits and options")),
        grid(job.more),
      ),
    );
    this.refresh();
  }

  /** Brings the controls into line with the values. */
  refresh(): void {
    this.refusedFile = undefined;
    for (const { field, box, controls } of this.entries.values()) {
      box.hidden = !(field.when?.(this.values) ?? true);
      const value = field.name === "spec" ? specText(this.values) : (this.values[field.name] ?? "");
      const isLong = field.kind === "text" && value.length > LONGEST_SHOWN;
      for (const control of controls) {
        const shown = isLong ? "" : value;
        if (isToggle(control)) control.checked = control.value === value;
        else if (control.value !== shown) control.value = shown;
        if (control instanceof HTMLTextAreaElement)
          control.placeholder = isLong
            ? t(
                "{0} KB, too long to show. Typing here replaces it.",
                Math.round(value.length / 1000),
              )
            : "";
      }
    }
  }

  clearErrors(): void {
    for (const { error, controls } of this.entries.values()) {
      error.textContent = "";
      for (const control of controls) control.removeAttribute("aria-invalid");
    }
    if (this.refusedFile) this.showError([this.refusedFile.name], this.refusedFile.reason);
  }

  /** Puts it beside the first of these fields that is in use. Returns whether there was one. */
  showError(names: string[], error: Message | string): boolean {
    const entry = names
      .map((name) => this.entries.get(name))
      .find((found) => found && !found.box.hidden);
    if (!entry) return false;
    entry.error.textContent =
      typeof error === "string" ? error : messageText(error, entry.field.kind === "text");
    entry.box.closest("details")?.setAttribute("open", "");
    for (const control of entry.controls) control.setAttribute("aria-invalid", "true");
    return true;
  }

  /** A file goes to the text box that it was dropped on, or else to the first. */
  async take(file: File, droppedOn: EventTarget | null): Promise<void> {
    const texts = [...this.entries.values()].filter(({ field }) => field.kind === "text");
    const entry =
      texts.find(({ box }) => droppedOn instanceof Node && box.contains(droppedOn)) ?? texts[0];
    if (!entry) return;
    const { name } = entry.field;
    try {
      if (file.size <= LARGEST_FILE_MB * 1e6) this.change(name, await readText(file));
      else
        this.refuseFile(
          name,
          t(
            "This file is over {0} MB. The tntsolve command takes lists of any size.",
            LARGEST_FILE_MB,
          ),
        );
    } catch {
      this.refuseFile(name, t("{0} could not be read.", file.name));
    }
  }

  private refuseFile(name: string, reason: string): void {
    this.refusedFile = { name, reason };
    this.showError([name], reason);
  }

  private filePicker(name: string): HTMLElement {
    const input = element("input", { type: "file", id: `${name}-file`, hidden: true });
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) void this.take(file, input);
      input.value = "";
    });
    return element(
      "span",
      { class: "picker" },
      input,
      button(t("Open a file…"), () => input.click(), { class: "quiet" }),
    );
  }

  private add(field: Field): HTMLElement {
    const controls = makeControls(field);
    for (const control of controls)
      control.addEventListener("input", () =>
        this.change(field.name, isToggle(control) && !control.checked ? "" : control.value),
      );
    const error = element("p", { class: "error", id: `${field.name}-error`, role: "alert" });
    const box = element(
      "div",
      { class: field.isNarrow ? "field narrow" : "field" },
      ...labelled(field, controls),
      field.kind === "text" && this.filePicker(field.name),
      error,
      element("p", { class: "hint", id: `${field.name}-hint` }, field.hint),
    );
    this.entries.set(field.name, { field, box, error, controls });
    return box;
  }
}

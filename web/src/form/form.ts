// The question's fields, kept in line with the document.
import type { Values } from "../document/values";
import { byId, type Child, refill } from "../dom";
import { t } from "../words";
import { Control, type Edits } from "./control";
import type { Field } from "./field";
import { layoutOf } from "./layout";

function shapeOf({ hint: _, placeholder: __, ...shape }: Field): string {
  return JSON.stringify(shape);
}

export class Form {
  private controls = new Map<string, Control>();
  /** A refused file changes no value, so its error must outlast an answer that is on its way. */
  private refusedFile: { name: string; reason: string } | undefined;

  constructor(private readonly edits: Edits) {}

  /** A control whose field stays is kept, with its caret and its IME. */
  show(values: Values): void {
    const earlier = this.controls;
    const focused = document.activeElement?.id;
    const layout = layoutOf(values);
    this.controls = new Map();
    this.refusedFile = undefined;
    for (const [section, fields] of Object.entries(layout) as [string, Field[]][]) {
      const boxes = fields.map((field) => {
        const kept = earlier.get(field.name);
        const isSame = kept && shapeOf(kept.field) === shapeOf(field);
        const control = isSame ? kept : new Control(field, this.edits);
        control.show(field, values);
        this.controls.set(field.name, control);
        return control.box;
      });
      this.arrange(byId(`${section}-fields`), boxes);
    }
    if (focused && document.activeElement === document.body)
      document.getElementById(focused)?.focus({ preventScroll: true });
    const inUse = layout.more.filter(({ name }) => values[name] && name !== "game");
    refill(
      byId("more-title"),
      t("Limits and options"),
      inUse.length > 0 && ` (${inUse.map(({ label }) => label).join(", ")})`,
    );
    refill(byId("advanced-title"), t("Advanced"));
    byId("advanced").hidden = layout.advanced.length === 0;
  }

  has(name: string): boolean {
    return this.controls.has(name);
  }

  focus(name: string): void {
    this.controls.get(name)?.focus();
  }

  clearRemarks(): void {
    for (const control of this.controls.values()) {
      control.setError("");
      control.setAdvice();
    }
    if (this.refusedFile) this.showError(this.refusedFile.name, this.refusedFile.reason);
  }

  showError(name: string, text: string): void {
    this.controls.get(name)?.setError(text);
  }

  advise(name: string, ...children: Child[]): void {
    this.controls.get(name)?.setAdvice(...children);
  }

  refuseFile(name: string, reason: string): void {
    this.refusedFile = {
      name: [name, "cannon", ...this.controls.keys()].find((one) => this.has(one)) ?? name,
      reason,
    };
    this.showError(this.refusedFile.name, reason);
  }

  /** Moving a box would take the focus from it, so only the others come and go. */
  private arrange(grid: HTMLElement, boxes: HTMLElement[]): void {
    for (const child of [...grid.children]) if (!boxes.some((box) => box === child)) child.remove();
    for (const [i, box] of boxes.entries())
      if (grid.children[i] !== box) grid.insertBefore(box, grid.children[i] ?? null);
  }
}

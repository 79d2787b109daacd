// Elements are made here alone, and text only ever becomes text.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | boolean | undefined>;

export function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== false && value !== undefined)
      made.setAttribute(name, value === true ? "" : value);
  made.append(...present(children));
  return made;
}

export function button(
  label: Child,
  onClick: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

/** Replaces what a box holds, and keeps the keyboard's place if it was in there. */
export function refill(box: HTMLElement, ...children: Child[]): void {
  const focused = box.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const opened = [...box.querySelectorAll("details[open][id]")].map((details) => details.id);
  box.replaceChildren(...present(children));
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

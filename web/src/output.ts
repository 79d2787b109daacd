// The answer's place on the page: whether it may be believed, and where the keyboard is.
import { button, byId, type Child, element, refill } from "./dom";
import { t } from "./words";

const PATIENCE_MS = 300;
const NARROWEST_PICTURE = 280;

/** An answer to an earlier question is "busy" while the next is sought, and "stale" while a field
 * is wrong. It stays, greyed and out of reach, so that the page does not jump about. One that is
 * "improving" answers this question, and the search goes on. */
type State = "busy" | "stale" | "improving" | "ready";

export class Output {
  private readonly box = byId("answer");
  private readonly working = byId("working");
  private readonly bar = element("progress", { max: "1" });
  private patienceTimer = 0;
  /** The element that had the focus when the answer was put out of reach. */
  private lastFocused: string | undefined;

  constructor(private readonly stop: () => void) {}

  get pictureWidth(): number {
    return Math.max(NARROWEST_PICTURE, this.box.clientWidth - 2);
  }

  get hasPictures(): boolean {
    return this.box.dataset.state === "ready" && this.box.querySelector(".picture") !== null;
  }

  wait(): void {
    this.setState("busy");
    this.bar.removeAttribute("value");
    clearTimeout(this.patienceTimer);
    this.patienceTimer = setTimeout(() => this.showWorking(), PATIENCE_MS);
  }

  progress(fraction: number): void {
    this.bar.value = fraction;
  }

  show(state: "improving" | "ready", children: Child[]): void {
    this.noteFocus();
    refill(this.box, ...children);
    this.setState(state);
    // The button that began this search is gone, and Stop takes its place.
    if (state === "improving" && this.lastFocused === "again") this.showWorking();
    const isLost = state === "ready" && document.activeElement?.id === "stop";
    if (this.lastFocused !== undefined && (isLost || document.activeElement === document.body))
      [this.lastFocused, "again", "verdict"]
        .map((id) => document.getElementById(id))
        .find((found) => found && this.box.contains(found))
        ?.focus({ preventScroll: true });
    this.lastFocused = undefined;
    byId("announcer").textContent = document.getElementById("verdict")?.textContent ?? "";
  }

  /** With children, these stand in for the last answer. */
  withdraw(...children: Child[]): void {
    if (children.length > 0) refill(this.box, ...children);
    this.setState("stale");
    this.lastFocused = undefined;
    byId("announcer").textContent = "";
  }

  clear(): void {
    this.noteFocus();
    refill(this.box);
  }

  private noteFocus(): void {
    const focused = document.activeElement;
    if (focused?.closest("#answer, #working, .advice")) this.lastFocused = focused.id;
  }

  private setState(state: State): void {
    const isSearching = state === "busy" || state === "improving";
    this.noteFocus();
    this.box.dataset.state = state;
    this.box.setAttribute("aria-busy", String(isSearching));
    this.box.inert = state === "busy" || state === "stale";
    if (isSearching) return;
    clearTimeout(this.patienceTimer);
    this.working.hidden = true;
  }

  private showWorking(): void {
    clearTimeout(this.patienceTimer);
    refill(
      this.working,
      element("label", { class: "searching" }, t("Searching…"), this.bar),
      button(t("Stop"), this.stop, { id: "stop" }),
    );
    this.working.hidden = false;
    if (this.lastFocused === "again") byId("stop").focus();
  }
}

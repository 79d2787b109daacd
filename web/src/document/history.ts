// The document's versions are the browser's own history, so Undo and Back are one thing.
import { linkOf, readLink } from "./link";
import type { Values } from "./values";

/** In characters. Firefox refuses an entry of over 16 MB. */
const LARGEST_ENTRY = 7e6;

interface Entry {
  depth: number;
  kept: Values | undefined;
}

export class Versions {
  kept: Values = {};
  /** Whether the link holds all of it. */
  isLinked = true;
  private depth = -1;
  /** An entry may be too large for the browser to hold. */
  private readonly visited: Values[] = [];
  private typingIn: string | undefined;

  constructor(private readonly onChange: () => void) {
    this.follow();
    addEventListener("popstate", () => {
      this.follow();
      onChange();
    });
  }

  get canUndo(): boolean {
    return this.depth > 0;
  }

  get isTyping(): boolean {
    return this.typingIn !== undefined;
  }

  get canRedo(): boolean {
    return this.depth + 1 < this.visited.length;
  }

  /** Keystrokes in one field make one version. */
  change(kept: Values, typingIn?: string): void {
    const isNew = typingIn === undefined || typingIn !== this.typingIn;
    this.typingIn = typingIn;
    if (isNew) this.visited.length = ++this.depth;
    this.write(kept, isNew);
    this.onChange();
  }

  /** Notes what the page already shows. */
  amend(kept: Values): void {
    this.write(kept, false);
  }

  private follow(): void {
    const entry = history.state as Entry | null;
    this.typingIn = undefined;
    if (entry) this.depth = entry.depth;
    else this.visited.length = ++this.depth;
    this.write(this.visited[this.depth] ?? entry?.kept ?? readLink(), false);
  }

  private write(kept: Values, isNew: boolean): void {
    this.kept = this.visited[this.depth] = kept;
    const { hash, isWhole } = linkOf(kept);
    const size = Object.values(kept).reduce((sum, value) => sum + value.length, 0);
    const entry: Entry = { depth: this.depth, kept: size <= LARGEST_ENTRY ? kept : undefined };
    try {
      if (isNew) history.pushState(entry, "", hash);
      else history.replaceState(entry, "", hash);
      this.isLinked = isWhole;
    } catch {
      // Some browsers allow only so many a minute. The next change writes everything again.
      this.isLinked = false;
    }
  }
}

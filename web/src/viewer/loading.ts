// The 3D library is fetched when a view is first seen, and a view holds a context only on the page.
import type { MakeStage } from "./contract";

let loading: Promise<MakeStage | undefined> | undefined;

/** By a script tag, since a page opened from a file may neither fetch nor import. */
export function loadStage(): Promise<MakeStage | undefined> {
  loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: "viewer.js" });
    script.addEventListener("load", () => resolve(window.tntsolveStage));
    script.addEventListener("error", () => {
      loading = undefined;
      script.remove();
      resolve(undefined);
    });
    document.head.append(script);
  });
  return loading;
}

/** Tells when it first comes into sight, and when it has left the page. It may come back. */
export class WatchedElement extends HTMLElement {
  onSeen = (): void => {};
  onGone = (): void => {};
  private readonly sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.sight.disconnect();
    this.onSeen();
  });

  connectedCallback(): void {
    this.sight.observe(this);
  }

  /** One that is only being moved is back before the microtask. */
  disconnectedCallback(): void {
    this.sight.disconnect();
    queueMicrotask(() => this.isConnected || this.onGone());
  }
}

customElements.define("cannon-view", WatchedElement);

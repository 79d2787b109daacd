// The page's side of the worker: one question at a time, and a new one ends the last.
import { wasm, workerSource } from "assets";
import { gzippedBytes } from "./packed";
import type { Question, Reply, Request } from "./protocol";
import { currentCatalogue } from "./words";

/** What the library has sent about one question. */
export class Parts {
  private readonly byName = new Map<string, Uint8Array<ArrayBuffer>[]>();

  add(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const known = this.bytes(name);
    known.push(bytes);
    this.byName.set(name, known);
  }

  bytes(name: string): Uint8Array<ArrayBuffer>[] {
    return this.byName.get(name) ?? [];
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  texts(name: string): string[] {
    return this.bytes(name).map((bytes) => new TextDecoder().decode(bytes));
  }

  all<T>(name: string): T[] {
    return this.texts(name).map((text) => JSON.parse(text) as T);
  }

  last<T>(name: string): T | undefined {
    return this.all<T>(name).at(-1);
  }
}

export type Answer = { parts: Parts } & (
  | { ending: "done" | "stopped" | "replaced" }
  | { ending: "refused"; at: string }
  | { ending: "crashed"; cause: string }
);

export interface Watcher {
  progress(fraction: number): void;
  /** A whole answer, found with this share of the work limit. The search goes on. */
  interim(parts: Parts, effort: number): void;
}

const gzipped = gzippedBytes(wasm);
// A page opened from a file may start a worker only from a blob.
const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

export class Background {
  private worker: Worker | undefined;
  private abandon: ((ending: "stopped" | "replaced") => void) | undefined;

  /** Without shared memory, the only way to interrupt a worker is to end it. */
  stop(ending: "stopped" | "replaced" = "stopped"): void {
    if (!this.abandon) return;
    this.discardWorker();
    this.abandon(ending);
  }

  ask(question: Question, watcher?: Watcher): Promise<Answer> {
    this.stop("replaced");
    const worker = this.worker ?? this.startWorker();
    let parts = new Parts();
    return new Promise((resolve) => {
      const finish = (answer: Answer): void => {
        this.abandon = undefined;
        worker.onmessage = worker.onerror = null;
        resolve(answer);
      };
      this.abandon = (ending) => finish({ parts, ending });
      worker.onerror = (event) => {
        this.discardWorker();
        finish({ parts, ending: "crashed", cause: event.message });
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "part") parts.add(data.name, data.bytes);
        else if (data.kind === "progress") watcher?.progress(data.fraction);
        else if (data.kind === "interim") {
          watcher?.interim(parts, data.effort);
          parts = new Parts();
        } else if (data.failedAt) finish({ parts, ending: "refused", at: data.failedAt });
        else finish({ parts, ending: "done" });
      };
      worker.postMessage({
        kind: "ask",
        question,
        catalogue: currentCatalogue(),
      } satisfies Request);
    });
  }

  private startWorker(): Worker {
    this.worker = new Worker(workerUrl);
    this.worker.postMessage({ kind: "start", gzipped } satisfies Request);
    return this.worker;
  }

  private discardWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

/** A second worker, so that a file going in or out does not cost the search its result. */
const aside = new Background();
let lastAside: Promise<unknown> = Promise.resolve();

/** These questions take turns, since a new one would end the last. */
export function askAside(question: Question): Promise<Answer> {
  const answer = lastAside.then(() => aside.ask(question));
  lastAside = answer;
  return answer;
}

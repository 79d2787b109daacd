// Runs the library off the main thread. web/bridge/page.h describes the functions that it calls.
import type { Problem, Question, Reply, Request } from "./protocol";

const PROGRESS_INTERVAL_MS = 100;

let starting: Promise<EngineModule>;
let engine: EngineModule;
let catalogue: Record<string, string> = {};
let lastProgress = 0;
/** The problem whose result the library still holds. */
let solved = "";
/** The library keeps the texts that it is given, so each is copied once, for good. */
const wordings = new Map<string, number>();

class Refusal extends Error {}

function reply(message: Reply): void {
  postMessage(message);
}

function copyIn(text: string): { pointer: number; length: number } {
  const bytes = new TextEncoder().encode(`${text}\0`);
  const pointer = engine._malloc(bytes.length);
  if (pointer === 0) throw new RangeError("out of memory");
  engine.HEAPU8.set(bytes, pointer);
  return { pointer, length: bytes.length - 1 };
}

const host: EngineHost = {
  send: (name, bytes) => reply({ kind: "part", name, bytes }),
  translate(english) {
    const wording = Object.hasOwn(catalogue, english) ? catalogue[english] : undefined;
    if (wording === undefined) return 0;
    const pointer = wordings.get(wording) ?? copyIn(wording).pointer;
    wordings.set(wording, pointer);
    return pointer;
  },
  progress(fraction) {
    if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return false;
    lastProgress = performance.now();
    reply({ kind: "progress", fraction });
    return true;
  },
};

/** A text in an array is passed with its length. Throws a Refusal that names `step`. */
function call(
  step: string,
  name: string,
  ...values: (number | boolean | string | [string])[]
): void {
  const copies: number[] = [];
  const words = values.flatMap((value) => {
    if (typeof value === "number" || typeof value === "boolean") return [Number(value)];
    const { pointer, length } = copyIn(
      typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value[0],
    );
    copies.push(pointer);
    return typeof value === "string" ? [pointer] : [pointer, length];
  });
  const worked = engine[`_page_${name}`]?.(...words);
  for (const pointer of copies) engine._free(pointer);
  if (!worked) throw new Refusal(step);
}

function load({ spec, cannonName, settings }: Problem): void {
  const given = new Map(settings);
  solved = "";
  if (spec === undefined) call("spec", "start_afresh");
  else call("spec", "load", [spec], given.get("game") ?? "", given.get("from") ?? "", cannonName);
  for (const [name, value] of settings) call(name, "set", name, value);
}

function solve(question: Question & { job: "solve" }): void {
  const key = JSON.stringify(question.problem);
  if (key !== solved) {
    load(question.problem);
    if (question.mustBeDesign) call("spec", "check_design");
    call("job", "solve");
    solved = key;
  }
  call("job", "present", question.rank, question.width, question.replay, question.spreadShots);
  if (question.reach) call("job", "draw_reach", question.width);
}

function answer(question: Question): void {
  if (question.job === "solve") {
    solve(question);
  } else if (question.job === "export") {
    call("job", "export", [question.design], question.kind);
  } else if (question.job === "list") {
    load(question.problem);
    call("job", "solve_list", [question.table], question.centre, question.width);
  } else {
    load(question.problem);
    call("job", "calibrate", [question.table], question.centre);
  }
}

async function start(gzipped: Uint8Array<ArrayBuffer>): Promise<EngineModule> {
  const unpacked = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return createEngine({ wasmBinary: await new Response(unpacked).arrayBuffer(), host });
}

async function serve(request: Request): Promise<void> {
  if (request.kind === "start") {
    starting = start(request.gzipped);
    return;
  }
  engine = await starting;
  catalogue = request.catalogue;
  lastProgress = performance.now();
  try {
    answer(request.question);
    reply({ kind: "done" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reply({ kind: "done", failedAt: error.message });
  }
}

addEventListener("message", (event: MessageEvent<Request>) => {
  // A rejected promise would not reach the page, and an uncaught error does.
  serve(event.data).catch(reportError);
});

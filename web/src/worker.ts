// Runs the library off the main thread. web/bridge/page.h describes the functions that it calls.
import type { Problem, Question, Reply, Request } from "./protocol";

const PROGRESS_INTERVAL_MS = 100;

let starting: Promise<BridgeModule>;
let bridge: BridgeModule;
let catalogue: Record<string, string> = {};
let lastProgress = 0;
/** The problem whose result the library still holds. */
let solved = "";
/** The library keeps the texts that it is given, so each is copied once, for good. */
const wordings = new Map<string, number>();
/** A list is decoded line by line, and making a decoder takes far longer than using it. */
const decoders = new Map<string, TextDecoder>();
const encoder = new TextEncoder();

class Refusal extends Error {}

function reply(message: Reply): void {
  postMessage(message);
}

function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Adds a terminator. */
function copyIn(bytes: Uint8Array): number {
  const pointer = bridge._malloc(bytes.length + 1);
  if (pointer === 0) throw new RangeError("out of memory");
  bridge.HEAPU8.set(bytes, pointer);
  bridge.HEAPU8[pointer + bytes.length] = 0;
  return pointer;
}

const host: BridgeHost = {
  send: (name, bytes) => reply({ kind: "part", name, bytes }),
  translate(english) {
    const wording = Object.hasOwn(catalogue, english) ? catalogue[english] : undefined;
    if (wording === undefined) return 0;
    const pointer = wordings.get(wording) ?? copyIn(utf8(wording));
    wordings.set(wording, pointer);
    return pointer;
  },
  decode(encoding, bytes, room) {
    const decoder =
      decoders.get(encoding) ?? new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    decoders.set(encoding, decoder);
    try {
      const text = decoder.decode(bytes);
      const { read, written } = encoder.encodeInto(text, room);
      return read === text.length ? written : -1;
    } catch {
      // It may hold half a character.
      decoders.delete(encoding);
      return -1;
    }
  },
  progress(fraction) {
    if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return false;
    lastProgress = performance.now();
    reply({ kind: "progress", fraction });
    return true;
  },
};

/** Bytes are passed with their length. Throws a Refusal that names `step`. */
function call(
  step: string,
  name: string,
  ...values: (number | boolean | string | Uint8Array)[]
): void {
  const copies: number[] = [];
  const words = values.flatMap((value) => {
    if (typeof value === "number" || typeof value === "boolean") return [Number(value)];
    const pointer = copyIn(
      typeof value === "string" ? utf8(value.replaceAll("\0", "\uFFFD")) : value,
    );
    copies.push(pointer);
    return typeof value === "string" ? [pointer] : [pointer, value.length];
  });
  const worked = bridge[`_page_${name}`]?.(...words);
  for (const pointer of copies) bridge._free(pointer);
  if (!worked) throw new Refusal(step);
}

function load({ spec, cannonName, settings }: Problem): void {
  const given = new Map(settings);
  solved = "";
  if (spec === undefined) call("spec", "start_afresh");
  else
    call("spec", "load", utf8(spec), given.get("game") ?? "", given.get("from") ?? "", cannonName);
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
  } else if (question.job === "decode") {
    call("job", "decode", question.bytes);
  } else if (question.job === "export") {
    call("job", "export", utf8(question.design), question.kind);
  } else if (question.job === "list") {
    load(question.problem);
    call("job", "solve_list", utf8(question.table), question.centre, question.width);
  } else {
    load(question.problem);
    call("job", "calibrate", utf8(question.table), question.centre);
  }
}

async function start(gzipped: Uint8Array<ArrayBuffer>): Promise<BridgeModule> {
  const unpacked = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return createBridge({ wasmBinary: await new Response(unpacked).arrayBuffer(), host });
}

async function serve(request: Request): Promise<void> {
  if (request.kind === "start") {
    starting = start(request.gzipped);
    return;
  }
  bridge = await starting;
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

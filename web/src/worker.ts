// Runs the library off the main thread. web/bridge/page.h describes the functions that it calls.
import { gunzip } from "./packed";
import type { Problem, Question, Reply, Request, Search } from "./protocol";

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

function asks(name: string): boolean {
  return Boolean(bridge[`_page_${name}`]?.());
}

function load({ cannon, importing, settings, terrain, turning }: Problem): void {
  const { game = "", from = "", ticks } = Object.fromEntries(settings);
  const { cannonName, at, press, velocity, shot } = importing;
  const bytes = typeof cannon === "string" ? utf8(cannon) : cannon;
  solved = "";
  if (!bytes) call("spec", "start_afresh");
  else call("spec", "load", bytes, game, from, cannonName, at, press, velocity, shot, !!ticks);
  for (const [name, value] of settings) call(name, "set", name, value);
  if (terrain) call("terrain", "set_terrain", terrain.bytes, terrain.at);
  for (const [name, value] of turning) call(name, "set", name, value);
}

function workLimitOf({ workLimit }: Search, effort: number): number {
  return Math.ceil(workLimit * effort);
}

function present(question: Question & { job: "solve" }): void {
  call("job", "present", question.rank, question.width, question.replay, question.spreadShots);
  if (question.isMachine) call("job", "fire_as_built", question.width);
  if (question.reach) call("job", "draw_reach", question.width);
}

/** A worker cannot be told to stop, only ended. So it gives answers of less effort on its way. */
function search(question: Question & { job: "solve" }): void {
  for (const effort of question.efforts.slice(0, -1)) {
    call("job", "solve", workLimitOf(question, effort));
    if (asks("is_proven")) break;
    present(question);
    reply({ kind: "interim", effort });
  }
  call("job", "solve", workLimitOf(question, question.efforts.at(-1) ?? 1));
}

function solve(question: Question & { job: "solve" }): void {
  const key = JSON.stringify(
    [question.problem, question.workLimit, question.efforts.at(-1)],
    (_, value) => (value instanceof Uint8Array ? value.join() : value),
  );
  if (key !== solved) {
    load(question.problem);
    if (question.mustBeDesign) call("spec", "check_design");
    if (question.isMachine && !asks("has_target")) {
      call("job", "fire_as_built", question.width);
      return;
    }
    search(question);
    solved = key;
  }
  present(question);
}

function optimize(question: Question & { job: "optimize" }): void {
  const { table, isArea, centre, width, efforts } = question;
  load(question.problem);
  for (const effort of efforts) {
    const workLimit = workLimitOf(question, effort);
    call("job", "optimize", utf8(table), isArea, centre, effort, workLimit, width);
    if (effort !== efforts.at(-1)) reply({ kind: "interim", effort });
  }
}

function calibrate({ problem, table, centre, efforts }: Question & { job: "calibrate" }): void {
  load(problem);
  for (const effort of efforts) {
    call("job", "calibrate", utf8(table), centre, effort);
    if (effort === efforts.at(-1) || !asks("fit_was_cut_short")) return;
    reply({ kind: "interim", effort });
  }
}

function answer(question: Question): void {
  if (question.job === "solve") {
    solve(question);
  } else if (question.job === "optimize") {
    optimize(question);
  } else if (question.job === "decode") {
    call("job", "decode", question.bytes);
  } else if (question.job === "export") {
    call("job", "export", utf8(question.design), question.kind);
  } else if (question.job === "list") {
    const { table, centre, workLimit, width } = question;
    load(question.problem);
    call("job", "solve_list", utf8(table), centre, workLimit, width);
  } else {
    calibrate(question);
  }
}

async function start(gzipped: Uint8Array<ArrayBuffer>): Promise<BridgeModule> {
  return createBridge({ wasmBinary: await gunzip(gzipped).arrayBuffer(), host });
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

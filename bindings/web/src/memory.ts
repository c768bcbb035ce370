// The WebAssembly instance, and the scratch memory in which a call's arguments are laid out.
import { HarikoError } from "./error.js";
import { statusBytes, type Exports } from "./generated/exports.js";

const scratchBytes = 1 << 18;

function notLoaded(): never {
  throw new HarikoError("not_loaded", "hariko is not loaded: await init() first");
}

export let wasm = new Proxy({}, { get: notLoaded }) as Exports;
/** All of the instance's memory. It is replaced whenever that grows, so never keep it across a call. */
export let heap = new DataView(new ArrayBuffer(0));

/** Where every call reports its outcome. */
export let statusAt = 0;

let base = 0;
let top = 0;
let end = 0;
let depth = 0;
/** What did not fit in the scratch memory. */
let spilled: number[] = [];

function watchMemory(): void {
  heap = new DataView(wasm.memory.buffer);
}

export async function instantiate(module: WebAssembly.Module): Promise<void> {
  const instance = await WebAssembly.instantiate(module, {
    env: { emscripten_notify_memory_growth: watchMemory },
  });
  wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  watchMemory();
  statusAt = wasm.malloc(statusBytes);
  top = base = wasm.malloc(scratchBytes);
  end = base + scratchBytes;
}

function spill(bytes: number): number {
  const at = bytes < 2 ** 31 ? wasm.malloc(bytes) : 0;
  if (at === 0) {
    throw new HarikoError("out_of_memory", `out of memory for an argument of ${bytes} bytes`);
  }
  spilled.push(at);
  return at;
}

/** Memory that is aligned for any field, and lasts until the outermost `leave`. */
export function reserve(bytes: number): number {
  const at = top;
  if (bytes >= end - at) {
    return spill(bytes);
  }
  top = (at + bytes + 7) & ~7;
  return at;
}

export function release(blocks: number[]): void {
  for (const at of blocks.splice(0)) {
    wasm.free(at);
  }
}

/** Calls nest when a getter of the user's calls hariko while it is being read. */
export function enter(): void {
  depth++;
}

export function leave(): void {
  if (--depth === 0) {
    top = base;
    if (spilled.length > 0) {
      release(spilled);
    }
  }
}

/** Runs a call whose arguments must outlive it, and gives the blocks to `release` in the end. */
export function retaining<T>(call: () => T): [result: T, blocks: number[]] {
  const outer = { end, spilled };
  const blocks: number[] = (spilled = []);
  end = 0;
  enter();
  try {
    return [call(), blocks];
  } catch (error) {
    release(blocks);
    throw error;
  } finally {
    ({ end, spilled } = outer);
    leave();
  }
}

export function textAt(at: number): string {
  const bytes = new Uint8Array(heap.buffer, at);
  return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
}

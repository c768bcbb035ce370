import { HarikoError } from "./error.js";
import { abiVersion } from "./generated/exports.js";
import { instantiate, textAt, wasm } from "./memory.js";

/** Where hariko.wasm is, or its bytes, or the module that they compile to. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export function bundledWasm(): URL {
  return new URL("./hariko.wasm", import.meta.url);
}

export async function download(url: string | URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${String(url)}: HTTP status ${response.status}`);
  }
  return response;
}

async function load(source: WasmSource): Promise<void> {
  const code =
    typeof source === "string" || source instanceof URL
      ? await (await download(source)).arrayBuffer()
      : source;
  const isBytes = code instanceof ArrayBuffer || ArrayBuffer.isView(code);
  await instantiate(isBytes ? await WebAssembly.compile(code as BufferSource) : code);
  if (wasm.hariko_abi_version() !== abiVersion) {
    throw new HarikoError("not_loaded", `this hariko.wasm is from another version of hariko, ${version()}`);
  }
}

let loading: Promise<void> | undefined;

/** Loads the WebAssembly. Await it before anything else. Once it has succeeded, later calls do nothing. */
export function init(source: WasmSource = bundledWasm()): Promise<void> {
  return (loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

/** As "major.minor.patch". */
export function version(): string {
  return textAt(wasm.hariko_version());
}

// The package's entry point in Node, whose fetch reads no files.
import { readFile } from "node:fs/promises";

import { bundledWasm, init as initFrom, type WasmSource } from "./load.js";

export * from "./index.js";

export async function init(source?: WasmSource): Promise<void> {
  await initFrom(source ?? (await readFile(bundledWasm())));
}

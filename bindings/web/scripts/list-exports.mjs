// Writes the linker's list of the functions that hariko.wasm exports.
import { writeFileSync } from "node:fs";

import { header } from "./abi-types.mjs";

const names = ["malloc", "free", ...header.functions.map(({ name }) => name)];
writeFileSync(process.argv[2] ?? "exports.json", JSON.stringify(names.map((name) => `_${name}`)));

// Writes the linker's list of the functions that hariko.wasm exports.
import { writeFileSync } from "node:fs";

import { readHeader } from "../../header/read_header.mjs";

const names = ["malloc", "free", ...readHeader().functions.map(({ name }) => name)];
writeFileSync(process.argv[2] ?? "exports.json", JSON.stringify(names.map((name) => `_${name}`)));

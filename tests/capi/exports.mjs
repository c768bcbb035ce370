// Fails unless a shared library exports the functions of hariko.h, and nothing else.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { argv } from "node:process";

import { readHeader } from "../../bindings/header/read_header.mjs";

const [nm, library] = argv.slice(2);
const exported = execFileSync(nm, ["--dynamic", "--defined-only", "--just-symbols", library], {
  encoding: "utf8",
});
assert.deepEqual(
  exported.trim().split("\n").sort(),
  readHeader()
    .functions.map(({ name }) => name)
    .sort(),
);

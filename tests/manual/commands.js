// Runs a command-line example in an empty folder, and looks at every output that it names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join } from "node:path";
import process from "node:process";
import { PNG } from "pngjs";

function checkOutput(path, repository) {
  if (statSync(path).isDirectory()) {
    assert.notDeepEqual(readdirSync(path), []);
    for (const name of readdirSync(path)) checkOutput(join(path, name), repository);
  } else if (extname(path) === ".png") {
    const { data } = PNG.sync.read(readFileSync(path));
    const isBlank = data.every((byte, i) => byte === data[i % 4]);
    assert.ok(!isBlank, `${path} is blank`);
  } else if (extname(path) === ".glb") {
    execFileSync(process.execPath, [join(repository, "tests/support/validate_gltf.js"), path]);
  } else if (extname(path) === ".json") {
    assert.equal(JSON.parse(readFileSync(path, "utf8")).version, 1);
  } else {
    assert.notEqual(statSync(path).size, 0, `${path} is empty`);
  }
}

export function checkCommands({ page, code }, program, repository) {
  const folder = mkdtempSync(join(tmpdir(), "hariko-manual-"));
  try {
    const env = { ...process.env, PATH: dirname(program) + delimiter + process.env.PATH };
    execFileSync("sh", ["-ec", code], { cwd: folder, env });
    const outputs = [...code.matchAll(/ -o (\S+)/g)];
    assert.notEqual(outputs.length, 0, `${page} names no output`);
    for (const [, name] of outputs) checkOutput(join(folder, name), repository);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

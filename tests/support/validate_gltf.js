// Runs the Khronos validator on each file named, and fails on any error or warning.
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import process from "node:process";
import validator from "gltf-validator";

const warning = 1;

for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(await readFile(path)), {
    externalResourceFunction: async (uri) =>
      new Uint8Array(await readFile(resolve(dirname(path), decodeURIComponent(uri)))),
  });
  for (const issue of report.issues.messages.filter(({ severity }) => severity <= warning)) {
    console.error(`${path}: ${issue.pointer}: ${issue.message}`);
    process.exitCode = 1;
  }
}

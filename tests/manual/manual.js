// Tests the manual's examples, as they stand on its pages.
//
//   manual.js write LANGUAGE FILE         writes them as one program
//   manual.js check LANGUAGE COMMAND...   runs that program, and compares what it prints with the pages
//   manual.js check sh HARIKO             runs the command lines
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

import { checkCommands } from "./commands.js";
import { examplesIn } from "./pages.js";
import { programs } from "./programs.js";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const [action, language, path, ...rest] = process.argv.slice(2);
const examples = examplesIn(repository, language);

if (action === "write") {
  writeFileSync(path, programs[language](examples));
} else if (language === "sh") {
  for (const example of examples) checkCommands(example, path, repository);
} else {
  const expected = examples.map(({ page, prints }) => `${page}\n${prints}\n`).join("");
  assert.equal(execFileSync(path, rest, { encoding: "utf8" }), expected);
}

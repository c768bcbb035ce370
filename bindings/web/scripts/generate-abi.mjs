// Writes src/generated/{exports,types,abi}.ts from hariko.h, so that no layout or signature is written twice.
import { mkdirSync, writeFileSync } from "node:fs";

import { wrapper } from "./abi-functions.mjs";
import { structInput, structOutput } from "./abi-structs.mjs";
import {
  camel,
  comment,
  forms,
  getWord,
  hasDefaults,
  header,
  layouts,
  pascal,
  structs,
  writers,
} from "./abi-types.mjs";

/** @param {string} name */
const constant = (name) => header.constants.find((found) => found.name === name)?.value ?? NaN;

const functions = header.functions.filter(({ result }) => result.base === "hariko_error").map(wrapper);

/** @type {{types: string, code: string}[]} */
const pieces = [];
// Each struct comes after those that it holds, so going backwards finds every one that is needed.
for (const struct of [...structs].reverse()) {
  const used = [...functions, ...pieces.map(({ types, code }) => types + code)].join("\n");
  const type = pascal(struct.name);
  if (used.includes(`types.${type}Input`)) pieces.push(structInput(struct));
  if (used.includes(`get${type}(`)) pieces.push(structOutput(struct));
}

const written = [...functions, ...pieces.map(({ code }) => code)].join("\n");
const fillers = [...forms].flatMap(([name, form]) => {
  const start = hasDefaults(name)
    ? `wasm.${name}_defaults(at);`
    : form.packed
      ? ""
      : `js.zero(at, ${form.size});`;
  const filler = writers.get(form);
  return filler && written.includes(`${filler},`)
    ? [
        `function ${filler}(at: number, value: unknown, name: string): void { ${start} ${form.put("at", "value", "name")} }`,
      ]
    : [];
});

const enums = header.enums.map(({ name, doc, values }) => {
  const names = Array.from(
    { length: Math.max(...values.map(({ value }) => value)) + 1 },
    (_, value) => values.find((found) => found.value === value)?.name.toLowerCase() ?? null,
  );
  const union = values.map((value) => `${comment(value.doc)}| "${value.name.toLowerCase()}"`).join("\n");
  return {
    types: name === "hariko_error" ? "" : `${comment(doc)}export type ${pascal(name)} =\n${union};`,
    code: `export const ${camel(name)}Names = ${JSON.stringify(names)} as const;`,
  };
});

const status = layouts.get("hariko_status")?.offsets ?? {};
const shared = `import * as color from "../color.js";\nimport * as js from "../values.js";`;

const files = {
  exports: `export const abiVersion = ${constant("HARIKO_ABI_VERSION")};
    export const statusBytes = ${layouts.get("hariko_status")?.size ?? 0};
    export interface Exports {
      readonly memory: WebAssembly.Memory;
      readonly _initialize: () => void;
      readonly malloc: (bytes: number) => number;
      readonly free: (at: number) => void;
      ${header.functions.map(({ name, parameters }) => `readonly ${name}: (${parameters.map((member) => `${member.name}: number`).join(", ")}) => number;`).join("\n")}
    }`,
  types: `${shared.replaceAll("import", "import type")}
    import type { Resource } from "../resource.js";
    ${[...enums, ...pieces].map(({ types }) => types.replaceAll("types.", "")).join("\n\n")}`,
  abi: `${shared}
    import { HarikoError, type ErrorCode } from "../error.js";
    import { enter, heap, leave, reserve, statusAt, textAt, wasm } from "../memory.js";
    import { addressOf, Handle, type Resource } from "../resource.js";
    import type * as types from "./types.js";
    export type * from "./types.js";

    function getError(): HarikoError {
      const index = ${getWord("statusAt", status["index"])};
      const code = errorNames[heap.getUint8(statusAt + ${status["error"] ?? 0})] as ErrorCode;
      return new HarikoError(code, textAt(${getWord("statusAt", status["message"])}), index === ${constant("HARIKO_NO_INDEX")} ? undefined : index);
    }
    ${[...[...enums, ...pieces].map(({ code }) => code), ...fillers, ...functions].join("\n\n")}`,
};

const folder = new URL("../src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  writeFileSync(
    new URL(`${name}.ts`, folder),
    `// Generated from hariko.h by scripts/generate-abi.mjs.\n${text}\n`,
  );
}

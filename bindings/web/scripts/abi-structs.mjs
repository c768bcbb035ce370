// The TypeScript for each struct of hariko.h: its types, its writer and its reader.
import {
  arrayTypes,
  camel,
  comment,
  formOf,
  getArray,
  getWord,
  header,
  isHandle,
  layouts,
  pascal,
  putArray,
  putWords,
} from "./abi-types.mjs";

/** @typedef {import("../../header/read_header.mjs").Struct} Struct */

/** Their arrays stay in WebAssembly memory, and are read as addresses. */
const lent = new Set(["hariko_page", "hariko_ribbon_view"]);

/**
 * @typedef {{key: string, doc: string, input: string, output: string, put: string, get: string}} Property
 * @param {Struct} struct
 * @returns {Property[]}
 */
function propertiesOf({ name, fields }) {
  const offsets = layouts.get(name)?.offsets ?? {};
  return fields.flatMap((field) => {
    const key = camel(field.name);
    const at = `at + ${offsets[field.name] ?? 0}`;
    const label = JSON.stringify(key);
    const guard = fields.find((other) => other.name === `has_${field.name}`);
    const named = { key, doc: field.doc || (guard?.doc ?? "") };
    if (lent.has(name) && (field.type.pointers > 0 || field.type.base === "size_t")) {
      return [{ ...named, input: "", output: "number", put: "", get: getWord(at) }];
    }
    const isImplied =
      field.name === "struct_size" ||
      fields.some((other) => other.count === field.name || `has_${other.name}` === field.name);
    const isCallback =
      field.type.base === "void" || header.callbacks.some((callback) => callback.name === field.type.base);
    if (isImplied || isCallback) return [];
    if (isHandle(field)) {
      const address = `value === null ? 0 : addressOf(value, "${pascal(field.type.base)}", ${label}, false)`;
      return [{ ...named, input: "Resource | null", output: "", put: putWords(at, address), get: "" }];
    }
    const form = formOf(field);
    if (field.count) {
      const put = `${putArray(form, "list", "value", label)} ${putWords(at, "listAt", "listCount")}`;
      return [{ ...named, ...arrayTypes(form), put, get: getArray(form, getWord(at), getWord(at, 4)) }];
    }
    const raise = guard ? `heap.setUint8(at + ${offsets[guard.name] ?? 0}, 1); ` : "";
    return [
      {
        ...named,
        input: form.input,
        output: form.output,
        put: raise + form.put(at, "value", label),
        get: form.get(at),
      },
    ];
  });
}

/**
 * An argument may leave out any field, which then has its default.
 * @param {Struct} struct
 */
export function structInput(struct) {
  const type = pascal(struct.name);
  const properties = propertiesOf(struct);
  const members = properties.map(
    ({ key, doc, input }) => `${comment(doc)}readonly ${key}?: ${input} | undefined;`,
  );
  const cases = properties.map(({ key, put }) => `case "${key}": { ${put} break; }`);
  return {
    types: `${comment(struct.doc)}export interface ${type}Input {\n${members.join("\n")}\n}`,
    code: `function put${type}(at: number, given: unknown, name: string): void {
      const fields = js.fields(given, name);
      for (const key in fields) {
        const value = fields[key];
        if (value !== undefined) switch (key) {
          ${cases.join("\n")}
          default: js.refuseKey(key, name, "${properties.map(({ key }) => key).join(", ")}");
        }
      }
    }`,
  };
}

/** @param {Struct} struct */
export function structOutput(struct) {
  const type = pascal(struct.name);
  const properties = propertiesOf(struct);
  const members = properties.map(({ key, doc, output }) => `${comment(doc)}${key}: ${output};`);
  return {
    types: `${comment(struct.doc)}export interface ${type} {\n${members.join("\n")}\n}`,
    code: `function get${type}(at: number): types.${type} {
      return { ${properties.map(({ key, get }) => `${key}: ${get}`).join(", ")} };
    }`,
  };
}

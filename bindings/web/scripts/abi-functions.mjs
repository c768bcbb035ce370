// The TypeScript for each fallible function of hariko.h: it takes values, returns results and throws errors.
import {
  arrayTypes,
  camel,
  comment,
  formOf,
  getArray,
  getWord,
  hasDefaults,
  hidden,
  isHandle,
  pascal,
  putArray,
  writer,
} from "./abi-types.mjs";

/**
 * @typedef {import("../../header/read_header.mjs").Member} Member
 * @typedef {{parameter?: string, before?: string, passed: string, result?: {key: string, type: string, get: string}}} Argument
 */

/** The pointers for which the header accepts null. */
const optional = new Set(["options", "style", "format", "transform", "placement", "debris", "core"]);

/** These take an object that is not const, but leave the pages that it has lent as they are. */
const keepsPages = /_(pages|islands|outlines|take_view|save|update_colliders|overlaps|points)$/;

/** @type {(member: Member, owner: string) => Argument} */
function handleArgument({ name, type }, owner) {
  const key = camel(name);
  const kind = pascal(type.base);
  if (type.pointers === 2) {
    const get = `new Handle("${kind}", ${getWord(`${key}At`)}, wasm.${type.base}_destroy)`;
    return {
      before: `const ${key}At = reserve(4);`,
      passed: `${key}At`,
      result: { key, type: "Handle", get },
    };
  }
  const address = `addressOf(${key}, "${kind}", "${key}", ${String(!type.constant && !keepsPages.test(owner))})`;
  return optional.has(name)
    ? { parameter: `${key}: Resource | undefined`, passed: `${key} === undefined ? 0 : ${address}` }
    : { parameter: `${key}: Resource`, passed: address };
}

/** @type {(member: Member) => Argument} */
function arrayArgument(member) {
  const key = camel(member.name);
  const form = formOf(member);
  const { input, output } = arrayTypes(form);
  if (member.type.pointers === 2) {
    const get = getArray(form, getWord(`${key}At`), getWord(`${key}At`, 4));
    return {
      before: `const ${key}At = reserve(8);`,
      passed: `${key}At, ${key}At + 4`,
      result: { key, type: output, get },
    };
  }
  const passed = `${key}At, ${key}Count`;
  if (member.type.constant) {
    return { parameter: `${key}: ${input}`, before: putArray(form, key, key, `"${key}"`), passed };
  }
  return {
    parameter: `${key}Count: number`,
    before: `const ${key}At = reserve(js.integer(${key}Count, "the count", 0, 2 ** 31) * ${form.size});`,
    passed,
    result: { key, type: output, get: getArray(form, `${key}At`, `${key}Count`) },
  };
}

/** @type {(member: Member, owner: string) => Argument} */
function argumentOf(member, owner) {
  const { name, type } = member;
  const key = camel(name);
  if (hidden.has(type.base)) return { passed: name === "status" ? "statusAt" : "0" };
  if (isHandle(member)) return handleArgument(member, owner);
  if (member.count) return arrayArgument(member);
  const form = formOf(member);
  if (form.checked && type.pointers === 0) {
    return { parameter: `${key}: ${form.input}`, passed: form.checked(key, `"${key}"`) };
  }
  const passed = `${key}At`;
  if (type.constant) {
    const put = `js.putStruct(${key}, ${form.size}, ${writer(form)}, "${key}")`;
    return optional.has(name)
      ? {
          parameter: `${key}: ${form.input} | undefined`,
          before: `const ${passed} = ${key} === undefined ? 0 : ${put};`,
          passed,
        }
      : { parameter: `${key}: ${form.input}`, before: `const ${passed} = ${put};`, passed };
  }
  const prepare = hasDefaults(type.base) ? `wasm.${type.base}_defaults(${passed});` : "";
  return {
    before: `const ${passed} = reserve(${form.size}); ${prepare}`,
    passed,
    result: { key, type: form.output, get: form.get(passed) },
  };
}

/** @param {import("../../header/read_header.mjs").Signature} signature */
export function wrapper({ name, doc, parameters }) {
  const list = parameters
    .filter((member) => !parameters.some(({ count }) => count === member.name))
    .map((member) => argumentOf(member, name));
  const results = list.flatMap(({ result }) => result ?? []);
  const [only] = results;
  const [type, value] =
    results.length > 1
      ? [
          `{ ${results.map((result) => `${result.key}: ${result.type}`).join("; ")} }`,
          `{ ${results.map(({ key, get }) => `${key}: ${get}`).join(", ")} }`,
        ]
      : [only?.type ?? "void", only?.get ?? ""];
  return `${comment(doc)}export function ${camel(name)}(${list.flatMap(({ parameter }) => parameter ?? []).join(", ")}): ${type} {
    enter();
    try {
      ${list.flatMap(({ before }) => before ?? []).join("\n")}
      if (wasm.${name}(${list.map(({ passed }) => passed).join(", ")}) !== 0) throw getError();
      return ${value};
    } finally {
      leave();
    }
  }`;
}

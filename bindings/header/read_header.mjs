// Reads hariko.h, and the headers that it includes, into plain data for the bindings' generators.
// It knows only the forms that those headers use, and throws on any other.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Type
 * @property {string} base A C name, such as "float", "size_t", "void" or "hariko_vec2".
 * @property {number} pointers
 * @property {boolean} constant Whether the base is const.
 *
 * @typedef {object} Member A field or a parameter.
 * @property {string} name
 * @property {Type} type
 * @property {string} doc
 * @property {number} [length] For a field that is a fixed array.
 * @property {string} [count] For a pointer to an array, the member that holds its count.
 *
 * @typedef {{name: string, doc: string, file: string}} Named `file` is the header's stem, such as "frame".
 * @typedef {Named & {value: number}} Constant
 * @typedef {Named & {base: string, values: {name: string, value: number, doc: string}[]}} Enumeration
 *   Each value's name is given without its prefix: "ROUND" for HARIKO_JOIN_ROUND.
 * @typedef {Named & {fields: Member[]}} Struct
 * @typedef {Named & {result: Type, parameters: Member[]}} Signature
 *
 * @typedef {object} Header Everything comes after what it uses.
 * @property {Constant[]} constants
 * @property {Enumeration[]} enums
 * @property {Named[]} handles
 * @property {Struct[]} structs
 * @property {Signature[]} callbacks
 * @property {Signature[]} functions
 */

const includeFolder = fileURLToPath(new URL("../../include", import.meta.url));

/**
 * Splits a list at its separators, and takes the `///` comment off the front of each item.
 * @param {string} text
 * @param {string} separator
 * @returns {{doc: string, code: string}[]}
 */
function items(text, separator) {
  const item = new RegExp(String.raw`((?:\s*///.*\n)*)\s*([^${separator}/]+)`, "g");
  return [...text.matchAll(item)]
    .map(([, comment = "", code = ""]) => ({ doc: prose(comment), code: code.trim() }))
    .filter(({ code }) => code !== "" && code !== "void");
}

/** @param {string} comment */
function prose(comment) {
  return comment.replaceAll("///", "").replaceAll(/\s+/g, " ").trim();
}

/**
 * @param {string} text
 * @returns {Type}
 */
function readType(text) {
  const [, constant, base, stars = ""] = /^(const )?(\w+)(\**)$/.exec(text.trim()) ?? [];
  if (base === undefined) throw new Error(`hariko.h: cannot read the type "${text}"`);
  return { base, pointers: stars.length, constant: constant !== undefined };
}

/**
 * @param {string} text
 * @param {string} separator
 * @returns {Member[]}
 */
function readMembers(text, separator) {
  /** @type {Member[]} */
  const members = [];
  for (const { doc, code } of items(text, separator)) {
    const [, type, name, length] = /^(.+)\s(\w+)(?:\[(\d+)\])?$/s.exec(code) ?? [];
    if (type === undefined || name === undefined) throw new Error(`hariko.h: cannot read "${code}"`);
    const previous = members.at(-1);
    if (previous && previous.type.pointers > 0 && name.endsWith("_count")) previous.count = name;
    members.push({ name, type: readType(type), doc, ...(length && { length: Number(length) }) });
  }
  return members;
}

/**
 * @param {string} name
 * @param {string} text
 */
function readValues(name, text) {
  const prefix = `${name.toUpperCase()}_`;
  return items(text, ",").map(({ doc, code }) => {
    const [label = "", value] = code.split(" = ");
    if (!label.startsWith(prefix) || value === undefined) throw new Error(`hariko.h: cannot read "${code}"`);
    return { name: label.slice(prefix.length), value: Number(value), doc };
  });
}

/** @type {[RegExp, (header: Header, named: Named, parts: Record<string, string>) => unknown][]} */
const forms = [
  [
    /^#define (?<name>HARIKO_\w+) (?<value>\d\w*)\n/,
    (header, named, { value }) => header.constants.push({ ...named, value: Number(value) }),
  ],
  [
    /^typedef (?<base>\w+) (?<name>\w+);\s*enum \{(?<body>[^}]*)\};/,
    (header, named, { base = "", body = "" }) =>
      header.enums.push({ ...named, base, values: readValues(named.name, body) }),
  ],
  [/^typedef struct (?<name>\w+) \k<name>;/, (header, named) => header.handles.push(named)],
  [
    /^typedef struct (?<name>\w+) \{(?<body>[^}]*)\} \k<name>;/,
    (header, named, { body = "" }) => header.structs.push({ ...named, fields: readMembers(body, ";") }),
  ],
  [
    /^typedef (?<result>[\w*]+) \(\*(?<name>\w+)\)\((?<body>[^)]*)\);/,
    (header, named, { result = "", body = "" }) =>
      header.callbacks.push({ ...named, result: readType(result), parameters: readMembers(body, ",") }),
  ],
  [
    /^HARIKO_API (?<result>[\w *]+)\s(?<name>\w+)\((?<body>[^)]*)\);/,
    (header, named, { result = "", body = "" }) =>
      header.functions.push({ ...named, result: readType(result), parameters: readMembers(body, ",") }),
  ],
  // hariko_bool is a primitive to every binding. The rest declares nothing.
  [/^(typedef uint8_t hariko_bool;|#.*|\/\/.*|extern "C" \{|\})/, () => undefined],
];

/**
 * @param {string} folder The folder that holds hariko/hariko.h.
 * @returns {Header}
 */
export function readHeader(folder = includeFolder) {
  /** @type {Header} */
  const header = { constants: [], enums: [], handles: [], structs: [], callbacks: [], functions: [] };
  /** @type {Set<string>} */
  const seen = new Set();
  /** @param {string} path */
  const readFile = (path) => {
    if (seen.has(path)) return;
    seen.add(path);
    let rest = readFileSync(`${folder}/hariko/${path}.h`, "utf8").replaceAll("\r\n", "\n");
    for (const [, included = ""] of rest.matchAll(/^#include "hariko\/(.+)\.h"/gm)) readFile(included);
    while (rest.trim() !== "") {
      const [comment = ""] = /^(\s*\/\/\/.*)*\s*/.exec(rest) ?? [];
      const code = rest.slice(comment.length);
      const form = forms.find(([pattern]) => pattern.test(code));
      const match = form?.[0].exec(code);
      if (!form || !match) throw new Error(`${path}.h: cannot read "${code.split("\n", 1).join("")}"`);
      const parts = match.groups ?? {};
      form[1](
        header,
        { name: parts["name"] ?? "", doc: prose(comment), file: path.replace("c/", "") },
        parts,
      );
      rest = code.slice(match[0].length);
    }
  };
  readFile("hariko");
  return header;
}

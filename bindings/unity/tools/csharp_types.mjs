// The C# forms of hariko.h's names, enums and structs.

/**
 * @typedef {import("../../header/read_header.mjs").Header} Header
 * @typedef {import("../../header/read_header.mjs").Member} Member
 * @typedef {import("../../header/read_header.mjs").Struct} Struct
 */

/** @type {Record<string, string>} */
const spellings = {
  void: "void",
  float: "float",
  double: "double",
  uint8_t: "byte",
  uint16_t: "ushort",
  int32_t: "int",
  uint32_t: "uint",
  uint64_t: "ulong",
  size_t: "nuint",
  ptrdiff_t: "nint",
  hariko_bool: "bool",
  // As in C++ and JavaScript.
  hariko_baker: "ImpostorBaker",
  // UnityEngine and System have these names already.
  hariko_boolean: "BooleanOperation",
  hariko_collider: "ColliderPath",
  hariko_color: "Rgba",
  hariko_error: "ErrorCode",
  hariko_image: "ImageView",
  hariko_mesh: "PagedMesh",
  hariko_range: "DirtyRange",
  hariko_shadow_projection: "PlanarProjection",
};

/** @param {string} name */
export function pascal(name) {
  return name
    .toLowerCase()
    .replaceAll(/(?:^|_)(.)/g, (_, /** @type {string} */ letter) => letter.toUpperCase());
}

/** @param {string} base */
export function typeName(base) {
  return spellings[base] ?? pascal(base.replace("hariko_", ""));
}

/** @param {string} doc */
export function summary(doc) {
  const text = doc
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(/`([^`]+)`/g, "<c>$1</c>");
  return doc === "" ? [] : [`/// <summary>${text}</summary>`];
}

/**
 * @param {string} head
 * @param {string[]} lines
 */
export function block(head, lines) {
  return [head, "{", ...lines.map((line) => line && `    ${line}`), "}"];
}

/**
 * Leaves out each count, which C# holds together with its array.
 * @param {Member[]} members
 */
export function withoutCounts(members) {
  return members.filter(({ name }) => !members.some(({ count }) => count === name));
}

/**
 * @param {Member} field
 * @returns {{type: string, hidden: boolean}} What only the package may set is hidden.
 */
function fieldType({ name, type, count }) {
  if (count) {
    return {
      type: `Slice<${type.base === "void" ? "byte" : typeName(type.base)}>`,
      hidden: type.base === "void",
    };
  }
  const address = type.pointers > 0 || type.base.endsWith("_fn");
  return { type: address ? "IntPtr" : typeName(type.base), hidden: address || name === "struct_size" };
}

/** @param {Member} field */
function fieldLines(field) {
  const { type, hidden } = fieldType(field);
  const name = pascal(field.name);
  const declaration = field.length ? `fixed ${type} ${name}[${String(field.length)}]` : `${type} ${name}`;
  const marshal = type === "bool" ? "[MarshalAs(UnmanagedType.U1)] " : "";
  return [...summary(field.doc), `${marshal}${hidden ? "internal" : "public"} ${declaration};`];
}

/**
 * @param {Struct} struct
 * @param {Header} header
 */
export function structLines({ name, doc, fields }, header) {
  const self = typeName(name);
  const lines = withoutCounts(fields).flatMap(fieldLines);
  const plain = fields.every((field) => !fieldType(field).hidden && !field.count && !field.length);
  if (header.functions.some((candidate) => candidate.name === `${name}_defaults`)) {
    const body = `${self} value; Native.${name}_defaults(&value); return value;`;
    lines.push("", `public static ${self} Defaults { get { ${body} } }`);
  }
  if (plain && fields.length <= 4) {
    const parameters = fields.map((field) => `${fieldType(field).type} ${camel(field.name)}`).join(", ");
    const assignments = fields.map((field) => `${pascal(field.name)} = ${camel(field.name)};`).join(" ");
    lines.push("", `public ${self}(${parameters}) { ${assignments} }`);
  }
  const internal = ["hariko_status", "hariko_allocator", "hariko_parallel_for"].includes(name);
  return [
    ...summary(doc),
    `[${plain ? "Serializable, " : ""}StructLayout(LayoutKind.Sequential)]`,
    ...block(`${internal ? "internal" : "public"} unsafe partial struct ${self}`, lines),
  ];
}

/** @param {string} name */
export function camel(name) {
  return pascal(name).replace(/^./, (letter) => letter.toLowerCase());
}

/** @param {import("../../header/read_header.mjs").Enumeration} enumeration */
export function enumLines({ name, doc, base, values }) {
  const lines = values.flatMap((value) => [
    ...summary(value.doc),
    `${pascal(value.name)} = ${String(value.value)},`,
  ]);
  return [...summary(doc), ...block(`public enum ${typeName(name)} : ${typeName(base)}`, lines)];
}

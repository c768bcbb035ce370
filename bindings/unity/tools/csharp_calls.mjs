// The C# forms of hariko.h's functions: an import for each, and a safe method for each that can fail.
import { block, camel, pascal, summary, typeName, withoutCounts } from "./csharp_types.mjs";

/**
 * @typedef {import("../../header/read_header.mjs").Header} Header
 * @typedef {import("../../header/read_header.mjs").Member} Member
 * @typedef {import("../../header/read_header.mjs").Signature} Signature
 *
 * @typedef {object} Crossing How one C parameter appears in a method.
 * @property {string} argument What the import is given.
 * @property {string} [parameter]
 * @property {string} [local] A statement before the call.
 * @property {string} [pin] A `fixed` clause round the call.
 * @property {string} [after] A statement after the call.
 * @property {{type: string, value: string, name: string}} [result]
 */

/** A second overload leaves these out. */
const optional = new Set([
  "options",
  "style",
  "format",
  "placement",
  "transform",
  "parallel",
  "debris",
  "core",
]);

/** @param {import("../../header/read_header.mjs").Type} type */
function importedType({ base, pointers }) {
  // Only numbers and void* cross, so that no runtime has anything to marshal.
  return pointers > 0 ? "void*" : base === "hariko_bool" ? "byte" : typeName(base);
}

/** @param {Signature} signature */
export function importLines({ name, result, parameters }) {
  const list = parameters.map((parameter) => `${importedType(parameter.type)} ${camel(parameter.name)}`);
  return [
    "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
    `internal static extern ${importedType(result)} ${name}(${list.join(", ")});`,
  ];
}

/**
 * @param {Member} member
 * @param {boolean} isHandle
 * @returns {Crossing}
 */
function crossing({ name: cName, type: { base, pointers, constant }, count }, isHandle) {
  const name = camel(cName);
  const type = typeName(base);
  if (base === "hariko_status") return { argument: "&status" };
  if (base === "hariko_allocator") return { argument: "null" };
  if (base === "hariko_parallel_for") {
    return {
      parameter: "int threads",
      local: "var parallel = ParallelFor.Over(threads);",
      argument: "threads == 1 ? null : &parallel",
    };
  }
  if (isHandle && pointers === 2) {
    const result = { type, name, value: `new ${type}(${name})` };
    return { local: `IntPtr ${name};`, argument: `&${name}`, result };
  }
  if (isHandle) {
    return {
      parameter: `${type} ${name}`,
      argument: `Handle.AddressOf(${name})`,
      after: `GC.KeepAlive(${name});`,
    };
  }
  if (pointers === 0) {
    return { parameter: `${type} ${name}`, argument: type === "bool" ? `${name} ? (byte)1 : (byte)0` : name };
  }
  if (pointers === 2) {
    const result = { type: `Slice<${type}>`, name, value: name };
    return { local: `Slice<${type}> ${name};`, argument: `&${name}.Data, &${name}.Count`, result };
  }
  if (count) {
    return {
      parameter: `${constant ? "ReadOnlySpan" : "Span"}<${type}> ${name}`,
      pin: `fixed (void* ${name}At = &MemoryMarshal.GetReference(${name}))`,
      argument: `${name}At, (nuint)${name}.Length`,
    };
  }
  if (constant) {
    return {
      parameter: `in ${type} ${name}`,
      pin: `fixed (void* ${name}At = &${name})`,
      argument: `${name}At`,
    };
  }
  return { local: `${type} ${name} = default;`, argument: `&${name}`, result: { type, name, value: name } };
}

/**
 * @param {string} head
 * @param {Signature} signature
 * @param {Crossing[]} crossings
 */
function overload(head, { name, doc }, crossings) {
  const results = crossings.flatMap(({ result }) => result ?? []);
  const tuple = results.length > 1;
  const types = results
    .map((result) => (tuple ? `${result.type} ${pascal(result.name)}` : result.type))
    .join(", ");
  const values = results.map(({ value }) => value).join(", ");
  const pins = crossings.flatMap(({ pin }) => pin ?? []);
  const call = `Native.${name}(${crossings.map(({ argument }) => argument).join(", ")})`;
  const body = [
    "Status status;",
    ...crossings.flatMap(({ local }) => local ?? []),
    ...pins,
    `${pins.length > 0 ? "    " : ""}if (${call} != ErrorCode.None) HarikoException.Throw(status);`,
    ...crossings.flatMap(({ after }) => after ?? []),
    ...(values === "" ? [] : [`return ${tuple ? `(${values})` : values};`]),
  ];
  const parameters = crossings.flatMap(({ parameter }) => parameter ?? []).join(", ");
  const declaration = `${head.replace("RESULT", tuple ? `(${types})` : types || "void")}(${parameters})`;
  return ["", ...summary(doc), ...block(declaration, body)];
}

/**
 * The handle whose class has this function as a method, if any.
 * @param {Signature} signature
 * @param {Header} header
 */
export function ownerOf({ name }, header) {
  return header.handles.find((handle) => name.startsWith(`${handle.name}_`))?.name;
}

/**
 * @param {Signature} signature
 * @param {Header} header
 */
export function methodLines(signature, header) {
  const owner = ownerOf(signature, header);
  const members = withoutCounts(signature.parameters);
  const onSelf = members[0]?.type.base === owner && members[0]?.type.pointers === 1;
  const head = `public ${onSelf ? "" : "static "}RESULT ${pascal(signature.name.replace(`${owner ?? "hariko"}_`, ""))}`;
  /** @param {boolean} short */
  const crossings = (short) =>
    members.map((member, i) => {
      if (onSelf && i === 0) return { argument: "AddressOf(this)", after: "GC.KeepAlive(this);" };
      if (short && optional.has(member.name)) return { argument: "null" };
      return crossing(
        member,
        header.handles.some(({ name }) => name === member.type.base),
      );
    });
  const forms = members.some(({ name }) => optional.has(name)) ? [false, true] : [false];
  return forms.flatMap((short) => overload(head, signature, crossings(short)));
}

// How each type of hariko.h looks from TypeScript, and the code that moves one in and out of memory.
import { layOut } from "../../header/layout.mjs";
import { readHeader } from "../../header/read_header.mjs";

/** @typedef {import("../../header/read_header.mjs").Member} Member */

/** What only the C and C# callers need: a JavaScript engine poses its own models, and shapes are objects. */
const leftOut =
  /^hariko_(posed_model_|model_validate|model_clip_times|trail_flat_points|shape_(circle|rectangle|ring))/;

const declared = readHeader();
export const header = {
  ...declared,
  functions: declared.functions.filter(({ name }) => !leftOut.test(name)),
};
export const layouts = layOut(header, 4);

/** @param {string} name */
export const camel = (name) =>
  name.replace(/^hariko_/, "").replace(/_(.)/g, (_, first) => String(first).toUpperCase());

/** @type {Record<string, string>} */
const renamed = {
  hariko_boolean: "BooleanOperation",
  hariko_page: "LentPage",
  hariko_baker: "ImpostorBaker",
  hariko_assembler: "ImpostorAssembler",
};

/** @param {string} name */
export const pascal = (name) => renamed[name] ?? camel(name).replace(/^./, (first) => first.toUpperCase());

/** @param {string} doc */
export const comment = (doc) => (doc ? `/** ${doc.replace(/`\w+`/g, camel)} */\n` : "");

/** @param {string} name */
export const hasDefaults = (name) => header.functions.some((found) => found.name === `${name}_defaults`);

/**
 * @typedef {object} Form
 * @property {string} input Its TypeScript type as an argument.
 * @property {string} output And as a result.
 * @property {number} size
 * @property {(at: string, value: string, name: string) => string} put Statements.
 * @property {(at: string) => string} get An expression.
 * @property {(value: string, name: string) => string} [checked] For what is passed by value.
 * @property {{lane: string, size: number}} [packed] For what a typed array can hold.
 */

/**
 * @param {string} lane The name that DataView and the typed arrays give it.
 * @param {string} type
 * @param {(value: string, name: string) => string} checked
 * @param {(raw: string) => string} read
 * @returns {Form}
 */
function scalar(lane, type, checked, read = (raw) => raw) {
  const size = Number(lane.replace(/\D/g, "")) / 8;
  const order = size > 1 ? ", true" : "";
  return {
    input: type,
    output: type,
    size,
    checked,
    put: (at, value, name) => `heap.set${lane}(${at}, ${checked(value, name)}${order});`,
    get: (at) => read(`heap.get${lane}(${at}${order})`),
    packed: { lane, size: 1 },
  };
}

/** @type {(lane: string) => Form} */
const real = (lane) => scalar(lane, "number", (value, name) => `js.number(${value}, ${name})`);

/** @type {(lane: string, least: number, most: number) => Form} */
const whole = (lane, least, most) =>
  scalar(lane, "number", (value, name) => `js.integer(${value}, ${name}, ${least}, ${most})`);

/** @type {(lane: string, count: number) => Form} */
function vector(lane, count) {
  const { size, get } = real(lane);
  const axes = ["x", "y", "z", "w"].slice(0, count);
  return {
    input: `js.Vec${count}Input`,
    output: `js.Vec${count}`,
    size: size * count,
    put: (at, value, name) =>
      axes
        .map(
          (_, i) =>
            `heap.set${lane}(${at} + ${i * size}, js.component(${value}, ${i}, ${count}, ${name}), true);`,
        )
        .join(" "),
    get: (at) => `{ ${axes.map((axis, i) => `${axis}: ${get(`${at} + ${i * size}`)}`).join(", ")} }`,
    packed: { lane, size: count },
  };
}

const word = whole("Uint32", 0, 2 ** 32 - 1);

/** @type {(form: Form, at: string, count: string) => string} */
export function getArray(form, at, count) {
  return form.packed
    ? `js.lanes.${form.packed.lane}.copy(${at}, ${count} * ${form.packed.size})`
    : `js.getStructs(${at}, ${count}, ${form.size}, (at) => (${form.get("at")}))`;
}

/** @type {(form: Form) => {input: string, output: string}} */
export function arrayTypes({ input, output, packed }) {
  if (!packed) return { input: `readonly (${input})[]`, output: `${output}[]` };
  return {
    input: packed.size > 1 ? `js.ListOf<${input}>` : "ArrayLike<number>",
    output: `${packed.lane}Array`,
  };
}

/**
 * Statements that declare `${local}At` and `${local}Count`.
 * @type {(form: Form, local: string, value: string, name: string) => string}
 */
export function putArray(form, local, value, name) {
  const items = `${local}Items`;
  const [at, count] = form.packed
    ? [
        `js.putNumbers(${items}, js.lanes.${form.packed.lane}, ${form.packed.size}, ${name})`,
        `js.countOf(${items}, ${form.packed.size}, ${name})`,
      ]
    : [`js.putStructs(${items}, ${form.size}, ${writer(form)}, ${name})`, `${items}.length`];
  return `const ${items} = js.list(${value}, ${name}), ${local}Count = ${count}, ${local}At = ${at};`;
}

/** @type {Map<Form, string>} */
export const writers = new Map();

/**
 * The name of a function that fills fresh memory: with the defaults, then with a value.
 * @param {Form} form
 */
export function writer(form) {
  const name = writers.get(form) ?? `fill${writers.size}`;
  writers.set(form, name);
  return name;
}

/** @type {(at: string, offset?: number) => string} */
export const getWord = (at, offset = 0) => word.get(`${at} + ${offset}`);

/** @type {(at: string, ...values: string[]) => string} */
export const putWords = (at, ...values) =>
  values.map((value, i) => `heap.setUint32(${at} + ${4 * i}, ${value}, true);`).join(" ");

const point = vector("Float64", 2);

/** @type {Map<string, Form>} */
export const forms = new Map(
  Object.entries({
    float: real("Float32"),
    double: real("Float64"),
    uint8_t: whole("Uint8", 0, 2 ** 8 - 1),
    uint16_t: whole("Uint16", 0, 2 ** 16 - 1),
    int32_t: whole("Int32", -(2 ** 31), 2 ** 31 - 1),
    uint32_t: word,
    size_t: word,
    uint64_t: scalar("BigUint64", "number | bigint", (value, name) => `js.seed(${value}, ${name})`),
    hariko_bool: scalar(
      "Uint8",
      "boolean",
      (value, name) => `js.flag(${value}, ${name})`,
      (raw) => `${raw} !== 0`,
    ),
    hariko_vec2: vector("Float32", 2),
    hariko_vec3: vector("Float32", 3),
    hariko_vec4: vector("Float32", 4),
    hariko_point: point,
    hariko_color: /** @type {Form} */ ({
      input: "color.ColorInput",
      output: "color.Color",
      size: 4,
      put: (at, value, name) => `heap.setUint32(${at}, color.colorWord(${value}, ${name}));`,
      get: (at) => `color.channelsOf(heap.getUint32(${at}))`,
    }),
    hariko_mat4: /** @type {Form} */ ({
      input: "js.Mat4Input",
      output: "Float32Array",
      size: 64,
      put: (at, value, name) => `js.putMatrix(${at}, ${value}, ${name});`,
      get: (at) => getArray(real("Float32"), at, "16"),
    }),
    hariko_image: /** @type {Form} */ ({
      input: "js.Pixels",
      output: "js.Pixels",
      size: 16,
      put: (at, value, name) =>
        `{ const image = js.putPixels(${value}, ${name}); ${putWords(at, "image[0]", "image[1]", "image[2]", "0")} }`,
      get: (at) =>
        `js.getPixels(${getWord(at)}, ${getWord(at, 4)}, ${getWord(at, 8)}, heap.getInt32(${at} + 12, true))`,
    }),
    hariko_ring: /** @type {Form} */ ({
      ...arrayTypes(point),
      size: 8,
      put: (at, value, name) =>
        `{ ${putArray(point, "ring", value, name)} ${putWords(at, "ringAt", "ringCount")} }`,
      get: (at) => getArray(point, getWord(at), getWord(at, 4)),
    }),
  }),
);

/** The structs that have no JavaScript form: errors are thrown, and there is one heap and one thread. */
export const hidden = new Set([
  "hariko_status",
  "hariko_allocator",
  "hariko_parallel_for",
  "hariko_vertex",
  "hariko_ribbon_vertex",
]);

export const structs = header.structs.filter(({ name }) => !forms.has(name) && !hidden.has(name));

for (const { name } of header.enums) {
  const names = `${camel(name)}Names`;
  const type = `types.${pascal(name)}`;
  forms.set(
    name,
    scalar(
      "Uint8",
      type,
      (value, label) => `js.choice(${value}, ${label}, ${names})`,
      (raw) => `${names}[${raw}] as ${type}`,
    ),
  );
}
for (const { name } of structs) {
  const type = pascal(name);
  forms.set(name, {
    input: `types.${type}Input`,
    output: `types.${type}`,
    size: layouts.get(name)?.size ?? 0,
    put: (at, value, label) => `put${type}(${at}, ${value}, ${label});`,
    get: (at) => `get${type}(${at})`,
  });
}

/** @param {Member} member */
export function formOf({ name, type }) {
  const form = forms.get(type.base);
  if (!form) throw new Error(`hariko.h: ${name} is a ${type.base}, which has no JavaScript form`);
  return form;
}

/** @param {Member} member */
export const isHandle = ({ type }) => header.handles.some(({ name }) => name === type.base);

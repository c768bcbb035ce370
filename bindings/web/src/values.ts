// Checks JavaScript values, and moves them to and from WebAssembly memory. The generated code calls these.
import { HarikoError, refuse } from "./error.js";
import { heap, reserve } from "./memory.js";

export interface Vec2 {
  x: number;
  y: number;
}
export interface Vec3 extends Vec2 {
  z: number;
}
export interface Vec4 extends Vec3 {
  w: number;
}

export type Vec2Input = Readonly<Vec2> | readonly [number, number];
export type Vec3Input = Readonly<Vec3> | readonly [number, number, number];
export type Vec4Input = Readonly<Vec4> | readonly [number, number, number, number];
/** 16 numbers in column-major order, or a three.js Matrix4. */
export type Mat4Input = ArrayLike<number> | { readonly elements: ArrayLike<number> };
/** A list of vectors, or their numbers end to end. A typed array is the fastest. */
export type ListOf<Vector> = ArrayLike<number> | readonly Vector[];

/** RGBA with straight alpha, top row first, as in an ImageData. */
export interface Pixels {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/** The runtime refuses those that are not finite or in range, and says why. */
export function number(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, "a number", value);
}

export function integer(value: unknown, name: string, least: number, most: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function seed(value: unknown, name: string): bigint {
  const fits = typeof value === "bigint" && BigInt.asUintN(64, value) === value;
  return fits ? value : BigInt(integer(value, name, 0, Number.MAX_SAFE_INTEGER));
}

export function flag(value: unknown, name: string): number {
  return typeof value === "boolean" ? +value : refuse(name, "true or false", value);
}

/** `names` has each of an enumeration's names at its value. */
export function choice(value: unknown, name: string, names: readonly (string | null)[]): number {
  const found = typeof value === "string" ? names.indexOf(value) : -1;
  return found >= 0 ? found : refuse(name, `one of ${names.filter(Boolean).join(", ")}`, value);
}

export function fields(value: unknown, name: string): Record<string, unknown> {
  const fits = typeof value === "object" && value !== null && !Array.isArray(value);
  return fits ? (value as Record<string, unknown>) : refuse(name, "an object", value);
}

export function refuseKey(key: string, name: string, valid: string): never {
  throw new HarikoError(
    "invalid_input",
    `unknown key ${JSON.stringify(key)} in ${name}; the valid ones are: ${valid}`,
  );
}

/** For options that are not the runtime's. */
export function requireKeys(options: unknown, name: string, valid: readonly string[]): void {
  const stray = Object.keys(fields(options, name)).find((key) => !valid.includes(key));
  if (stray !== undefined) {
    refuseKey(stray, name, valid.join(", "));
  }
}

export function list(value: unknown, name: string): ArrayLike<unknown> {
  const fits = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  return fits ? (value as ArrayLike<unknown>) : refuse(name, "an array", value);
}

type Numbers = Float32Array | Float64Array | Uint8Array | Uint16Array | Uint32Array | Int32Array;

/** How one kind of number is stored. */
class Lane<View extends Numbers = Numbers> {
  #all: View;

  constructor(
    readonly Array: { new (buffer: ArrayBuffer): View; readonly BYTES_PER_ELEMENT: number },
    readonly put: (at: number, value: unknown, name: string) => void,
  ) {
    this.#all = new Array(heap.buffer);
  }

  /** All of memory. Making a view costs as much as a small call, so this is kept until growth empties it. */
  all(): View {
    return this.#all.length > 0 ? this.#all : (this.#all = new this.Array(heap.buffer));
  }

  copy(at: number, length: number): View {
    const first = at / this.Array.BYTES_PER_ELEMENT;
    return this.all().slice(first, first + length) as View;
  }
}

export const lanes = {
  Float32: new Lane<Float32Array<ArrayBuffer>>(Float32Array, (at, value, name) => {
    heap.setFloat32(at, number(value, name), true);
  }),
  Float64: new Lane<Float64Array<ArrayBuffer>>(Float64Array, (at, value, name) => {
    heap.setFloat64(at, number(value, name), true);
  }),
  Uint8: new Lane<Uint8Array<ArrayBuffer>>(Uint8Array, (at, value, name) => {
    heap.setUint8(at, integer(value, name, 0, 0xff));
  }),
  Uint16: new Lane<Uint16Array<ArrayBuffer>>(Uint16Array, (at, value, name) => {
    heap.setUint16(at, integer(value, name, 0, 0xffff), true);
  }),
  Uint32: new Lane<Uint32Array<ArrayBuffer>>(Uint32Array, (at, value, name) => {
    heap.setUint32(at, integer(value, name, 0, 0xffffffff), true);
  }),
  Int32: new Lane<Int32Array<ArrayBuffer>>(Int32Array, (at, value, name) => {
    heap.setInt32(at, integer(value, name, -(2 ** 31), 2 ** 31 - 1), true);
  }),
};

const axes = ["x", "y", "z", "w"] as const;

/** One of the `size` numbers of a vector in either form. */
export function component(value: unknown, axis: 0 | 1 | 2 | 3, size: number, name: string): number {
  let part: unknown;
  if (Array.isArray(value)) {
    part = value.length === size ? value[axis] : undefined;
  } else if (typeof value === "object" && value !== null) {
    const vector = value as Vec4;
    part = axis === 0 ? vector.x : axis === 1 ? vector.y : axis === 2 ? vector.z : vector.w;
  }
  return typeof part === "number"
    ? part
    : refuse(name, `${size} numbers, as an array or as ${axes.slice(0, size).join(", ")}`, value);
}

export function putMatrix(at: number, value: unknown, name: string): void {
  const numbers = list((value as { elements?: unknown } | null | undefined)?.elements ?? value, name);
  if (numbers.length !== 16) {
    refuse(name, "16 numbers", value);
  }
  for (let i = 0; i < 16; i++) {
    lanes.Float32.put(at + 4 * i, numbers[i], name);
  }
}

/** How many numbers or vectors of `size` a list holds. */
export function countOf(values: ArrayLike<unknown>, size: number, name: string): number {
  if (typeof values[0] !== "number") {
    return values.length;
  }
  return values.length % size === 0
    ? values.length / size
    : refuse(`the length of ${name}`, `a multiple of ${size}`, values.length);
}

/** Copies numbers, or vectors of `size` of them, to scratch memory. */
export function putNumbers(values: ArrayLike<unknown>, lane: Lane, size: number, name: string): number {
  const width = lane.Array.BYTES_PER_ELEMENT;
  const length = countOf(values, size, name) * size;
  const at = reserve(length * width);
  if (values instanceof lane.Array || (values instanceof Float32Array && lane === lanes.Float64)) {
    lane.all().set(values, at / width);
  } else if (length === values.length) {
    for (let i = 0; i < length; i++) {
      lane.put(at + i * width, values[i], name);
    }
  } else {
    for (let i = 0; i < length; i++) {
      lane.put(at + i * width, component(values[Math.floor(i / size)], (i % size) as 0, size, name), name);
    }
  }
  return at;
}

type Writer = (at: number, value: unknown, name: string) => void;

/** Lays structs end to end in scratch memory. */
export function putStructs(values: ArrayLike<unknown>, size: number, put: Writer, name: string): number {
  const count = values.length;
  const at = reserve(count * size);
  for (let i = 0; i < count; i++) {
    put(at + i * size, values[i], name);
  }
  return at;
}

export function putStruct(value: unknown, size: number, put: Writer, name: string): number {
  const at = reserve(size);
  put(at, value, name);
  return at;
}

export function zero(at: number, size: number): void {
  for (let i = 0; i < size; i += 4) {
    heap.setUint32(at + i, 0);
  }
}

export function getStructs<T>(at: number, count: number, size: number, get: (at: number) => T): T[] {
  const values: T[] = [];
  for (let i = 0; i < count; i++) {
    values.push(get(at + i * size));
  }
  return values;
}

/** Copies an image's bytes to scratch memory. */
export function putPixels(value: unknown, name: string): [at: number, width: number, height: number] {
  const given = fields(value, name);
  const { data } = given;
  const width = integer(given.width, `the width of ${name}`, 0, 2 ** 31 - 1);
  const height = integer(given.height, `the height of ${name}`, 0, 2 ** 31 - 1);
  if (
    !(data instanceof Uint8Array || data instanceof Uint8ClampedArray) ||
    data.length !== 4 * width * height
  ) {
    return refuse(
      `the data of ${name}`,
      `a Uint8Array of ${4 * width * height} bytes`,
      (data as Uint8Array | undefined)?.length ?? data,
    );
  }
  const at = reserve(data.length);
  lanes.Uint8.all().set(data, at);
  return [at, width, height];
}

export function getPixels(at: number, width: number, height: number, stride: number): Pixels {
  if (stride === 0 || stride === width) {
    return { data: lanes.Uint8.copy(at, 4 * width * height), width, height };
  }
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    data.set(new Uint8Array(heap.buffer, at + 4 * y * (stride || width), 4 * width), 4 * y * width);
  }
  return { data, width, height };
}

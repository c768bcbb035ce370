import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from "three";

import type { Range } from "../generated/types.js";
import type { Page } from "../mesh.js";
import { markDirty } from "./attributes.js";

/** three.js wants vertex colours in linear light, where dark ones need more than 8 bits. */
const linear = Uint16Array.from({ length: 256 }, (_, byte) =>
  Math.round(0xffff * new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r),
);

const everything: Range = { begin: 0, end: Infinity };
const corner = new Vector3();

/** Writes one attribute, and uploads only the span of it that came to differ. */
class Column {
  readonly attribute: BufferAttribute;
  readonly #values: Float32Array | Uint16Array | Uint32Array;
  #first = Infinity;
  #last = -1;

  constructor(values: Float32Array | Uint16Array | Uint32Array, size: number, normalized = false) {
    this.attribute = new BufferAttribute(values, size, normalized).setUsage(DynamicDrawUsage);
    this.#values = values;
  }

  /** In rising order of `at`. */
  put(at: number, value = 0): void {
    if (this.#values[at] !== value) {
      this.#values[at] = value;
      this.#first = Math.min(this.#first, at);
      this.#last = at;
    }
  }

  finish(count: number): void {
    Object.assign(this.attribute, { count });
    if (this.#last >= 0) {
      markDirty(this.attribute, this.#first, this.#last + 1);
    }
    this.#first = Infinity;
    this.#last = -1;
  }
}

function columnsFor(vertices: number, indices: number) {
  return {
    vertices,
    indices,
    position: new Column(new Float32Array(3 * vertices), 3),
    color: new Column(new Uint16Array(4 * vertices), 4, true),
    uv: new Column(new Float32Array(2 * vertices), 2),
    index: new Column(vertices <= 0xffff ? new Uint16Array(indices) : new Uint32Array(indices), 1),
  };
}

/** A copy of one page, with the `position`, `color` and `uv` that any three.js material reads. */
export class PageGeometry extends BufferGeometry {
  override boundingBox = new Box3();
  override boundingSphere = new Sphere();
  #columns = columnsFor(0, 0);

  constructor() {
    super();
    this.#attach();
  }

  /** Follows `page`, or empties itself. Nothing outside the two ranges may have changed since the last call. */
  write(page: Page | undefined, vertices = everything, indices = everything): void {
    const { vertexCount = 0, indexCount = 0 } = page ?? {};
    const isOutgrown = vertexCount > this.#columns.vertices || indexCount > this.#columns.indices;
    if (isOutgrown) {
      // three.js cannot resize a buffer, but makes new ones for a geometry that was disposed.
      this.dispose();
      this.#columns = columnsFor(2 * vertexCount, 2 * indexCount);
      this.#attach();
    }
    if (page) {
      this.#writeVertices(page, isOutgrown ? everything : vertices);
      this.#writeIndices(page, isOutgrown ? everything : indices);
    }
    const { position, color, uv, index } = this.#columns;
    for (const column of [position, color, uv]) {
      column.finish(vertexCount);
    }
    index.finish(indexCount);
    this.setDrawRange(0, indexCount);
    this.boundingBox.getBoundingSphere(this.boundingSphere);
  }

  #attach(): void {
    const { position, color, uv, index } = this.#columns;
    this.setAttribute("position", position.attribute).setAttribute("color", color.attribute);
    this.setAttribute("uv", uv.attribute).setIndex(index.attribute);
  }

  #writeVertices(page: Page, { begin, end }: Range): void {
    const { position, color, uv } = this.#columns;
    const { vertices, vertexBytes, vertexCount } = page;
    const stride = page.stride / 4;
    const axes = stride - 3;
    if (begin === 0 && end >= vertexCount) {
      this.boundingBox.makeEmpty();
    }
    for (let i = begin; i < Math.min(end, vertexCount); i++) {
      const at = i * stride;
      corner.set(vertices[at] ?? 0, vertices[at + 1] ?? 0, axes === 3 ? (vertices[at + 2] ?? 0) : 0);
      this.boundingBox.expandByPoint(corner);
      position.put(3 * i, corner.x);
      position.put(3 * i + 1, corner.y);
      position.put(3 * i + 2, corner.z);
      for (let channel = 0; channel < 4; channel++) {
        const byte = vertexBytes[4 * (at + axes) + channel] ?? 0;
        color.put(4 * i + channel, channel < 3 ? linear[byte] : byte * 0x101);
      }
      uv.put(2 * i, vertices[at + axes + 1]);
      uv.put(2 * i + 1, vertices[at + axes + 2]);
    }
  }

  #writeIndices({ indices }: Page, { begin, end }: Range): void {
    for (let i = begin; i < Math.min(end, indices.length); i++) {
      this.#columns.index.put(i, indices[i]);
    }
  }
}

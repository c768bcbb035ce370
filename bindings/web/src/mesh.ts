import { HarikoError } from "./error.js";
import * as abi from "./generated/abi.js";
import { heap } from "./memory.js";
import { handle, Resource, type Handle } from "./resource.js";

/**
 * One draw's worth of triangles, lent by their owner until it next changes. Each getter makes a new array
 * over WebAssembly memory as it is now, so a page stays good when that memory grows. Keep the page, and
 * not its arrays, across other calls.
 */
export class Page {
  /** Stays the same for as long as the page exists. */
  readonly id: number;
  readonly vertexCount: number;
  readonly indexCount: number;
  readonly #owner: Handle;
  readonly #revision: number;
  readonly #lent: abi.LentPage;

  /** @param stride A vertex's bytes: two floats of position (three in a ribbon), RGBA, and two floats of UV. */
  constructor(
    owner: Resource,
    lent: abi.LentPage,
    readonly stride = 20,
  ) {
    this.id = lent.id;
    this.vertexCount = lent.vertexCount;
    this.indexCount = lent.indexCount;
    this.#owner = owner[handle];
    this.#revision = this.#owner.revision;
    this.#lent = lent;
  }

  /** The interleaved vertices as floats, in which a colour is not a number. */
  get vertices(): Float32Array<ArrayBuffer> {
    return new Float32Array(this.#memory(), this.#lent.vertices, (this.vertexCount * this.stride) / 4);
  }

  /** The same vertices as bytes, for uploading and for reading colours. */
  get vertexBytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#memory(), this.#lent.vertices, this.vertexCount * this.stride);
  }

  get indices(): Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer> {
    const Indices = this.#lent.indexWidth === "bits32" ? Uint32Array : Uint16Array;
    return new Indices(this.#memory(), this.#lent.indices, this.indexCount);
  }

  #memory(): ArrayBuffer {
    this.#owner.requireLive();
    if (this.#owner.revision !== this.#revision) {
      throw new HarikoError("invalid_input", `this page is out of date: its ${this.#owner.kind} has changed`);
    }
    return heap.buffer;
  }
}

export function lend(owner: Resource, pages: readonly abi.LentPage[]): Page[] {
  return pages.map((page) => new Page(owner, page));
}

/** What frames, strokes and traced sprites are drawn into, so that they batch together. */
export class Mesh extends Resource {
  constructor(format?: abi.MeshFormatInput) {
    super(abi.meshCreate(format));
  }

  /** Keeps the memory, for refilling. */
  clear(): void {
    abi.meshClear(this);
  }

  append(other: Mesh): void {
    abi.meshAppend(this, other);
  }

  /** In drawing order. An empty mesh has none. */
  pages(): Page[] {
    return lend(this, abi.meshPages(this));
  }
}

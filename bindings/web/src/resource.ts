import { HarikoError, refuse } from "./error.js";

function runAll(steps: readonly (() => void)[]): void {
  steps.forEach((step) => {
    step();
  });
}

const forgotten = new FinalizationRegistry(runAll);

/** An object of the C interface, as its JavaScript owner and the views that it lent share it. */
export class Handle {
  /** Counts the calls that may have changed it. */
  revision = 0;
  readonly #steps: (() => void)[];

  constructor(
    readonly kind: string,
    public address: number,
    destroy: (address: number) => void,
  ) {
    this.#steps = [destroy.bind(undefined, address)];
    forgotten.register(this, this.#steps, this);
  }

  /** `step` must not refer to this handle or its owner, or neither would ever be collected. */
  onDestroy(step: () => void): void {
    this.#steps.push(step);
  }

  dispose(): void {
    if (forgotten.unregister(this)) {
      this.address = 0;
      this.revision++;
      runAll(this.#steps);
    }
  }

  requireLive(): void {
    if (this.address === 0) {
      throw new HarikoError("disposed", `this ${this.kind} was disposed`);
    }
  }
}

export const handle = Symbol("handle");

/** Owns WebAssembly memory. The garbage collector frees it in the end, and `dispose` at once. */
export abstract class Resource {
  readonly [handle]: Handle;

  protected constructor(owned: Handle) {
    this[handle] = owned;
  }

  get disposed(): boolean {
    return this[handle].address === 0;
  }

  /** Any later use throws, but for another `dispose`. */
  dispose(): void {
    this[handle].dispose();
  }
}

/** The address of an argument that must be a live object of this kind. */
export function addressOf(value: unknown, kind: string, name: string, changes: boolean): number {
  const owned = (value as Partial<Resource> | null | undefined)?.[handle];
  if (owned?.kind !== kind) {
    return refuse(name, `a ${kind}`, value);
  }
  owned.requireLive();
  owned.revision += changes ? 1 : 0;
  return owned.address;
}

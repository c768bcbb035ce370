/** three.js would call the constructor with no arguments, and then share buffers that each copy writes to. */
export function refuseClone(kind: string): never {
  throw new TypeError(`${kind} cannot be cloned: make another with its constructor`);
}

export type ErrorCode = "invalid_input" | "limit" | "out_of_memory" | "cancelled" | "disposed" | "not_loaded";

/** A call that failed. Its objects are as they were. */
export class HarikoError extends Error {
  override readonly name = "HarikoError";

  /** @param index The element of the input that is at fault, where there is one. */
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly index?: number,
  ) {
    super(index === undefined ? message : `${message} (at index ${index})`);
  }
}

function describe(value: unknown): string {
  if (typeof value === "object" && value !== null) {
    const kind = (value as { constructor?: { name: string } }).constructor?.name ?? "Object";
    return Array.isArray(value)
      ? `an array of ${value.length}`
      : `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
  }
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new HarikoError("invalid_input", `${name} must be ${wanted}, not ${describe(value)}`);
}

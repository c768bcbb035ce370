import * as abi from "./generated/abi.js";
import type { Mesh } from "./mesh.js";
import type { Pixels } from "./values.js";

/**
 * Appends to `mesh` what covers every pixel whose alpha is above 0, in pixels from the bottom left. With
 * `core`, the opaque part goes there instead.
 */
export function traceSprite(
  image: Pixels,
  options: abi.TraceOptionsInput,
  mesh: Mesh,
  core?: Mesh,
): abi.TraceReport {
  return abi.traceSprite(image, options, mesh, core);
}

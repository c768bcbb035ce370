// Reading and updating three.js's vertex attributes.
import { BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute } from "three";

import * as abi from "../generated/abi.js";

const mostRanges = 32;

/** three.js keeps the queue after a buffer's first upload, and would send it all again. */
function forgetRanges(this: BufferAttribute): void {
  this.clearUpdateRanges();
}

/** Queues numbers from `begin` up to `end` for upload. */
export function markDirty(attribute: BufferAttribute, begin: number, end: number): void {
  // three.js empties the queue only when it draws the object, which may be never.
  if (attribute.updateRanges.length >= mostRanges) {
    for (const { start, count } of attribute.updateRanges.splice(0)) {
      begin = Math.min(begin, start);
      end = Math.max(end, start + count);
    }
  }
  attribute.addUpdateRange(begin, end - begin);
  attribute.needsUpdate = true;
  attribute.onUploadCallback = forgetRanges;
}

/** `size` plain floats a vertex, however they are stored. Those that the attribute lacks are 1. */
export function floatsOf(
  attribute: BufferAttribute | InterleavedBufferAttribute | undefined,
  size: number,
): Float32Array {
  const floats = new Float32Array((attribute?.count ?? 0) * size).fill(1);
  for (let i = 0; attribute && i < attribute.count; i++) {
    for (let k = 0; k < Math.min(size, attribute.itemSize); k++) {
      floats[i * size + k] = attribute.getComponent(i, k);
    }
  }
  return floats;
}

/**
 * Adds a `smoothNormal` attribute, which is shared by all the vertices at one position. Without it, outlines
 * and effects that move vertices crack at hard edges. A geometry with no normals is given three.js's.
 */
export function addSmoothNormals<Geometry extends BufferGeometry>(geometry: Geometry): Geometry {
  if (!geometry.hasAttribute("normal")) {
    geometry.computeVertexNormals();
  }
  const positions = floatsOf(geometry.attributes["position"], 3);
  const normals = abi.smoothNormals(
    positions,
    floatsOf(geometry.attributes["normal"], 3),
    positions.length / 3,
  );
  return geometry.setAttribute("smoothNormal", new BufferAttribute(normals, 3));
}

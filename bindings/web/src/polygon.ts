import * as abi from "./generated/abi.js";
import { Resource } from "./resource.js";
import type { Pixels } from "./values.js";

/** An exact region of the plane. Each operation replaces it. Rings are x and y in turn. */
export class Polygon extends Resource {
  /** Empty. */
  constructor() {
    super(abi.polygonCreate());
  }

  assign(shape: abi.ShapeInput): this {
    abi.polygonAssign(this, shape);
    return this;
  }

  /** The solid part of an image, in pixels from its bottom left corner. */
  assignImage(image: Pixels, outline?: abi.AlphaOutlineInput): this {
    abi.polygonAssignImage(this, image, outline);
    return this;
  }

  combine(operation: abi.BooleanOperation, first: abi.ShapeInput, second: abi.ShapeInput): this {
    abi.polygonCombine(this, operation, first, second);
    return this;
  }

  /** Grows the region by `distance`, or shrinks it when that is negative. */
  offset(distance: number, options?: abi.OffsetOptionsInput): this {
    abi.polygonOffset(this, distance, options);
    return this;
  }

  /** Drops corners, moving no edge by more than `tolerance`. Every island and hole stays. */
  simplify(tolerance: number): this {
    abi.polygonSimplify(this, tolerance);
    return this;
  }

  area(): number {
    return abi.polygonArea(this);
  }

  islands(): abi.Island[] {
    return abi.polygonIslands(this);
  }

  /** For use as an operand. */
  shape(): abi.ShapeInput {
    return abi.polygonGetShape(this);
  }

  triangulate(): abi.Triangles {
    return abi.polygonTriangulate(this);
  }

  /** Strictly convex rings that tile the region exactly. */
  convexParts(maxVertices = 8): Float64Array[] {
    return abi.polygonConvexParts(this, maxVertices);
  }
}

import * as abi from "./generated/abi.js";
import { lend, type Page } from "./mesh.js";
import { Resource } from "./resource.js";
import { component, type ListOf, type Pixels, type Vec2, type Vec2Input } from "./values.js";

/** A sprite or terrain that can be cut any number of times, with its mesh, islands and colliders. */
export class Destructible extends Resource {
  static fromShape(shape: abi.ShapeInput, options?: abi.DestructibleOptionsInput): Destructible {
    return new Destructible(abi.destructibleFromShape(shape, options));
  }

  /** By default the whole image, one unit a pixel, from its bottom left corner. */
  static fromImage(
    image: Pixels,
    placement?: abi.SpritePlacementInput,
    options?: abi.DestructibleOptionsInput,
  ): Destructible {
    return new Destructible(abi.destructibleFromImage(image, placement, options));
  }

  /** Takes a save from any platform. The result continues bit for bit as the saved one would have. */
  static load(saved: Uint8Array | ArrayBuffer): Destructible {
    return new Destructible(
      abi.destructibleLoad(saved instanceof ArrayBuffer ? new Uint8Array(saved) : saved),
    );
  }

  /** To receive debris. Until then it refuses edits. */
  static empty(): Destructible {
    return new Destructible(abi.destructibleCreate());
  }

  save(): Uint8Array {
    return abi.destructibleSave(this);
  }

  /** `debris`, if given, is replaced by what was removed. */
  subtract(shape: abi.ShapeInput, debris?: Destructible): abi.Edit {
    return abi.destructibleSubtract(this, shape, debris);
  }

  intersect(shape: abi.ShapeInput, debris?: Destructible): abi.Edit {
    return abi.destructibleIntersect(this, shape, debris);
  }

  /** Refused when the shape reaches outside the bounds. */
  add(shape: abi.ShapeInput): abi.Edit {
    return abi.destructibleAdd(this, shape);
  }

  /** Parts the solid along an open path. */
  slice(path: ListOf<Vec2Input>, transform?: abi.AffineInput): abi.Edit {
    return abi.destructibleSlice(this, path, transform);
  }

  /** Slices along the whole line through two points. */
  sliceLine(a: Vec2Input, b: Vec2Input, transform?: abi.AffineInput): abi.Edit {
    return abi.destructibleSliceLine(this, a, b, transform);
  }

  shatter(centre: Vec2Input, options?: abi.ShatterOptionsInput): abi.Edit {
    return abi.destructibleShatter(this, centre, options);
  }

  dropDust(): abi.Edit {
    return abi.destructibleDropDust(this);
  }

  /** In order of id. */
  islands(): abi.IslandInfo[] {
    return abi.destructibleIslands(this);
  }

  /** Each island's rings, in the same order. Takes time in proportion to the whole shape. */
  outlines(): abi.Island[] {
    return abi.destructibleOutlines(this);
  }

  /** An island is held while it touches one of these boxes. */
  setAnchors(anchors: readonly abi.BoxInput[]): void {
    abi.destructibleSetAnchors(this, anchors);
  }

  /** Moves an island into a destructible of its own, with the same origin, UVs and options. */
  detach(island: number): Destructible {
    return new Destructible(abi.destructibleDetach(this, island));
  }

  /** Vertices and colliders are relative to this. */
  origin(): Vec2 {
    return abi.destructibleGetInfo(this).origin;
  }

  bounds(): abi.Box {
    return abi.destructibleGetInfo(this).bounds;
  }

  area(): number {
    return abi.destructibleGetInfo(this).area;
  }

  /** The pages that have triangles. */
  pages(): Page[] {
    return lend(this, abi.destructiblePages(this, "all"));
  }

  /** Those that changed since this was last called. One with no vertices is gone. */
  changedPages(): Page[] {
    return lend(this, abi.destructiblePages(this, "changed"));
  }

  stripPages(): Page[] {
    return lend(this, abi.destructiblePages(this, "strip"));
  }

  changedStripPages(): Page[] {
    return lend(this, abi.destructiblePages(this, "changed_strip"));
  }

  /** What changed since this was last called. */
  updateColliders(options?: abi.ColliderOptionsInput): abi.ColliderChanges {
    return abi.destructibleUpdateColliders(this, options);
  }

  contains(point: Vec2Input): boolean {
    return abi.destructibleContains(this, component(point, 0, 2, "point"), component(point, 1, 2, "point"));
  }

  /** Where the segment first enters the solid, or grazes it. Leaving it is not a hit. */
  rayCast(from: Vec2Input, to: Vec2Input): Omit<abi.RayHit, "hit"> | null {
    const { hit, ...where } = abi.destructibleRayCast(this, from, to);
    return hit ? where : null;
  }

  /** Whether the two share any area. */
  overlaps(shape: abi.ShapeInput): boolean {
    return abi.destructibleOverlaps(this, shape);
  }
}

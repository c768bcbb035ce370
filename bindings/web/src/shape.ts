// Descriptions of shapes, to pass to polygons and destructibles. Spread one to add `transform` or `sides`.
import type { FillRule, ShapeInput } from "./generated/abi.js";
import type { ListOf, Vec2Input } from "./values.js";

/** One ring, which may cross itself. */
export function polygon(points: ListOf<Vec2Input>, fill: FillRule = "non_zero"): ShapeInput {
  return { kind: "ring", points, fill };
}

/** Several rings, of either orientation. */
export function rings(list: readonly ListOf<Vec2Input>[], fill: FillRule = "even_odd"): ShapeInput {
  return { kind: "rings", rings: list, fill };
}

export function rectangle(corner: Vec2Input, opposite: Vec2Input): ShapeInput {
  return { kind: "box", a: corner, b: opposite };
}

/** Everything within `radius` of the segment from `a` to `b`. */
export function capsule(a: Vec2Input, b: Vec2Input, radius: number, sides?: number): ShapeInput {
  return { kind: "capsule", a, b, radius, sides };
}

export function circle(centre: Vec2Input, radius: number, sides?: number): ShapeInput {
  return capsule(centre, centre, radius, sides);
}

/** An open path with round joins and ends. `width` is the full width. */
export function thickPath(points: ListOf<Vec2Input>, width: number, sides?: number): ShapeInput {
  return { kind: "path", points, radius: width / 2, sides };
}

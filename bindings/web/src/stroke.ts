import * as abi from "./generated/abi.js";
import { lend, Page, type Mesh } from "./mesh.js";
import { Resource } from "./resource.js";
import { component, type ListOf, type Vec2Input, type Vec3Input, type Vec4Input } from "./values.js";

/** A checked style, and the working memory for drawing with it. */
export class Brush extends Resource {
  constructor(style?: abi.StrokeStyleInput) {
    super(abi.brushCreate(style));
  }

  /** Replaces the whole style. */
  setStyle(style: abi.StrokeStyleInput): void {
    abi.brushSetStyle(this, style);
  }

  /** Appends one stroke to `mesh`. Repeated points are skipped, and a lone point is a dot. */
  draw(points: ListOf<Vec2Input>, mesh: Mesh, closed = false): void {
    abi.brushDraw(this, points, closed, mesh);
  }

  /** The same, with a width and a colour at each point. */
  drawVarying(points: readonly abi.StrokePointInput[], mesh: Mesh, closed = false): void {
    abi.brushDrawVarying(this, points, closed, mesh);
  }

  /** Draws open strokes whose points lie end to end, `counts[i]` for each. Short ones are far faster so. */
  drawMany(points: ListOf<Vec2Input>, counts: ArrayLike<number>, mesh: Mesh): void {
    abi.brushDrawMany(this, points, counts, mesh);
  }
}

/** A stroke that is meshed while it is being drawn: begin, add, add, ..., end. */
export class Pen extends Resource {
  constructor(style?: abi.StrokeStyleInput, options?: abi.PenOptionsInput, format?: abi.MeshFormatInput) {
    super(abi.penCreate(style, options, format));
  }

  /** Empties the stroke, and keeps its memory. */
  begin(): void {
    abi.penBegin(this);
  }

  /** `predicted` is drawn after the last sample, and replaced by the next call. */
  add(
    samples: abi.PenSampleInput | readonly abi.PenSampleInput[],
    predicted: readonly abi.PenSampleInput[] = [],
  ): void {
    abi.penAdd(this, Array.isArray(samples) ? samples : [samples as abi.PenSampleInput], predicted);
  }

  end(): void {
    abi.penEnd(this);
  }

  /** All of the stroke, and what has been written since this was last called. */
  takeChanges(): { pages: Page[]; changes: abi.MeshChange[] } {
    const { pages, changes } = abi.penTakeView(this);
    return { pages: lend(this, pages), changes };
  }

  /** Copies the stroke to a batch of finished ones. */
  appendTo(mesh: Mesh): void {
    abi.penAppendTo(this, mesh);
  }

  /** The points that this pen would make of a recorded stroke. Its own stroke is untouched. */
  points(samples: readonly abi.PenSampleInput[]): abi.StrokePoint[] {
    return abi.penPoints(this, samples);
  }
}

/** Remembers where something has been. Times are in seconds. */
export class Trail extends Resource {
  constructor(options?: abi.TrailOptionsInput) {
    super(abi.trailCreate(options));
  }

  /** `time` is never less than the last. */
  moveTo(position: Vec2Input | Vec3Input, time: number): void {
    const isFlat = Array.isArray(position) ? position.length === 2 : !("z" in Object(position));
    const part = (axis: 0 | 1 | 2): number => component(position, axis, isFlat ? 2 : 3, "position");
    abi.trailMoveTo(this, part(0), part(1), isFlat ? 0 : part(2), time);
  }

  /** For a jump that should leave no streak. */
  clear(): void {
    abi.trailClear(this);
  }

  /** From the head back to where the trail has just expired. */
  points(now: number): abi.RibbonPoint[] {
    return abi.trailPoints(this, now);
  }

  /** Appends it to `mesh` as a 2D stroke. */
  draw(now: number, brush: Brush, mesh: Mesh): void {
    abi.trailDraw(this, now, brush, mesh);
  }
}

const ribbonStride = 24;

/** A 3D strip that faces the camera. */
export class Ribbon extends Resource {
  constructor(format?: abi.MeshFormatInput) {
    super(abi.ribbonCreate(format));
  }

  /** `eye` is the camera's position with w = 1, or the direction towards an orthographic one with w = 0. */
  build(points: readonly abi.RibbonPointInput[], style: abi.RibbonStyleInput, eye: Vec4Input): Page {
    return new Page(
      this,
      { id: 0, indexWidth: "bits16", ...abi.ribbonBuild(this, points, style, eye) },
      ribbonStride,
    );
  }
}

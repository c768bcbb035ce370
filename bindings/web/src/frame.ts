import * as abi from "./generated/abi.js";
import type { Mesh } from "./mesh.js";
import { Resource } from "./resource.js";
import type { ListOf, Vec2, Vec2Input } from "./values.js";

const noIndex = 0xffffffff;

/** A UI frame made of vertex pairs, which can be drawn at any size. */
export class Frame extends Resource {
  static fromShape(shape: abi.FrameShapeInput): Frame {
    return new Frame(abi.frameCreate(shape));
  }

  static box(options?: abi.BoxFrameInput): Frame {
    return new Frame(abi.frameCreateBox(options));
  }

  static balloon(options?: abi.BalloonFrameInput): Frame {
    return new Frame(abi.frameCreateBalloon(options));
  }

  /** A parallelogram whose top is shifted right by `skew`, a fraction of the width between -1 and 1. */
  static skewed(skew: number, thickness: number): Frame {
    return new Frame(abi.frameCreateSkewed(skew, thickness));
  }

  /** `corners` are fractions of the size. The band lies inside them. */
  static polygon(corners: ListOf<Vec2Input>, thickness: number): Frame {
    return new Frame(abi.frameCreatePolygon(corners, thickness));
  }

  shape(): abi.FrameShape {
    return abi.frameGetShape(this);
  }

  setShape(shape: abi.FrameShapeInput): void {
    abi.frameSetShape(this, shape);
  }

  /** Appends the frame to `mesh`. */
  draw(options: abi.FrameOptionsInput, mesh: Mesh): void {
    abi.frameDraw(this, options, mesh);
  }

  /** Appends it once for each of `draws`. If the runtime refuses one, the earlier ones stay. */
  drawMany(draws: readonly abi.FrameOptionsInput[], mesh: Mesh): void {
    abi.frameDrawMany(this, draws, mesh);
  }

  /** Handles lie on the undeformed frame, at `size`, mapped to the screen by `transform`. */
  handlePosition(handle: abi.FrameHandle, size: Vec2Input, transform?: abi.AffineInput): Vec2 {
    return abi.frameHandlePosition(this, handle, size, transform);
  }

  /** The nearest handle within `radius` of `cursor`. */
  pick(
    cursor: Vec2Input,
    radius: number,
    size: Vec2Input,
    transform?: abi.AffineInput,
  ): abi.FrameHandle | null {
    const nearest = abi.framePick(this, cursor, radius, size, transform);
    return nearest.pair === noIndex ? null : nearest;
  }

  drag(handle: abi.FrameHandle, target: Vec2Input, size: Vec2Input, transform?: abi.AffineInput): void {
    abi.frameDrag(this, handle, target, size, transform);
  }
}

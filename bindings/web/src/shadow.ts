import * as abi from "./generated/abi.js";
import { Resource } from "./resource.js";
import type { Vec2Input, Vec3, Vec4Input } from "./values.js";

/** The exact union of some casters' shadows on a plane, computed on the CPU. */
export class ShadowShape extends Resource {
  constructor() {
    super(abi.shadowShapeCreate());
  }

  /** A light is a position with w = 1, or a direction towards it with w = 0. */
  cast(receiver: abi.ReceiverInput, light: Vec4Input, casters: readonly abi.ShadowCasterInput[]): this {
    abi.shadowShapeCast(this, receiver, light, casters);
    return this;
  }

  /** In world units on the receiver's plane: the origin is its corner, and x is along its `u`. */
  islands(): abi.Island[] {
    return abi.shadowShapeIslands(this);
  }

  /** From those coordinates to the world. */
  toWorld(point: Vec2Input, lift = 0): Vec3 {
    return abi.shadowShapeToWorld(this, point, lift);
  }

  /** The shadow in the world, `lift` above the plane. */
  mesh(lift = 0): abi.ShadowMesh {
    return abi.shadowShapeMesh(this, lift);
  }
}

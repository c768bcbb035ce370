// Frames, strokes, pens and trails as three.js meshes. Each owns its geometry, and not a material that it is given.
import {
  DoubleSide,
  Matrix4,
  Mesh as ThreeMesh,
  MeshBasicMaterial,
  Vector4,
  type Camera,
  type Material,
  type MeshBasicMaterialParameters,
} from "three";

import type { Frame } from "../frame.js";
import type {
  FrameOptionsInput,
  PenOptionsInput,
  PenSampleInput,
  RibbonStyleInput,
  StrokePointInput,
  StrokeStyleInput,
  TrailOptionsInput,
} from "../generated/types.js";
import { Mesh } from "../mesh.js";
import type { Resource } from "../resource.js";
import { Brush, Pen, Ribbon, Trail } from "../stroke.js";
import type { ListOf, Vec2Input } from "../values.js";
import { refuseClone } from "./cloning.js";
import { PageGeometry } from "./page-geometry.js";
import { eyeOf } from "./stage.js";

/** With 32-bit indices a mesh is never split. */
const onePage = { indexWidth: "bits32" } as const;

/** Unlit and blended: the vertex colours, times `map` if it is given. */
export function flatMaterial(parameters: MeshBasicMaterialParameters = {}): MeshBasicMaterial {
  const blended = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
  return new MeshBasicMaterial({ vertexColors: true, ...blended, ...parameters });
}

abstract class PageMesh extends ThreeMesh<PageGeometry, Material> {
  readonly #owned: (Resource | Material)[] = [];

  protected constructor(material: Material | undefined) {
    super(new PageGeometry(), material ?? flatMaterial());
    if (!material) {
      this.#owned.push(this.material);
    }
  }

  protected own<Owned extends Resource>(resource: Owned): Owned {
    this.#owned.push(resource);
    return resource;
  }

  override clone(): never {
    return refuseClone("a mesh of frames, strokes or trails");
  }

  override dispose(): void {
    for (const owned of [this.geometry, ...this.#owned]) {
      owned.dispose();
    }
    super.dispose();
  }
}

/** Any number of frames, strokes and traced sprites in one draw, in the plane z = 0. */
export class FlatMesh extends PageMesh {
  #mesh = this.own(new Mesh(onePage));
  #spare = this.own(new Mesh(onePage));

  public constructor(material?: Material) {
    super(material);
  }

  /** Adds what `paint` draws into the mesh that it is handed. */
  draw(paint: (mesh: Mesh) => void): this {
    const [before] = this.#mesh.pages();
    const added = (begin = 0) => ({ begin, end: Infinity });
    try {
      paint(this.#mesh);
    } finally {
      this.geometry.write(this.#mesh.pages()[0], added(before?.vertexCount), added(before?.indexCount));
    }
    return this;
  }

  /** Replaces everything, unless `paint` throws. Only what comes out differently is uploaded. */
  redraw(paint: (mesh: Mesh) => void): this {
    this.#spare.clear();
    paint(this.#spare);
    [this.#mesh, this.#spare] = [this.#spare, this.#mesh];
    this.geometry.write(this.#mesh.pages()[0]);
    return this;
  }
}

/** One frame, which it does not own. */
export class FrameMesh extends FlatMesh {
  #options: FrameOptionsInput = {};

  constructor(
    readonly frame: Frame,
    options: FrameOptionsInput,
    material?: Material,
  ) {
    super(material);
    this.update(options);
  }

  /** Draws it again, with these options changed. */
  update(changes: FrameOptionsInput = {}): this {
    const options = { ...this.#options, ...changes };
    this.redraw((mesh) => {
      this.frame.draw(options, mesh);
    });
    this.#options = options;
    return this;
  }
}

/** One stroke, or a 2D trail. */
export class StrokeMesh extends FlatMesh {
  /** A new style shows when the points are next set. */
  readonly brush: Brush;

  constructor(style: StrokeStyleInput, material?: Material) {
    super(material);
    this.brush = this.own(new Brush(style));
  }

  setPoints(points: ListOf<Vec2Input>, closed = false): this {
    return this.redraw((mesh) => {
      this.brush.draw(points, mesh, closed);
    });
  }

  setVaryingPoints(points: readonly StrokePointInput[], closed = false): this {
    return this.redraw((mesh) => {
      this.brush.drawVarying(points, mesh, closed);
    });
  }

  setTrail(trail: Trail, now: number): this {
    return this.redraw((mesh) => {
      trail.draw(now, this.brush, mesh);
    });
  }
}

/** A stroke that is being drawn. The work for each sample follows the tip, not the stroke's length. */
export class PenMesh extends PageMesh {
  readonly pen: Pen;

  constructor(style: StrokeStyleInput, options?: PenOptionsInput, material?: Material) {
    super(material);
    this.pen = this.own(new Pen(style, options, onePage));
  }

  /** Shows what has been done with `pen` since the last call. */
  update(): this {
    const { pages, changes } = this.pen.takeChanges();
    const nothing = { begin: 0, end: 0 };
    this.geometry.write(pages[0], changes[0]?.vertices ?? nothing, changes[0]?.indices ?? nothing);
    return this;
  }

  /** Adds samples to the pen, and shows them. */
  extend(samples: PenSampleInput | readonly PenSampleInput[], predicted?: readonly PenSampleInput[]): this {
    this.pen.add(samples, predicted);
    return this.update();
  }

  /** Ends the stroke, moves it to a mesh of finished ones, and begins the next. */
  finish(finished: FlatMesh): this {
    this.pen.end();
    finished.draw((mesh) => {
      this.pen.appendTo(mesh);
    });
    this.pen.begin();
    return this.update();
  }
}

const eye = new Vector4();
const fromWorld = new Matrix4();

/** A 3D trail, as a ribbon that faces the camera. Its positions are in its own space. */
export class TrailMesh extends PageMesh {
  readonly trail: Trail;
  readonly #ribbon = this.own(new Ribbon());

  constructor(
    public style: RibbonStyleInput,
    options?: TrailOptionsInput,
    material?: Material,
  ) {
    super(material);
    this.trail = this.own(new Trail(options));
  }

  /** Call it before each render, after `trail.moveTo`. */
  update(camera: Camera, now: number): this {
    camera.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    eyeOf(camera, eye).applyMatrix4(fromWorld.copy(this.matrixWorld).invert());
    // Rounding in the inverse must not turn w into anything but 0 or 1.
    eye.w = Math.round(eye.w);
    this.geometry.write(this.#ribbon.build(this.trail.points(now), this.style, eye));
    return this;
  }
}

import {
  Box3,
  BufferAttribute,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Matrix4,
  Mesh,
  Quaternion,
  Sphere,
  Vector3,
} from "three";

import { refuse } from "../error.js";
import { impostorCardCorners, viewLayoutNames } from "../generated/abi.js";
import { requireKeys } from "../values.js";
import { markDirty } from "./attributes.js";
import { refuseClone } from "./cloning.js";
import { EffectMaterial, type EffectEntry } from "./effect-material.js";
import { ImpostorAtlas } from "./impostor-atlas.js";
import { whiteTexture } from "./parameters.js";

export interface ImpostorsOptions {
  /** Effects that light or tint a surface. By default `"diffuse"`. */
  readonly material?: EffectEntry | readonly EffectEntry[];
  /** `"blend"`, the default, is three views with parallax. `"nearest"` is one flat view, and far cheaper. */
  readonly views?: "blend" | "nearest";
  /** `"hard"`, the default, tests alpha at one half. `"soft"` dithers it. */
  readonly edges?: "hard" | "soft";
}

const cardCorners = 8;
const cardTriangles = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7];

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const box = new Box3();

function uniformsOf({ plan, sheet, albedo, normalDepth, emission }: ImpostorAtlas): Record<string, unknown> {
  const { grid, center, extent, tile, levels } = plan;
  const cells = [grid.columns, grid.rows];
  return {
    hk_plan: {
      grid: { kind: viewLayoutNames.indexOf(grid.layout), cells },
      center,
      extent,
      tile,
      levels,
      sheet,
    },
    hk_clip: [plan.frames, plan.frameSeconds, plan.loops ? 1 : 0],
    hk_albedo: albedo,
    hk_normal_depth: normalDepth,
    hk_emission: emission ?? whiteTexture(),
    hk_emission_scale: plan.emissionScale,
    // All of every instance is impostor, however near.
    hk_switch: [-1, 0],
  };
}

/** Instances of one impostor in one draw, placed as an InstancedMesh's are. It does not own the atlas. */
export class Impostors extends Mesh<InstancedBufferGeometry, EffectMaterial> {
  /** Holds every place that an instance has been given. */
  readonly boundingBox = new Box3();
  readonly boundingSphere = new Sphere();
  readonly #places: InstancedBufferAttribute;
  readonly #rotations: InstancedBufferAttribute;
  readonly #scales: InstancedBufferAttribute;
  readonly #fromWorld = new Matrix4();

  /** An instance shows once it has a matrix. `count` starts at `capacity`, and may be lowered. */
  constructor(
    readonly atlas: ImpostorAtlas,
    readonly capacity: number,
    options: ImpostorsOptions = {},
  ) {
    super(new InstancedBufferGeometry(), new EffectMaterial(options.material, "three/impostor.glsl"));
    if (!(atlas instanceof ImpostorAtlas)) {
      refuse("atlas", "an ImpostorAtlas", atlas);
    }
    requireKeys(options, "options", ["material", "views", "edges"]);
    const { views = "blend", edges = "hard" } = options;
    if (!Number.isInteger(capacity) || capacity < 1) {
      throw new RangeError(`the capacity must be a whole number from 1, not ${capacity}`);
    }
    if (!["blend", "nearest"].includes(views) || !["hard", "soft"].includes(edges)) {
      throw new RangeError(
        `views must be blend or nearest, and edges hard or soft, not ${views} and ${edges}`,
      );
    }
    if (this.material.has("hull") || this.material.has("points")) {
      throw new RangeError("an impostor takes no outline or points effect");
    }
    const attribute = (name: string, size: number): InstancedBufferAttribute => {
      const made = new InstancedBufferAttribute(new Float32Array(capacity * size), size);
      this.geometry.setAttribute(name, made);
      return made;
    };
    this.#places = attribute("position_and_phase", 4);
    this.#rotations = attribute("rotation", 4);
    this.#scales = attribute("scale", 3);
    this.geometry.setAttribute(
      "corner",
      new BufferAttribute(impostorCardCorners(atlas.plan.card, cardCorners).corners, 2),
    );
    this.geometry.setIndex(cardTriangles);
    this.geometry.boundingBox = this.boundingBox;
    this.geometry.instanceCount = this.count = capacity;

    const defines = { HK_NEAREST_VIEW: views === "nearest" && "", HK_SOFT_EDGES: edges === "soft" && "" };
    Object.assign(this.material, { defines, side: DoubleSide, forceSinglePass: true });
    const uniforms = { ...uniformsOf(atlas), hk_to_world: this.matrixWorld, hk_from_world: this.#fromWorld };
    for (const [name, value] of Object.entries(uniforms)) {
      this.material.uniforms[name] = { value };
    }
  }

  /** The matrix moves, turns and scales, with no shear. `phase` is how far into its clip the instance starts, from 0 to 1. */
  setMatrixAt(index: number, matrix: Matrix4, phase = 0): void {
    if (!Number.isInteger(index) || index < 0 || index >= this.capacity) {
      throw new RangeError(`the index must be from 0 to ${this.capacity - 1}, not ${index}`);
    }
    if (!matrix.elements.every(Number.isFinite) || !Number.isFinite(phase)) {
      throw new RangeError("an instance's matrix and phase must be finite");
    }
    matrix.decompose(position, rotation, scale);
    this.#places.setXYZW(index, position.x, position.y, position.z, phase);
    this.#rotations.setXYZW(index, rotation.x, rotation.y, rotation.z, rotation.w);
    // three.js takes a matrix that flattens for one of scale 1.
    const shown = matrix.determinant() === 0 ? 0 : 1;
    this.#scales.setXYZ(index, shown * scale.x, shown * scale.y, shown * scale.z);
    for (const attribute of [this.#places, this.#rotations, this.#scales]) {
      markDirty(attribute, index * attribute.itemSize, (index + 1) * attribute.itemSize);
    }
    box.min.copy(this.atlas.plan.low);
    box.max.copy(this.atlas.plan.high);
    this.boundingBox.union(box.applyMatrix4(matrix)).getBoundingSphere(this.boundingSphere);
  }

  override onBeforeRender(): void {
    this.geometry.instanceCount = Math.min(this.count, this.capacity);
    this.#fromWorld.copy(this.matrixWorld).invert();
  }

  /** Cards have no place until they are drawn, so rays miss them. */
  override raycast(): void {
    return;
  }

  override clone(): never {
    return refuseClone("Impostors");
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
    super.dispose();
  }
}

import {
  Box3,
  BufferAttribute,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  MathUtils,
  Quaternion,
  Sphere,
  Vector2,
  Vector3,
  type Camera,
  type Object3D,
} from "three";

import { refuse } from "../error.js";
import { impostorCardCorners, impostorSwitchDistance, viewLayoutNames } from "../generated/abi.js";
import { requireKeys } from "../values.js";
import { markDirty } from "./attributes.js";
import { refuseClone } from "./cloning.js";
import { EffectMaterial, type EffectEntry } from "./effect-material.js";
import { ImpostorAtlas } from "./impostor-atlas.js";
import { NearCopy } from "./near-copy.js";
import { whiteTexture } from "./parameters.js";

export interface ImpostorsOptions {
  /** Effects that light or tint a surface. By default `"diffuse"`. */
  readonly material?: EffectEntry | readonly EffectEntry[];
  /** `"blend"`, the default, is three views with parallax. `"nearest"` is one flat view, and far cheaper. */
  readonly views?: "blend" | "nearest";
  /** `"hard"`, the default, tests alpha at one half. `"soft"` dithers it. */
  readonly edges?: "hard" | "soft";
  /** Makes a copy of the baked model. With it, `update` shows near instances as such copies. */
  readonly model?: () => Object3D;
  /** In the model's units. By default, where a texel covers a pixel. */
  readonly switchDistance?: number;
}

const cardCorners = 8;
const cardTriangles = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7];

/** The cross-fade's length, as a share of the switch distance. */
const fadeShare = 0.2;
/** A switch distance and a band with which all of every instance is impostor, however near. */
const noSwitch = [-1, 0] as const;

const eye = new Vector3();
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
  readonly #camera = new Vector3();
  readonly #switch = new Vector2(...noSwitch);
  readonly #options: ImpostorsOptions;
  readonly #near = new Map<number, NearCopy>();
  readonly #spare: NearCopy[] = [];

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
    requireKeys(options, "options", ["material", "views", "edges", "model", "switchDistance"]);
    const { views = "blend", edges = "hard", model, switchDistance } = (this.#options = { ...options });
    if (model !== undefined && typeof model !== "function") {
      refuse("options.model", "a function that makes a copy of the model", model);
    }
    if (switchDistance !== undefined && !(model && Number.isFinite(switchDistance) && switchDistance > 0)) {
      throw new RangeError("the switch distance needs a model, and must be above 0");
    }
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
    const uniforms = {
      ...uniformsOf(atlas),
      hk_to_world: this.matrixWorld,
      hk_from_world: this.#fromWorld,
      hk_camera: this.#camera,
      hk_switch: this.#switch,
    };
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

  /**
   * Shows the instances near a perspective camera as copies of `options.model`, and cross-fades the next
   * ones with a dither. Call it before each render, with the picture's height in pixels.
   */
  update(camera: Camera, screenHeight: number): this {
    const { model, switchDistance } = this.#options;
    if (!model) {
      throw new RangeError("update needs the model option");
    }
    this.#switch.set(...noSwitch);
    if (camera instanceof PerspectiveCamera) {
      const fieldOfView = MathUtils.degToRad(camera.getEffectiveFOV());
      const start = switchDistance ?? impostorSwitchDistance(this.atlas.plan, fieldOfView, screenHeight, 1);
      this.#switch.set(start, start * fadeShare);
    }
    this.worldToLocal(eye.copy(camera.getWorldPosition(this.#camera)));
    for (const [index, copy] of this.#near) {
      if (index >= this.count || !(this.#fadeOf(index) < 1)) {
        this.#near.delete(index);
        this.#spare.push(copy.removeFromParent());
      }
    }
    for (let index = 0; index < Math.min(this.count, this.capacity); index++) {
      const fade = this.#fadeOf(index);
      if (fade < 1) {
        this.#show(index, this.#near.get(index) ?? this.#spare.pop() ?? new NearCopy(model())).setFade(fade);
      }
    }
    return this;
  }

  /** The copy of the model that shows an instance since the last `update`, for posing it. */
  modelAt(index: number): Object3D | undefined {
    return this.#near.get(index)?.model;
  }

  #readInstance(index: number): void {
    position.fromBufferAttribute(this.#places, index);
    rotation.fromBufferAttribute(this.#rotations, index);
    scale.fromBufferAttribute(this.#scales, index);
  }

  /** As hk_impostor_fade has it, from the eye's distance in the model's space. Never below 1 without a scale. */
  #fadeOf(index: number): number {
    this.#readInstance(index);
    position.subVectors(eye, position).applyQuaternion(rotation.conjugate()).divide(scale);
    return Math.max((position.distanceTo(this.atlas.plan.center) - this.#switch.x) / this.#switch.y, 0);
  }

  #show(index: number, copy: NearCopy): NearCopy {
    if (!this.#near.has(index)) {
      this.#near.set(index, copy);
      this.add(copy);
    }
    this.#readInstance(index);
    copy.matrix.compose(position, rotation, scale);
    copy.matrixWorldNeedsUpdate = true;
    return copy;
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
    for (const copy of [...this.#near.values(), ...this.#spare.splice(0)]) {
      copy.release();
    }
    this.#near.clear();
    this.geometry.dispose();
    this.material.dispose();
    super.dispose();
  }
}

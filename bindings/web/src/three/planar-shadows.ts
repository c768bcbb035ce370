import {
  Box3,
  DirectionalLight,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix4,
  Mesh,
  PointLight,
  Vector3,
  Vector4,
  WebGLRenderTarget,
  type BufferGeometry,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from "three";

import { fitReceiver, projectShadow, receiverMatrix, type Receiver } from "../generated/abi.js";
import { requireKeys } from "../values.js";
import { boundsOf, isCaster, withOnlyCasters, type Caster } from "./casters.js";
import { refuseClone } from "./cloning.js";
import { EffectMaterial } from "./effect-material.js";
import { linearColor, type EffectColor } from "./parameters.js";
import { LightCamera, lightVector, maxLights, stage, tables } from "./stage.js";

export interface PlanarShadowOptions {
  /** Alpha is the strength. By default `"#000000a6"`. */
  color?: EffectColor;
  /** Darkness is `1 - height * fade`. By default 0. */
  fade?: number;
  /** The edge's radius for each unit of the caster's height, from 0, the default, to 1. */
  softness?: number;
  /** The side of each light's mask, from 16 to 4,096 texels. By default 1,024. */
  size?: number;
}

/** Surfaces nearer to the table's top than this share of its size lie on it. */
const thickness = 1e-4;
/** Room for the filter's reach, and for an empty border that the lookup can clamp to. */
const blurMargins = 3;
const borderTexels = 2;

function requireWithin(name: string, value: number, least: number, most: number): void {
  if (!(value >= least && value <= most)) {
    throw new RangeError(`the shadows' ${name} must be from ${least} to ${most}, not ${value}`);
  }
}

const lengthOf = ({ x, y, z }: Receiver["u"]): number => Math.hypot(x, y, z);
const longerSide = ({ u, v }: Receiver): number => Math.max(lengthOf(u), lengthOf(v));

function cornersOf({ min, max }: Box3): Vector3[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z),
  );
}

/**
 * Shadows on the flat top of a mesh of any material, from the objects and the directional and point lights
 * whose `castShadow` is set. It needs no shadow map: leave `renderer.shadowMap.enabled` off.
 */
export class PlanarShadows extends Mesh<BufferGeometry, EffectMaterial> {
  /** Turn it off for a scene that stands still, and set `needsUpdate` when something moves. */
  autoUpdate = true;
  needsUpdate = true;
  readonly #options = { color: "#000000a6" as EffectColor, fade: 0, softness: 0, size: 1024 };
  readonly #table = { toReceiver: new Matrix4(), tolerance: 0 };
  readonly #camera = new LightCamera(this.#table);
  readonly #masks: WebGLRenderTarget[] = [];

  /** Adds itself to `table`. The top is the +y face of its geometry's box, or the +z face of a PlaneGeometry's. */
  constructor(table: Mesh, options: PlanarShadowOptions = {}) {
    super(table.geometry, new EffectMaterial(["unlit"]));
    Object.assign(this.material, { transparent: true, depthWrite: false });
    Object.assign(this.material, {
      polygonOffset: true,
      polygonOffsetFactor: -0.125,
      polygonOffsetUnits: -4,
    });
    // The masks cover only a part of the table, so these two are not the scene's.
    Object.assign(this.material.uniforms, {
      hk_to_receiver: { value: new Matrix4() },
      hk_receiver_tolerance: { value: 0 },
    });
    this.#camera.layers.enableAll();
    // Under everything else that blends.
    this.renderOrder = -1;
    this.set(options);
    tables.set(this, this.#table);
    table.add(this);
  }

  /** Changes the options that are given. A bad one changes nothing. */
  set(changes: PlanarShadowOptions): this {
    requireKeys(changes, "the shadows' options", Object.keys(this.#options));
    const { color, fade, softness, size } = { ...this.#options, ...changes };
    requireWithin("fade", fade, 0, 1e9);
    requireWithin("softness", softness, 0, 1);
    requireWithin("size", size, 16, 4096);
    const [r, g, b, strength] = linearColor(color);
    Object.assign(this.#options, { color, fade, softness, size: Math.round(size) });
    this.#setUniforms({ hk_shade_color: [r, g, b], hk_shadow_color: [0, 0, 0, strength] });
    this.#releaseMasks();
    return this;
  }

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    const top = this.#top();
    if (top) {
      this.#table.toReceiver.fromArray(receiverMatrix(top));
      this.#table.tolerance = thickness * (lengthOf(top.u) + lengthOf(top.v) + lengthOf(top.corner));
    }
  }

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene): void {
    const top = this.#top();
    if (top && (this.autoUpdate || this.needsUpdate)) {
      this.needsUpdate = false;
      this.#drawMasks(renderer, scene, top);
    }
  }

  /** Rays meet the table, and not its shadows. */
  override raycast(): void {
    return;
  }

  override clone(): never {
    return refuseClone("PlanarShadows");
  }

  override dispose(): void {
    this.#releaseMasks();
    this.material.dispose();
    super.dispose();
  }

  #releaseMasks(): void {
    this.#masks.splice(0).forEach((mask) => {
      mask.dispose();
    });
    this.needsUpdate = true;
  }

  #setUniforms(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) {
      (this.material.uniforms[name] ??= { value }).value = value;
    }
  }

  /** Nothing, while the table is scaled to no area. */
  #top(): Receiver | undefined {
    if (!this.geometry.boundingBox) {
      this.geometry.computeBoundingBox();
    }
    const box = this.geometry.boundingBox ?? new Box3();
    const ends = box.min.z === box.max.z ? [0, 1, 2] : [6, 7, 2];
    const [corner, right, far] = ends.map((i) => cornersOf(box)[i]?.applyMatrix4(this.matrixWorld));
    if (!corner || !right || !far || !(right.sub(corner).clone().cross(far.sub(corner)).lengthSq() > 0)) {
      return undefined;
    }
    return this.matrixWorld.determinant() < 0 ? { corner, u: far, v: right } : { corner, u: right, v: far };
  }

  #drawMasks(renderer: WebGLRenderer, scene: Scene, top: Receiver): void {
    const { fade, softness, size } = this.#options;
    const casters: Caster[] = [];
    const others: Object3D[] = [];
    const lights: Vector4[] = [];
    const bounds = new Box3();
    scene.traverseVisible((object) => {
      if (object instanceof DirectionalLight || object instanceof PointLight) {
        const light = lightVector(object, new Vector4());
        if (object.castShadow && lights.length < maxLights && projectShadow(top, light).casts) {
          lights.push(light);
        }
      } else if (isCaster(object) && object !== this.parent && object !== this) {
        casters.push(object);
        bounds.union(boundsOf(object));
      } else if ("material" in object) {
        others.push(object);
      }
    });
    if (bounds.isEmpty()) {
      lights.length = 0;
    }
    this.#setDefines(lights.length);
    if (lights.length === 0) {
      return;
    }

    const highest = bounds.clone().applyMatrix4(this.#table.toReceiver).max.z;
    const reach = Math.max(Math.min(highest, 1 / fade), this.#table.tolerance);
    const fit = (margin: number): Receiver => fitReceiver(top, lights, cornersOf(bounds), margin);
    const blur = blurMargins * softness * reach;
    const area = fit(blur + (borderTexels * longerSide(fit(blur))) / size);
    const texel = longerSide(area) / size;
    this.#setUniforms({
      hk_to_receiver: receiverMatrix(area),
      hk_receiver_tolerance: this.#table.tolerance,
      hk_shadow_filter: [texel / lengthOf(area.u), texel / lengthOf(area.v), (softness * reach) / texel],
    });
    withOnlyCasters(renderer, scene, casters, others, () => {
      lights.forEach((light, i) => {
        const { toMask, ceiling } = projectShadow(area, light);
        const mask = (this.#masks[i] ??= this.#makeMask());
        stage.hk_caster.value.set(fade, ceiling, reach, 1);
        this.#camera.light.copy(light);
        this.#camera.projectionMatrix.fromArray(toMask);
        renderer.setRenderTarget(mask);
        renderer.render(scene, this.#camera);
        this.#setUniforms({ [`hk_shadow_mask${i}`]: mask.texture });
      });
    });
  }

  #makeMask(): WebGLRenderTarget {
    const { softness, size } = this.#options;
    const minFilter = softness > 0 ? LinearMipmapLinearFilter : LinearFilter;
    return new WebGLRenderTarget(size, size, {
      depthBuffer: false,
      generateMipmaps: softness > 0,
      minFilter,
    });
  }

  #setDefines(lights: number): void {
    const defines = {
      HK_SHADOW_LAYER: "",
      HK_SHADOWS: lights,
      HK_SOFT_SHADOWS: this.#options.softness > 0 && "",
    };
    if (JSON.stringify(defines) !== JSON.stringify(this.material.defines)) {
      this.material.defines = defines;
      this.material.needsUpdate = true;
    }
  }
}

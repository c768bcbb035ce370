// What the objects of a scene put into a shadow mask.
import {
  Box3,
  Color,
  InstancedMesh,
  Mesh,
  Points,
  SkinnedMesh,
  Vector3,
  Vector4,
  type Material,
  type Object3D,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from "three";

import { EffectMaterial, type EffectEntry } from "./effect-material.js";
import { placementOf } from "./parameters.js";

export type Caster = (Mesh | Points) & { boundingBox?: Box3 | null };

export function isCaster(object: Object3D): object is Caster {
  return object.castShadow && (object instanceof Mesh || object instanceof Points);
}

const standIns = new WeakMap<Material, Map<string, EffectMaterial>>();

/** For one of three.js's materials, an effect material with the same alpha. */
function standIn(material: Material & { map?: Texture | null }): EffectMaterial {
  const { alphaTest, transparent, vertexColors, opacity, map = null } = material;
  const list: EffectEntry[] =
    alphaTest > 0 ? ["texture", "alpha_mask"] : transparent ? ["texture", "alpha_blend"] : [];
  const effects: EffectEntry[] = [
    ...(vertexColors && list.length > 0 ? ["vertex_color" as const] : []),
    ...list,
    "unlit",
  ];
  let kinds = standIns.get(material);
  if (!kinds) {
    const made = (kinds = new Map<string, EffectMaterial>());
    standIns.set(material, made);
    material.addEventListener("dispose", () => {
      made.forEach((kind) => {
        kind.dispose();
      });
    });
  }
  const key = JSON.stringify(effects);
  const result = kinds.get(key) ?? new EffectMaterial(effects);
  kinds.set(key, result);
  if (list.length > 0) {
    const alpha = Math.round(255 * Math.min(Math.max(opacity, 0), 1))
      .toString(16)
      .padStart(2, "0");
    result.set("texture", {
      map,
      color: `#ffffff${alpha}`,
      ...placementOf(map),
    });
  }
  return alphaTest > 0 ? result.set("alpha_mask", { cutoff: Math.min(alphaTest, 1) }) : result;
}

function casterOf(material: Material): Material {
  if (!material.visible) {
    return material;
  }
  return (material instanceof EffectMaterial ? material : standIn(material)).caster;
}

const measured = new WeakMap<object, number>();
const box = new Box3();
const size = new Vector3();

/** A box in the world that holds the caster. It lasts until the next call. */
export function boundsOf(caster: Caster): Box3 {
  if (caster instanceof InstancedMesh) {
    const state = caster.instanceMatrix.version * 2 ** 24 + caster.count;
    if (measured.get(caster) !== state) {
      caster.computeBoundingBox();
      measured.set(caster, state);
    }
  }
  if (!caster.geometry.boundingBox) {
    caster.geometry.computeBoundingBox();
  }
  if (caster instanceof SkinnedMesh && !(caster as Caster).boundingBox) {
    caster.computeBoundingBox();
  }
  box.copy(caster.boundingBox ?? caster.geometry.boundingBox ?? box.makeEmpty());
  // Measuring every pose would skin on the CPU, so limbs get room to move instead.
  if (caster instanceof SkinnedMesh) {
    box.expandByScalar(box.getSize(size).length() / 2);
  }
  const reach = [caster.material]
    .flat()
    .map((material) => (material instanceof EffectMaterial ? material.displacement : 0));
  return box.applyMatrix4(caster.matrixWorld).expandByScalar(Math.max(0, ...reach));
}

/** Runs `draw` while a render of the scene would clear to 0 and draw the casters' shapes alone. */
export function withOnlyCasters(
  renderer: WebGLRenderer,
  scene: Scene,
  casters: readonly Caster[],
  others: readonly Object3D[],
  draw: () => void,
): void {
  const undo: (() => void)[] = [];
  const change = <Owner, Key extends keyof Owner>(owner: Owner, key: Key, value: Owner[Key]): void => {
    const before = owner[key];
    undo.push(() => (owner[key] = before));
    owner[key] = value;
  };
  const target = renderer.getRenderTarget();
  const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
  const viewport = renderer.getCurrentViewport(new Vector4());
  const [clearColor, clearAlpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
  try {
    for (const caster of casters) {
      const { material } = caster;
      change(caster, "material", Array.isArray(material) ? material.map(casterOf) : casterOf(material));
      change(caster, "frustumCulled", false);
    }
    // Unlike `visible`, this leaves an object's children.
    others.forEach((object) => {
      change(object.layers, "mask", 0);
    });
    change(scene, "background", null);
    change(scene, "overrideMaterial", null);
    change(scene, "matrixWorldAutoUpdate", false);
    change(renderer, "autoClear", true);
    change(renderer, "autoClearColor", true);
    change(renderer.info, "autoReset", false);
    change(renderer.xr, "enabled", false);
    change(renderer.shadowMap, "autoUpdate", false);
    renderer.setClearColor(0, 0);
    draw();
  } finally {
    undo.forEach((step) => {
      step();
    });
    renderer.setRenderTarget(target, face, level);
    renderer.setClearColor(clearColor, clearAlpha);
    renderer.state.viewport(viewport);
  }
}

// One copy of an impostor's model, which stands in for a near instance and dithers away with distance.
import { Group, Mesh, type IUniform, type Material, type Object3D } from "three";

import { library } from "./compose.js";
import { EffectMaterial } from "./effect-material.js";

/** A copy of any material that leaves to the impostor the pixels that it takes. */
function fadingCopy(source: Material, faded: IUniform<number>): Material {
  const copy = source.clone();
  if (copy instanceof EffectMaterial) {
    copy.defines = { ...copy.defines, HK_FADES: "" };
    copy.uniforms["hk_faded"] = faded;
    return copy;
  }
  copy.customProgramCacheKey = () => `${source.customProgramCacheKey()} hk_faded`;
  copy.onBeforeCompile = (shader, renderer) => {
    source.onBeforeCompile(shader, renderer);
    shader.uniforms = { ...shader.uniforms, hk_faded: faded };
    shader.fragmentShader = `${library("impostor_fade.glsl")}
uniform float hk_faded;
#define main hk_unfaded_main
${shader.fragmentShader}
#undef main
void main() {
    hk_unfaded_main();
    if (hk_impostor_takes_pixel(hk_faded, gl_FragCoord.xy)) discard;
}`;
  };
  return copy;
}

type Materials = Material | Material[];

export class NearCopy extends Group {
  readonly #faded = { value: 0 };
  readonly #parts: { mesh: Mesh; own: Materials; fading: Materials }[] = [];

  constructor(readonly model: Object3D) {
    super();
    this.matrixAutoUpdate = false;
    this.add(model);
    const fade = (material: Material): Material => fadingCopy(material, this.#faded);
    model.traverse((object) => {
      if (object instanceof Mesh) {
        const mesh = object as Mesh;
        const own = mesh.material;
        this.#parts.push({ mesh, own, fading: Array.isArray(own) ? own.map(fade) : fade(own) });
      }
    });
  }

  /** The share of its pixels that it leaves to the impostor. At 0 it has its own materials. */
  setFade(share: number): void {
    this.#faded.value = share;
    for (const { mesh, own, fading } of this.#parts) {
      mesh.material = share > 0 ? fading : own;
    }
  }

  /** Frees the materials that it made. The model is its maker's. */
  release(): void {
    this.setFade(0);
    this.removeFromParent();
    for (const material of this.#parts.flatMap(({ fading }) => fading)) {
      material.dispose();
    }
  }
}

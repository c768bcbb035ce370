import {
  BackSide,
  CustomBlending,
  DoubleSide,
  FrontSide,
  GLSL3,
  MaxEquation,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  type BufferGeometry,
  type Camera,
  type GeometryGroup,
  type Object3D,
  type Scene,
  type ShaderMaterialParameters,
  type WebGLRenderer,
} from "three";

import type { EffectParameters } from "../generated/shaders.js";
import { compose, findEffect, type EffectDeclaration, type State } from "./compose.js";
import { setDefaults, setParameters, type Uniforms } from "./parameters.js";
import { enterStage, stage } from "./stage.js";

export type EffectName = keyof EffectParameters;

/** An effect's name, or an object with `effect` and any of its parameters, as in a scene file. */
export type EffectEntry =
  EffectName | { [Name in EffectName]: { readonly effect: Name } & EffectParameters[Name] }[EffectName];

function readEffects(entries: EffectEntry | readonly EffectEntry[], uniforms: Uniforms): EffectDeclaration[] {
  const list: EffectDeclaration[] = [];
  const models = (): EffectDeclaration[] => list.filter((effect) => effect.state.includes("lighting"));
  const add = (entry: EffectEntry): void => {
    const { effect: name, ...parameters } = typeof entry === "string" ? { effect: entry } : entry;
    const effect = findEffect(name);
    if (!list.includes(effect)) {
      list.push(effect);
      setDefaults(uniforms, effect);
    }
    setParameters(uniforms, effect, parameters);
  };
  [entries].flat().forEach(add);
  const [first, second] = models();
  if (first && second) {
    throw new RangeError(
      `${first.name} and ${second.name} are both lighting models, and a material takes one`,
    );
  }
  if (!first) {
    add("diffuse");
  }
  return list;
}

/**
 * A list of effects, applied in order, for any Mesh, SkinnedMesh, InstancedMesh or Points. It is lit by the
 * scene's ambient and hemisphere lights, and by its first four directional and point lights.
 */
export class EffectMaterial extends ShaderMaterial {
  /** With `diffuse` last, unless a lighting model was given. */
  readonly effects: readonly EffectDeclaration[];
  readonly #entry: string;
  readonly #passes = new Map<string, ShaderMaterial>();

  /** @param entry The file of entry points, for the objects of this package that have their own. */
  constructor(effects: EffectEntry | readonly EffectEntry[] = [], entry = "three/mesh.glsl") {
    super({ glslVersion: GLSL3, fog: true, premultipliedAlpha: true, forceSinglePass: false });
    this.uniforms = { ...UniformsUtils.clone(UniformsLib.fog), ...stage };
    this.effects = readEffects(effects, this.uniforms);
    this.#entry = entry;
    const head = "#define main hk_main\nuniform int hk_light_count;\n#define HK_LIGHTS hk_light_count\n";
    this.vertexShader = head + compose(this.effects, `#include "${entry}"\n#include "three/output.glsl"\n`);
    this.fragmentShader = `#define HK_FRAGMENT\n${this.vertexShader}`;
    Object.assign(this.defaultAttributeValues, { normal: [0, 0, 0], smoothNormal: [0, 0, 0] });
    this.vertexColors = this.effects.some((effect) => effect.name === "vertex_color");
    this.transparent = this.has("blend");
    this.depthWrite = !this.has("blend");
    this.colorWrite = !this.has("depth_only");
    this.side = this.has("both_faces") || this.has("depth_only") ? DoubleSide : FrontSide;
    this.forceSinglePass = this.has("points");
  }

  /** Changes parameters of one of its effects. A bad one changes nothing. */
  set<Name extends EffectName>(name: Name, parameters: EffectParameters[Name]): this {
    const effect = findEffect(name);
    if (!this.effects.includes(effect)) {
      throw new RangeError(`the material has no ${name} effect`);
    }
    setParameters(this.uniforms, effect, parameters);
    return this;
  }

  /** Whether any of its effects asks for this render state. */
  has(state: State): boolean {
    return this.effects.some((effect) => effect.state.includes(state));
  }

  /** The furthest that it moves a vertex. */
  get displacement(): number {
    const reach = ({ moves }: EffectDeclaration): number =>
      moves ? Math.abs(Number(this.uniforms[moves]?.value)) : 0;
    return this.effects.reduce((sum, effect) => sum + reach(effect), 0);
  }

  /** Writes the shape that the effects leave into a shadow mask. */
  get caster(): ShaderMaterial {
    const state = {
      side: DoubleSide,
      depthTest: false,
      blending: CustomBlending,
      blendEquation: MaxEquation,
    };
    const pass = this.#pass("HK_PASS_CASTER", state);
    pass.onBeforeRender = enterStage;
    return pass;
  }

  // three.js draws a material once, so the passes that go with it are drawn here, first.
  override onBeforeRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    geometry: BufferGeometry,
    object: Object3D,
    group: unknown,
  ): void {
    enterStage(renderer, scene, camera);
    const draw = (pass: ShaderMaterial): void => {
      renderer.renderBufferDirect(camera, scene, geometry, pass, object, group as GeometryGroup);
    };
    const { transparent, side } = this;
    // A hull would show through a blended object, unless that hides it in depth.
    if (this.has("depth_prepass") || (transparent && this.has("hull"))) {
      draw(this.#pass("HK_PASS_DEPTH", { side, colorWrite: false }));
    }
    if (this.has("hull") && !this.has("points")) {
      const bias = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 };
      draw(this.#pass("HK_PASS_HULL", { side: BackSide, transparent, depthWrite: !transparent, ...bias }));
    }
  }

  #pass(name: string, state: ShaderMaterialParameters): ShaderMaterial {
    let pass = this.#passes.get(name);
    if (!pass) {
      const { uniforms, vertexShader, fragmentShader, glslVersion, vertexColors, fog, toneMapped } = this;
      pass = new ShaderMaterial({
        ...{ uniforms, vertexShader, fragmentShader, glslVersion, vertexColors, fog, toneMapped },
        ...{ premultipliedAlpha: true, defines: { ...this.defines, [name]: "" }, ...state },
      });
      pass.defaultAttributeValues = this.defaultAttributeValues;
      this.#passes.set(name, pass);
    }
    return pass;
  }

  /** The copy has parameters of its own, and shares the textures. */
  override clone(): this {
    const names = this.effects.map((effect) => effect.name as EffectName);
    const copy = new EffectMaterial(names, this.#entry).copy(this);
    const own = Object.entries(this.uniforms).map(([name, uniform]) => [name, { ...uniform }] as const);
    copy.uniforms = { ...Object.fromEntries(own), ...stage };
    return copy as this;
  }

  override dispose(): void {
    this.#passes.forEach((pass) => {
      pass.dispose();
    });
    super.dispose();
  }
}

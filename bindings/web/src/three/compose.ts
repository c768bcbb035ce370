// Joins the pieces that hariko's composer made of each effect. docs/shaders.md describes them.
import { effects, files, joints } from "../generated/shaders.js";

export type State =
  "lighting" | "blend" | "both_faces" | "depth_prepass" | "depth_only" | "hull" | "points" | "discards";

export interface ParameterDeclaration {
  readonly name: string;
  readonly uniform: string;
  readonly description: string;
  readonly type: "float" | "vec2" | "vec3" | "color";
  /** A colour's is linear. */
  readonly default: readonly number[];
  readonly min: number;
  readonly max: number;
}

export interface TextureDeclaration {
  readonly name: string;
  readonly uniform: string;
  readonly description: string;
  readonly srgb: boolean;
  readonly repeat: boolean;
  readonly flag: string | null;
}

export interface EffectDeclaration {
  readonly name: string;
  readonly description: string;
  readonly state: readonly State[];
  readonly parameters: readonly ParameterDeclaration[];
  readonly textures: readonly TextureDeclaration[];
  readonly moves: string | null;
  readonly pieces: readonly string[];
}

export function findEffect(name: string): EffectDeclaration {
  const effect = effects.find((declared) => declared.name === name);
  if (!effect) {
    const names = effects.map((declared) => declared.name).join(", ");
    throw new RangeError(`unknown effect ${JSON.stringify(name)}; the valid ones are: ${names}`);
  }
  return effect;
}

function expand(source: string, included: Set<string>): string {
  return source.replace(/^#include "(.*)"\n?/gm, (_, name: string) => {
    const text = files[name];
    if (text === undefined) {
      throw new RangeError(`there is no shader file "${name}"`);
    }
    return included.has(name) ? "" : expand(text, included.add(name));
  });
}

/** The prelude and one of hariko's shader files, for a shader that is not composed of effects. */
export function library(name: string): string {
  return expand(`#include "prelude/glsl.glsl"\n#include "${name}"\n`, new Set());
}

/** The prelude, the effects in order, and `entry`, with hariko's includes expanded and three.js's left. */
export function compose(list: readonly EffectDeclaration[], entry: string): string {
  const body = joints.map((joint, gap) => joint + list.map((effect) => effect.pieces[gap] ?? "").join(""));
  return expand(`#include "prelude/glsl.glsl"\n${body.join("")}${entry}`, new Set());
}

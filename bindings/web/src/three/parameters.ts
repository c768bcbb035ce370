// Checks an effect's parameters against its declaration, and keeps them as uniforms.
import { Color, DataTexture, Matrix3, Texture, type ColorRepresentation, type IUniform } from "three";

import { channelsOf, colorWord } from "../color.js";
import type { EffectDeclaration, ParameterDeclaration } from "./compose.js";

export type Uniforms = Record<string, IUniform>;

/** `"#rrggbbaa"`, or anything that three.js takes for a colour. */
export type EffectColor = ColorRepresentation;

const unmoved = new Matrix3();

let white: DataTexture | undefined;

export function whiteTexture(): Texture {
  if (!white) {
    white = new DataTexture(Uint8Array.of(255, 255, 255, 255), 1, 1);
    white.needsUpdate = true;
  }
  return white;
}

/** Linear red, green and blue, and straight alpha. */
export function linearColor(color: EffectColor): [number, number, number, number] {
  if (typeof color === "string" && !Object.hasOwn(Color.NAMES, color.toLowerCase()) && !color.includes("(")) {
    const [red, green, blue, alpha] = channelsOf(colorWord(color, "a colour"));
    const { r, g, b } = new Color((red << 16) | (green << 8) | blue);
    return [r, g, b, alpha / 255];
  }
  const { r, g, b } = new Color(color);
  return [r, g, b, 1];
}

function numbersOf(declared: ParameterDeclaration, value: unknown): unknown[] {
  if (declared.type === "color") {
    const isColor = typeof value === "string" || Number.isFinite(value) || value instanceof Color;
    return isColor ? linearColor(value as EffectColor) : [];
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return [value].flat();
  }
  const { x, y, z } = value as Record<string, unknown>;
  return z === undefined ? [x, y] : [x, y, z];
}

function checked(
  effect: EffectDeclaration,
  declared: ParameterDeclaration,
  value: unknown,
): number | number[] {
  const numbers = numbersOf(declared, value);
  if (numbers.length !== declared.default.length || !numbers.every((number) => typeof number === "number")) {
    const kind = { float: "a number", vec2: "2 numbers", vec3: "3 numbers", color: "a colour" }[
      declared.type
    ];
    throw new TypeError(`${declared.name} of ${effect.name} takes ${kind}`);
  }
  const stray = numbers.find((number) => !(number >= declared.min && number <= declared.max));
  if (stray !== undefined) {
    throw new RangeError(
      `${declared.name} of ${effect.name} must be from ${declared.min} to ${declared.max}, not ${stray}`,
    );
  }
  return declared.type === "float" ? (numbers[0] ?? 0) : numbers;
}

/** The uniforms that one parameter or texture sets. */
function valuesOf(effect: EffectDeclaration, name: string, value: unknown): [string, unknown][] {
  const parameter = effect.parameters.find((declared) => declared.name === name);
  if (parameter) {
    return [[parameter.uniform, checked(effect, parameter, value)]];
  }
  const slot = effect.textures.find((declared) => declared.name === name);
  if (!slot) {
    const names = [...effect.parameters, ...effect.textures].map((declared) => declared.name).join(", ");
    throw new RangeError(
      `unknown parameter ${JSON.stringify(name)} of ${effect.name}; ${names ? `the valid ones are: ${names}` : "it has none"}`,
    );
  }
  if (value !== null && !(value instanceof Texture)) {
    throw new TypeError(`${name} of ${effect.name} takes a Texture, or null`);
  }
  const texture: [string, unknown] = [slot.uniform, value ?? whiteTexture()];
  return slot.flag === null ? [texture] : [texture, [slot.flag, value ? 1 : 0]];
}

/** A texture's own repeat, rotation, centre and offset, as parameters of the texture effect. */
export function placementOf(map: Texture | null): Record<"tiling" | "shear" | "offset", [number, number]> {
  if (map?.matrixAutoUpdate) {
    map.updateMatrix();
  }
  const [uu, uv, , vu, vv, , u, v] = (map?.matrix ?? unmoved).elements;
  return { tiling: [uu, vv], shear: [vu, uv], offset: [u, v] };
}

/** A map's own placement, where it has any: a quantised glTF scales its UVs with it. */
function ownPlacement(effect: EffectDeclaration, { map }: { map?: unknown }): [string, unknown][] {
  if (effect.name !== "texture" || !(map instanceof Texture)) {
    return [];
  }
  const placement = placementOf(map);
  return map.matrix.equals(unmoved) ? [] : Object.entries(placement);
}

/** Sets all of them, or throws and sets none. */
export function setParameters(uniforms: Uniforms, effect: EffectDeclaration, parameters: object): void {
  const given = [...ownPlacement(effect, parameters), ...Object.entries(parameters)].filter(
    ([, value]) => value !== undefined,
  );
  for (const [uniform, value] of given.flatMap(([name, value]) => valuesOf(effect, name, value))) {
    (uniforms[uniform] ??= { value }).value = value;
  }
}

export function setDefaults(uniforms: Uniforms, effect: EffectDeclaration): void {
  for (const parameter of effect.parameters) {
    uniforms[parameter.uniform] = {
      value: parameter.type === "float" ? parameter.default[0] : parameter.default,
    };
  }
  setParameters(uniforms, effect, Object.fromEntries(effect.textures.map((slot) => [slot.name, null])));
}

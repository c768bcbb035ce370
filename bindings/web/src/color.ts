import { refuse } from "./error.js";

/** sRGB with straight alpha, each from 0 to 255. */
export type Color = [r: number, g: number, b: number, a: number];

/** `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, an opaque `0xrrggbb`, three or four numbers from 0 to 255, or a three.js Color. */
export type ColorInput = string | number | readonly number[] | { getHex(): number };

const wanted = 'a colour, such as "#ff8000", 0xff8000 or [255, 128, 0, 255]';

/** Red is the highest byte, and alpha the lowest. */
export function colorWord(color: unknown, name: string): number {
  if (typeof color === "number" && (color & 0xffffff) === color) {
    return (color << 8) | 0xff;
  }
  if (typeof color === "string" && /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.test(color)) {
    const digits = color.length === 4 ? color.replace(/\w/g, "$&$&") : color;
    return parseInt(digits.slice(1).padEnd(8, "f"), 16);
  }
  if (Array.isArray(color) && (color.length === 3 || color.length === 4)) {
    const [r, g, b, a = 255] = color as [number, number, number, number?];
    if ((r & 255) === r && (g & 255) === g && (b & 255) === b && (a & 255) === a) {
      return (r << 24) | (g << 16) | (b << 8) | a;
    }
  }
  if (typeof color === "object" && color !== null && "getHex" in color) {
    return colorWord((color as { getHex(): unknown }).getHex(), name);
  }
  return refuse(name, wanted, color);
}

export function channelsOf(word: number): Color {
  return [word >>> 24, (word >>> 16) & 255, (word >>> 8) & 255, word & 255];
}

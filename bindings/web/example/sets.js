// The cameras, lights and chance that the exhibits share.
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
} from "three";

/**
 * @typedef {object} Exhibit
 * @property {Scene} scene
 * @property {import("three").Camera} camera
 * @property {(seconds: number) => void} update
 * @property {(at: {x: number, y: number}, pressed: boolean, seconds: number) => void} [point]
 */

export const width = 480;
export const height = 360;

/**
 * One unit is one pixel, from the bottom left.
 * @param {string} background
 */
export function flatSet(background) {
  const scene = new Scene();
  scene.background = new Color(background);
  return { scene, camera: new OrthographicCamera(0, width, height, 0, -1, 1) };
}

/** @param {string} background */
export function litSet(background) {
  const { scene } = flatSet(background);
  const sun = new DirectionalLight("#fff4e0", 2.6);
  sun.position.set(-0.7, 1, 0.6);
  sun.castShadow = true;
  scene.add(sun, new HemisphereLight("#aab4e0", "#70646a", 1.6));
  return { scene, sun, camera: new PerspectiveCamera(30, width / height, 0.5, 600) };
}

/**
 * The same numbers on every visit.
 * @param {number} seed
 * @returns {(low: number, high: number) => number}
 */
export function chance(seed) {
  return (low, high) => {
    seed = (seed * 48271) % 2147483647;
    return low + (seed / 2147483647) * (high - low);
  };
}

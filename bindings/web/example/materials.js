import { EffectMaterial } from "@hariko/core/three";
import {
  BoxGeometry,
  BufferAttribute,
  Mesh,
  PlaneGeometry,
  Points,
  SphereGeometry,
  TorusGeometry,
} from "three";

import { litSet } from "./sets.js";

/** @typedef {import("@hariko/core/three").EffectEntry} Entry */

/** @type {(color: string) => Entry} */
const paint = (color) => ({ effect: "texture", color });

const ball = new SphereGeometry(0.5, 64, 40);
ball.setAttribute(
  "color",
  new BufferAttribute(
    Float32Array.from(ball.getAttribute("position").array, (x) => (x + 0.5) ** 2),
    3,
  ),
);
const ring = new TorusGeometry(0.36, 0.17, 20, 40);
const flag = new PlaneGeometry(1, 0.8, 32, 8);

/** @type {[Entry[], import("three").BufferGeometry?][]} */
const samples = [
  [[paint("#f0386b"), { effect: "toon", highlight: 0.4 }, "outline"], ring],
  [[paint("#7a5ff2"), "toon", "rim"]],
  [[paint("#d8482f"), "snow"]],
  [[paint("#12b5cb"), "dissolve"]],
  [["liquid"]],
  [["ice"], ring],
  [["stained_glass"]],
  [["water"]],
  [[{ effect: "terrain", levels: [3.35, 3.85], slope: 90 }]],
  [[paint("#ffb627"), "spikes", "toon"]],
  [["wave", { effect: "two_sided", front_color: "#f0386b", back_color: "#ffd23f" }], flag],
  [[paint("#283060"), { effect: "rings", center: [0.27, 0.55], spacing: 0.07 }]],
  [[paint("#8fe8ff"), "ghost"], ring],
  [[paint("#ffb627"), "transparent", "double_sided"], new BoxGeometry(0.7, 0.7, 0.7)],
  [
    [paint("#ffe27a"), { effect: "points", size: 3, twinkle: 0.5 }, "unlit"],
    new TorusGeometry(0.36, 0.17, 10, 24),
  ],
  [["vertex_color", "diffuse"]],
  [[paint("#ffe0b0"), "white_noise"]],
  [[paint("#9be52e"), "block_noise"]],
  [[paint("#12b5cb"), "value_noise"]],
  [[paint("#f08ac0"), "perlin_noise"]],
  [[paint("#ffb627"), "fbm_noise"]],
  [[paint("#2fd6a8a0"), "alpha_blend"], ring],
  [[paint("#ffffff"), "alpha_mask", { effect: "table_fade", color: "#3020a0", height: 1 }]],
  [[paint("#ff7a45"), "toon"]],
];

/** @returns {import("./sets.js").Exhibit} */
export function materials() {
  const { scene, camera } = litSet("#2b2742");
  camera.position.set(0, 2.9, 12.2);
  camera.lookAt(0, 2.75, 0);
  const objects = samples.map(([effects, geometry = ball], i) => {
    const material = new EffectMaterial(effects);
    const object = material.has("points") ? new Points(geometry, material) : new Mesh(geometry, material);
    object.position.set(1.38 * (i % 6) - 3.45, 5 - 1.5 * Math.floor(i / 6), 0);
    scene.add(object);
    return object;
  });

  // Unseen, it takes a bite out of the last ball. It must be drawn before what it cuts.
  const bite = new Mesh(new SphereGeometry(0.3), new EffectMaterial("cutout"));
  bite.position.set(3.6, 0.8, 0.5);
  bite.renderOrder = -1;
  scene.add(bite);

  /** @param {number} seconds */
  const update = (seconds) => {
    for (const object of objects) object.rotation.set(-0.15, -0.5 * Math.sin(seconds * 0.5), 0);
  };
  return { scene, camera, update };
}

import { addSmoothNormals, EffectMaterial, PlanarShadows, TrailMesh } from "@hariko/core/three";
import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  TorusKnotGeometry,
} from "three";

import { litSet } from "./sets.js";

/** @returns {import("./sets.js").Exhibit} */
export function shadows() {
  const { scene, sun, camera } = litSet("#2b2742");
  camera.position.set(0, 6.2, 10);
  camera.lookAt(0, 0, 0);
  sun.position.set(-0.9, 1, 0.25);

  const table = new Mesh(
    new CylinderGeometry(3.7, 3.7, 0.3, 96),
    new MeshStandardMaterial({ color: "#f0dcb4" }),
  );
  table.position.y = -0.15;
  new PlanarShadows(table, { color: "#1d1440b8", softness: 0.07, fade: 0.15, size: 512 });
  scene.add(table);

  /** @type {(geometry: import("three").BufferGeometry, color: string, x: number, y: number, z: number) => Mesh} */
  const place = (geometry, color, x, y, z) => {
    const material = new EffectMaterial([
      { effect: "texture", color },
      { effect: "toon", highlight: 0.3 },
      "outline",
      "table_fade",
    ]);
    const mesh = new Mesh(addSmoothNormals(geometry), material);
    mesh.position.set(x, y, z);
    mesh.castShadow = true;
    scene.add(mesh);
    return mesh;
  };
  const knot = place(new TorusKnotGeometry(0.6, 0.2, 120, 16), "#f0386b", -0.6, 1.6, -0.5);
  const ball = place(new SphereGeometry(0.4, 32, 16), "#ffb627", 0.4, 1, 1.9);
  place(new BoxGeometry(), "#12b5cb", -2, 0.5, 1.2).rotation.y = 0.5;
  place(new ConeGeometry(0.5, 1.5), "#7a5ff2", 1.6, 0.75, -1.2);

  const spark = new TrailMesh({ width: 0.16, color: "#2fd6a8" }, { lifetime: 1.2 });
  spark.castShadow = true;
  scene.add(spark);

  let flown = -Infinity;
  /** @param {number} seconds */
  const update = (seconds) => {
    knot.rotation.set(seconds * 0.5, seconds * 0.7, 0);
    ball.position.y = 0.4 + 1.1 * Math.abs(Math.sin(seconds * 1.8));
    for (flown = Math.max(flown, seconds - 1.2); flown < seconds; flown += 1 / 60) {
      spark.trail.moveTo(
        [2.2 * Math.sin(3 * flown) - 0.3, 1.3 + 0.5 * Math.sin(4 * flown), 1.7 * Math.cos(3 * flown) - 0.3],
        flown,
      );
    }
    spark.update(camera, seconds);
  };
  return { scene, camera, update };
}

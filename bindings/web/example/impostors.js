import { ImpostorAtlas, Impostors, PlanarShadows } from "@hariko/core/three";
import {
  ConeGeometry,
  CylinderGeometry,
  Fog,
  Group,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from "three";

import { chance, litSet } from "./sets.js";

const random = chance(424242);

/** @type {(geometry: import("three").BufferGeometry, color: string, x: number, y: number, z: number) => Mesh} */
const part = (geometry, color, x, y, z) =>
  new Mesh(geometry.translate(x, y, z), new MeshLambertMaterial({ color, flatShading: true }));

const trunk = () => part(new CylinderGeometry(0.14, 0.26, 2, 7), "#7a4e36", 0, 1, 0);

function pine() {
  const tiers = ["#1f6b4a", "#27804f", "#339457", "#49a85c"].map((color, i) =>
    part(new ConeGeometry(1.45 - 0.29 * i, 1.7, 8).rotateY(i), color, 0, 1.9 + 0.85 * i, 0),
  );
  return new Group().add(trunk(), ...tiers);
}

function maple() {
  const clumps = Array.from({ length: 36 }, (_, i) => {
    const { x, y, z } = new Vector3().setFromSphericalCoords(
      random(0.7, 1.2),
      Math.acos(1 - i / 22),
      2.4 * i,
    );
    return part(
      new IcosahedronGeometry(random(0.35, 0.6)),
      ["#f2a02c", "#e8702a", "#f7c23c"][i % 3] ?? "",
      x,
      2.6 + y,
      z,
    );
  });
  return new Group().add(trunk(), ...clumps);
}

/** @returns {import("./sets.js").Exhibit} */
export function impostors() {
  const { scene, camera } = litSet("#cfe6f0");
  scene.fog = new Fog("#cfe6f0", 50, 210);
  const meadow = new Mesh(new PlaneGeometry(700, 700), new MeshLambertMaterial({ color: "#9cc75a" }));
  meadow.rotation.x = -Math.PI / 2;
  // Nothing that casts ever moves, so the mask is drawn once.
  new PlanarShadows(meadow, { color: "#10304080", size: 2048 }).autoUpdate = false;
  scene.add(meadow);

  for (const [tree, count] of /** @type {const} */ ([
    [pine(), 1300],
    [maple(), 700],
  ])) {
    const forest = new Impostors(ImpostorAtlas.bake(tree, { layout: "hemi", views: 8, size: 1024 }), count);
    for (let i = 0; i < count; i++) {
      const place = new Vector3().setFromCylindricalCoords(
        150 * random(0.004, 1) ** 0.55,
        random(0, 2 * Math.PI),
        0,
      );
      forest.setMatrixAt(
        i,
        new Matrix4()
          .makeRotationY(random(0, 7))
          .scale(new Vector3().setScalar(random(0.8, 1.35)))
          .setPosition(place),
      );
    }
    forest.castShadow = true;
    scene.add(forest);
  }

  /** @param {number} seconds */
  const update = (seconds) => {
    camera.position.setFromCylindricalCoords(52, seconds * 0.08, 19);
    camera.lookAt(0, 4, 0);
  };
  return { scene, camera, update };
}

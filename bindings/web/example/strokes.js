import { Trail } from "@hariko/core";
import { FlatMesh, PenMesh, StrokeMesh } from "@hariko/core/three";

import { flatSet } from "./sets.js";

/** @type {(count: number, point: (t: number) => [number, number]) => [number, number][]} */
const curve = (count, point) => Array.from({ length: count }, (_, i) => point(i / (count - 1)));

/** @returns {import("./sets.js").Exhibit} */
export function strokes() {
  const { scene, camera } = flatSet("#f7efdd");
  const rainbow = new StrokeMesh({
    width: 30,
    join: "round",
    taperStart: 160,
    taperEnd: 260,
    colorCurve: ["#ffb627", "#f0386b", "#7a3ff2", "#12b5cb"].map((color, i) => ({ at: i / 3, color })),
  }).setPoints(curve(160, (t) => [70 + 340 * t - 52 * Math.sin(t * 19), 268 - 52 * Math.cos(t * 19)]));

  // Translucent, and no darker where it crosses itself.
  const marker = new StrokeMesh({ width: 24, color: "#12b5cb70", join: "round", cap: "round" }).setPoints([
    40, 120, 110, 180, 70, 105, 170, 175, 130, 105, 215, 160, 45, 150,
  ]);

  /** @type {import("@hariko/core").StrokeStyleInput} */
  const dashes = { width: 4, color: "#8b8199", cap: "round", dashes: [10, 10] };
  /** @type {(angle: number) => [number, number]} */
  const orbit = (angle) => [352 + 96 * Math.cos(angle), 140 + 42 * Math.sin(2 * angle)];
  const route = new StrokeMesh(dashes).setPoints(
    curve(100, (t) => orbit(2 * Math.PI * t)),
    true,
  );
  const trail = new Trail({ lifetime: 1.1 });
  const comet = new StrokeMesh({ width: 22, color: "#f0386b", join: "round", cap: "round" });

  const ink = new FlatMesh();
  const pen = new PenMesh(
    { width: 11, color: "#211a33", join: "round", cap: "round" },
    { smoothing: 0.4, widthSource: "speed", thinningSpeed: 500 },
  );
  curve(140, (t) => [
    40 + 400 * t + 20 * Math.sin(t * 50),
    48 + 26 * Math.cos(t * 50) * (1 - 0.7 * t),
  ]).forEach((position, i) => {
    pen.extend({ position, time: i / 60 + 0.04 * Math.sin(i * 0.36) });
  });
  pen.finish(ink);
  [rainbow, marker, route, comet, ink, pen].forEach((mesh, order) => {
    mesh.renderOrder = order;
    scene.add(mesh);
  });

  let flown = -Infinity;
  return {
    scene,
    camera,
    update(seconds) {
      for (flown = Math.max(flown, seconds - 1.1); flown < seconds; flown += 1 / 60) {
        trail.moveTo(orbit(1.6 * flown), flown);
      }
      comet.setTrail(trail, seconds);
    },
    point(position, pressed, time) {
      if (pressed) pen.extend({ position, time });
      else pen.finish(ink);
    },
  };
}

import { Frame } from "@hariko/core";
import { FlatMesh, FrameMesh } from "@hariko/core/three";

import { flatSet } from "./sets.js";

/** @type {(x: number, y: number, width: number, height: number) => import("@hariko/core").FrameOptionsInput} */
const at = (x, y, width, height) => ({ size: [width, height], transform: { offset: [x, y] } });

/** @type {(points: number, inner: number) => number[]} */
const starCorners = (points, inner) =>
  Array.from({ length: 2 * points }, (_, i) => {
    const [angle, radius] = [(Math.PI * i) / points, i % 2 === 0 ? 0.5 : inner];
    return [0.5 - radius * Math.sin(angle), 0.5 + radius * Math.cos(angle)];
  }).flat();

/** @returns {import("./sets.js").Exhibit} */
export function frames() {
  const { scene, camera } = flatSet("#c9203a");
  const skewed = Frame.skewed(0.1, 3);
  const pill = Frame.box({ thickness: 1, corner: 5 });
  const star = Frame.polygon(starCorners(5, 0.24), 3);
  const ring = Frame.box({ thickness: 10, corner: 45 });

  // What stands still is one mesh, and one draw.
  const panels = new FlatMesh().draw((mesh) => {
    Frame.skewed(0.3, 1).draw({ ...at(-60, -4, 420, 368), color: "#a8162f", fill: "#a8162f" }, mesh);
    Frame.box({ thickness: 3, corner: 18, cornerStyle: "chamfer" }).draw(
      { ...at(250, 24, 206, 140), fill: "#17131f" },
      mesh,
    );
    ring.draw({ ...at(266, 49, 90, 90), color: "#37304a" }, mesh);
    [0, 1, 2].forEach((row) => {
      const chosen = row === 2;
      const colors = chosen ? { color: "#17131f", fill: "#ffd23f" } : { fill: "#17131f" };
      skewed.draw({ ...at(20 + 10 * row, 24 + 50 * row, 190, 40), ...colors }, mesh);
      const ink = chosen ? "#17131f" : "#ffffff";
      pill.draw({ ...at(52 + 10 * row, 39 + 50 * row, 80 + 18 * row, 10), color: ink, fill: ink }, mesh);
      pill.draw({ ...at(372, 64 + 25 * row, 38 + 14 * row, 10), color: "#8f86ad", fill: "#8f86ad" }, mesh);
    });
    star.draw({ ...at(288, 71, 46, 46), color: "#ffd23f", fill: "#ffd23f" }, mesh);
  });
  const balloon = new FrameMesh(Frame.balloon({ thickness: 6, radius: 26, tailWidth: 34 }), {
    color: "#17131f",
    fill: "#fffaf0",
  });
  const words = new FlatMesh().draw((mesh) => {
    pill.drawMany(
      [110, 190, 170].map((length, row) => ({
        ...at(56, 244 + 25 * row, length, 10),
        color: "#4b4460",
        fill: "#4b4460",
      })),
      mesh,
    );
  });
  const burst = new FrameMesh(Frame.polygon(starCorners(11, 0.34), 5), {
    ...at(318, 192, 148, 148),
    color: "#17131f",
    fill: "#ffd23f",
  });
  const gauge = new FrameMesh(ring, { ...at(266, 49, 90, 90), color: "#3fe0c5" });
  [panels, balloon, words, burst, gauge].forEach((mesh, order) => {
    mesh.renderOrder = order;
    scene.add(mesh);
  });

  /** @param {number} time */
  const update = (time) => {
    balloon.update({
      ...at(28, 218, 258 + 14 * Math.sin(time), 112),
      wobble: { amplitude: 3, time: time / 2 },
    });
    burst.update({ wobble: { amplitude: 5, wavelength: 60, time } });
    gauge.update({ revealTo: 0.55 + 0.4 * Math.sin(time * 1.3) });
  };
  return { scene, camera, update };
}

import { capsule, circle, Destructible, polygon } from "@hariko/core";
import { DestructibleMesh, flatMaterial } from "@hariko/core/three";
import { CanvasTexture, SRGBColorSpace } from "three";

import { chance, flatSet, height, width } from "./sets.js";

/** @param {number} x */
const surface = (x) => 232 + 46 * Math.sin(x / 62 + 0.4) + 16 * Math.sin(x / 27);

function paintSoil() {
  const canvas = new OffscreenCanvas(2 * width, 2 * height);
  const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const random = chance(77777);
  brush.setTransform(2, 0, 0, -2, 0, 2 * height);
  const layers = {
    "#7fd14c": -20,
    "#4ea33f": 13,
    "#c98a4b": 22,
    "#b0713e": 70,
    "#91583a": 120,
    "#6f4238": 175,
  };
  for (const [color, depth] of Object.entries(layers)) {
    brush.fillStyle = color;
    brush.beginPath();
    for (let x = 0; x <= width; x += 2)
      brush.lineTo(x, surface(x) * (1 - depth / 900) - depth * 0.8 + 2 * Math.sin(x / 5 + depth));
    brush.lineTo(width, 0);
    brush.lineTo(0, 0);
    brush.fill();
  }
  for (let i = 0; i < 130; i++) {
    const x = random(0, width);
    brush.fillStyle = i % 2 === 0 ? "#ffffff28" : "#00000022";
    brush.beginPath();
    brush.ellipse(x, random(0, surface(x) - 34), random(3, 8), random(2, 4), random(-0.5, 0.5), 0, 7);
    brush.fill();
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** @returns {import("./sets.js").Exhibit} */
export function destructibles() {
  const { scene, camera } = flatSet("#a5dcf2");
  const skyline = Array.from({ length: 121 }, (_, i) => [4 * i, surface(4 * i)]).flat();
  const ground = Destructible.fromShape(polygon([...skyline, width, 0, 0, 0]), {
    uv: { xAxis: [1 / width, 0], yAxis: [0, 1 / height] },
    strip: { inside: 4, cutsOnly: true },
    dustArea: 12,
  });
  ground.setAnchors([{ min: [0, 0], max: [width, 1] }]);
  const scorch = flatMaterial({ color: "#3a2226", opacity: 0.85 });
  const terrain = new DestructibleMesh(ground, flatMaterial({ map: paintSoil() }), scorch);
  scene.add(terrain);

  /** @type {Map<DestructibleMesh, number>} */
  const falling = new Map();
  let now = 0;
  /** @param {import("@hariko/core").ShapeInput} shape */
  const dig = (shape) => {
    ground.subtract(shape);
    ground.dropDust();
    for (const island of ground.islands().filter(({ held }) => !held)) {
      const piece = terrain.detachIsland(island.id);
      falling.set(piece, now);
      scene.add(piece);
    }
    terrain.update();
  };
  const random = chance(31337);
  for (let i = 0; i < 26; i++) dig(circle([36 + 9 * i, 118 + 44 * Math.sin(i / 3.6)], random(12, 20)));
  for (const [x = 0, y = 0, radius = 0] of [
    [150, 262, 36],
    [186, 226, 24],
    [402, 96, 38],
    [368, 64, 22],
    [330, 196, 30],
  ])
    dig(circle([x, y], radius));

  /** @type {{x: number, y: number} | undefined} */
  let last;
  return {
    scene,
    camera,
    update(seconds) {
      now = seconds;
      for (const [piece, since] of falling) {
        piece.position.y = -200 * (now - since) ** 2;
        if (piece.position.y < -height) {
          piece.removeFromParent().dispose();
          falling.delete(piece);
        }
      }
    },
    point(at, pressed) {
      if (pressed) dig(capsule(last ?? at, at, 14));
      last = pressed ? at : undefined;
    },
  };
}

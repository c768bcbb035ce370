// The cases of bench/bindings/cases.h in JavaScript. bench/bindings/worker.h describes the protocol.
import { createInterface } from "node:readline";

import * as hariko from "@hariko/core";

import { cpuTime } from "./timing.mjs";

await hariko.init();

/** @param {number} n */
const range = (n) => [...Array(n).keys()];

/** @param {number} n */
const walk = (n) => range(n).map((i) => ({ x: 10 * i, y: (i * 7) % 5 }));

/** @param {number} n */
function litter(n) {
  const positions = range(3 * n).flatMap((i) => {
    const triangle = Math.floor(i / 3);
    const x = ((triangle * 389) % 128) + (i % 3 === 1 ? 8 : 0);
    const z = ((triangle * 233) % 127) + (i % 3 === 2 ? 8 : 0);
    return [(x - 64) / 64, (8 + (i % 3)) / 64, (z - 64) / 64];
  });
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(range(3 * n)) };
}

/** @param {hariko.Page[]} pages */
const vertexCount = (pages) => pages.reduce((sum, page) => sum + page.vertexCount, 0);

/** @param {(mesh: hariko.Mesh) => unknown} draw */
function drawing(draw) {
  const mesh = new hariko.Mesh();
  return () => {
    mesh.clear();
    draw(mesh);
    return vertexCount(mesh.pages());
  };
}

/** @type {Record<string, (n: number) => () => number>} */
const features = {
  frame(n) {
    const [balloon, draws] = [
      hariko.Frame.balloon(),
      range(n).map((i) => ({ size: { x: 100 + (i % 400), y: 80 } })),
    ];
    return drawing((mesh) => {
      balloon.drawMany(draws, mesh);
    });
  },
  stroke(n) {
    const [brush, points] = [
      new hariko.Brush({ width: 4 }),
      Float32Array.from(walk(n).flatMap(({ x, y }) => [x, y])),
    ];
    return drawing((mesh) => {
      brush.draw(points, mesh);
    });
  },
  pen(n) {
    const [pen, samples] = [new hariko.Pen({ width: 4 }), walk(n).map((position) => ({ position }))];
    return () => {
      pen.begin();
      pen.add(samples);
      return vertexCount(pen.takeChanges().pages);
    };
  },
  trail(n) {
    const [trail, brush] = [new hariko.Trail({ capacity: n }), new hariko.Brush({ width: 4 })];
    for (const point of walk(n)) trail.moveTo(point, 0);
    return drawing((mesh) => {
      trail.draw(0, brush, mesh);
    });
  },
  sprite(n) {
    const data = new Uint8Array(4 * n * n).fill(255);
    for (let i = 0; i < n * n; i++) {
      data[4 * i + 3] = (2 * (i % n) - n) ** 2 + (2 * Math.floor(i / n) - n) ** 2 < n * n ? 255 : 0;
    }
    return drawing((mesh) => hariko.traceSprite({ data, width: n, height: n }, {}, mesh));
  },
  polygon(n) {
    const region = new hariko.Polygon();
    return () =>
      region.combine("intersect", hariko.circle([0, 0], 100, n), hariko.circle([50, 0], 100, n)).triangulate()
        .indices.length;
  },
  cut: (n) => () => {
    const ground = hariko.Destructible.fromShape(hariko.rectangle([0, 0], [1024, 512]));
    let pages = 0;
    for (let i = 0; i < n; i++) {
      ground.subtract(hariko.circle([(i * 389) % 1024, (i * 233) % 512], 9));
      pages += ground.changedPages().length;
    }
    ground.dispose();
    return pages;
  },
  shadow(n) {
    const [shape, casters] = [new hariko.ShadowShape(), [litter(n)]];
    return () => shape.cast({}, [0, 1, 0.25, 0], casters).mesh().indices.length;
  },
  impostor(n) {
    const baker = new hariko.ImpostorBaker(
      { nodes: [{ primitives: [litter(40)] }], materials: [{}] },
      { views: 4, size: n },
    );
    return () => baker.bake().albedo.length;
  },
};

/** V8 first runs quickly compiled code, and compiles what is hot again on threads whose time would count. */
const warmUpMilliseconds = 500;

/** @type {Map<string, () => number>} */
const prepared = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const [feature = "", size = "", rounds] = line.split(" ");
  const round = prepared.get(feature + size) ?? features[feature]?.(Number(size));
  if (!round) throw new Error(`there is no feature named ${feature}`);
  for (const start = Date.now(); !prepared.has(feature + size) && Date.now() - start < warmUpMilliseconds;)
    round();
  prepared.set(feature + size, round);
  let count = 0;
  const time = cpuTime(() => {
    for (let i = Number(rounds); i > 0; i--) count = round();
  });
  console.log(`${time} ${count}`);
}

// Cutting and a live pen, beside what a JavaScript game would otherwise use.
// `node rivals.mjs REPORT.json [FEATURE...]` adds its rows to the report.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { Destructible, init, Pen, polygon } from "@hariko/core";
import earcut from "earcut";
import { getStroke } from "perfect-freehand";

import { wholeNumbers } from "../test/chance.mjs";
import { chunked, clipperTs, clipperWasm } from "./cut-peers.mjs";
import { cpuTime, interleave } from "./timing.mjs";

/** @typedef {{outline: Float64Array, cuts: Float64Array[], scale: number, chunk: number}} Workload */

const next = wholeNumbers(1);
/** @type {(low: number, high: number) => number} */
const uniform = (low, high) => low + ((high - low) * next(65536)) / 65536;

/** @type {(sides: number, corner: (angle: number, i: number) => number[]) => Float64Array} */
const ring = (sides, corner) =>
  Float64Array.from(Array.from({ length: sides }, (_, i) => corner((2 * Math.PI * i) / sides, i)).flat());

/** @type {(from: number[], angle: number, distance: number) => number[]} */
const towards = ([x = 0, y = 0], angle, distance) => [
  x + distance * Math.cos(angle),
  y + distance * Math.sin(angle),
];

const ground = { outline: Float64Array.of(0, 0, 4096, 0, 4096, 2048, 0, 2048), scale: 256, chunk: 32 };

/** The shapes of `./dev bench cut`. @type {Record<string, () => Workload>} */
const workloads = {
  star: () => ({
    outline: ring(64, (angle) => towards([], angle, 1)),
    scale: 65536,
    chunk: 0.125,
    cuts: Array.from({ length: 200 }, () => {
      const centre = towards([], uniform(0, 2 * Math.PI), Math.sqrt(uniform(0, 1)));
      return ring(12, (angle) => towards(centre, angle, 0.08 * uniform(0.8, 1.2)));
    }),
  }),
  terrain: () => ({
    ...ground,
    cuts: Array.from({ length: 5000 }, () => {
      const [centre, radius] = [[uniform(0, 4096), uniform(0, 2048)], uniform(8, 40)];
      return ring(32, (angle) => towards(centre, angle, radius));
    }),
  }),
  dig() {
    let [at, heading] = [[2048, 1024], 0];
    const cuts = Array.from({ length: 5000 }, () => {
      heading += uniform(-0.4, 0.4);
      const [x = 0, y = 0] = towards(at, heading, 4);
      heading += x > 20 && x < 4076 && y > 20 && y < 2028 ? 0 : Math.PI;
      const from = at;
      at = towards(at, heading, 4);
      return ring(16, (_, k) =>
        towards(k < 8 ? at : from, heading - Math.PI / 2 + ((k < 8 ? k : k - 1) * Math.PI) / 7, 10),
      );
    });
    return { ...ground, cuts };
  },
};

/**
 * Against the fastest of both libraries at three chunk sizes. Neither tracks islands, so hariko does not either;
 * `tracking_ns` is with that on.
 * @param {Workload} workload
 */
async function timeCuts({ outline, cuts, scale, chunk }) {
  let area = 0;
  const passes = Math.ceil(2000 / cuts.length);
  /** @param {() => {cut: (ring: Float64Array) => unknown, finish: () => number}} start */
  const side = (start) => () => {
    let time = 0;
    for (let pass = 0; pass < passes; pass++) {
      const { cut, finish } = start();
      time += cpuTime(() => {
        cuts.forEach(cut);
      });
      const left = finish();
      area ||= left;
      assert.ok(Math.abs(left / area - 1) < 1e-3, `the sides leave ${area} and ${left}`);
    }
    return time / passes / cuts.length;
  };
  const ours = (/** @type {boolean} */ trackIslands) =>
    side(() => {
      const solid = Destructible.fromShape(polygon(outline), { trackIslands });
      return {
        cut(cutter) {
          solid.subtract(polygon(cutter));
          return solid.changedPages().map((page) => page.vertexBytes.length + page.indices.length);
        },
        finish() {
          const left = solid.area();
          solid.dispose();
          return left;
        },
      };
    });
  const [script, wasm] = [clipperTs(), await clipperWasm()];
  const peers = [chunk, 2 * chunk, 4 * chunk].flatMap((size) => [
    { name: `clipper2-ts+earcut/${size}`, time: side(() => chunked(script, outline, scale, size)) },
    { name: `clipper2-wasm+earcut/${size}`, time: side(() => chunked(wasm, outline, scale, size)) },
  ]);
  const trials = await interleave(
    peers.map(({ time }) => time),
    1,
    1,
  );
  const best = peers[trials.indexOf(Math.min(...trials))];
  assert.ok(best);
  const [ours_ns = NaN, tracking_ns, peer_ns = NaN] = await interleave(
    [ours(false), ours(true), best.time],
    5,
    2,
  );
  return { ours_ns, peer: best.name, peer_ns, tracking_ns };
}

/**
 * One sample's cost, with triangles after each. perfect-freehand has no way to add a sample, so it outlines the
 * stroke so far. It makes no anti-aliasing fringe, which hariko does.
 * @param {number} length
 */
async function timePen(length) {
  let [at, heading] = [[0, 0], 0];
  const samples = Array.from({ length }, (_, i) => {
    const [x = 0, y = 0] = (at = towards(at, (heading += uniform(-0.35, 0.35)), uniform(3, 8)));
    return { x, y, pressure: 0.6 + 0.3 * Math.sin(i / 9) };
  });
  const pen = new Pen(
    { width: 16, join: "round", cap: "round" },
    { smoothing: 0.5, widthSource: "pressure" },
  );
  const ours = () => {
    pen.begin();
    for (const sample of samples) {
      pen.add({ position: sample, pressure: sample.pressure });
      pen.takeChanges().pages.forEach((page) => page.vertexBytes.length + page.indices.length);
    }
    pen.end();
  };
  const peer = () => {
    const drawn = [];
    for (const sample of samples) {
      drawn.push(sample);
      const flat = [];
      for (const [x, y] of getStroke(drawn, {
        size: 16,
        simulatePressure: false,
        last: drawn.length === length,
      }))
        flat.push(x, y);
      earcut(flat);
    }
  };
  /** @type {(draw: () => void, strokes: number) => () => number} */
  const side = (draw, strokes) => () =>
    cpuTime(() => {
      for (let i = 0; i < strokes; i++) draw();
    }) /
    strokes /
    length;
  const [ours_ns = NaN, peer_ns = NaN] = await interleave([
    side(ours, 16000 / length),
    side(peer, Math.ceil(1e5 / length ** 2)),
  ]);
  return { ours_ns, peer: "perfect-freehand+earcut", peer_ns };
}

const cases = [
  ...Object.entries(workloads).map(([name, make]) => ({
    feature: "cut",
    name,
    time: () => timeCuts(make()),
  })),
  ...[32, 250].map((length) => ({ feature: "pen", name: `live ${length}`, time: () => timePen(length) })),
];

const [report = "", ...wanted] = process.argv.slice(2);
/** @type {unknown} */
const rows = JSON.parse(readFileSync(report, "utf8"));
assert.ok(Array.isArray(rows));
await init();
for (const { feature, name, time } of cases) {
  if (wanted.length > 0 && !wanted.includes(feature)) continue;
  const row = { case: `${feature} ${name}, JavaScript`, ...(await time()) };
  const microseconds = (/** @type {number} */ ns) => `${(ns / 1000).toFixed(2)} us`.padStart(11);
  const ratio = (row.peer_ns / row.ours_ns).toFixed(2);
  console.log(
    `${row.case.padEnd(28)} ${microseconds(row.ours_ns)}  ${row.peer.padEnd(26)} ${microseconds(row.peer_ns)} ${ratio}x`,
  );
  rows.push(row);
}
writeFileSync(report, `[\n  ${rows.map((row) => JSON.stringify(row)).join(",\n  ")}\n]\n`);

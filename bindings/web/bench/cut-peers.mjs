// Chunked Clipper2 and earcut: the usual way to keep cuts local, with triangles up to date after each.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { Clipper64, ClipType, FillRule, PolyTree64 } from "clipper2-ts";
import earcut from "earcut";

/**
 * Rings are x and y in turn, in whole steps of the workload's grid.
 * @typedef {(outer: number[], holeStarts: number[]) => void} Emit An outer ring and its holes, end to end.
 */
/**
 * @template Rings
 * @typedef {object} Engine
 * @property {(ring: number[]) => Rings} make
 * @property {(rings: Rings) => void} free
 * @property {(subject: Rings, cutter: Rings, keepsInside: boolean, emit: Emit) => Rings} clip Consumes the subject.
 */

/** @returns {Engine<import("clipper2-ts").Paths64>} */
export function clipperTs() {
  const [clipper, tree] = [new Clipper64(), new PolyTree64()];
  return {
    make: (ring) => [
      Array.from({ length: ring.length / 2 }, (_, i) => ({ x: ring[2 * i] ?? 0, y: ring[2 * i + 1] ?? 0 })),
    ],
    free: () => undefined,
    clip(subject, cutter, keepsInside, emit) {
      clipper.clear();
      clipper.addSubject(subject);
      clipper.addClip(cutter);
      clipper.execute(keepsInside ? ClipType.Intersection : ClipType.Difference, FillRule.NonZero, tree);
      /** @type {import("clipper2-ts").Paths64} */
      const rings = [];
      /** @param {import("clipper2-ts").PolyPath64} parent */
      const visit = (parent) => {
        for (let i = 0; i < parent.count; i++) {
          const outer = parent.child(i);
          const [flat, holes] = /** @type {[number[], number[]]} */ ([[], []]);
          for (let k = -1; k < outer.count; k++) {
            const node = k < 0 ? outer : outer.child(k);
            if (k >= 0) holes.push(flat.length / 2);
            for (const { x, y } of node.polygon ?? []) flat.push(x, y);
            rings.push(node.polygon ?? []);
            if (k >= 0) visit(node);
          }
          emit(flat, holes);
        }
      };
      visit(tree);
      return rings;
    },
  };
}

/** @returns {Promise<Engine<import("clipper2-wasm/dist/clipper2z.js").Paths64>>} */
export async function clipperWasm() {
  const require = createRequire(import.meta.url);
  /** @type {unknown} */
  const exported = require("clipper2-wasm");
  const create =
    /** @type {(options: object) => Promise<import("clipper2-wasm/dist/clipper2z.js").MainModule>} */ (
      exported
    );
  const library = await create({
    wasmBinary: readFileSync(require.resolve("clipper2-wasm/dist/umd/clipper2z.wasm")),
  });
  const [clipper, tree] = [new library.Clipper64(), new library.PolyPath64()];
  return {
    make(ring) {
      const [paths, path] = [new library.Paths64(), new library.Path64()];
      const coordinates = new BigInt64Array((3 * ring.length) / 2);
      ring.forEach((value, i) => (coordinates[i + (i >> 1)] = BigInt(value)));
      path.assign(coordinates);
      paths.push_back(path);
      path.delete();
      return paths;
    },
    free: (paths) => {
      paths.delete();
    },
    // The rings stay in WebAssembly, and are read through views.
    clip(subject, cutter, keepsInside, emit) {
      clipper.Clear();
      clipper.AddSubject(subject);
      clipper.AddClip(cutter);
      clipper.ExecutePoly(
        keepsInside ? library.ClipType.Intersection : library.ClipType.Difference,
        library.FillRule.NonZero,
        tree,
      );
      subject.clear();
      /** @param {import("clipper2-wasm/dist/clipper2z.js").PolyPath64} parent */
      const visit = (parent) => {
        for (let i = 0, count = parent.count(); i < count; i++) {
          const outer = parent.child(i);
          const [flat, holes] = /** @type {[number[], number[]]} */ ([[], []]);
          for (let k = -1, holeCount = outer.count(); k < holeCount; k++) {
            const node = k < 0 ? outer : outer.child(k);
            if (k >= 0) holes.push(flat.length / 2);
            const path = node.polygon();
            const view = path.view();
            const words = new Int32Array(view.buffer, view.byteOffset, 2 * view.length);
            for (let at = 0; at < words.length; at += 6) flat.push(words[at] ?? 0, words[at + 2] ?? 0);
            subject.push_back(path);
            path.delete();
            if (k >= 0) visit(node);
          }
          emit(flat, holes);
        }
      };
      visit(tree);
      return subject;
    },
  };
}

/** @param {ArrayLike<number>} ring */
function boxOf(ring) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (let i = 0; i < ring.length; i += 2) {
    box.left = Math.min(box.left, ring[i] ?? 0);
    box.right = Math.max(box.right, ring[i] ?? 0);
    box.bottom = Math.min(box.bottom, ring[i + 1] ?? 0);
    box.top = Math.max(box.top, ring[i + 1] ?? 0);
  }
  return box;
}

/**
 * @template Rings
 * @param {Engine<Rings>} engine
 * @param {Float64Array} outline
 * @param {number} scale Grid steps to a unit.
 * @param {number} side Of a chunk, in units.
 */
export function chunked(engine, outline, scale, side) {
  const box = boxOf(outline);
  const [columns, rows] = [
    Math.ceil((box.right - box.left) / side),
    Math.ceil((box.top - box.bottom) / side),
  ];
  /** @param {ArrayLike<number>} ring */
  const make = (ring) => {
    const rounded = [];
    for (let i = 0; i < ring.length; i++) rounded.push(Math.round((ring[i] ?? 0) * scale));
    return engine.make(rounded);
  };
  /** @type {(subject: Rings, cutter: Rings, keepsInside: boolean) => {rings: Rings, meshes: {vertices: number[], indices: number[]}[]}} */
  const clip = (subject, cutter, keepsInside) => {
    /** @type {{vertices: number[], indices: number[]}[]} */
    const meshes = [];
    return {
      meshes,
      rings: engine.clip(subject, cutter, keepsInside, (vertices, holes) =>
        meshes.push({ vertices, indices: earcut(vertices, holes) }),
      ),
    };
  };
  const whole = make(outline);
  const chunks = Array.from({ length: columns * rows }, (_, i) => {
    const [x, y] = [box.left + side * (i % columns), box.bottom + side * Math.floor(i / columns)];
    return clip(make([x, y, x + side, y, x + side, y + side, x, y + side]), whole, true);
  });
  /** @type {(offset: number, count: number) => number} */
  const cell = (offset, count) => Math.min(Math.max(Math.floor(offset / side), 0), count - 1);
  return {
    /** @param {Float64Array} ring */
    cut(ring) {
      const [cutter, { left, right, bottom, top }] = [make(ring), boxOf(ring)];
      for (let y = cell(bottom - box.bottom, rows); y <= cell(top - box.bottom, rows); y++) {
        for (let x = cell(left - box.left, columns); x <= cell(right - box.left, columns); x++) {
          const chunk = chunks[y * columns + x];
          if (chunk && chunk.meshes.length > 0) chunks[y * columns + x] = clip(chunk.rings, cutter, false);
        }
      }
      engine.free(cutter);
    },
    /** Frees the chunks, and gives the area of their triangles. */
    finish() {
      let area = 0;
      for (const { vertices, indices } of chunks.flatMap(({ meshes }) => meshes)) {
        /** @type {(corner: number, axis: number) => number} */
        const edge = (corner, axis) =>
          (vertices[2 * (indices[corner] ?? 0) + axis] ?? 0) -
          (vertices[2 * (indices[corner - (corner % 3)] ?? 0) + axis] ?? 0);
        for (let i = 0; i < indices.length; i += 3)
          area += Math.abs(edge(i + 1, 0) * edge(i + 2, 1) - edge(i + 2, 0) * edge(i + 1, 1)) / 2;
      }
      [whole, ...chunks.map(({ rings }) => rings)].forEach(engine.free);
      return area / scale ** 2;
    },
  };
}

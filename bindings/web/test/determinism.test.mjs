// The scenes of tests/capi/scenes.c, through the JavaScript interface.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Brush, circle, Destructible, Frame, ImpostorBaker, init, Mesh, rectangle } from "@hariko/core";

import { wholeNumbers } from "./chance.mjs";
import { emptyFolder, repository, run } from "./project.mjs";

await init();
const folder = emptyFolder();
const hashFile = repository("tests/capi/hashes.txt");
const pinned = new Map(
  readFileSync(hashFile, "utf8")
    .split("\n")
    .map((line) => [line.split(" ")[0], line.split(" ")[1]]),
);

/** @param {ArrayBufferView[]} views */
function hash(views) {
  const bytes = Buffer.concat(
    views.map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength)),
  );
  return (bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0)
    .toString(16)
    .padStart(8, "0");
}

/** @param {Mesh | Destructible} owner */
const hashPages = (owner) => hash(owner.pages().flatMap((page) => [page.vertexBytes, page.indices]));

/** @type {(terrain: Destructible, seed: number, cuts: number) => Destructible} */
function cut(terrain, seed, cuts) {
  const next = wholeNumbers(seed);
  for (let i = 0; i < cuts; i++) terrain.subtract(circle([next(1024), next(512)], 3 + next(12)));
  return terrain;
}

test("frames have the pinned hash", () => {
  const [mesh, frame, next] = [new Mesh(), Frame.balloon(), wholeNumbers(1)];
  for (let i = 0; i < 16; i++) {
    frame.draw(
      { size: [100 + next(400), 60 + next(200)], fill: [10, 20, 30], wobble: { amplitude: 3, time: i / 8 } },
      mesh,
    );
  }
  assert.equal(hashPages(mesh), pinned.get("frame"));
});

test("strokes have the pinned hash", () => {
  const [mesh, next, at] = [new Mesh(), wholeNumbers(2), { x: 0, y: 0 }];
  const points = Array.from({ length: 500 }, () => ({
    x: (at.x += next(41) - 16),
    y: (at.y += next(41) - 20),
  }));
  for (const color of ["#fff", "#ffffff80"]) {
    new Brush({ width: 6, join: "round", cap: "round", color }).draw(points, mesh);
  }
  assert.equal(hashPages(mesh), pinned.get("stroke"));
});

test("1,000 cuts have the pinned hash, and saves pass to and from the native build", () => {
  const terrain = cut(Destructible.fromShape(rectangle([0, 0], [1024, 512])), 3, 1000);
  assert.equal(hashPages(terrain), pinned.get("cuts"));
  assert.equal(hash([terrain.save()]), pinned.get("save"));

  writeFileSync(join(folder, "web.save"), terrain.save());
  run(
    folder,
    repository("build/tests/capi/determinism"),
    "--expect",
    hashFile,
    "--load",
    "web.save",
    "--save",
    "native.save",
  );
  const resumed = cut(Destructible.load(readFileSync(join(folder, "native.save"))), 4, 100);
  assert.equal(hashPages(resumed), pinned.get("resumed"));
});

test("a bake has the pinned hash", () => {
  const next = wholeNumbers(5);
  const primitive = {
    positions: Array.from({ length: 360 }, () => next(201) - 100),
    indices: [...Array(120).keys()],
  };
  const baker = new ImpostorBaker(
    {
      nodes: [{ primitives: [primitive] }],
      materials: [{ baseColor: [0.75, 0.5, 0.25, 1], doubleSided: true }],
    },
    { views: 4, size: 128 },
  );
  // Other calls must leave the baker's copy of the model alone.
  new Brush().draw(
    Array.from({ length: 4000 }, () => next(100)),
    new Mesh(),
  );
  const { albedo, normalDepth } = baker.bake();
  assert.equal(hash([...albedo, ...normalDepth].map(({ data }) => data)), pinned.get("bake"));
});

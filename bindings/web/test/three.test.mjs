// The parts of the three.js objects that need no GPU.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Destructible, Frame, ImpostorBaker, init, rectangle } from "@hariko/core";
import * as hariko from "@hariko/core/three";
import { BoxGeometry, Color, DataTexture, Mesh, PerspectiveCamera, Raycaster, Vector3 } from "three";

import { emptyFolder, repository, run } from "./project.mjs";

await init();
const folder = emptyFolder();
const { EffectMaterial } = hariko;

/** @type {(object: import("three").Object3D, x: number, y: number) => boolean} */
function isHit(object, x, y) {
  object.updateMatrixWorld();
  return new Raycaster(new Vector3(x, y, 5), new Vector3(0, 0, -1)).intersectObject(object).length > 0;
}

test("a material's functions are those that the native composer writes", () => {
  const names = /** @type {const} */ (["wave", "toon", "snow", "dissolve"]);
  run(folder, repository("build/hariko"), "material", ...names, "--es", "-o", "frost.vert");
  const bare = (/** @type {string} */ source) => source.replace(/\/\/.*|\s/g, "");
  const [composed] =
    /#ifndefHK_PRELUDE.*?hk_material_light.*?}/.exec(
      bare(readFileSync(join(folder, "frost.vert"), "utf8")),
    ) ?? [];
  assert.ok(composed && bare(new EffectMaterial(names).vertexShader).includes(composed));
});

test("a material refuses what its effects do not declare", () => {
  const bad = (/** @type {unknown} */ value) => /** @type {never} */ (value);
  assert.throws(
    () => new EffectMaterial(bad("tune")),
    /unknown effect "tune"; the valid ones are: alpha_blend/,
  );
  assert.throws(() => new EffectMaterial(["toon", "unlit"]), /both lighting models/);
  const material = new EffectMaterial("toon");
  assert.throws(() => material.set("snow", {}), /no snow effect/);
  assert.throws(() => material.set("toon", bad({ step: 2 })), /valid ones are: tint/);
  assert.throws(() => material.set("toon", { tint: "#12" }), /must be a colour/);
  assert.throws(() => material.set("toon", { steps: 5, softness: NaN }), /from 0 to 1, not NaN/);
  material.clone().set("toon", { steps: 7, ramp: new DataTexture() });
  assert.deepEqual(
    [material.uniforms["toon_steps"]?.value, material.uniforms["toon_has_ramp"]?.value],
    [3, 0],
  );
});

test("rays meet what a mesh shows now", () => {
  const frame = new hariko.FrameMesh(Frame.box(), { size: [100, 100] });
  assert.throws(() => frame.update({ size: [NaN, 0] }));
  assert.deepEqual(
    [isHit(frame, 98, 50), isHit(frame.update({ size: [200, 100] }), 98, 50), isHit(frame, 198, 50)],
    [true, false, true],
  );

  // Far from (0, 0), vertices are relative to an origin.
  const ground = new hariko.DestructibleMesh(
    Destructible.fromShape(rectangle([1000, 0], [1010, 10])),
    hariko.flatMaterial(),
  );
  const { events } = ground.destructible.subtract(rectangle([1006, -1], [1007, 11]));
  const piece = ground.detachIsland(events[0]?.island.id ?? 0);
  assert.deepEqual(
    [isHit(ground, 1003, 4), isHit(ground, 1008, 4), isHit(piece, 1008, 4)],
    [true, false, true],
  );
  ground.dispose();
  assert.throws(() => ground.update(), /was disposed/);

  const camera = new PerspectiveCamera().translateZ(100);
  const streak = new hariko.TrailMesh({ width: 2 }, { finalWidth: 1 }).rotateX(1);
  streak.trail.moveTo([0, 0, 0], 0);
  streak.trail.moveTo([10, 0, 0], 0.1);
  assert.deepEqual([isHit(streak.update(camera, 0.1), 5, 0.9), isHit(streak, 5, 1.1)], [true, false]);
});

test("a live pen's geometry is that of the same samples drawn at once", () => {
  const style = /** @type {const} */ ({ width: 9, color: "#ff000080", join: "round" });
  const samples = Array.from({ length: 200 }, (_, i) => ({
    position: { x: i + 30 * Math.cos(i / 5), y: 30 * Math.sin(i / 5) },
  }));
  const live = new hariko.PenMesh(style);
  samples.forEach((sample) => live.extend(sample));
  const whole = new hariko.PageGeometry();
  whole.write(live.pen.takeChanges().pages[0]);
  for (const pick of /** @type {const} */ (["position", "color", "index"])) {
    const [actual, expected] = [live.geometry, whole].map((geometry) => {
      const { array, count, itemSize } = (pick === "index" && geometry.index) || geometry.getAttribute(pick);
      return [...array.subarray(0, count * itemSize)];
    });
    assert.deepEqual(actual, expected);
  }
});

test("a model survives being sent to a worker", () => {
  const mesh = new Mesh(new BoxGeometry(1, 2, 3));
  const options = { views: 2, size: 32 };
  const baker = new ImpostorBaker(structuredClone(hariko.modelOf(mesh)), options);
  const atlas = new hariko.ImpostorAtlas(structuredClone(baker.plan));
  atlas.setFrame(0, structuredClone(baker.bake()));
  assert.deepEqual(atlas.normalDepth.mipmaps, hariko.ImpostorAtlas.bake(mesh, options).normalDepth.mipmaps);
});

test("a cube's smooth normals point along its diagonals, and its impostor is centred on it", () => {
  const cube = hariko.addSmoothNormals(new BoxGeometry());
  cube.getAttribute("smoothNormal").array.forEach((part, i) => {
    assert.ok(Math.abs(part - ((cube.getAttribute("position").array[i] ?? NaN) * 2) / Math.sqrt(3)) < 1e-6);
  });
  const { plan } = hariko.ImpostorAtlas.bake(new Mesh(cube.translate(0, 2, 0)).translateX(50), {
    views: 2,
    size: 32,
  });
  assert.deepEqual(
    [plan.low, plan.high],
    [
      { x: -0.5, y: 1.5, z: -0.5 },
      { x: 0.5, y: 2.5, z: 0.5 },
    ],
  );
  assert.throws(
    () => hariko.ImpostorAtlas.bake(new Mesh(cube, new EffectMaterial())),
    /cannot bake a ShaderMaterial/,
  );
});

test("a geometry with no normals gets smooth ones", () => {
  const smooth = (/** @type {BoxGeometry} */ cube) =>
    hariko.addSmoothNormals(cube).getAttribute("smoothNormal").array;
  assert.deepEqual(smooth(new BoxGeometry().deleteAttribute("normal")), smooth(new BoxGeometry()));
});

test("a three.js colour paints a stroke, and a fetched ArrayBuffer loads as a save", () => {
  const colors = (/** @type {string | Color} */ color) =>
    new hariko.StrokeMesh({ color }).setPoints([0, 0, 9, 9]).geometry.getAttribute("color").array;
  assert.deepEqual(colors(new Color("#f0386b")), colors("#f0386b"));
  const saved = Destructible.fromShape(rectangle([0, 0], [4, 2])).save();
  assert.equal(Destructible.load(Uint8Array.from(saved).buffer).area(), 8);
});

test("the wrong object, a misspelt option and a clone are refused by name", () => {
  const cube = new Mesh(new BoxGeometry());
  const atlas = hariko.ImpostorAtlas.bake(cube, { views: 2, size: 16 });
  const wrong = (/** @type {unknown} */ value) => /** @type {never} */ (value);
  assert.throws(() => hariko.ImpostorAtlas.bake(wrong({ scene: cube })), /an Object3D.*not an Object$/);
  assert.throws(() => hariko.ImpostorAtlas.bake(cube, { clip: wrong("Walk") }), /AnimationClip.*not "Walk"/);
  assert.throws(() => new hariko.Impostors(wrong(Promise.resolve(atlas)), 1), /not a Promise/);
  assert.throws(() => new hariko.Impostors(atlas, 1, wrong({ veiws: "blend" })), /unknown key "veiws"/);
  assert.throws(() => new hariko.PlanarShadows(cube, wrong({ soft: 1 })), /unknown key "soft"/);
  for (const object of [
    new hariko.StrokeMesh({}),
    new hariko.DestructibleMesh(Destructible.fromShape(rectangle([0, 0], [1, 1])), hariko.flatMaterial()),
    new hariko.Impostors(atlas, 1),
    new hariko.PlanarShadows(cube),
  ]) {
    assert.throws(() => object.clone(), /cannot be cloned/);
  }
});

test("a map's repeat and offset place it, unless the effect is given its own", () => {
  const map = new DataTexture();
  map.repeat.set(16, 8);
  map.offset.set(0.25, 0.5);
  const numbers = (/** @type {hariko.EffectEntry} */ entry) =>
    Object.values(new EffectMaterial(entry).uniforms).flatMap(({ value }) =>
      Array.isArray(value) ? [String(value)] : [],
    );
  assert.deepEqual(
    numbers({ effect: "texture", map }),
    numbers({ effect: "texture", tiling: [16, 8], offset: [0.25, 0.5] }),
  );
  assert.deepEqual(
    numbers({ effect: "texture", map, tiling: [2, 2] }),
    numbers({ effect: "texture", tiling: [2, 2], offset: [0.25, 0.5] }),
  );
});

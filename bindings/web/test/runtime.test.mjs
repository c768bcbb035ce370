// What the JavaScript layer adds to the runtime: conversions, lifetimes and errors.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as hariko from "@hariko/core";

const { Brush, circle, Destructible, Frame, HarikoError, Mesh, Pen, Polygon, rectangle, Trail } = hariko;

assert.throws(() => new Mesh(), /await init\(\) first/);
await assert.rejects(hariko.init(new Uint8Array(8)), WebAssembly.CompileError);
await hariko.init();

/** @type {(actual: number, expected: number) => void} */
const near = (actual, expected) => {
  assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);
};

/** @param {hariko.Page[]} pages */
function coveredArea(pages) {
  let area = 0;
  for (const { vertices, indices, stride } of pages) {
    /** @type {(corner: number, axis: number) => number} */
    const at = (corner, axis) => vertices[((indices[corner] ?? NaN) * stride) / 4 + axis] ?? NaN;
    for (let i = 0; i < indices.length; i += 3) {
      area +=
        ((at(i + 1, 0) - at(i, 0)) * (at(i + 2, 1) - at(i, 1)) -
          (at(i + 2, 0) - at(i, 0)) * (at(i + 1, 1) - at(i, 1))) /
        2;
    }
  }
  return area;
}

/** @param {(mesh: hariko.Mesh) => unknown} paint */
function painted(paint) {
  const mesh = new Mesh();
  paint(mesh);
  return mesh.pages();
}

const square = () => Destructible.fromShape(rectangle([0, 0], [10, 10]));
/** An opaque 4x2 block in the top left of an 8x8 image. */
const block = {
  width: 8,
  height: 8,
  data: Uint8Array.from({ length: 256 }, (_, i) => (i < 64 && i % 32 < 16 ? 255 : 0)),
};

test("every form of a list of points and of a colour gives the same mesh", () => {
  const numbers = [0, 0, 5, 0, 10, 0, 15, 0, 20, 0];
  const pairs = [0, 5, 10, 15, 20].map((x) => /** @type {const} */ ([x, 0]));
  const lists = [
    numbers,
    Float32Array.from(numbers),
    Int16Array.from(numbers),
    pairs,
    pairs.map(([x, y]) => ({ x, y })),
  ];
  const colors = ["#f80", "#FF8800", "#ff8800ff", 0xff8800, [255, 136, 0]];
  lists.forEach((points, i) => {
    const pages = painted((mesh) => {
      new Brush({ width: 3, fringe: 0, color: colors[i] }).draw(points, mesh);
    });
    near(coveredArea(pages), 60);
    assert.deepEqual([...(pages[0]?.vertexBytes.subarray(8, 12) ?? [])], [255, 136, 0, 255]);
  });
});

test("frames are drawn, picked and dragged", () => {
  const frame = Frame.box({ thickness: 1 });
  near(
    coveredArea(
      painted((mesh) => {
        frame.drawMany(
          [
            { size: [10, 10], fringe: 0 },
            { size: [20, 10], fringe: 0 },
          ],
          mesh,
        );
      }),
    ),
    36 + 56,
  );
  const handle = frame.pick([10.2, 10], 0.5, [10, 10]);
  assert.ok(handle);
  assert.equal(frame.pick([5, 5], 1, [10, 10]), null);
  frame.drag(handle, [15, 10], [10, 10]);
  assert.deepEqual(Frame.fromShape(frame.shape()).handlePosition(handle, [20, 20]), { x: 30, y: 20 });
});

test("a pen reports only its tip, and trails expire", () => {
  const pen = new Pen({ width: 2, fringe: 0 });
  pen.add(Array.from({ length: 100 }, (_, i) => ({ position: { x: 10 * i, y: i % 2 } })));
  pen.takeChanges();
  pen.add({ position: [1000, 0] });
  const { pages, changes } = pen.takeChanges();
  assert.ok((changes[0]?.vertices.begin ?? 0) > 0.9 * (pages[0]?.vertexCount ?? NaN));

  const trail = new Trail({ lifetime: 2, finalWidth: 1 });
  trail.moveTo([0, 0], 0);
  trail.moveTo({ x: 10, y: 0, z: 0 }, 1);
  near(
    coveredArea(
      painted((mesh) => {
        trail.draw(2.5, new Brush({ fringe: 0 }), mesh);
      }),
    ),
    5,
  );
  near(coveredArea([new hariko.Ribbon().build(trail.points(1), { width: 3 }, [0, 0, 1, 0])]), 30);
});

test("a destructible gives its islands, events, debris and colliders", () => {
  const [solid, debris] = [square(), Destructible.empty()];
  solid.setAnchors([{ min: [0, 0], max: [1, 1] }]);
  const { area, events } = solid.subtract(rectangle([6, -1], [7, 11]), debris);
  assert.deepEqual([area, debris.area(), coveredArea(solid.pages())], [10, 10, 90]);
  const loose = events.find(({ kind }) => kind === "split")?.island;
  assert.deepEqual([loose?.area, loose?.held, loose?.centroid], [30, false, { x: 8.5, y: 5 }]);
  assert.deepEqual(solid.rayCast([-10, 5], [10, 5])?.point, { x: 0, y: 5 });
  assert.deepEqual(
    [solid.rayCast([-9, 5], [-8, 5]), solid.contains([6.5, 5]), solid.overlaps(circle([8, 5], 1))],
    [null, false, true],
  );
  const { added } = solid.detach(loose?.id ?? 0).updateColliders({ kind: "convex" });
  assert.deepEqual(new Set(added[0]?.points), new Set([0, 7, 10]));
  near(solid.area(), 60);
  solid.shatter([3, 5], { pieces: 5, seed: 2n ** 63n });
  assert.ok(solid.outlines().length > 1);
});

test("images are read from their top row, into a space whose y is up", () => {
  assert.deepEqual(Destructible.fromImage(block).islands()[0]?.centroid, { x: 2, y: 7 });
  assert.equal(Math.round(coveredArea(painted((mesh) => hariko.traceSprite(block, {}, mesh)))), 8);
  assert.deepEqual(hariko.sheetCell(block, 2, 2, 3), { x: 4, y: 4, width: 4, height: 4 });
});

test("polygons and shadow shapes have the areas of their geometry", () => {
  const region = new Polygon().combine("subtract", rectangle([0, 0], [10, 10]), rectangle([2, 2], [4, 4]));
  assert.deepEqual(
    [region.area(), region.islands()[0]?.rings.length, region.triangulate().indices.length],
    [96, 2, 24],
  );
  near(new Polygon().assign(region.shape()).offset(1, { miterLimit: 2 }).area(), 144);
  // A triangle halfway to the lamp casts a shadow four times its area.
  const caster = { positions: [0, 1, 0, 0.25, 1, 0, 0, 1, 0.25], indices: [0, 1, 2] };
  near(new hariko.ShadowShape().cast({}, [0, 2, 0, 1], [caster]).islands()[0]?.area ?? NaN, 0.125);
});

test("a page survives the growth of memory, and not a change of its owner", () => {
  const solid = square();
  const [page] = solid.pages();
  assert.ok(page);
  const [early, copy] = [page.vertexBytes, page.vertexBytes.slice()];
  new Polygon().assignImage({ width: 4096, height: 4096, data: new Uint8Array(4 * 4096 * 4096) });
  assert.equal(early.length, 0, "the memory did not grow");
  solid.islands();
  assert.deepEqual(page.vertexBytes, copy);
  solid.subtract(circle([0, 0], 2));
  assert.throws(() => page.vertices, /out of date: its Destructible has changed/);
});

test("a disposed object throws, wherever it is used", () => {
  const [solid, mesh] = [square(), new Mesh()];
  const [page] = solid.pages();
  for (const object of [solid, solid, mesh]) object.dispose();
  assert.ok(solid.disposed);
  assert.throws(() => solid.area(), { code: "disposed", message: "this Destructible was disposed" });
  assert.throws(() => page?.indices, { code: "disposed" });
  assert.throws(
    () => {
      new Brush().draw([0, 0], mesh);
    },
    { message: "this Mesh was disposed" },
  );
});

test("disposing frees memory, that of large arguments too", () => {
  const [mesh, image] = [new Mesh(), { width: 512, height: 512, data: new Uint8Array(2 ** 20) }];
  new Brush().draw([0, 0, 1, 1], mesh);
  const size = () => mesh.pages()[0]?.vertices.buffer.byteLength;
  const before = size();
  const model = {
    nodes: [{ primitives: [{ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] }] }],
    materials: [{}],
    images: [image],
  };
  for (let i = 0; i < 300; i++) {
    new hariko.ImpostorBaker(model, { views: 2, size: 16 }).dispose();
    assert.throws(() => new hariko.ImpostorBaker(model, { views: 1 }));
    assert.throws(() => hariko.sheetCell(image, 3, 3, 0));
  }
  assert.equal(size(), before);
});

test("an error names its cause, and leaves the object as it was", () => {
  const solid = square();
  const bad = (/** @type {unknown} */ value) => /** @type {never} */ (value);
  assert.throws(
    () => new Brush(bad({ widht: 2 })),
    /unknown key "widht" in style; the valid ones are: width, color/,
  );
  assert.throws(
    () => new Brush(bad({ join: "rounded" })),
    /join must be one of miter, bevel, round, not "rounded"/,
  );
  assert.throws(() => {
    new Brush().draw([0, 0, 1], new Mesh());
  }, /multiple of 2, not 3/);
  assert.throws(
    () => {
      new Brush().draw([0, 0, 1, 1, NaN, 2], new Mesh());
    },
    { code: "invalid_input", index: 2 },
  );
  assert.throws(() => {
    new Brush().draw([0, 0], bad(solid));
  }, /mesh must be a Mesh/);
  assert.throws(() => Destructible.fromImage({ ...block, height: 9 }), /288 bytes, not 256/);
  assert.throws(() => Destructible.load(solid.save().subarray(0, 40)), HarikoError);
  assert.throws(() => solid.subtract(circle([5, 5], Infinity)), HarikoError);
  assert.equal(solid.area(), 100);
});

test("any argument of any method gives a result or a HarikoError, and the runtime carries on", () => {
  const gone = new Mesh();
  gone.dispose();
  const numbers = [NaN, Infinity, -1, 0, 0.5, 2 ** 32, 1e300];
  const lists = [[], [NaN, NaN], [[0, 0], null], [{}], new Float32Array(3), [1e30, 1e30, -1e30, 0]];
  const values = [
    undefined,
    null,
    "x",
    {},
    ...numbers,
    ...lists,
    block,
    circle([1, 1], 1),
    { size: [NaN, 1] },
    gone,
    new Mesh(),
  ];
  const objects = [
    new Mesh(),
    Frame.box(),
    new Brush(),
    new Pen(),
    new Trail(),
    new hariko.Ribbon(),
    new Polygon(),
    square(),
    new hariko.ShadowShape(),
    new hariko.ImpostorAssembler(),
  ];
  let refusals = 0;
  for (const object of [...objects, Frame, Destructible]) {
    const methods = typeof object === "function" ? object : Reflect.getPrototypeOf(object);
    for (const name of Object.getOwnPropertyNames(methods)) {
      /** @type {unknown} */
      const value = Reflect.get(object, name);
      if (name === "constructor" || typeof value !== "function") continue;
      for (const list of values.flatMap((first) => values.map((second) => [first, second, second]))) {
        try {
          Reflect.apply(value, object, list);
        } catch (error) {
          assert.ok(error instanceof HarikoError, `${name}: ${String(error)}`);
          refusals++;
        }
      }
    }
  }
  assert.ok(refusals > 10_000);
  assert.equal(square().subtract(rectangle([0, 0], [5, 5])).area, 25);
});

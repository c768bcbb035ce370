// Chromium's pictures, from the installed package, beside those of hariko's own renderer. Both go to out/web/.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { effects } from "@hariko/core/three";
import { PNG } from "pngjs";
import { BoxGeometry, CylinderGeometry, Mesh, SphereGeometry, TorusKnotGeometry } from "three";
import { OBJExporter } from "three/addons/exporters/OBJExporter.js";

import { installedProject, launchBrowser, openPage, repository, run, serve } from "./project.mjs";

/** @typedef {import("./page/scene.js").SceneFile} SceneFile */

const project = installedProject("test/page");
/** @type {(name: string, contents: unknown) => void} */
const write = (name, contents) => {
  writeFileSync(
    join(project, name),
    typeof contents === "string" || contents instanceof Buffer ? contents : JSON.stringify(contents),
  );
};
/** @type {(...list: string[]) => string} */
const hariko = (...list) => run(project, repository("build/hariko"), ...list);
/** @param {import("three").BufferGeometry} geometry */
const obj = (geometry) => new OBJExporter().parse(new Mesh(geometry));

/** Unlike OBJ, this is one-sided. @param {import("three").BufferGeometry} indexed */
function gltf(indexed) {
  const geometry = indexed.toNonIndexed();
  geometry.computeBoundingBox();
  const bounds = { min: geometry.boundingBox?.min.toArray(), max: geometry.boundingBox?.max.toArray() };
  const attributes = ["position", "normal", "uv"].map((name) => geometry.getAttribute(name));
  const bytes = attributes.map(({ array }) => Buffer.from(array.buffer));
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 } }] }],
    accessors: attributes.map(({ count, itemSize }, i) => ({
      bufferView: i,
      componentType: 5126,
      count,
      type: `VEC${itemSize}`,
      ...(i === 0 && bounds),
    })),
    bufferViews: bytes.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    buffers: bytes.map((data) => ({
      byteLength: data.length,
      uri: `data:application/octet-stream;base64,${data.toString("base64")}`,
    })),
  };
}

// Four colours, so that a picture which is turned or mirrored differs.
const art = new PNG({ width: 64, height: 64 });
const quarters = [0xe04030ff, 0x30b050ff, 0x3060e0ff, 0xf0d040ff];
for (let i = 0; i < 64 * 64; i++)
  art.data.writeUInt32BE(quarters[2 * (i >> 11) + ((i >> 5) & 1)] ?? 0, 4 * i);
write("art.png", PNG.sync.write(art));
write("ball.gltf", gltf(new SphereGeometry(0.5, 32, 24)));
write("box.gltf", gltf(new BoxGeometry().rotateY(0.5)));
write("table.gltf", gltf(new CylinderGeometry(3, 3, 0.4, 48).translate(0, -0.2, 0)));
write("leaves.mtl", "newmtl leaf\nKd 1 1 1\nmap_Kd art.png\n");
write(
  "leaves.obj",
  `mtllib leaves.mtl\nusemtl leaf\n${obj(new TorusKnotGeometry(0.5, 0.17).translate(0, 1, 0)).replace(/^o .*/, "")}`,
);
hariko("impostor", "leaves.obj", "--views", "8", "--size", "512", "-o", "baked");
hariko("impostor", "leaves.obj", "--views", "8", "--size", "512", "--layout", "hemi", "-o", "loaded");

const { page, problems } = await openPage(await launchBrowser(), await serve(project));
mkdirSync(repository("out/web"), { recursive: true });

/** @type {(module: string, name: string, ...list: unknown[]) => Promise<never>} */
async function inPage(module, name, ...list) {
  /** @type {never} */
  const result = await page.evaluate(
    `import("./${module}.js").then((module) => module.${name}(...${JSON.stringify(list)}))`,
  );
  assert.deepEqual(problems.splice(0), []);
  return result;
}

/** @type {(name: string, base64: string, width: number) => PNG} */
function pictureOf(name, base64, width) {
  const bytes = Buffer.from(base64, "base64");
  const picture = new PNG({ width, height: bytes.length / 4 / width });
  for (let y = 0; y < picture.height; y++)
    bytes.copy(picture.data, 4 * width * y, bytes.length - 4 * width * (y + 1), bytes.length - 4 * width * y);
  writeFileSync(repository(`out/web/${name}.png`), PNG.sync.write(picture));
  return picture;
}

/**
 * Of the pixels of a region in which either shows something, the share that are more than 8 of 255 apart.
 * @type {(a: PNG, b: PNG, region?: {x: number, y: number, side: number}) => number}
 */
function differingShare(a, b, { x, y, side } = { x: 0, y: 0, side: Infinity }) {
  let [shown, differing] = [0, 0];
  for (let row = y; row < Math.min(y + side, a.height); row++) {
    for (let at = 4 * (row * a.width + x); at < 4 * (row * a.width + Math.min(x + side, a.width)); at += 4) {
      shown += Number([a, b].some(({ data }) => data.readUInt32LE(at) !== data.readUInt32LE(0)));
      differing += Number(
        [0, 1, 2].some((k) => Math.abs(a.data.readUInt8(at + k) - b.data.readUInt8(at + k)) > 8),
      );
    }
  }
  assert.ok(shown > 100, "the pictures are empty");
  return differing / shown;
}

/** @type {(name: string, parts: Partial<SceneFile>, onCanvas?: boolean) => Promise<[PNG, PNG]>} */
async function drawBoth(name, parts, onCanvas = false) {
  /** @type {SceneFile} */
  const scene = {
    size: [400, 300],
    background: "#203040",
    camera: { position: [0, 6, 9], target: [0, 0.4, 0] },
    lights: [{ direction: [-0.6, 1, 0.7], intensity: 0.8 }],
    ambient: { sky: "#8890a0", ground: "#605858" },
    objects: [],
    ...parts,
  };
  write("scene.json", { ...scene, samples: 1 });
  const reference = repository(`out/web/${name}.gl.png`);
  hariko("render", "scene.json", "-o", reference);
  return [
    pictureOf(name, await inPage("scene", "drawScene", scene, onCanvas), scene.size[0]),
    PNG.sync.read(readFileSync(reference)),
  ];
}

/** @type {(context: import("node:test").TestContext, name: string, share: number, most: number) => void} */
function expectClose(context, name, share, most) {
  context.diagnostic(`${name}: ${(100 * share).toFixed(2)}% of pixels differ`);
  assert.ok(share <= most, `${name}: ${share} of the pixels differ`);
}

test("every effect looks as it does in the GL renderer", async (context) => {
  const [columns, side] = [8, 96];
  const rows = Math.ceil(effects.length / columns);
  /** @type {SceneFile["objects"]} */
  const objects = effects.flatMap(({ name, state }, i) => {
    const position = /** @type {[number, number, number]} */ ([
      1.6 * ((i % columns) + 0.5),
      1.6 * (rows - Math.floor(i / columns) - 0.5),
      0,
    ]);
    const effect = /** @type {import("@hariko/core/three").EffectName} */ (name);
    // Without a part of the surface missing, back faces would not show.
    const material =
      state.includes("both_faces") && !state.includes("blend") ? /** @type {const} */ (["dissolve"]) : [];
    const color = name.startsWith("alpha") ? "#ffffffb0" : "#ffffff";
    const ball = {
      model: name === "outline" ? "box.gltf" : "ball.gltf",
      position,
      color,
      texture: "art.png",
      material: [effect, ...material],
    };
    const behind = {
      model: "box.gltf",
      color: "#ff8040",
      position: /** @type {[number, number, number]} */ ([position[0], position[1], -2]),
    };
    return name === "cutout" ? [ball, behind] : [ball];
  });
  const [x, y] = [0.8 * columns, 0.8 * rows];
  const camera = /** @type {SceneFile["camera"]} */ ({
    position: [x, y, 10],
    target: [x, y, 0],
    orthographic_height: 2 * y,
  });
  const pictures = await drawBoth("effects", {
    objects,
    camera,
    size: [columns * side, rows * side],
    time: 1.3,
  });
  const shares = effects.map(({ name }, i) => ({
    name,
    share: differingShare(...pictures, { x: side * (i % columns), y: side * Math.floor(i / columns), side }),
  }));
  const [worst] = shares.sort((a, b) => b.share - a.share);
  // The two drivers take derivatives differently, which shows in lines that are one pixel wide.
  expectClose(context, `the worst, ${worst?.name ?? ""}`, worst?.share ?? 1, 0.06);
  expectClose(context, "all", differingShare(...pictures), 0.015);
});

test("frames, strokes and cut sprites look as they do in the GL renderer", async (context) => {
  const pairs = [
    [0, 0, 0.1, 0.1],
    [1, 0.1, 0.9, 0.2],
    [0.9, 1, 0.85, 0.9],
    [0.1, 0.9, 0.15, 0.8],
  ];
  write("frame.json", {
    version: 1,
    color: "#ffb030ff",
    pairs: pairs.map((pair) => ({ outer: pair.slice(0, 2), inner: pair.slice(2) })),
  });
  write(
    "points.json",
    Array.from({ length: 60 }, (_, i) => [4 * i + 40 * Math.sin(i / 3), 40 * Math.cos(i / 3)]),
  );
  write("cuts.json", [
    [
      [10, -5],
      [40, 40],
      [20, 50],
    ],
    [
      [45, 45],
      [70, 50],
      [50, 70],
    ],
  ]);
  const pictures = await drawBoth("flat", {
    camera: { position: [200, 150, 10], target: [200, 150, 0], orthographic_height: 300 },
    objects: [
      { frame: "frame.json", size: [180, 130], fringe: 1, position: [20, 150, 0] },
      { stroke: "points.json", width: 14, fringe: 1, join: "round", color: "#40d0f0", position: [60, 70, 0] },
      { sprite: "art.png", cuts: "cuts.json", position: [240, 150, 0], scale: [2, 2, 2] },
    ],
  });
  expectClose(context, "flat meshes", differingShare(...pictures), 0.01);
});

/** @type {Partial<SceneFile>} */
const tabletop = { table: { model: "table.gltf", color: "#e8dcc0" }, shadows: { mode: "mask" } };

for (const [name, shadows, onCanvas] of /** @type {const} */ ([
  ["hard", {}, true],
  ["soft", { softness: 0.08, fade: 0.3, color: "#201060c0" }, false],
])) {
  test(`${name} shadows from two lights look as they do in the GL renderer`, async (context) => {
    const pictures = await drawBoth(
      `${name}-shadows`,
      {
        ...tabletop,
        shadows: { mode: "mask", ...shadows },
        lights: [
          { direction: [-1, 1, 0.3], intensity: 0.5 },
          { position: [2, 4, -2], intensity: 0.4 },
        ],
        objects: [
          {
            model: "box.gltf",
            color: "#30a0d0",
            position: [-1, 0.5, 0],
            scale: [-1, 1, 1],
            material: ["toon", "outline", "table_fade"],
          },
          { model: "ball.gltf", color: "#e05040", position: [1.6, 1, 1], material: ["dissolve"] },
        ],
      },
      onCanvas,
    );
    expectClose(context, name, differingShare(...pictures), 0.01);
  });
}

for (const impostor of ["loaded", "baked"]) {
  test(`${impostor} impostors and their shadows look as they do in the GL renderer`, async (context) => {
    const instances = [1.2, 0.7, 0.3].map(
      (scale, i) =>
        /** @type {const} */ ({ position: [1.5 * i - 1.3, 0, 0], rotation: [0, 50 * i, 0], scale }),
    );
    const objects = /** @type {SceneFile["objects"]} */ (
      /** @type {unknown} */ ([
        { impostor, instances },
        { impostor, instances, views: "nearest", material: ["toon"], position: [0.5, 0, -2] },
      ])
    );
    expectClose(
      context,
      impostor,
      differingShare(...(await drawBoth(`${impostor}-impostors`, { ...tabletop, objects }))),
      0.01,
    );
  });
}

test("a skinned pose looks the same in three.js's material, in an effect material, and baked", async (context) => {
  /** @type {Record<"lambert" | "effect" | "impostor", string>} */
  const poses = await inPage("probes", "poses");
  const picture = (/** @type {keyof typeof poses} */ name) => pictureOf(`pose-${name}`, poses[name], 128);
  expectClose(context, "effect", differingShare(picture("effect"), picture("lambert")), 0.01);
  expectClose(context, "impostor", differingShare(picture("impostor"), picture("lambert")), 0.15);
});

for (const [probe, subject] of Object.entries({
  instances: "morphed, coloured instances in fog",
  facets: "faces with no normals",
  turnedTexture: "turned textures",
})) {
  test(`${subject} look the same in three.js's material and in an effect material`, async (context) => {
    /** @type {[string, string]} */
    const [lambert, effect] = await inPage("probes", probe);
    expectClose(
      context,
      probe,
      differingShare(pictureOf(`${probe}-lambert`, lambert, 128), pictureOf(probe, effect, 128)),
      0.01,
    );
  });
}

test("each pixel is the mesh's or the impostor's as they fade", async () => {
  /** @type {string[][]} */
  const materials = await inPage("probes", "fades", [9, 10.5, 11.5, 13, 9]);
  for (const pictures of materials) {
    const shares = pictures.map((picture) => {
      const bytes = Buffer.from(picture, "base64");
      const count = (/** @type {number} */ channel) =>
        bytes.filter((byte, i) => i % 4 === channel && byte > 128).length;
      assert.equal(count(0) + count(2), 64 * 64, "a hole");
      return Math.round((20 * count(0)) / (64 * 64)) / 20;
    });
    assert.deepEqual(shares, [0, 0.25, 0.75, 1, 0]);
  }
});

test("a small change uploads a small part", async (context) => {
  /** @type {Record<string, [number, number]>} */
  const uploads = await inPage("probes", "uploads");
  context.diagnostic(JSON.stringify(uploads));
  for (const [name, [first, later]] of Object.entries(uploads)) {
    assert.ok(later > 0 && later < first / 50, `${name}: ${later} bytes, of ${first}`);
  }
});

test("a missing or damaged impostor is refused, with its address", async () => {
  const load = (/** @type {string} */ url) =>
    page.evaluate(`import("@hariko/core/three").then((module) => module.ImpostorAtlas.load("${url}"))`);
  const description = readFileSync(join(project, "loaded/impostor.json"), "utf8");
  write("loaded/later.json", description.replace('"version": 1', '"version": 2'));
  write("loaded/small.json", description.replace('"albedo.png"', '"albedo.mip1.png"'));
  await assert.rejects(load("none.json"), /none.json: HTTP status 404/);
  await assert.rejects(load("loaded/later.json"), /later.json: its version is 2/);
  await assert.rejects(load("loaded/small.json"), /level 0 of albedo in frame 0 must be 512x512/);
});

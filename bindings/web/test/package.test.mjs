// The packed tarball, as a user meets it: in Node, under TypeScript, in a plain page and through Vite.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";
import { build, createServer } from "vite";

import { installedProject, launchBrowser, openPage, repository, run, serve } from "./project.mjs";

const project = installedProject("example");
const browser = await launchBrowser();
const url = await serve(project);

/** The code blocks of the manual's page, in one language. */
const examples = (/** @type {string} */ language) =>
  [
    ...readFileSync(repository("docs/web.md"), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"),
    ),
  ].map(([, code = ""]) => code);

test("the WebAssembly is at most 200 KB gzipped, and the JavaScript round it a tenth of that", async (context) => {
  writeFileSync(join(project, "all.js"), 'export * from "@hariko/core";');
  const bundle = await build({
    configFile: false,
    logLevel: "silent",
    root: project,
    build: {
      write: false,
      rolldownOptions: { input: join(project, "all.js"), preserveEntrySignatures: "strict" },
    },
  });
  assert.ok("output" in bundle);
  const sizes = bundle.output.map(
    (file) => gzipSync(file.type === "chunk" ? file.code : file.source, { level: 9 }).length,
  );
  context.diagnostic(
    bundle.output.map(({ fileName }, i) => `${fileName}: ${String(sizes[i])} bytes`).join(", "),
  );
  assert.deepEqual(
    bundle.output.map(({ fileName }) => extname(fileName)),
    [".js", ".wasm"],
  );
  const [script = NaN, wasm = NaN] = sizes;
  assert.ok(wasm <= 200_000 && script <= 20_000);
});

test("the manual's first example runs in Node", () => {
  writeFileSync(join(project, "hello.js"), examples("js")[0] ?? "");
  assert.match(run(project, "node", "hello.js"), /^upload page \d+: \d+ vertices, \d+ indices$/m);
});

test("each feature's example prints what its page says", () => {
  const manual = repository("tests/manual/manual.js");
  run(project, "node", manual, "write", "js", "features.js");
  run(project, "node", manual, "check", "js", "node", "features.js");
});

test("the manual's examples pass strict TypeScript, and mistakes do not", () => {
  writeFileSync(join(project, "manual.ts"), examples("js").join("\n"));
  run(project, "node", repository("tests/manual/manual.js"), "write", "js", "features.ts");
  writeFileSync(
    join(project, "mistakes.ts"),
    `import { Brush } from "@hariko/core";
    import { EffectMaterial } from "@hariko/core/three";
    // @ts-expect-error
    new Brush({ join: "rounded" });
    // @ts-expect-error
    new EffectMaterial([{ effect: "toon", step: 2 }]);`,
  );
  const compiler = repository("bindings/web/node_modules/typescript/bin/tsc");
  const options = ["--strict", "--skipLibCheck", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(project, "node", compiler, ...options, "manual.ts", "features.ts", "mistakes.ts"), "");
});

/** @param {Buffer} picture */
function colorCount(picture) {
  const { data } = PNG.sync.read(picture);
  return new Set(Array.from({ length: data.length / 4 }, (_, i) => data.readUInt32LE(4 * i))).size;
}

test("the example runs as a plain page, and answers the pointer", async () => {
  const { page, problems } = await openPage(browser, `${url}?time=2`);
  assert.deepEqual(problems, []);
  mkdirSync(repository("out"), { recursive: true });
  const whole = PNG.sync.read(await page.screenshot({ path: repository("out/web.png") }));

  /** @type {(image: PNG, x: number, y: number) => string} */
  const colorAt = (image, x, y) =>
    image.data.toString("hex", 4 * (y * image.width + x), 4 * (y * image.width + x) + 3);
  for (const canvas of await page.locator("canvas").all()) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
    const colors = new Set(
      Array.from({ length: 10_000 }, (_, i) =>
        colorAt(whole, Math.floor(x + ((i % 100) * width) / 100), Math.floor(y + (i * height) / 10_000)),
      ),
    );
    assert.ok(colors.size > 100, `${String(await canvas.getAttribute("id"))} has ${colors.size} colours`);
  }

  // The pen leaves its ink, and digging shows the sky.
  for (const { id, left, top, expected } of [
    { id: "strokes", left: 20, top: 12, expected: "211a33" },
    { id: "destructibles", left: 40, top: 335, expected: "a5dcf2" },
  ]) {
    const { x = 0, y = 0 } = (await page.locator(`#${id}`).boundingBox()) ?? {};
    const clip = { x: Math.round(x + left), y: Math.round(y + top), width: 1, height: 1 };
    assert.notEqual(colorAt(whole, clip.x + 20, clip.y), expected);
    await page.mouse.move(clip.x, clip.y);
    await page.mouse.down();
    await page.mouse.move(clip.x + 40, clip.y, { steps: 2 });
    await page.mouse.up();
    assert.equal(
      colorAt(PNG.sync.read(await page.screenshot({ clip: { ...clip, x: clip.x + 20 } })), 0, 0),
      expected,
    );
  }
  assert.deepEqual(problems, []);
  await page.close();
});

test("Vite finds the WebAssembly with no settings, in development and in a build", async () => {
  const root = join(project, "vite");
  mkdirSync(root);
  writeFileSync(
    join(root, "index.html"),
    '<link rel="icon" href="data:,"><body><script type="module" src="./main.js"></script>',
  );
  const ending = 'document.body.append(renderer.domElement); document.body.dataset.ready = "";';
  writeFileSync(join(root, "main.js"), [...examples("js"), ending].join("\n"));
  /** @param {string} address */
  const check = async (address) => {
    const { page, problems } = await openPage(browser, address);
    assert.deepEqual(problems, []);
    assert.ok(colorCount(await page.locator("canvas").screenshot()) > 20);
    await page.close();
  };
  await build({ configFile: false, logLevel: "silent", root });
  await check(await serve(join(root, "dist")));
  const server = await createServer({
    configFile: false,
    logLevel: "silent",
    root,
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await check((await server.listen()).resolvedUrls?.local[0] ?? "");
  } finally {
    await server.close();
  }
});

// Checks the assembled package, as far as that can be done without Unity.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const build = fileURLToPath(new URL("../../../build", import.meta.url));
const root = join(build, "unity/com.hariko.unity");
/** @param {string} path */
const read = (path) => readFileSync(join(root, path), "utf8");
const everything = readdirSync(root, { recursive: true, encoding: "utf8" });
const imported = everything.filter((path) => !path.includes("~"));
const assets = imported.filter((path) => !path.endsWith(".meta"));
/** @param {string} path */
const guid = (path) => /^guid: ([0-9a-f]{32})$/m.exec(read(`${path}.meta`))?.[1];

const scratch = mkdtempSync(join(tmpdir(), "hariko-"));
after(() => {
  rmSync(scratch, { recursive: true });
});

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: scratch, encoding: "utf8" });
  if (error) throw error;
  return { status, output: stdout + stderr };
}

void test("every asset has a .meta with a GUID of its own, and no .meta is an orphan", () => {
  const metas = everything.filter((path) => path.endsWith(".meta"));
  assert.deepEqual(metas.sort(), assets.map((path) => `${path}.meta`).sort());
  assert.equal(new Set(assets.flatMap((path) => guid(path) ?? [])).size, assets.length);
});

void test("what scenes and materials refer to keeps its GUID", () => {
  const pinned = readFileSync(new URL("guids.txt", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const referred = assets.filter(
    (path) =>
      path.endsWith(".shader") ||
      (path.endsWith(".cs") && /class \w+ : (Mono|Mesh|Brush|Maskable|Script)/.test(read(path))),
  );
  assert.deepEqual(referred.map((path) => `${String(guid(path))} ${path}`).sort(), pinned.sort());
});

void test("each plug-in is enabled for its own system alone", () => {
  const linux = read("Plugins/x86_64/libhariko.so.meta");
  assert.match(linux, /OS: Linux\n.*\n +Standalone: Linux64\n/);
  assert.match(linux, /Any: \n +second:\n +enabled: 0/);
  assert.match(read("Plugins/x86_64/hariko.dll.meta"), /OS: Windows\n.*\n +Standalone: Win64\n/);
});

void test("the Windows plug-in exports every import, and needs only Windows' own libraries", () => {
  const { output } = run("x86_64-w64-mingw32-objdump", "-p", join(root, "Plugins/x86_64/hariko.dll"));
  /** @type {(text: string, pattern: RegExp) => (string | undefined)[]} */
  const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]).sort();
  const generated = assets
    .filter((path) => path.endsWith(".g.cs"))
    .map(read)
    .join("");
  assert.deepEqual(found(output, /^\t\[ *\d+\] (\w+)$/gm), found(generated, /static extern \S+ (\w+)/g));
  assert.deepEqual(found(output, /DLL Name: (\S+)/g), ["KERNEL32.dll", "msvcrt.dll"]);
});

void test("the samples exist, and the runtime's source configures alone", () => {
  const samples = [...read("package.json").matchAll(/"path": "([^"]+)"/g)];
  assert.equal(samples.length, readdirSync(join(root, "Samples~")).length);
  for (const [, path = ""] of samples)
    assert.ok(existsSync(join(root, path, `${basename(path)}Sample.cs`)), path);
  const { status, output } = run(
    "cmake",
    "-S",
    join(root, "Source~"),
    "-B",
    "runtime",
    "-GNinja",
    "-DHARIKO_TOOLS=OFF",
  );
  assert.equal(status, 0, output);
});

/**
 * The source of each pass, after its SubShader's shared part.
 * @param {string} shader
 */
function passesOf(shader) {
  return shader
    .split("SubShader {")
    .slice(1)
    .flatMap((subshader) => {
      const shared = /HLSLINCLUDE(.*?)ENDHLSL/s.exec(subshader)?.[1] ?? "";
      return [...subshader.matchAll(/HLSLPROGRAM(.*?)ENDHLSL/gs)].map(([, own = ""]) => shared + own);
    });
}

void test("the shaders compile, against stand-ins for Unity's includes", () => {
  const standIn = readFileSync(new URL("unity_stand_in.hlsl", import.meta.url), "utf8");
  const urp = "Packages/com.unity.render-pipelines.universal/ShaderLibrary";
  for (const path of [
    "UnityCG.cginc",
    "UnityLightingCommon.cginc",
    `${urp}/Core.hlsl`,
    `${urp}/Lighting.hlsl`,
    `${urp}/LODCrossFade.hlsl`,
  ]) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), (path.startsWith(urp) ? "#define STAND_IN_FOR_URP\n" : "") + standIn);
  }
  symlinkSync(root, join(scratch, "Packages/com.hariko.unity"));
  const shaders = assets.filter((path) => path.endsWith(".shader"));
  assert.ok(shaders.length > 30);
  for (const path of shaders) {
    // Every pass of a few. The others differ only in their effect, which the colour pass has whole.
    const passes = passesOf(read(path));
    const chosen = /Resources|toon|ghost|cutout/.test(path)
      ? passes
      : passes.filter((pass) => pass.includes("HK_PASS_COLOR")).slice(0, 1);
    assert.notEqual(chosen.length, 0, path);
    for (const pass of chosen) {
      writeFileSync(
        join(scratch, "pass.hlsl"),
        (/toon/.test(path) ? "#define LOD_FADE_CROSSFADE\n" : "") + pass,
      );
      for (const [stage, entry] of Object.entries({ vert: "vertex_main", frag: "fragment_main" })) {
        const { status, output } = run(
          "glslangValidator",
          "-D",
          "-V",
          "-Od",
          "-I.",
          "-S",
          stage,
          "-e",
          entry,
          "pass.hlsl",
        );
        assert.equal(status, 0, `${path}: ${output}`);
      }
    }
  }
});

void test("a shader's properties are its effects' declarations, and what Unity cannot draw is refused", () => {
  const toon = read("Shaders/Materials/texture toon outline.shader");
  assert.match(toon, /^Shader "Hariko\/texture toon outline"/m);
  // From shaders/effects/toon.glsl: #4a4566, and 3 in [2, 16].
  assert.match(toon, /toon_dark \("toon dark", Color\) = \(0.2902, 0.2706, 0.4000, 1.0000\)/);
  assert.match(toon, /toon_steps \("toon steps", Range\(2.0+, 16.0+\)\) = 3.0/);
  assert.match(toon, /Name "Outline"[^}]*}\s*Cull Front/);
  assert.match(
    run(join(build, "hariko"), "material", "points", "-o", "a.shader").output,
    /cannot turn triangles into points/,
  );
  assert.match(
    run(join(build, "hariko"), "material", "wave", "--impostor", "-o", "a.shader").output,
    /wave works on vertices/,
  );
  assert.ok(!existsSync(join(scratch, "a.shader")));
});

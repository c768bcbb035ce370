// Assembles the UPM package.
//
//     node assemble.mjs OUT_FOLDER HARIKO_PROGRAM PLUGIN...
//
// Each plug-in is a libhariko.so or a hariko.dll.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";

import { readHeader } from "../../header/read_header.mjs";
import { generateCSharp } from "./csharp.mjs";
import { writeMetas } from "./metas.mjs";

const repository = fileURLToPath(new URL("../../..", import.meta.url));
const runtimeModules = "core polygon model frame stroke sprite destructible shadow impostor capi".split(" ");

/**
 * @param {string} path
 * @param {string} text
 */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * The shading library, under the extension and the full include paths that Unity wants.
 * @param {string} root
 */
function addShaderLibrary(root) {
  const library = readdirSync(join(repository, "shaders")).filter((name) => name.endsWith(".glsl"));
  for (const name of [...library, "entry/pass.glsl", "prelude/hlsl.hlsl"]) {
    const source = readFileSync(join(repository, "shaders", name), "utf8");
    const text = source.replaceAll(
      /^#include "(.+)\.glsl"/gm,
      '#include "Packages/com.hariko.unity/Shaders/Library/$1.hlsl"',
    );
    write(join(root, "Shaders/Library", name.replace(/\.glsl$/, ".hlsl")), text);
  }
}

/**
 * A shader for each effect, with a texture under it, and a few common mixtures.
 * @param {string} root
 * @param {string} program
 */
function addMaterials(root, program) {
  /** @type {unknown} */
  const catalogue = JSON.parse(execFileSync(program, ["material", "-o", "-"], { encoding: "utf8" }));
  const { effects } = /** @type {{effects: {name: string, state: string[]}[]}} */ (catalogue);
  const drawable = effects.filter(({ state }) => !state.includes("points"));
  const folder = join(root, "Shaders/Materials");
  mkdirSync(folder);
  for (const names of [
    ...drawable.map(({ name }) => [...new Set(["texture", name])]),
    ["texture", "toon", "outline"],
  ]) {
    execFileSync(program, ["material", ...names, "-o", join(folder, `${names.join(" ")}.shader`)]);
  }
  for (const name of ["diffuse", "toon", "unlit"]) {
    execFileSync(program, ["material", name, "--impostor", "-o", join(folder, `Impostor ${name}.shader`)]);
  }
}

/**
 * What CMake needs to build the runtime alone, for platforms that have no plug-in here.
 * @param {string} root
 */
function addRuntimeSource(root) {
  const paths = [
    "CMakeLists.txt",
    "LICENSE",
    "cmake",
    "include",
    "shaders",
    ...runtimeModules.map((name) => `src/${name}`),
  ];
  for (const path of paths) cpSync(join(repository, path), join(root, "Source~", path), { recursive: true });
}

const [folder, program, ...plugins] = argv.slice(2);
if (folder === undefined || program === undefined || plugins.length === 0) {
  throw new Error("usage: node assemble.mjs OUT_FOLDER HARIKO_PROGRAM PLUGIN...");
}
const target = join(folder, "com.hariko.unity");
const draft = `${target}.draft`;
rmSync(draft, { recursive: true, force: true });
cpSync(join(repository, "bindings/unity/package"), draft, { recursive: true });
cpSync(join(repository, "LICENSE"), join(draft, "LICENSE.md"));
cpSync(join(repository, "docs"), join(draft, "Documentation~"), { recursive: true });
cpSync(join(repository, "docs/unity.md"), join(draft, "Documentation~/index.md"));
for (const [name, text] of generateCSharp(readHeader())) write(join(draft, "Core/Generated", name), text);
for (const plugin of plugins) {
  cpSync(plugin, join(draft, "Plugins/x86_64", basename(plugin)), { dereference: true });
}
addShaderLibrary(draft);
addMaterials(draft, program);
addRuntimeSource(draft);
writeMetas(draft);
rmSync(target, { recursive: true, force: true });
renameSync(draft, target);

// Unity's .meta files. A GUID is a hash of its asset's path, so it is the same in every build, and
// renaming a script breaks the scenes that use it.
import { createHash } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";

/** @param {string} path From the package's root, with forward slashes. */
export function guidOf(path) {
  return createHash("md5").update(`com.hariko.unity/${path}`).digest("hex");
}

/**
 * @param {"Linux" | "Windows"} system
 * @param {string} player
 */
function pluginImporter(system, player) {
  return `PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 1
  platformData:
  - first:
      Any: 
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: ${system}
  - first:
      Standalone: ${player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
`;
}

/** @param {string} name */
const importer = (name) => `${name}:\n  externalObjects: {}\n`;

/** @type {Record<string, string>} */
const importers = {
  ".asmdef": importer("AssemblyDefinitionImporter"),
  ".cs": `${importer("MonoImporter")}  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n`,
  ".dll": pluginImporter("Windows", "Win64"),
  ".hlsl": importer("ShaderIncludeImporter"),
  ".json": importer("PackageManifestImporter"),
  ".md": importer("TextScriptImporter"),
  ".shader": importer("ShaderImporter"),
  ".so": pluginImporter("Linux", "Linux64"),
};

/**
 * Writes a .meta for everything under `folder` that Unity imports.
 * @param {string} root
 * @param {string} folder
 */
export function writeMetas(root, folder = "") {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (path.endsWith("~") || path.endsWith(".meta")) continue;
    const settings = entry.isDirectory()
      ? `folderAsset: yes\n${importer("DefaultImporter")}`
      : importers[extname(path)];
    if (settings === undefined) throw new Error(`no importer is known for ${path}`);
    writeFileSync(join(root, `${path}.meta`), `fileFormatVersion: 2\nguid: ${guidOf(path)}\n${settings}`);
    if (entry.isDirectory()) writeMetas(root, `${path}/`);
  }
}

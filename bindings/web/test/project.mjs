// An empty project with the packed tarball installed in it, and a browser to look at it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { REVISION } from "three";
import { preview } from "vite";

/** @param {string} path From the repository's root. */
export const repository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** @type {(folder: string, program: string, ...list: string[]) => string} */
export const run = (folder, program, ...list) =>
  execFileSync(program, list, { cwd: folder, encoding: "utf8", stdio: "pipe" });

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hariko-web-"));
  after(() => {
    rmSync(folder, { recursive: true });
  });
  return folder;
}

/** @param {string} source A folder of bindings/web, whose files become the project's. */
export function installedProject(source) {
  const folder = emptyFolder();
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  const tarball = run(folder, "npm", "pack", "--silent", repository("bindings/web")).trim();
  const three = [`three@0.${REVISION}.0`, `@types/three@0.${REVISION}.0`];
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`, ...three);
  cpSync(repository(`bindings/web/${source}`), folder, { recursive: true });
  return folder;
}

/**
 * Serves a folder's files as they are, on loopback.
 * @param {string} folder
 */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    logLevel: "silent",
    root: tmpdir(),
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  after(() => server.close());
  return server.resolvedUrls?.local[0] ?? "";
}

export async function launchBrowser() {
  const browser = await chromium.launch({
    executablePath: process.env["CHROMIUM"] ?? run(".", "sh", "-c", "command -v chromium").trim(),
    args: [
      ...[
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
      ],
      ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    ],
  });
  after(() => browser.close());
  return browser;
}

/**
 * Opens a page, and waits until it says that it is ready. `problems` collects its errors and WebGL's warnings.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
export async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1524, height: 920 } });
  page.setDefaultTimeout(300_000);
  /** @type {string[]} */
  const problems = [];
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !message.text().includes("Performance"))
      problems.push(message.text());
  });
  const failed = page.waitForEvent("pageerror", { timeout: 0 }).then(
    (error) => problems.push(error.stack ?? error.message),
    () => undefined,
  );
  await page.goto(url, { waitUntil: "commit" });
  await Promise.race([failed, page.waitForSelector("body[data-ready]", { state: "attached" })]);
  return { page, problems };
}

// Draws, with three.js, the part of hariko's scene format that the picture tests use.
import { Destructible, Frame, polygon } from "@hariko/core";
import * as hariko from "@hariko/core/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {object} Entry
 * @property {string} [model]
 * @property {string} [impostor] With the name "baked", leaves.obj is baked here.
 * @property {{position: Triple, rotation: Triple, scale: number, phase?: number}[]} [instances]
 * @property {"blend" | "nearest"} [views]
 * @property {string} [frame]
 * @property {string} [stroke]
 * @property {string} [sprite]
 * @property {string} [cuts]
 * @property {[number, number]} [size]
 * @property {number} [width]
 * @property {number} [fringe]
 * @property {"round"} [join]
 * @property {Triple} [position]
 * @property {Triple} [scale]
 * @property {string} [color]
 * @property {string} [texture]
 * @property {hariko.EffectEntry[]} [material]
 *
 * @typedef {object} SceneFile
 * @property {[number, number]} size
 * @property {string} background
 * @property {number} [time]
 * @property {{position: Triple, target: Triple, orthographic_height?: number}} camera
 * @property {{direction?: Triple, position?: Triple, intensity: number}[]} lights
 * @property {{sky: string, ground: string}} ambient
 * @property {Entry[]} objects
 * @property {Entry} [table]
 * @property {hariko.PlanarShadowOptions & {mode: "mask"}} [shadows]
 */

export const renderer = new THREE.WebGLRenderer();

/** @type {(name: string) => Promise<never>} */
const json = (name) =>
  /** @type {Promise<never>} */ (fetch(name).then((response) => /** @type {unknown} */ (response.json())));

/**
 * @param {string} name
 * @param {THREE.Wrapping} wrapping
 */
async function loadTexture(name, wrapping = THREE.RepeatWrapping) {
  const wrap = { wrapS: wrapping, wrapT: wrapping };
  return Object.assign(await new THREE.TextureLoader().loadAsync(name), {
    colorSpace: THREE.SRGBColorSpace,
    ...wrap,
  });
}

/** @param {string} name */
async function loadGeometry(name) {
  const isObj = name.endsWith(".obj");
  const root = isObj ? await new OBJLoader().loadAsync(name) : (await new GLTFLoader().loadAsync(name)).scene;
  const { geometry } = /** @type {THREE.Mesh} */ (root.children[0]);
  // glTF's V runs down the picture.
  const uv = geometry.getAttribute("uv");
  for (let i = 0; !isObj && i < uv.count; i++) uv.setY(i, 1 - uv.getY(i));
  return hariko.addSmoothNormals(geometry);
}

/** @param {Entry} entry */
async function impostors({ impostor = "", instances = [], material = [], views = "blend" }) {
  const leaves = new THREE.Mesh(
    await loadGeometry("leaves.obj"),
    new THREE.MeshStandardMaterial({ map: await loadTexture("art.png") }),
  );
  const atlas =
    impostor === "baked"
      ? hariko.ImpostorAtlas.bake(leaves, { views: 8, size: 512 })
      : await hariko.ImpostorAtlas.load(`${impostor}/impostor.json`);
  // The last is never placed, and must not show.
  const crowd = new hariko.Impostors(atlas, instances.length + 1, { material, views });
  instances.forEach(({ position, rotation, scale, phase }, i) => {
    const matrix = new THREE.Matrix4().makeRotationY(THREE.MathUtils.degToRad(rotation[1]));
    crowd.setMatrixAt(i, matrix.scale(new THREE.Vector3().setScalar(scale)).setPosition(...position), phase);
  });
  return crowd;
}

/** @param {Entry} entry */
async function shapeOf(entry) {
  const { size, width, fringe = 0, join, color = "#fff" } = entry;
  if (entry.impostor) return impostors(entry);
  if (entry.stroke)
    return new hariko.StrokeMesh({ width, fringe, join, color }).setPoints(await json(entry.stroke));
  if (entry.frame) {
    /** @type {{pairs: import("@hariko/core").FramePairInput[], color: string}} */
    const file = await json(entry.frame);
    return new hariko.FrameMesh(Frame.fromShape({ pairs: file.pairs }), { size, fringe, color: file.color });
  }
  if (entry.sprite) {
    const map = await loadTexture(entry.sprite, THREE.ClampToEdgeWrapping);
    const mesh = new hariko.DestructibleMesh(
      Destructible.fromImage(hariko.pixelsOf(map.image)),
      hariko.flatMaterial({ map }),
    );
    for (const ring of /** @type {[number, number][][]} */ (await json(entry.cuts ?? "")))
      mesh.destructible.subtract(polygon(ring));
    return mesh.update();
  }
  const map = entry.texture ? await loadTexture(entry.texture) : null;
  const material = new hariko.EffectMaterial([{ effect: "texture", color, map }, ...(entry.material ?? [])]);
  const geometry = await loadGeometry(entry.model ?? "");
  const mesh = material.has("points")
    ? new THREE.Points(geometry, material)
    : new THREE.Mesh(geometry, material);
  mesh.renderOrder = material.has("depth_only") ? -1 : 0;
  return mesh;
}

/** @param {Entry} entry */
async function objectOf(entry) {
  const object = await shapeOf(entry);
  object.position.set(...(entry.position ?? [0, 0, 0]));
  object.scale.set(...(entry.scale ?? [1, 1, 1]));
  object.castShadow = true;
  return object;
}

/** @param {SceneFile} file */
function cameraOf({ size, camera: { position, target, orthographic_height: height } }) {
  const aspect = size[0] / size[1];
  const camera = height
    ? new THREE.OrthographicCamera(
        (-aspect * height) / 2,
        (aspect * height) / 2,
        height / 2,
        -height / 2,
        1,
        100,
      )
    : new THREE.PerspectiveCamera(30, aspect, 1, 100);
  camera.position.set(...position);
  camera.lookAt(...target);
  return camera;
}

/**
 * The pixels in base 64, bottom row first. A render target blends in linear light, as `hariko render` does.
 * @type {(scene: THREE.Scene, camera: THREE.Camera, size: [number, number], onCanvas?: boolean) => string}
 */
export function photograph(scene, camera, size, onCanvas = false) {
  renderer.setSize(...size);
  const target = new THREE.WebGLRenderTarget(...size, { colorSpace: THREE.SRGBColorSpace });
  renderer.setRenderTarget(onCanvas ? null : target);
  renderer.render(scene, camera);
  const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * size[0] * size[1])];
  gl.readPixels(0, 0, ...size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
}

/** @type {(file: SceneFile, onCanvas: boolean) => Promise<string>} */
export async function drawScene(file, onCanvas) {
  const scene = new THREE.Scene().add(
    new THREE.HemisphereLight(file.ambient.sky, file.ambient.ground, Math.PI),
  );
  scene.background = new THREE.Color(file.background);
  for (const { direction, position, intensity } of file.lights) {
    const light = position
      ? new THREE.PointLight(0xffffff, Math.PI * intensity, 0, 0)
      : new THREE.DirectionalLight(0xffffff, Math.PI * intensity);
    light.position.set(...(position ?? direction ?? [0, 1, 0]));
    light.castShadow = true;
    scene.add(light);
  }
  scene.add(...(await Promise.all(file.objects.map(objectOf))));
  if (file.table) {
    const table = /** @type {THREE.Mesh} */ (await objectOf(file.table));
    const shadows = { ...file.shadows };
    Reflect.deleteProperty(shadows, "mode");
    new hariko.PlanarShadows(table, shadows);
    scene.add(table);
  }
  hariko.setTime(file.time ?? 0);
  return photograph(scene, cameraOf(file), file.size, onCanvas);
}

// Prints where three.js puts a glTF file's vertices: posed_vertices.js FILE CLIP SECONDS.
import { readFile } from "node:fs/promises";
import process from "node:process";
import { AnimationMixer, LoopOnce, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// The loader reports progress on embedded buffers with this browser class.
globalThis.ProgressEvent = class {};

const [path, clip, seconds] = process.argv.slice(2);
const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new Texture() }));
const { scene, animations } = await loader.parseAsync(new Uint8Array(await readFile(path)).buffer, "");

const mixer = new AnimationMixer(scene);
const action = mixer.clipAction(animations[Number(clip)]).setLoop(LoopOnce, 1);
action.clampWhenFinished = true;
action.play();
mixer.update(Number(seconds));
scene.updateMatrixWorld(true);

const lines = [];
scene.traverse((mesh) => {
  for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; ++i) {
    lines.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray().join(" "));
  }
});
console.log(lines.join("\n"));

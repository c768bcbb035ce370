// Measurements that need WebGL, and have no counterpart in hariko's own renderer.
import { circle, Destructible, Frame, rectangle } from "@hariko/core";
import * as hariko from "@hariko/core/three";
import * as THREE from "three";

import { photograph, renderer } from "./scene.js";

/** The bytes that reach WebGL's buffers: for each object at first, and then after a small change. */
export function uploads() {
  const gl = renderer.getContext();
  let bytes = 0;
  const [whole, part] = [gl.bufferData.bind(gl), gl.bufferSubData.bind(gl)];
  /** @type {(target: number, data: Uint8Array, usage: number) => void} */
  const bufferData = (target, data, usage) => {
    bytes += data.byteLength;
    whole(target, data, usage);
  };
  /** @type {(target: number, offset: number, data: Uint8Array, start?: number, count?: number) => void} */
  const bufferSubData = (target, offset, data, start = 0, count = data.length) => {
    bytes += count * data.BYTES_PER_ELEMENT;
    part(target, offset, data.subarray(start, start + count));
  };
  Object.assign(gl, { bufferData, bufferSubData });

  /** @type {(object: THREE.Object3D, change: () => unknown) => number[]} */
  const measure = (object, change) =>
    [() => 0, change].map((step) => {
      bytes = 0;
      step();
      photograph(
        new THREE.Scene().add(object),
        new THREE.OrthographicCamera(-1e4, 1e4, 1e4, -1e4, -10, 10),
        [4, 4],
      );
      return bytes;
    });

  const pen = new hariko.PenMesh({ width: 4 }).extend(
    Array.from({ length: 1000 }, (_, i) => ({ position: { x: 5 * i, y: i % 2 } })),
  );
  const ground = Destructible.fromShape(rectangle([0, 0], [1000, 1000]));
  for (let i = 0; i < 900; i++)
    ground.subtract(circle([30 + 32 * (i % 30), 30 + 32 * Math.floor(i / 30)], 8));
  const terrain = new hariko.DestructibleMesh(ground, hariko.flatMaterial());
  const crowd = new hariko.Impostors(
    hariko.ImpostorAtlas.bake(new THREE.Mesh(new THREE.BoxGeometry()), { views: 2, size: 16 }),
    1000,
  );
  const place = (/** @type {number} */ i) => {
    crowd.setMatrixAt(i, new THREE.Matrix4());
  };
  place(0);
  const [box, panels] = [Frame.box(), new hariko.FlatMesh()];
  /** @param {number} chosen */
  const highlight = (chosen) =>
    panels.redraw((mesh) => {
      box.drawMany(
        Array.from({ length: 100 }, (_, i) => ({ size: [50, 50], color: i === chosen ? "#f00" : "#fff" })),
        mesh,
      );
    });
  highlight(-1);
  return {
    pen: measure(pen, () => pen.extend({ position: [5005, 0] })),
    destructible: measure(terrain, () => [ground.subtract(circle([500, 500], 9)), terrain.update()]),
    impostors: measure(crowd, () => {
      place(500);
    }),
    frames: measure(panels, () => highlight(40)),
  };
}

/** A bar of two bones, whose upper half bends through a right angle in one second. */
function bendingArm() {
  const geometry = new THREE.CylinderGeometry(0.25, 0.25, 2, 16, 8);
  const bones = [new THREE.Bone(), Object.assign(new THREE.Bone(), { name: "elbow" })];
  const heights = [...geometry.getAttribute("position").array].filter((_, i) => i % 3 === 1);
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      heights.flatMap((y) => [y > 0 ? 1 : 0, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      heights.flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const arm = new THREE.SkinnedMesh(
    geometry,
    /** @type {THREE.Material} */ (new THREE.MeshLambertMaterial()),
  ).add(...bones);
  arm.bind(new THREE.Skeleton(bones));
  const track = new THREE.QuaternionKeyframeTrack(
    "elbow.quaternion",
    [0, 1],
    [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2],
  );
  return { arm, clip: new THREE.AnimationClip("bend", 1, [track]) };
}

/** One pose of a skinned mesh: by three.js's own material, by an effect material, and by its impostor. */
export function poses() {
  const { arm, clip } = bendingArm();
  const crowd = new hariko.Impostors(
    hariko.ImpostorAtlas.bake(arm, { clip, frames: 4, views: 8, size: 768 }),
    1,
  );
  crowd.setMatrixAt(0, new THREE.Matrix4(), 0.25);
  hariko.setTime(0.5);
  const mixer = new THREE.AnimationMixer(arm);
  mixer.clipAction(clip).play();
  mixer.setTime(0.75);
  const camera = new THREE.PerspectiveCamera(16, 1).translateZ(10);
  /** @param {THREE.Object3D} object */
  const draw = (object) => {
    const lamp = new THREE.PointLight("#ffe0c0", 40).translateZ(4).translateX(2);
    return photograph(
      new THREE.Scene().add(object, lamp, new THREE.AmbientLight("#8080ff", 0.5)),
      camera,
      [128, 128],
      true,
    );
  };
  const [lambert, impostor] = [draw(arm), draw(crowd)];
  arm.material = new hariko.EffectMaterial();
  return { lambert, impostor, effect: draw(arm) };
}

/** Two morphed instances in fog: by three.js's own material, and by an effect material. */
export function instances() {
  const geometry = new THREE.SphereGeometry(0.5);
  geometry.morphAttributes.position = [geometry.clone().scale(1, 2, 1).getAttribute("position")];
  return [new THREE.MeshLambertMaterial(), new hariko.EffectMaterial("vertex_color")].map((material) => {
    const balls = new THREE.InstancedMesh(geometry, material, 2);
    ["#ff8040", "#40c0ff"].forEach((color, i) => {
      balls.setMatrixAt(
        i,
        new THREE.Matrix4()
          .makeRotationZ(i)
          .scale(new THREE.Vector3(0.5, 1, 1))
          .setPosition(i - 0.7, 0, -2 * i),
      );
      balls.setColorAt(i, new THREE.Color(color));
      balls.setMorphAt(i, Object.assign(new THREE.Mesh(), { morphTargetInfluences: [0.3 + i / 2] }));
    });
    if (balls.morphTexture) balls.morphTexture.needsUpdate = true;
    const scene = new THREE.Scene().add(balls, new THREE.DirectionalLight("#fff", 2).translateZ(1));
    scene.fog = new THREE.Fog("#808080", 8, 16);
    return photograph(scene, new THREE.PerspectiveCamera(16, 1).translateZ(10), [128, 128], true);
  });
}

/** A solid with no normals, as a glTF may hold, in three.js's material and in an effect material. */
export function facets() {
  const geometry = new THREE.IcosahedronGeometry().deleteAttribute("normal");
  return [new THREE.MeshLambertMaterial(), new hariko.EffectMaterial()].map((material) => {
    const sun = new THREE.DirectionalLight("#fff", 2).translateX(1).translateZ(1);
    const scene = new THREE.Scene().add(new THREE.Mesh(geometry, material), sun);
    return photograph(scene, new THREE.PerspectiveCamera(16, 1).translateZ(10), [128, 128], true);
  });
}

/**
 * A blue square and its red impostor, which fill the view, from each distance: with three.js's material and
 * with an effect material. They fade from 10 to 12.
 * @param {number[]} distances
 */
export function fades(distances) {
  const square = new THREE.PlaneGeometry(2, 2);
  const red = new THREE.Mesh(square, new THREE.MeshBasicMaterial({ color: "#f00" }));
  const atlas = hariko.ImpostorAtlas.bake(red, { layout: "latlong", views: 4, rows: 3, size: 256 });
  const materials = [
    new THREE.MeshBasicMaterial({ color: "#00f" }),
    new hariko.EffectMaterial([{ effect: "texture", color: "#00f" }, "unlit"]),
  ];
  return materials.map((material) => {
    const model = () => new THREE.Mesh(square, material);
    const crowd = new hariko.Impostors(atlas, 2, { material: "unlit", model, switchDistance: 10 });
    crowd.position.x = 3;
    crowd.setMatrixAt(0, new THREE.Matrix4().makeScale(2, 2, 2).setPosition(-3, 0, 0));
    const scene = new THREE.Scene().add(crowd);
    const camera = new THREE.PerspectiveCamera(5, 1, 1, 100);
    return distances.map((distance) => {
      camera.position.z = 2 * distance;
      crowd.update(camera, 64);
      return photograph(scene, camera, [64, 64]);
    });
  });
}

/** A turned and stretched texture: in three.js's material, and in an effect material. */
export function turnedTexture() {
  const map = new THREE.DataTexture(
    Uint8Array.from({ length: 64 }, (_, i) => (i * 37) % 256),
    4,
    4,
  );
  Object.assign(map, {
    rotation: 0.6,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
  });
  map.repeat.set(2, 0.7);
  map.center.set(0.3, 0.5);
  return [
    new THREE.MeshBasicMaterial({ map }),
    new hariko.EffectMaterial([{ effect: "texture", map }, "unlit"]),
  ].map((material) =>
    photograph(
      new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(), material)),
      new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1),
      [128, 128],
    ),
  );
}

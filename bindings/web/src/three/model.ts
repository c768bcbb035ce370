// An Object3D as the baker's model. Every mesh, instance and bone becomes a node with no parent.
import {
  AnimationClip,
  AnimationMixer,
  BatchedMesh,
  InstancedMesh,
  LoopOnce,
  Matrix4,
  Mesh,
  Object3D,
  Quaternion,
  SkinnedMesh,
  Vector3,
  type BufferGeometry,
  type Material,
} from "three";

import { refuse } from "../error.js";
import { impostorOptionsValidate } from "../generated/abi.js";
import type {
  ModelChannelInput,
  ModelInput,
  ModelNodeInput,
  ModelPrimitiveInput,
  ModelSkinInput,
  MorphTargetInput,
} from "../generated/types.js";
import { floatsOf } from "./attributes.js";
import { ModelMaterials } from "./model-materials.js";

export interface Animation {
  readonly clip: AnimationClip;
  readonly frames: number;
  readonly loops: boolean;
}

/** A node, and how to read its place in the world and its morph weights as they are now. */
interface Part {
  readonly node: ModelNodeInput;
  readonly matrix: () => Matrix4;
  readonly weights?: number[] | undefined;
}

function morphTargetsOf({
  attributes,
  morphAttributes,
  morphTargetsRelative,
}: BufferGeometry): MorphTargetInput[] {
  return (morphAttributes.position ?? []).map((_, target) => {
    const offsets = (name: "position" | "normal"): Float32Array => {
      const base = floatsOf(morphTargetsRelative ? undefined : attributes[name], 3);
      return floatsOf(morphAttributes[name]?.[target], 3).map((value, i) => value - (base[i] ?? 0));
    };
    return { positions: offsets("position"), normals: offsets("normal") };
  });
}

function primitivesOf(mesh: Mesh, materials: ModelMaterials): ModelPrimitiveInput[] {
  const { geometry } = mesh;
  const { attributes, drawRange } = geometry;
  const floats = (name: string, size: number): Float32Array => floatsOf(attributes[name], size);
  const positions = floats("position", 3);
  const indices = Uint32Array.from(geometry.index?.array ?? new Uint32Array(positions.length / 3).keys());
  const skin =
    mesh instanceof SkinnedMesh
      ? { joints: floats("skinIndex", 4), jointWeights: floats("skinWeight", 4) }
      : {};
  const shared = {
    positions,
    uvs: floats("uv", 2),
    secondUvs: floats("uv1", 2),
    tangents: floats("tangent", 4),
    ...skin,
  };
  const groups = Array.isArray(mesh.material)
    ? geometry.groups
    : [{ start: 0, count: Infinity, materialIndex: 0 }];
  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const material: (Material & { flatShading?: boolean }) | undefined = [mesh.material].flat()[
      materialIndex
    ];
    if (!material?.visible) {
      return [];
    }
    const morphTargets = morphTargetsOf(geometry);
    return {
      ...shared,
      indices: indices.subarray(
        Math.max(start, drawRange.start),
        Math.min(start + count, drawRange.start + drawRange.count),
      ),
      material: materials.numberOf(material),
      normals: material.flatShading ? [] : floats("normal", 3),
      colors: material.vertexColors ? floats("color", 4) : [],
      morphTargets: material.flatShading
        ? morphTargets.map((target) => ({ positions: target.positions }))
        : morphTargets,
    };
  });
}

function addParts(mesh: Mesh, materials: ModelMaterials, parts: Part[], skins: ModelSkinInput[]): void {
  if (mesh instanceof BatchedMesh) {
    throw new TypeError("cannot bake a BatchedMesh");
  }
  const weights = mesh.morphTargetInfluences;
  const node = { primitives: primitivesOf(mesh, materials), morphWeights: weights?.slice() };
  const placed = (): Matrix4 => mesh.matrixWorld.clone();
  if (mesh instanceof InstancedMesh) {
    for (let i = 0; i < mesh.count; i++) {
      parts.push({
        node,
        weights,
        matrix: () => placed().multiply(new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i)),
      });
    }
  } else if (mesh instanceof SkinnedMesh) {
    const { bones, boneInverses } = mesh.skeleton;
    const joints = bones.map(
      (bone) =>
        parts.push({
          node: {},
          matrix: () => placed().multiply(mesh.bindMatrixInverse).multiply(bone.matrixWorld),
        }) - 1,
    );
    const inverseBinds = boneInverses.map((inverse) => inverse.clone().multiply(mesh.bindMatrix));
    parts.push({
      node: { ...node, skin: skins.push({ joints, inverseBinds }) - 1 },
      weights,
      matrix: placed,
    });
  } else {
    parts.push({ node, weights, matrix: placed });
  }
}

/** three.js plays the clip, and the baker gets a key at each of its frames. */
function record(
  object: Object3D,
  parts: readonly Part[],
  toModel: Matrix4,
  { clip, frames, loops }: Animation,
): ModelChannelInput[] {
  impostorOptionsValidate({ clip: 0, frames });
  const steps = Math.max(loops ? frames : frames - 1, 1);
  const times = Array.from({ length: steps + 1 }, (_, step) => (clip.duration * step) / steps);
  const keys = parts.map(() => ({
    translation: [] as number[],
    rotation: [] as number[],
    scale: [] as number[],
    morph_weights: [] as number[],
  }));
  const mixer = new AnimationMixer(object);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  for (const time of times) {
    action.reset().play();
    mixer.setTime(time);
    object.updateMatrixWorld(true);
    parts.forEach(({ matrix, weights = [] }, i) => {
      matrix().premultiply(toModel).decompose(translation, rotation, scale);
      keys[i]?.translation.push(...translation);
      keys[i]?.rotation.push(...rotation);
      keys[i]?.scale.push(...scale);
      keys[i]?.morph_weights.push(...weights);
    });
  }
  mixer.stopAllAction();
  object.updateMatrixWorld(true);
  return keys.flatMap((properties, node) =>
    Object.entries(properties)
      .filter(([, values]) => values.length > 0)
      .map(([property, values]) => ({ node, property: property as keyof typeof properties, times, values })),
  );
}

/** The visible meshes of `object`, in its own space. The result is plain data, which a worker can bake. */
export function modelOf(object: Object3D, animation?: Animation): ModelInput {
  if (!(object instanceof Object3D)) {
    refuse("the model", "an Object3D, such as a glTF's scene", object);
  }
  if (animation && !(animation.clip instanceof AnimationClip)) {
    refuse("clip", "an AnimationClip, such as one of a glTF's animations", animation.clip);
  }
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const toModel = object.matrixWorld.clone().invert();
  const materials = new ModelMaterials();
  const parts: Part[] = [];
  const skins: ModelSkinInput[] = [];
  object.traverseVisible((child) => {
    if (child instanceof Mesh) {
      addParts(child as Mesh, materials, parts, skins);
    }
  });
  return {
    nodes: parts.map(({ node, matrix }) =>
      animation ? node : { ...node, matrix: matrix().premultiply(toModel) },
    ),
    materials: materials.materials,
    images: materials.images,
    skins,
    clips: animation ? [{ channels: record(object, parts, toModel, animation) }] : [],
  };
}

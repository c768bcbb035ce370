// three.js's materials and textures, as the baker takes them.
import {
  DoubleSide,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  type Material,
  type MeshStandardMaterial,
  type Texture,
  type Wrapping,
} from "three";

import type { ModelMaterialInput, ModelTextureInput, TextureWrap } from "../generated/types.js";
import type { Pixels } from "../values.js";
import { pixelsOf } from "./pixels.js";

function wrapOf(wrap: Wrapping): TextureWrap {
  return wrap === RepeatWrapping ? "repeat" : wrap === MirroredRepeatWrapping ? "mirror" : "clamp";
}

function imageOf(texture: Texture): Pixels {
  const image = texture.image as Pixels | ImageBitmap | null;
  if (!image || "isCompressedTexture" in texture) {
    throw new Error(`cannot bake the texture "${texture.name}": it is compressed, or has not loaded`);
  }
  return "data" in image ? image : pixelsOf(image);
}

/** Collects each material and each image once. */
export class ModelMaterials {
  readonly materials: ModelMaterialInput[] = [];
  readonly images: Pixels[] = [];
  readonly #numbers = new Map<object, number>();

  numberOf(material: Material): number {
    return this.#once(material, this.materials, () => this.#convert(material));
  }

  #once<Item>(key: object, list: Item[], make: () => Item): number {
    const number = this.#numbers.get(key) ?? list.push(make()) - 1;
    this.#numbers.set(key, number);
    return number;
  }

  #texture(texture: Texture | null | undefined): ModelTextureInput | undefined {
    if (!texture) {
      return undefined;
    }
    if (texture.matrixAutoUpdate) {
      texture.updateMatrix();
    }
    const [a, b, , c, d, , x, y] = texture.matrix.elements;
    // The baker's V runs down the image. WebGL ignores flipY for a bitmap.
    const isFlipped = texture.flipY && !("close" in Object(texture.image));
    const down = isFlipped ? -1 : 1;
    return {
      image: this.#once(texture.source, this.images, () => imageOf(texture)),
      uvSet: texture.channel,
      uvTransform: { xAxis: [a, down * b], yAxis: [c, down * d], offset: [x, isFlipped ? 1 - y : y] },
      wrapU: wrapOf(texture.wrapS),
      wrapV: wrapOf(texture.wrapT),
      nearest: texture.magFilter === NearestFilter,
    };
  }

  #convert(material: Material & Partial<Omit<MeshStandardMaterial, keyof Material>>): ModelMaterialInput {
    const {
      color,
      emissive,
      emissiveIntensity = 1,
      roughness = 1,
      metalness = 0,
      roughnessMap,
      alphaTest,
    } = material;
    if (!color) {
      throw new TypeError(`cannot bake a ${material.type}: use one of three.js's materials that has a color`);
    }
    return {
      baseColor: [color.r, color.g, color.b, material.opacity],
      baseColorTexture: this.#texture(material.map),
      alphaMode: alphaTest > 0 ? "mask" : material.transparent ? "blend" : "opaque",
      alphaCutoff: alphaTest,
      doubleSided: material.side === DoubleSide,
      normalTexture: this.#texture(material.normalMap),
      normalScale: material.normalScale?.x,
      occlusionTexture: this.#texture(material.aoMap),
      occlusionStrength: material.aoMapIntensity,
      roughness,
      metallic: metalness,
      // The baker reads both from one image, as glTF stores them.
      roughnessMetalTexture:
        roughnessMap === material.metalnessMap || metalness === 0 ? this.#texture(roughnessMap) : undefined,
      emission: emissive && [
        emissive.r * emissiveIntensity,
        emissive.g * emissiveIntensity,
        emissive.b * emissiveIntensity,
      ],
      emissionTexture: this.#texture(material.emissiveMap),
    };
  }
}

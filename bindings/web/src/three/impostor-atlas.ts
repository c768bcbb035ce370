import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NoColorSpace,
  SRGBColorSpace,
  type Object3D,
} from "three";

import { HarikoError } from "../error.js";
import {
  impostorPlanValidate,
  type ImpostorOptionsInput,
  type ImpostorPlan,
  type ViewLayout,
} from "../generated/abi.js";
import { ImpostorBaker } from "../impostor.js";
import { download } from "../load.js";
import type { Pixels, Vec3 } from "../values.js";
import { modelOf, type Animation } from "./model.js";
import { pixelsOf } from "./pixels.js";

const largestTexture = 16384;
const formatVersion = 1;

/** One frame's maps, each as its mip levels from the largest. */
export type AtlasPage = Readonly<Record<"albedo" | "normalDepth" | "emission", readonly Pixels[]>>;

export interface BakeOptions extends Omit<ImpostorOptionsInput, "clip"> {
  /** An animation of the object, to bake in `frames` frames. */
  readonly clip?: Animation["clip"];
}

/** The fields of impostor.json that drawing needs. The runtime checks them. */
interface Description {
  version: number;
  layout: ViewLayout;
  columns: number;
  rows: number;
  tile: number;
  levels: number;
  center: Triple;
  extent: number;
  card: { half_width: number; half_height: number; diagonal: number };
  low: Triple;
  high: Triple;
  roughness: number;
  metallic: number;
  emission_scale: number;
  clip?: { start_seconds: number; frame_seconds: number; loops: boolean };
  frames: Partial<Record<"albedo" | "normal_depth" | "orm" | "emission", string[]>>[];
}

type Triple = [number, number, number];

function planOf(file: Description): ImpostorPlan {
  if (file.version !== formatVersion) {
    throw new Error(`its version is ${file.version}, and this hariko reads ${formatVersion}`);
  }
  const { layout, columns, rows, tile, levels, extent, card, roughness, metallic, clip } = file;
  const point = ([x, y, z]: Triple): Vec3 => ({ x, y, z });
  return {
    ...{ grid: { layout, columns, rows }, tile, levels, extent, roughness, metallic },
    ...{ center: point(file.center), low: point(file.low), high: point(file.high) },
    card: { halfWidth: card.half_width, halfHeight: card.half_height, diagonal: card.diagonal },
    frames: file.frames.length,
    startSeconds: clip?.start_seconds ?? 0,
    frameSeconds: clip?.frame_seconds ?? 0,
    loops: clip?.loops ?? true,
    hasOrm: file.frames[0]?.orm !== undefined,
    emissionScale: file.emission_scale,
  };
}

async function loadPixels(url: URL): Promise<Pixels> {
  const blob = await (await download(url)).blob();
  const bitmap = await createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  try {
    return pixelsOf(bitmap);
  } finally {
    bitmap.close();
  }
}

/** An impostor's textures, with every frame side by side, and hariko's mip levels: WebGL's would thin foliage. */
export class ImpostorAtlas {
  /** The columns and rows of frames. */
  readonly sheet: readonly [number, number];
  readonly albedo: DataTexture;
  readonly normalDepth: DataTexture;
  readonly emission: DataTexture | null;

  /** Loads what `hariko impostor` wrote, from the address of its impostor.json. */
  static async load(url: string | URL): Promise<ImpostorAtlas> {
    const response = await download(url);
    try {
      const file = (await response.json()) as Description;
      const atlas = new ImpostorAtlas(planOf(file));
      const levels = (names: string[] = []) =>
        Promise.all(names.map((name) => loadPixels(new URL(name, response.url))));
      await Promise.all(
        file.frames.map(async (maps, frame) => {
          const [albedo, normalDepth, emission] = await Promise.all([
            levels(maps.albedo),
            levels(maps.normal_depth),
            levels(maps.emission),
          ]);
          atlas.setFrame(frame, { albedo, normalDepth, emission });
        }),
      );
      return atlas;
    } catch (cause) {
      throw new Error(`cannot load the impostor ${String(url)}: ${(cause as Error).message}`, { cause });
    }
  }

  /** Bakes an object and its descendants, in the object's own space, on the calling thread. */
  static bake(object: Object3D, { clip, ...options }: BakeOptions = {}): ImpostorAtlas {
    const animation = clip && { clip, frames: options.frames ?? 16, loops: options.loops ?? true };
    const baker = new ImpostorBaker(
      modelOf(object, animation),
      animation ? { ...options, clip: 0, frames: animation.frames } : options,
    );
    try {
      const atlas = new ImpostorAtlas(baker.plan);
      for (let frame = 0; frame < baker.plan.frames; frame++) {
        atlas.setFrame(frame, baker.bake(frame));
      }
      return atlas;
    } finally {
      baker.dispose();
    }
  }

  /** Empty until `setFrame`, for pages that an `ImpostorBaker` made elsewhere, such as in a worker. */
  constructor(readonly plan: ImpostorPlan) {
    impostorPlanValidate(plan);
    const columns = Math.ceil(Math.sqrt(plan.frames));
    this.sheet = [columns, Math.ceil(plan.frames / columns)];
    const width = this.sheet[0] * plan.grid.columns * plan.tile;
    const height = this.sheet[1] * plan.grid.rows * plan.tile;
    if (Math.max(width, height) > largestTexture) {
      throw new HarikoError("limit", `the frames do not fit in a texture of ${largestTexture} pixels a side`);
    }
    const texture = (colorSpace: DataTexture["colorSpace"]): DataTexture => {
      const mipmaps = Array.from({ length: plan.levels }, (_, level) => ({
        data: new Uint8Array(4 * (width >> level) * (height >> level)),
        width: width >> level,
        height: height >> level,
      }));
      const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter };
      return Object.assign(new DataTexture(mipmaps[0]?.data, width, height), {
        mipmaps,
        colorSpace,
        ...filters,
      });
    };
    this.albedo = texture(SRGBColorSpace);
    this.normalDepth = texture(NoColorSpace);
    this.emission = plan.emissionScale > 0 ? texture(SRGBColorSpace) : null;
  }

  setFrame(frame: number, page: AtlasPage): void {
    if (!Number.isInteger(frame) || frame < 0 || frame >= this.plan.frames) {
      throw new RangeError(`the frame must be from 0 to ${this.plan.frames - 1}, not ${frame}`);
    }
    const [columns, rows] = this.sheet;
    for (const map of ["albedo", "normalDepth", "emission"] as const) {
      const texture = this[map];
      (texture?.mipmaps as Pixels[] | undefined)?.forEach((sheet, level) => {
        const [width, height] = [sheet.width / columns, sheet.height / rows];
        const image = page[map][level];
        if (image?.width !== width || image.height !== height) {
          throw new RangeError(`level ${level} of ${map} in frame ${frame} must be ${width}x${height}`);
        }
        const corner = Math.floor(frame / columns) * height * sheet.width + (frame % columns) * width;
        for (let y = 0; y < height; y++) {
          sheet.data.set(
            image.data.subarray(4 * y * width, 4 * (y + 1) * width),
            4 * (corner + y * sheet.width),
          );
        }
      });
      if (texture) {
        texture.needsUpdate = true;
      }
    }
  }

  dispose(): void {
    for (const texture of [this.albedo, this.normalDepth, this.emission]) {
      texture?.dispose();
    }
  }
}

import { Group, Mesh, type Material } from "three";

import type { Destructible } from "../destructible.js";
import type { Page } from "../mesh.js";
import { refuseClone } from "./cloning.js";
import { PageGeometry } from "./page-geometry.js";

type PageMeshes = Map<number, Mesh<PageGeometry, Material>>;

/** A destructible, which it owns, as one mesh for each page. Its own space is the destructible's. */
export class DestructibleMesh extends Group {
  readonly #solid: PageMeshes = new Map();
  readonly #strip: PageMeshes = new Map();

  /** @param stripMaterial For the band along the edge, if the destructible has one. */
  constructor(
    readonly destructible: Destructible,
    readonly material: Material,
    readonly stripMaterial = material,
  ) {
    super();
    // Changes may have been taken before now, so everything is read once.
    this.update();
    this.#follow(this.#solid, destructible.pages());
    this.#follow(this.#strip, destructible.stripPages());
  }

  /** Shows the edits made since the last call. Nothing else may take the destructible's changed pages. */
  update(): this {
    this.#follow(this.#solid, this.destructible.changedPages());
    this.#follow(this.#strip, this.destructible.changedStripPages());
    return this;
  }

  /** Moves an island into a mesh of its own, which starts with this one's materials and transform. */
  detachIsland(id: number): DestructibleMesh {
    const piece = new DestructibleMesh(this.destructible.detach(id), this.material, this.stripMaterial);
    piece.position.copy(this.position);
    piece.quaternion.copy(this.quaternion);
    piece.scale.copy(this.scale);
    this.update();
    return piece;
  }

  #follow(meshes: PageMeshes, pages: readonly Page[]): void {
    for (const page of pages) {
      const mesh = meshes.get(page.id) ?? this.#addMesh(meshes, page.id);
      mesh.geometry.write(page);
      if (page.vertexCount === 0) {
        mesh.removeFromParent().geometry.dispose();
        meshes.delete(page.id);
      }
    }
  }

  #addMesh(meshes: PageMeshes, id: number): Mesh<PageGeometry, Material> {
    const isStrip = meshes === this.#strip;
    const mesh = new Mesh(new PageGeometry(), isStrip ? this.stripMaterial : this.material);
    const { x, y } = this.destructible.origin();
    mesh.position.set(x, y, 0);
    mesh.renderOrder = isStrip ? 1 : 0;
    mesh.castShadow = this.castShadow;
    mesh.layers.mask = this.layers.mask;
    meshes.set(id, mesh);
    this.add(mesh);
    return mesh;
  }

  override clone(): never {
    return refuseClone("a DestructibleMesh");
  }

  /** Leaves the materials. */
  override dispose(): void {
    for (const mesh of [...this.#solid.values(), ...this.#strip.values()]) {
      mesh.removeFromParent().geometry.dispose();
    }
    this.destructible.dispose();
    super.dispose();
  }
}

import * as abi from "./generated/abi.js";
import { release, retaining } from "./memory.js";
import { handle, Resource } from "./resource.js";
import type { Pixels } from "./values.js";

/** Photographs a model from a grid of directions, on the calling thread. It keeps a copy of the model. */
export class ImpostorBaker extends Resource {
  readonly plan: abi.ImpostorPlan;

  constructor(model: abi.ModelInput, options?: abi.ImpostorOptionsInput) {
    const [baker, blocks] = retaining(() => abi.bakerCreate(model, options));
    super(baker);
    this[handle].onDestroy(release.bind(undefined, blocks));
    this.plan = abi.bakerGetPlan(this);
  }

  /** One frame's maps, each as its mip levels from the largest. */
  bake(frame = 0): abi.ImpostorPage {
    return abi.bakerBake(this, frame);
  }
}

/** Makes an atlas, with dilation and mipmaps, from views that were rendered to a plan. */
export class ImpostorAssembler extends Resource {
  constructor() {
    super(abi.assemblerCreate());
  }

  assemble(
    plan: abi.ImpostorPlanInput,
    views: readonly Partial<Record<keyof abi.ImpostorPage, Pixels>>[],
  ): abi.ImpostorPage {
    return abi.assemblerAssemble(this, plan, views);
  }
}

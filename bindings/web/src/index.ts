export type { Color, ColorInput } from "./color.js";
export { Destructible } from "./destructible.js";
export { HarikoError, type ErrorCode } from "./error.js";
export { Frame } from "./frame.js";
export type * from "./generated/types.js";
export {
  fitReceiver,
  impostorSwitchDistance,
  levelViewAxes,
  projectShadow,
  receiverMatrix,
  shadowMatrix,
  sheetCell,
  viewGridAxes,
  nearestViews,
} from "./generated/abi.js";
export { ImpostorAssembler, ImpostorBaker } from "./impostor.js";
export { init, version, type WasmSource } from "./load.js";
export { Mesh, Page } from "./mesh.js";
export { Polygon } from "./polygon.js";
export { ShadowShape } from "./shadow.js";
export { capsule, circle, polygon, rectangle, rings, thickPath } from "./shape.js";
export { traceSprite } from "./sprite.js";
export { Brush, Pen, Ribbon, Trail } from "./stroke.js";
export type {
  ListOf,
  Mat4Input,
  Pixels,
  Vec2,
  Vec2Input,
  Vec3,
  Vec3Input,
  Vec4,
  Vec4Input,
} from "./values.js";

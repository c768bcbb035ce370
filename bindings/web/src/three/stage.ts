// The uniforms that every material shares: the camera, the scene's lights, and the time.
import {
  AmbientLight,
  Camera,
  Color,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  PointLight,
  Vector2,
  Vector3,
  Vector4,
  type Light,
  type Object3D,
  type WebGLRenderer,
} from "three";

export const maxLights = 4;

/** three.js stops a point light's inverse square from rising within this distance. */
const bulbRadius = 0.1;

const vectors = (): Vector4[] => Array.from({ length: maxLights }, () => new Vector4());

/** From the world to a place on the plane y = 0, and the height above it. */
const overGround = new Matrix4().set(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);

export const stage = {
  hk_to_clip: { value: new Matrix4() },
  hk_eye: { value: new Vector4() },
  hk_viewport: { value: new Vector2() },
  hk_pixel_size: { value: 1 },
  hk_time: { value: 0 },
  hk_sky: { value: new Color() },
  hk_ground: { value: new Color() },
  hk_light_count: { value: 0 },
  hk_light_position: { value: vectors() },
  hk_light_color: { value: vectors() },
  hk_to_receiver: { value: new Matrix4() },
  hk_receiver_tolerance: { value: 0 },
  hk_caster: { value: new Vector4() },
};

/** Sets the time, in seconds, of every material and animated impostor. */
export function setTime(seconds: number): void {
  if (!Number.isFinite(seconds)) {
    throw new RangeError("the time must be finite");
  }
  stage.hk_time.value = seconds;
}

/** What `table_fade` and shadows measure heights from. */
export interface Table {
  readonly toReceiver: Matrix4;
  readonly tolerance: number;
}

/** Marks the objects that are tables. The first that is visible in a scene serves it. */
export const tables = new WeakMap<Object3D, Table>();

/** Looks from a light at a shadow mask. Its projection is the whole transform from the world. */
export class LightCamera extends Camera {
  readonly light = new Vector4();
  constructor(readonly table: Table) {
    super();
  }
}

const from = new Vector3();
const to = new Vector3();
const tint = new Color();
const viewport = new Vector4();

/** A position with w = 1, or a direction towards the light with w = 0. */
export function lightVector(light: DirectionalLight | PointLight, result: Vector4): Vector4 {
  from.setFromMatrixPosition(light.matrixWorld);
  if (light instanceof DirectionalLight) {
    from.sub(to.setFromMatrixPosition(light.target.matrixWorld));
  }
  return result.set(from.x, from.y, from.z, light instanceof PointLight ? 1 : 0);
}

/** As bright as on three.js's own diffuse materials, which divide by pi. */
function radiance(light: Light, color = light.color): Color {
  return tint.copy(color).multiplyScalar(light.intensity / Math.PI);
}

function addLight(light: Object3D): void {
  if (light instanceof AmbientLight || light instanceof HemisphereLight) {
    stage.hk_sky.value.add(radiance(light));
    stage.hk_ground.value.add(
      radiance(light, light instanceof HemisphereLight ? light.groundColor : light.color),
    );
  } else if (light instanceof DirectionalLight || light instanceof PointLight) {
    const position = stage.hk_light_position.value[stage.hk_light_count.value];
    const color = stage.hk_light_color.value[stage.hk_light_count.value];
    if (position && color) {
      const range = light instanceof PointLight && light.decay > 0 ? bulbRadius : 0;
      const { r, g, b } = radiance(light).multiplyScalar(range > 0 ? 1 / range ** 2 : 1);
      lightVector(light, position);
      color.set(r, g, b, range);
      stage.hk_light_count.value++;
    }
  }
}

function readScene(scene: Object3D, camera: Camera): Table | undefined {
  let table: Table | undefined;
  stage.hk_light_count.value = 0;
  stage.hk_sky.value.setScalar(0);
  stage.hk_ground.value.setScalar(0);
  scene.traverseVisible((object) => {
    if ("isLight" in object && object.layers.test(camera.layers)) {
      addLight(object);
    }
    table ??= tables.get(object);
  });
  return table;
}

/** A position with w = 1, or the direction towards an orthographic camera with w = 0. */
export function eyeOf(camera: Camera, result: Vector4): Vector4 {
  // The last column of a camera's matrix is its position, and the one before points behind it.
  const column = "isOrthographicCamera" in camera ? 8 : 12;
  return camera instanceof LightCamera
    ? result.copy(camera.light)
    : result.fromArray(camera.matrixWorld.elements, column);
}

const entered = { renderer: new WeakRef({}), frame: -1, camera: -1 };

/** Brings the uniforms up to date, once for each camera in each call of `render`. */
export function enterStage(renderer: WebGLRenderer, scene: Object3D, camera: Camera): void {
  const { frame } = renderer.info.render;
  if (entered.frame === frame && entered.camera === camera.id && entered.renderer.deref() === renderer) {
    return;
  }
  Object.assign(entered, { renderer: new WeakRef(renderer), frame, camera: camera.id });
  const table = camera instanceof LightCamera ? camera.table : readScene(scene, camera);
  stage.hk_to_receiver.value.copy(table?.toReceiver ?? overGround);
  stage.hk_receiver_tolerance.value = table?.tolerance ?? 0;
  stage.hk_to_clip.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  eyeOf(camera, stage.hk_eye.value);
  renderer.getCurrentViewport(viewport);
  stage.hk_viewport.value.set(viewport.z, viewport.w);
  stage.hk_pixel_size.value = renderer.getPixelRatio();
}

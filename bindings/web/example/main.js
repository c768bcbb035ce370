// Runs each exhibit on its canvas. With ?time=SECONDS, the page stands still at that moment.
import { init } from "@hariko/core";
import { setTime } from "@hariko/core/three";
import { WebGLRenderer } from "three";

import { destructibles } from "./destructibles.js";
import { frames } from "./frames.js";
import { impostors } from "./impostors.js";
import { materials } from "./materials.js";
import { height, width } from "./sets.js";
import { shadows } from "./shadows.js";
import { strokes } from "./strokes.js";

await init();
const stillAt = new URLSearchParams(location.search).get("time");

for (const [id, create] of Object.entries({
  frames,
  strokes,
  destructibles,
  shadows,
  materials,
  impostors,
})) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.setDrawingBufferSize(width, height, Math.min((devicePixelRatio * canvas.clientWidth) / width, 2));
  const exhibit = create();

  /** @param {number} milliseconds */
  const draw = (milliseconds) => {
    const seconds = stillAt === null ? milliseconds / 1000 : Number(stillAt);
    setTime(seconds);
    exhibit.update(seconds);
    renderer.render(exhibit.scene, exhibit.camera);
  };
  /** @param {PointerEvent} event */
  const point = (event) => {
    const x = (event.offsetX / canvas.clientWidth) * width;
    const y = (1 - event.offsetY / canvas.clientHeight) * height;
    exhibit.point?.({ x, y }, event.buttons === 1, event.timeStamp / 1000);
    if (stillAt !== null) draw(0);
  };
  if (exhibit.point) {
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = point;
  }
  draw(0);
  if (stillAt === null) renderer.setAnimationLoop(draw);
}
document.body.dataset["ready"] = "";

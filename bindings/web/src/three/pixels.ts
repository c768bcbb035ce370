import type { Pixels } from "../values.js";

let context: WebGL2RenderingContext | null = null;

/**
 * An image's bytes as they are stored, top row first. A 2D canvas would premultiply them, and so lose the
 * colours under clear pixels and the normals under an impostor's depth.
 */
export function pixelsOf(image: Exclude<TexImageSource, VideoFrame>): Pixels {
  if (!context || context.isContextLost()) {
    context = new OffscreenCanvas(1, 1).getContext("webgl2");
  }
  const gl = context;
  if (!gl) {
    throw new Error("reading an image needs WebGL 2");
  }
  const { width, height } =
    "naturalWidth" in image ? { width: image.naturalWidth, height: image.naturalHeight } : image;
  const data = new Uint8Array(4 * width * height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const isReadable = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  if (isReadable) {
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  if (!isReadable) {
    throw new Error(`cannot read a ${width}x${height} image: it has not loaded, or is too large for WebGL`);
  }
  return { data, width, height };
}

// Where C puts each field of hariko.h's structs, on targets that align every number to its size.

/**
 * @typedef {{size: number, alignment: number}} Extent
 * @typedef {Extent & {offsets: Record<string, number>}} Layout
 */

/** @type {Record<string, number>} */
const numberSizes = {
  hariko_bool: 1,
  uint8_t: 1,
  uint16_t: 2,
  int32_t: 4,
  uint32_t: 4,
  float: 4,
  uint64_t: 8,
  double: 8,
};

/**
 * @param {import("./read_header.mjs").Header} header
 * @param {4 | 8} pointerSize 4 for wasm32.
 * @returns {Map<string, Layout>} By the struct's C name.
 */
export function layOut(header, pointerSize) {
  /** @type {Map<string, Layout>} */
  const layouts = new Map();
  const pointerSized = new Set(["size_t", "ptrdiff_t", ...header.callbacks.map(({ name }) => name)]);
  /**
   * @param {import("./read_header.mjs").Type} type
   * @returns {Extent}
   */
  const extent = ({ base, pointers }) => {
    const number = header.enums.find(({ name }) => name === base)?.base ?? base;
    const size = pointers > 0 || pointerSized.has(base) ? pointerSize : numberSizes[number];
    const found = size === undefined ? layouts.get(base) : { size, alignment: size };
    if (!found) throw new Error(`hariko.h: ${base} has no known size`);
    return found;
  };
  for (const { name, fields } of header.structs) {
    /** @type {Layout} */
    const layout = { size: 0, alignment: 1, offsets: {} };
    for (const field of fields) {
      const { size, alignment } = extent(field.type);
      const offset = Math.ceil(layout.size / alignment) * alignment;
      layout.offsets[field.name] = offset;
      layout.size = offset + size * (field.length ?? 1);
      layout.alignment = Math.max(layout.alignment, alignment);
    }
    layout.size = Math.ceil(layout.size / layout.alignment) * layout.alignment;
    layouts.set(name, layout);
  }
  return layouts;
}

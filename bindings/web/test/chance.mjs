/**
 * The whole numbers of tests/capi/scenes.c, from 0 to below the limit.
 * @param {number} seed
 * @returns {(limit: number) => number}
 */
export function wholeNumbers(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 16) % limit;
  };
}

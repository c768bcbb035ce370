/**
 * The processor time of a call, in nanoseconds. It counts the garbage collector's threads too.
 * @param {() => unknown} work
 */
export function cpuTime(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return 1000 * (user + system);
}

/**
 * Runs the sides in turn, after rounds that let the compilers settle, and gives the median of each one's times.
 * @param {(() => number | Promise<number>)[]} sides
 */
export async function interleave(sides, rounds = 9, warmUps = 3) {
  const times = sides.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [i, side] of sides.entries()) times[i]?.push(await side());
  }
  return times.map((list) => list.slice(warmUps).sort((a, b) => a - b)[rounds >> 1] ?? NaN);
}

// The argument and result types of each library's `run`, and the timing method, which matches everygrad-bench.

/**
 * @typedef {object} Job
 * @property {import('./models.mjs').Workload} workload
 * @property {'cpu' | 'webgpu' | 'webgl'} device
 * @property {'float16' | 'bfloat16'} [precision] The dtype for autocast, for the factors of the matrix product, and for
 *   the Llama's frozen weights.
 * @property {8 | 4} [bits] The bits that the Llama's frozen weights are quantized to.
 * @property {number} threads
 * @property {number} seconds
 * @property {number} profile
 */
/** @typedef {{ ms: number, first_ms?: number, peak_bytes?: number, device?: string, profile?: string }} Timing */

/**
 * Times the first step, warms up for a quarter of `seconds`, and then takes the median step time over `seconds`.
 * @param {() => Promise<number | undefined>} step Must return a result that it read from the device.
 * @param {number} seconds
 * @returns {Promise<Timing>}
 */
export async function measure(step, seconds) {
  /** @type {(budget: number, least: number) => Promise<number>} */
  const medianOver = async (budget, least) => {
    const times = [];
    for (const end = performance.now() + 1000 * budget; times.length < least || performance.now() < end; ) {
      const start = performance.now();
      if (!Number.isFinite(await step())) throw new Error('a step gave a result that is not finite');
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
  };
  const first = await medianOver(0, 1);
  await medianOver(seconds / 4, 1);
  return { first_ms: first, ms: await medianOver(seconds, 3) };
}

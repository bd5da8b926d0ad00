// Work in which a result takes over a buffer that a slow, unfinished step is still reading.

/** @import * as Everygrad from '../../../../dist/index.js' */

/**
 * Reads such a result eight times. Each should be [-1, -2, -3, -4].
 * @type {(eg: typeof Everygrad) => Promise<unknown[]>}
 */
export async function readReusedTexture(eg) {
  const results = [];
  // The first round also compiles the shaders. The later ones reach the driver all at once.
  for (let round = 0; round < 8; round++) {
    const [source, reused, slow] = eg.scope(() => [
      eg.tensor([1, 2, 3, 4]),
      eg.tensor([5, 6, 7, 8]),
      eg.ones([65536, 8]),
    ]);
    await eg.synchronize();
    // Each further call starts the pending work at once, and none is awaited until the result has been read.
    // These sums are one step. A second step that read its result would make llvmpipe wait.
    const sums = eg.scope(() => slow.unsqueeze(2).mul(reused).sin().sum([1, 2]));
    const started = [eg.synchronize()];
    reused.dispose();
    const result = source.neg();
    started.push(eg.synchronize());
    const later = source.abs();
    started.push(eg.synchronize());
    results.push(await result.tolist());
    await Promise.all(started);
    for (const tensor of [source, slow, sums, result, later]) tensor.dispose();
  }
  return results;
}

// Orders a wasm module's functions so that it compresses well. gzip finds repeats only within 32 KB, so each function
// should follow those with which it shares the most code. That saves 8% over the order of their names.
import { functionBodies, importedFunctionCount, withFunctionNames } from './wasm_file.mjs';

/** Functions are compared by their runs of this many bytes. */
const RUN = 6;
/** A run that is in more functions than this is always within reach. */
const MOST_OWNERS = 300;
const WINDOW_BYTES = 24_000;
/** A call to a function below this index is a byte shorter. */
const SHORT_INDICES = 128;

/** @type {(body: Buffer) => number[]} */
const runsIn = (body) => [...new Set(Array.from({ length: body.length - RUN + 1 }, (_, i) => body.readUIntLE(i, RUN)))];

/**
 * Returns the indices of `bodies`. Each next one has the largest share of runs that the window already holds.
 * @param {Buffer[]} bodies
 */
function bySimilarity(bodies) {
  /** @type {Map<number, { owners: number[], inWindow: number }>} */
  const runs = new Map();
  const functions = bodies.map((body, index) => {
    const own = runsIn(body).map((key) => {
      const run = runs.get(key) ?? { owners: [], inWindow: 0 };
      runs.set(key, run);
      run.owners.push(index);
      return run;
    });
    return { index, size: body.length, runs: own, shared: 0 };
  });
  /** @type {(entering: (typeof functions)[number], change: 1 | -1) => void} */
  const moveWindow = (entering, change) => {
    for (const run of entering.runs.filter(({ owners }) => owners.length <= MOST_OWNERS)) {
      run.inWindow += change;
      if (run.inWindow !== Math.max(change, 0)) continue;
      for (const owner of run.owners.flatMap((index) => functions[index] ?? [])) owner.shared += change;
    }
  };

  const share = (/** @type {(typeof functions)[number]} */ one) => one.shared / (one.runs.length + 8);
  const [remaining, order, window] = [[...functions], /** @type {number[]} */ ([]), functions.slice(0, 0)];
  for (let bytes = 0; remaining.length > 0; ) {
    const best = remaining.reduce((a, b) => (share(b) > share(a) ? b : a));
    remaining.splice(remaining.indexOf(best), 1);
    order.push(best.index);
    window.push(best);
    moveWindow(best, 1);
    for (bytes += best.size; bytes > WINDOW_BYTES && window[0]; window.shift()) {
      bytes -= window[0].size;
      moveWindow(window[0], -1);
    }
  }
  return order;
}

/**
 * Takes a module whose most called functions come first. Returns it with names that sort in the best order.
 * @param {Buffer} module
 */
export function namedInOrder(module) {
  const bodies = functionBodies(module);
  const kept = Math.max(SHORT_INDICES - importedFunctionCount(module), 0);
  const ranks = [...bodies.keys()];
  for (const [rank, index] of bySimilarity(bodies.slice(kept)).entries()) ranks[kept + index] = kept + rank;
  return withFunctionNames(
    module,
    ranks.map((rank) => `f${String(rank).padStart(6, '0')}`),
  );
}

// The runs that the benchmark reports, and that the tests check.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../../examples/web/server.mjs';
import { binary, Stage } from './programs.mjs';
import { throttle } from './throttle.mjs';

/** @typedef {(string | number)[]} Flags */

/** @type {<Result>(body: (stage: Stage) => Promise<Result>) => Promise<Result>} */
async function onStage(body) {
  const stage = new Stage();
  try {
    return await body(stage);
  } finally {
    await stage.close();
  }
}

/** The flags of each training configuration that is compared. */
export const WAYS = {
  float32: [],
  bfloat16: ['--encoding', 'bfloat16'],
  int8: ['--encoding', 'int8'],
  'local steps': ['--mode', 'local'],
};

/** Trains the CNN on Fashion-MNIST with two workers. */
export const trainFashion = (/** @type {Flags} */ flags) =>
  onStage(async (stage) => {
    const server = await stage.serve('--min-workers', 2, ...flags);
    stage.work(server.link);
    stage.work(server.link);
    const { metrics, bytes_sent, bytes_received, at } = await server.line('result');
    const seconds = at - (await server.line('joined', 2)).at;
    return { accuracy: metrics.val_accuracy, bytes: bytes_sent + bytes_received, seconds };
  });

const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Returns the median time between consecutive lines. */
function medianGap(/** @type {{ at: number }[]} */ lines) {
  return median(lines.slice(1).map(({ at }, i) => at - (lines[i]?.at ?? 0)));
}

/**
 * Measures the seconds per synchronous step, ignoring the first two, and how many workers contribute to a step.
 * @param {Flags} flags
 * @param {{ workers: number, steps: number, speed?: Parameters<typeof throttle>[1] }} run 0 workers times `train`.
 */
export const timeStep = (flags, { workers, steps, speed }) =>
  onStage(async (stage) => {
    if (workers === 0) {
      const alone = stage.everygrad('train', '--device', 'cpu', '--threads', 1, ...flags);
      await alone.line('step', steps + 2);
      return { seconds: medianGap(alone.all('step').slice(1)), shares: 1 };
    }
    const server = await stage.serve('--min-workers', workers, ...flags);
    const link = speed ? await throttle(server.link, speed) : server.link;
    for (let i = 0; i < workers; i++) stage.work(link);
    await server.line('round', steps + 2);
    const rounds = server.all('round').slice(1);
    return { seconds: medianGap(rounds), shares: median(rounds.slice(1).map(({ metrics }) => metrics.updates)) };
  });

/**
 * Runs federated rounds with simulated workers, a fifth of which leave in each round.
 * @param {{ workers: number, parameters: number, rounds: number }} run
 */
export const swarm = ({ workers, parameters, rounds }) =>
  onStage(async (stage) => {
    const flags = ['--no-model', '--mode', 'federated', '--rounds', rounds, '--min-workers', workers];
    const server = await stage.serve(...flags, '--connections-per-second', 10_000);
    const crowd = stage.start(binary('everygrad-swarm'), [server.link, workers, parameters, 0.2]);
    await Promise.race([server.line('round', rounds - 1), crowd.line('')]);
    const peakBytes = server.peakBytes();
    const { model } = await server.line('result');
    return {
      ...(await crowd.line('')),
      rounds: server.all('round').map(({ metrics }) => metrics),
      peakBytes,
      model: readFileSync(join(stage.folder, model)),
    };
  });

/**
 * Runs federated rounds with real workers, all in one Node process. Returns the last round's seconds, and all bytes.
 * @param {Flags} flags
 * @param {{ workers: number, parameters: number, rounds: number }} run
 */
export const crowd = (flags, { workers, parameters, rounds }) =>
  onStage(async (stage) => {
    const run = ['--no-model', '--mode', 'federated', '--rounds', rounds, '--min-workers', workers, '--heartbeat', 60];
    const server = await stage.serve(...run, '--deadline', 600, ...flags);
    const joined = stage.start(process.execPath, [
      fromRoot('bench/distributed/crowd.mjs'),
      server.link,
      workers,
      parameters,
    ]);
    if ((await joined.ended) !== 0) throw new Error(joined.notes);
    const { bytes_sent: sent, bytes_received: received } = await server.line('result');
    return { ...(await server.line('round', rounds)).metrics, sent, received };
  });

// Prints the tables of docs/performance.md. The arguments name the parts to run. The default is all parts.
import { crowd, swarm, timeStep, trainFashion, WAYS } from './runs.mjs';

const CNN_PARAMETERS = 421_642;
const BYTES_OF_VALUE = { float32: 4, int8: 1 + 4 / 512 };
const BYTES_OF_BATCH = 64 * (28 * 28 + 4);

const row = (/** @type {(string | number)[]} */ ...cells) => console.log(`| ${cells.join(' | ')} |`);
const head = (/** @type {string[]} */ ...names) =>
  console.log(`\n| ${names.join(' | ')} |\n|${'---|'.repeat(names.length)}`);
const ms = (/** @type {number} */ seconds) => Math.round(1000 * seconds);

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  async bytes() {
    head('Run', 'Test accuracy', 'MB, both ways', 'Fewer by', 'Seconds');
    let plain = 0;
    for (const [name, flags] of Object.entries(WAYS)) {
      const { accuracy, bytes, seconds } = await trainFashion(flags);
      plain ||= bytes;
      row(
        name,
        `${(100 * accuracy).toFixed(2)}%`,
        Math.round(bytes / 1e6),
        `${(plain / bytes).toFixed(2)}x`,
        Math.round(seconds),
      );
    }
  },

  async scaling() {
    head('Batch', '`train`, ms', 'One worker, ms', 'Two workers, ms', 'Two to one worker', 'Two to `train`');
    for (const batch of [64, 256]) {
      const flags = ['--architecture', 'resnet18', '--batch-size', batch];
      const times = [];
      for (const workers of [0, 1, 2]) times.push((await timeStep(flags, { workers, steps: 7 })).seconds);
      const [alone = 0, one = 0, two = 0] = times;
      row(batch, ...times.map(ms), `${(one / two).toFixed(2)}x`, `${(alone / two).toFixed(2)}x`);
    }
  },

  async crowd() {
    head('Workers', 'Model, MB', 'Workers x model, MB', 'Peak memory, MB', 'Updates a round', 'Seconds a round');
    for (const [workers = 0, megabytes = 0] of [
      [100, 1],
      [1000, 1],
      [1000, 4],
    ]) {
      const { peakBytes, rounds } = await swarm({ workers, parameters: megabytes * 250_000, rounds: 4 });
      const mean = (/** @type {'updates' | 'seconds'} */ name) =>
        rounds.reduce((sum, round) => sum + round[name], 0) / rounds.length;
      row(
        workers,
        megabytes,
        workers * megabytes,
        Math.round(peakBytes / 1e6),
        Math.round(mean('updates')),
        mean('seconds').toFixed(2),
      );
    }
  },

  async secure() {
    head('Round', 'Updates', 'MB up', 'MB down', 'Bytes to a plain round', 'Seconds');
    let plain = 0;
    for (const flags of [[], ['--secure']]) {
      // The difference of two runs leaves out their start and their end.
      const one = await crowd(flags, { workers: 100, parameters: 250_000, rounds: 1 });
      const two = await crowd(flags, { workers: 100, parameters: 250_000, rounds: 2 });
      const [up, down] = [(two.received - one.received) / 1e6, (two.sent - one.sent) / 1e6];
      plain ||= up + down;
      const ratio = `${((up + down) / plain).toFixed(2)}x`;
      row(
        flags.length ? 'Secure' : 'Plain',
        two.updates,
        up.toFixed(1),
        down.toFixed(1),
        ratio,
        two.seconds.toFixed(1),
      );
    }
  },

  async links() {
    head(
      'Workers',
      'With a share',
      'Encoding',
      'Mbit/s',
      'Round trip, ms',
      'On loopback, ms',
      'Predicted, ms',
      'Measured, ms',
    );
    /** @type {[number, keyof typeof BYTES_OF_VALUE, number, number][]} */
    const cases = [
      [1, 'float32', 100, 20],
      [2, 'float32', 100, 20],
      [4, 'float32', 100, 20],
      [2, 'int8', 100, 20],
      [2, 'int8', 100, 200],
      [2, 'int8', 20, 50],
      [4, 'int8', 20, 50],
    ];
    for (const [workers, encoding, megabits, roundTripMs] of cases) {
      const flags = ['--encoding', encoding];
      const { seconds, shares } = await timeStep(flags, { workers, steps: 11, speed: { megabits, roundTripMs } });
      const { seconds: free } = await timeStep(flags, { workers: shares, steps: 40 });
      const bytes = 2 * shares * CNN_PARAMETERS * BYTES_OF_VALUE[encoding] + BYTES_OF_BATCH;
      const predicted = free + roundTripMs / 1000 + bytes / (megabits * 125_000);
      row(workers, shares, encoding, megabits, roundTripMs, ms(free), ms(predicted), ms(seconds));
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`there is no part "${name}", only ${Object.keys(PARTS).join(', ')}`);
  await part();
}

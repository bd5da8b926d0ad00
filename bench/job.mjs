// usage: ./dev bench job [--test DATA] [TRAIN'S FLAGS]
// Times a whole run of `everygrad train`, from reading its data to saving its model. DATA is of the same kind as the
// run's, and the saved model is evaluated on it. Without it, the metrics are the run's own.
import { join } from 'node:path';
import { binary, Program, Stage } from './distributed/programs.mjs';

const given = process.argv.slice(2);
const [test, ...flags] = given[0] === '--test' ? given.slice(1) : [undefined, ...given];
const everygrad = (/** @type {string[]} */ ...args) => new Program(binary('everygrad'), [...args, '--json'], {});

const stage = new Stage();
try {
  const model = join(stage.folder, 'model.safetensors');
  const training = everygrad('train', ...flags.map(String), '--out', model);
  const { seconds, peakBytes } = await training.measure();
  const kind = flags.find((flag) => /^--(table|images|audio|chat|text)$/.test(`${flag}`)) ?? '--images';
  const { metrics } = await (test ? everygrad('evaluate', model, kind, test).line('') : training.line('result'));
  console.log(`${seconds.toFixed(1)} s, ${Math.round(peakBytes / 1e6)} MB resident`);
  for (const [name, value] of Object.entries(metrics)) console.log(`  ${name}: ${value}`);
} finally {
  await stage.close();
}

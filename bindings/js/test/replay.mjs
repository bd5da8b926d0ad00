// Replays the op table, the random graphs and the four models in Node, with no test runner: for a machine with a GPU.
//
//   node bindings/js/test/replay.mjs DEVICE [--default-limits] [PART...]
//
// A PART is the start of a name, such as "ops", "ops/conv", "graphs" or "models". The graphs need the native build.
import { parseArgs } from 'node:util';
import * as eg from '../../../dist/node.js';
import { replay } from './support/fixtures.mjs';
import { PARTS } from './support/suite.mjs';

const { values, positionals } = parseArgs({
  options: { 'default-limits': { type: 'boolean' } },
  allowPositionals: true,
});
const [kind, ...wanted] = /** @type {[eg.DeviceKind?, ...string[]]} */ (positionals);
const unknown = wanted.find((start) => !PARTS.some(({ name }) => name.startsWith(start)));
if (unknown) throw new Error(`there is no part "${unknown}", only ${PARTS.map(({ name }) => name).join(', ')}`);

const device = await eg.init({ device: kind, defaultLimits: values['default-limits'] });
console.log(device.name);
for (const { name, load } of PARTS) {
  if (wanted.length > 0 && !wanted.some((start) => name.startsWith(start))) continue;
  const [records, start] = [load(device.kind), performance.now()];
  const failures = await replay(eg, records);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${name}: ${records.lines.length - failures.length} of ${records.lines.length} passed in ${seconds} s`);
  for (const failure of failures) console.log(`  ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}

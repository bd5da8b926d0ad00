// The records that every device must replay, in parts: the op table, the random graphs and the four models.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../../../../examples/web/server.mjs';

/** @typedef {{ isModel: boolean, lines: string[], tolerance: number }} Records */
/** @typedef {{ name: string, load(device: string): Records }} Part */

const GPU_TOLERANCE = 1e-3;

const linesOf = (/** @type {string} */ text) => text.trim().split('\n');
const readLines = (/** @type {string} */ path) => linesOf(readFileSync(fromRoot(`tests/fixtures/${path}`), 'utf8'));

function printGraphs(/** @type {string} */ device) {
  // The native suite gives the same shaders many more, on a driver that compiles them faster.
  const count = device === 'webgpu' ? 15 : 60;
  const printer = fromRoot('build/native/bin/everygrad-print-graphs');
  return linesOf(execFileSync(printer, [`${count}`], { encoding: 'utf8', maxBuffer: 2 ** 28 }));
}

/** @type {(name: string, read: (device: string) => string[], cpuTolerance: number, isModel?: boolean) => Part} */
const part = (name, read, cpuTolerance, isModel = false) => ({
  name,
  load: (device) => ({ isModel, lines: read(device), tolerance: device === 'cpu' ? cpuTolerance : GPU_TOLERANCE }),
});

export const PARTS = [
  ...readdirSync(fromRoot('tests/fixtures/ops'))
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => part(`ops/${file.replace('.jsonl', '')}`, () => readLines(`ops/${file}`), 3e-5)),
  part('graphs', printGraphs, 2e-4),
  ...readLines('models.jsonl').map((line) => part(`models/${JSON.parse(line).name}`, () => [line], 1e-4, true)),
];

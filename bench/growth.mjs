// usage: ./dev bench growth
// Runs a job on made-up data of two sizes, one four times the other, and prints a table of its time and memory.
import { appendFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { Stage } from './distributed/programs.mjs';

let state = 1;
/** A whole number below `limit`, from Park and Miller's generator. */
function draw(/** @type {number} */ limit) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

/** Six numbers, a category, a date, eight words, and a target that depends on the first two kinds. */
function row() {
  const numbers = Array.from({ length: 6 }, () => draw(100_000) / 1000);
  const category = draw(20);
  const date = new Date(Date.UTC(2020, 0, draw(1500))).toISOString().slice(0, 10);
  const words = Array.from({ length: 8 }, () => `w${(50_000 + draw(2000)).toString(36)}`);
  const target = numbers.reduce((sum, number, i) => sum + number * i, 10 * category + draw(20));
  return `${numbers},kind${category},${date},${words.join(' ')},${target.toFixed(2)}\n`;
}

/** @typedef {(folder: string, count: number) => Promise<{ label: string, flags: string[] }>} Writer */

/** @type {Writer} */
async function writeTable(folder, count) {
  const file = join(folder, 'table.csv');
  writeFileSync(file, 'a,b,c,d,e,f,category,date,words,target\n');
  for (let done = 0; done < count; done += 10_000) appendFileSync(file, Array.from({ length: 10_000 }, row).join(''));
  return { label: `rows, ${Math.round(statSync(file).size / 1e6)} MB`, flags: ['--table', file, '--target', 'target'] };
}

/** @type {Writer} Blurred noise, which is brighter in each of ten classes than in the one before. */
async function writePhotos(folder, count) {
  for (let i = 0; i < count; i++) {
    const subfolder = join(folder, 'photos', `class${i % 10}`);
    mkdirSync(subfolder, { recursive: true });
    const noise = Uint8Array.from({ length: 28 * 38 * 3 }, () => 12 * (i % 10) + draw(128));
    const small = sharp(noise, { raw: { width: 28, height: 38, channels: 3 } });
    await small.resize(224, 300).toFile(join(subfolder, `${i}.jpg`));
  }
  return { label: 'photos', flags: ['--images', 'photos', '--from', 'timm/resnet18.a1_in1k', '--freeze'] };
}

console.log('| Data | Time | Resident memory |\n|---|---|---|');
for (const [write, count] of /** @type {const} */ ([
  [writeTable, 250_000],
  [writeTable, 1_000_000],
  [writePhotos, 5000],
  [writePhotos, 20_000],
])) {
  const stage = new Stage();
  try {
    const { label, flags } = await write(stage.folder, count);
    const { seconds, peakBytes } = await stage.everygrad('train', '--device', 'cpu', ...flags).measure();
    console.log(
      `| ${count.toLocaleString('en')} ${label} | ${Math.round(seconds)} s | ${Math.round(peakBytes / 1e6)} MB |`,
    );
  } finally {
    await stage.close();
  }
}

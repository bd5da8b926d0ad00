// From a source to one of the library's jobs, and to a look at what its model can do so far.
import * as eg from '../../dist/index.js';

/** @import { Source } from './sources.js' */
/** @typedef {{ guess: string, isWrong: boolean }} Answer */
/**
 * @typedef {{ kind: 'images', pixels: ArrayLike<number>, shape: readonly number[], answers: Answer[] }
 *   | { kind: 'table', columns: string[], rows: string[][], answers: Answer[] }
 *   | { kind: 'text', text: string }} Preview
 */
/**
 * @typedef {object} Run
 * @property {eg.tasks.Job} job
 * @property {() => Promise<Preview>} preview
 * @property {() => Promise<Record<string, number>>} measure The metrics of the present weights on the held-out data.
 * @property {Record<string, Uint8Array<ArrayBuffer>>} [entries] What to store with a new run, beside its source.
 */
/** @typedef {{ storage?: eg.io.Storage, checkpointSeconds: number }} Saving */

const CLOTHES = ['T-shirt', 'Trouser', 'Pullover', 'Dress', 'Coat', 'Sandal', 'Shirt', 'Sneaker', 'Bag', 'Boot'];
const FASHION_FILES = ['train', 't10k'].flatMap((split) => [
  `${split}-images-idx3-ubyte.gz`,
  `${split}-labels-idx1-ubyte.gz`,
]);
const MANUAL = ['tensors', 'modules', 'training', 'data', 'tasks', 'javascript', 'devices', 'architecture', 'testing'];
const [IMAGES_SHOWN, ROWS_SHOWN] = [15, 9];
/** The share of a text that is held out at its end, and the most of its characters that are measured. */
const [TEXT_HELD_OUT, MOST_MEASURED] = [0.1, 2 ** 17];

const served = (/** @type {string} */ path) => new URL(`../../${path}`, import.meta.url);

/** @type {(tensor: eg.Tensor, rows: readonly number[]) => eg.Tensor} */
const rowsOf = (tensor, rows) => tensor.indexSelect(0, eg.tensor([...rows], { dtype: 'int32' }));

/** @type {(table: eg.io.Table, columns: string[], rows: readonly number[]) => Promise<eg.io.Table>} */
function partOf(table, columns, rows) {
  const cells = columns.map((column) => table.text(column));
  const lines = [columns, ...rows.map((row) => cells.map((column) => column[row] ?? ''))];
  const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
  return eg.io.readTable(new Blob([lines.map((line) => line.map(quoted).join('\t')).join('\n')]), { delimiter: '\t' });
}

async function readManual() {
  const docs = await eg.io.openFolder(served('docs'));
  const pages = await Promise.all(MANUAL.map(async (page) => (await docs.read(`${page}.md`)) ?? ''));
  return new Uint8Array(await new Blob(pages).arrayBuffer());
}

/** Three arms that wind around each other, as a CSV file. */
function spirals() {
  const rows = Array.from({ length: 900 }, (_, i) => {
    const radius = 0.2 + 1.8 * ((i * 0.618034) % 1);
    const angle = 3.5 * radius + (2 * Math.PI * (i % 3)) / 3 + 1.7 * (((i * i * 0.754877) % 1) - 0.5);
    return [
      (radius * Math.cos(angle)).toFixed(3),
      (radius * Math.sin(angle)).toFixed(3),
      ['amber', 'green', 'blue'][i % 3],
    ];
  });
  return new Blob([['x,y,arm', ...rows].join('\n')]);
}

/** @type {(data: Awaited<ReturnType<typeof eg.io.readImages>>, saving: Saving) => Promise<Run>} */
async function imageRun(data, saving) {
  const job = await eg.tasks.imageJob(data, saving);
  const model = job.pipeline();
  const held = data.testLabels
    ? [...Array(Math.min(data.testLabels.numel(), IMAGES_SHOWN)).keys()]
    : job.validationIndices();
  const spread = held.filter((_, i) => i % Math.ceil(held.length / IMAGES_SHOWN) === 0);
  const images = (data.testImages ?? data.images).index([spread]);
  const [pixels, labels] = [await images.data(), await (data.testLabels ?? data.labels).index([spread]).data()];
  const answer = (/** @type {{ label: string }} */ { label }, /** @type {number} */ i) => ({
    guess: label,
    isWrong: label !== data.classes[labels[i] ?? 0],
  });
  const heldOut = data.testLabels
    ? data
    : { ...data, images: rowsOf(data.images, held), labels: rowsOf(data.labels, held) };
  return {
    job,
    measure: () => model.evaluate(heldOut),
    preview: async () => ({
      kind: 'images',
      pixels,
      shape: images.shape,
      answers: (await model.predict(images)).map(answer),
    }),
  };
}

/** @type {(table: eg.io.Table, target: string, saving: Saving) => Promise<Run>} */
async function tableRun(table, target, saving) {
  const job = await eg.tasks.tableJob(table, target, saving);
  const model = job.pipeline();
  const held = job.validationIndices();
  const shown = held.filter((_, i) => i % Math.ceil(held.length / ROWS_SHOWN) === 0);
  const columns = [model.target(), ...model.columns().slice(0, 8)];
  const cells = columns.map((column) => table.text(column));
  const rows = shown.map((row) => cells.map((column) => column[row] ?? ''));
  const preview = async () => {
    const predictions = await model.predict(table);
    const answers = shown.map((row, i) => {
      const { label = '', value = 0 } = predictions[row] ?? {};
      const truth = rows[i]?.[0];
      return {
        guess: label || `${Number(value.toPrecision(4))}`,
        isWrong: label !== '' && label !== truth && Number(label) !== Number(truth),
      };
    });
    return /** @type {const} */ ({ kind: 'table', columns, rows, answers });
  };
  const measure = async () => model.evaluate(await partOf(table, [model.target(), ...model.columns()], held));
  return { job, preview, measure };
}

/** @type {(text: string, saving: Saving) => Promise<Run>} */
async function textRun(text, saving) {
  const sizes = { context: 48, layers: 3, width: 96, steps: 1500, lr: 3e-3 };
  const job = await eg.tasks.textJob(text, { ...saving, ...sizes, validationSplit: TEXT_HELD_OUT });
  const model = job.pipeline();
  const characters = [...text];
  const trained = Math.floor(characters.length * (1 - TEXT_HELD_OUT));
  const heldOut = characters.slice(trained, trained + MOST_MEASURED).join('');
  return {
    job,
    measure: () => model.evaluate(heldOut),
    preview: async () => ({ kind: 'text', text: await model.generate('', { maxNewTokens: 300 }) }),
  };
}

/**
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer> | null} checkpoint The one that the run will go on from.
 * @param {Saving} saving
 * @param {(columns: string[], target: string) => void} onColumns Learns of a table's columns before anything can go
 *   wrong with its target.
 * @returns {Promise<Run>}
 */
export async function openRun({ example, files = new Map(), target, encoding }, checkpoint, saving, onColumns) {
  if (example === 'fashion') {
    const data = await eg.io.readImages(await eg.io.openFolder(served('data'), FASHION_FILES));
    return imageRun({ ...data, classes: CLOTHES }, saving);
  }
  if (example === 'manual') {
    // The manual changes with each release, so a run keeps the text that it began with.
    const text = (checkpoint && (await saving.storage?.load('text'))) ?? (await readManual());
    return { ...(await textRun((await eg.io.readText(text)).text, saving)), entries: { text } };
  }
  const [[name, file] = ['spirals.csv', spirals()]] = files;
  if (files.size > 1 || file.type.startsWith('image/')) {
    return imageRun(await eg.io.readImages(await eg.io.openFolder(files)), saving);
  }
  const content = new Blob([await eg.io.gunzip(file)]);
  if (!/\.(csv|tsv|xlsx?|ods)(\.gz)?$/i.test(name)) {
    const { text } = await (encoding ? eg.io.readText(content, { encoding }) : eg.io.readText(content));
    return textRun(text, saving);
  }
  const table = await eg.io.readTable(content, encoding ? { encoding } : {});
  const chosen = target ?? table.columns().at(-1) ?? '';
  onColumns(table.columns(), chosen);
  return tableRun(table, chosen, saving);
}

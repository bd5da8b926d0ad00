// Creates a training job from some data. Each kind has its own preview, and its own way to try the model.
import * as eg from '../../dist/index.js';

/** @import { Data } from './data.js' */
/** @import { Source } from './sources.js' */
/** @typedef {{ label: string, value: number }} Prediction */
/** @typedef {{ guess: string, isWrong: boolean }} Answer */
/**
 * @typedef {{ kind: 'images', pixels: ArrayLike<number>, shape: readonly number[], answers: Answer[] }
 *   | { kind: 'table', columns: readonly string[], rows: string[][], answers: Answer[] }
 *   | { kind: 'text', text: string }} Preview
 */
/** @typedef {Blob | string | string[]} Sample A picture or a recording; a prompt; or a cell for each of `columns()`. */
/**
 * @typedef {object} Run
 * @property {eg.tasks.Job} job
 * @property {() => Promise<Preview>} [preview]
 * @property {(sample: Sample) => Promise<string>} answer
 * @property {string[]} [row] The cells of a held-out row, as an example of a sample.
 */
/**
 * @typedef {object} Setup
 * @property {Source} source
 * @property {{ storage?: eg.io.Storage, checkpointSeconds: number }} saving
 * @property {eg.io.Folder} [hub] The files of the pretrained model to start from.
 */

const CLOTHES = ['T-shirt', 'Trouser', 'Pullover', 'Dress', 'Coat', 'Sandal', 'Shirt', 'Sneaker', 'Bag', 'Boot'];
const [IMAGES_SHOWN, ROWS_SHOWN] = [15, 9];
/** A larger folder of pictures stays in its files. */
const MOST_PIXEL_BYTES = 2 ** 28;

/** @type {<T>(items: T[], count: number) => T[]} */
const spread = (items, count) => items.filter((_, i) => i % Math.ceil(items.length / count) === 0);

/** @type {(setup: Setup) => Promise<{ base?: eg.tasks.Pipeline, freeze?: boolean }>} */
const baseOptions = async ({ hub, source }) =>
  hub ? { base: await eg.tasks.fromPretrained(hub), freeze: !source.tuning } : {};

/** @type {(predictions: Prediction[]) => string} */
function inWords([{ label = '', value = 0 } = /** @type {Partial<Prediction>} */ ({})]) {
  return label ? `${label} (${(100 * value).toFixed(1)}%)` : `${Number(value.toPrecision(6))}`;
}

/** @type {(model: eg.tasks.Pipeline, decoding: Promise<eg.Tensor>) => Promise<Prediction[]>} */
async function predictOne(model, decoding) {
  const sample = await decoding;
  const batch = sample.unsqueeze(0);
  return model.predict(batch).finally(() => [sample, batch].map((tensor) => tensor.dispose()));
}

/** @type {(folder: eg.io.Folder, setup: Setup) => Promise<Run>} */
async function imageRun(folder, setup) {
  const options = await baseOptions(setup);
  const { size, channels, interpolation } = options.base?.imageOptions() ?? {};
  const read = await eg.io.readImages(folder, { size, channels, interpolation, maxBytes: MOST_PIXEL_BYTES });
  const data = setup.source.example ? { ...read, classes: CLOTHES } : read;
  const job = await eg.tasks.imageJob(data, { ...options, ...setup.saving });
  const model = job.pipeline();
  const decode = (/** @type {Blob | Uint8Array} */ file) => eg.io.decodeImage(file, model.imageOptions());

  const isTest = Boolean(data.testLabels);
  const paths = (isTest ? data.source?.testFiles : data.source?.files) ?? [];
  const first = paths.length > 0 ? paths.length : Math.min(data.testLabels?.numel() ?? 0, IMAGES_SHOWN);
  const shown = spread(isTest ? [...Array(first).keys()] : job.validationIndices(), IMAGES_SHOWN);
  const decodeAt = async (/** @type {number} */ i) => decode((await folder.read(paths[i] ?? '')) ?? new Blob());
  const answer = async (/** @type {Sample} */ file) =>
    inWords(await predictOne(model, decode(/** @type {Blob} */ (file))));
  if (shown.length === 0) return { job, answer };
  const images =
    paths.length > 0
      ? eg.stack(await Promise.all(shown.map(decodeAt)))
      : (data.testImages ?? data.images).index([shown]);
  const [pixels, labels] = [await images.data(), await (data.testLabels ?? data.labels).index([shown]).data()];
  const preview = async () => {
    const answers = (await model.predict(images)).map(({ label }, i) => ({
      guess: label,
      isWrong: label !== data.classes[labels[i] ?? 0],
    }));
    return /** @type {const} */ ({ kind: 'images', pixels, shape: images.shape, answers });
  };
  return { job, preview, answer };
}

/** @type {(folder: eg.io.Folder, setup: Setup) => Promise<Run>} */
async function soundRun(folder, setup) {
  const sounds = await eg.io.readAudio(folder);
  const job = await eg.tasks.audioJob(sounds, { ...(await baseOptions(setup)), ...setup.saving });
  const model = job.pipeline();
  const predict = (/** @type {Blob | Uint8Array} */ file) => predictOne(model, eg.io.decodeAudio(file));
  const paths = sounds.files();
  const shown = spread(job.validationIndices(), ROWS_SHOWN).map((i) => paths[i] ?? '');
  const preview = async () => {
    const answers = [];
    for (const path of shown) {
      const [{ label = '' } = {}] = await predict((await folder.read(path)) ?? new Blob());
      answers.push({ guess: label, isWrong: !`/${path}`.includes(`/${label}/`) });
    }
    return /** @type {const} */ ({ kind: 'table', columns: ['File'], rows: shown.map((path) => [path]), answers });
  };
  return { job, preview, answer: async (file) => inWords(await predict(/** @type {Blob} */ (file))) };
}

/** @type {(table: eg.io.Table, target: string, setup: Setup) => Promise<Run>} */
async function tableRun(table, target, setup) {
  const { task, kinds = {}, splitBy, tuning } = setup.source;
  const isIgnored = (/** @type {string} */ column) => kinds[column] === 'ignore';
  const job = await eg.tasks.tableJob(table, target, {
    task,
    splitBy,
    ignore: Object.keys(kinds).filter(isIgnored),
    kinds: Object.fromEntries(Object.entries(kinds).filter(([column]) => !isIgnored(column))),
    loraRank: setup.hub && tuning === 'lora' ? 8 : undefined,
    ...(await baseOptions(setup)),
    ...setup.saving,
  });
  const model = job.pipeline();
  const read = model.columns();
  /** A last column of its own keeps a row of empty cells from being skipped. @param {string[][]} rows */
  const predict = async (rows) => {
    const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
    const lines = [[...read, target], ...rows.map((row) => [...row, '?'])];
    const file = new Blob([lines.map((line) => line.map(quoted).join('\t')).join('\n')]);
    const part = await eg.io.readTable(file, { delimiter: '\t', quoting: true, decimal: table.decimal() || '.' });
    return model.predict(part).finally(() => part.dispose());
  };
  const shown = spread(job.validationIndices(), ROWS_SHOWN);
  const cellsOf = (/** @type {string} */ column) => {
    const all = table.text(column);
    return shown.map((row) => all[row] ?? '');
  };
  const [truths, cells] = [cellsOf(target), read.map(cellsOf)];
  const rows = shown.map((_, i) => cells.map((column) => column[i] ?? ''));
  const preview = async () => {
    const answers = (await predict(rows)).map(({ label, value }, i) => ({
      guess: label || `${Number(value.toPrecision(4))}`,
      isWrong: label !== '' && label !== truths[i] && Number(label) !== Number(truths[i]),
    }));
    const firstCells = rows.map((row, i) => [truths[i] ?? '', ...row.slice(0, 8)]);
    const columns = [target, ...read.slice(0, 8)];
    return /** @type {const} */ ({ kind: 'table', columns, rows: firstCells, answers });
  };
  const answer = async (/** @type {Sample} */ row) => inWords(await predict([/** @type {string[]} */ (row)]));
  return { job, preview: rows.length > 0 ? preview : undefined, answer, row: rows[0] };
}

/** @type {(text: string, setup: Setup) => Promise<Run>} */
async function textRun(text, { hub, saving }) {
  const options = hub
    ? { base: await eg.tasks.fromPretrained(hub) }
    : { context: 48, layers: 3, width: 96, steps: 1500, lr: 3e-3, validationSplit: 0.1 };
  const job = await eg.tasks.textJob(text, { ...saving, ...options });
  const answer = async (/** @type {Sample} */ prompt) =>
    prompt + (await job.pipeline().generate(`${prompt}`, { maxNewTokens: hub ? 60 : 300 }));
  return { job, answer, preview: async () => ({ kind: 'text', text: await answer('') }) };
}

/** @type {(chats: eg.io.Chats, setup: Setup) => Promise<Run>} */
async function chatRun(chats, { hub, saving }) {
  if (!hub) throw new Error('chats need a pretrained model to start from');
  const job = await eg.tasks.chatJob(chats, await eg.tasks.loadForChats(hub, chats), saving);
  const options = { maxNewTokens: 200, temperature: 0 };
  return { job, answer: (message) => job.pipeline().chat([{ role: 'user', content: `${message}` }], options) };
}

/** @type {(data: Data, target: string, setup: Setup) => Promise<Run>} */
export function openRun(data, target, setup) {
  if (data.kind === 'table') return tableRun(data.table, target, setup);
  if (data.kind === 'text') return textRun(data.text, setup);
  if (data.kind === 'chat') return chatRun(data.chats, setup);
  return (data.kind === 'audio' ? soundRun : imageRun)(data.folder, setup);
}

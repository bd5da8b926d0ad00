// Decides what kind of data a source holds, and reads it.
import * as eg from '../../dist/index.js';

/** @import { DataKind } from './models.js' */
/** @import { Source } from './sources.js' */
/**
 * @typedef {{ kind: 'table', table: eg.io.Table }
 *   | { kind: 'chat', chats: eg.io.Chats }
 *   | { kind: 'text', text: string, stored?: Uint8Array<ArrayBuffer> }
 *   | { kind: 'images' | 'audio', folder: eg.io.Folder }} Data A folder is read later, since a base decides how.
 */

const FASHION_FILES = ['train', 't10k'].flatMap((split) => [
  `${split}-images-idx3-ubyte.gz`,
  `${split}-labels-idx1-ubyte.gz`,
]);
const MANUAL = ['tensors', 'modules', 'training', 'data', 'tasks', 'javascript', 'devices', 'architecture', 'testing'];
const PICTURE = /\.(png|jpe?g|jfif|webp|hei[cf]|avif|bmp|gif|tiff?)$|idx\d-ubyte|batch(_\d)?\.bin$|(train|test)\.bin$/i;
const SOUND = /\.(wav|flac|mp3|og[ga]|opus|aiff?|m4a|aac|wma|webm)$/i;
/** Files that cannot be trained on, and what to say of each. @type {[RegExp, string][]} */
const MISFITS = [
  [PICTURE, 'is one picture. To train, drop a folder that has a folder of pictures for each class'],
  [SOUND, 'is one recording. To train, drop a folder that has a folder of recordings for each class'],
  [/\.(mp4|mov|mkv|avi)$/i, 'is a video. Drop a folder of its frames, with a folder for each class'],
  [/\.(zip|tar|tgz|tar\.\w+|7z|rar)$/i, 'is an archive. Unpack it, and drop the folder'],
  [/\.(pdf|docx?|odt|rtf|pptx?)$/i, 'is a document. Save its text as a .txt file'],
  [/\.(onnx|gguf|pt|pth|ckpt)$/i, 'is a model, and not data to train on'],
];

const served = (/** @type {string} */ path) => new URL(`../../${path}`, import.meta.url);

async function readManual() {
  const docs = await eg.io.openFolder(served('docs'));
  const pages = await Promise.all(MANUAL.map(async (page) => (await docs.read(`${page}.md`)) ?? ''));
  return new Uint8Array(await new Blob(pages).arrayBuffer());
}

/** Returns a CSV file of points on three interleaved spirals. */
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

/** @type {(source: Source) => Promise<DataKind>} */
export async function kindOf({ name, example, files = new Map(), kind }) {
  if (example) return example === 'fashion' ? 'images' : example === 'manual' ? 'text' : 'table';
  if (kind) return kind;
  const [[path, file] = [name, new Blob()]] = files;
  if (files.size > 1) {
    const count = (/** @type {RegExp} */ pattern) => [...files.keys()].filter((own) => pattern.test(own)).length;
    if (count(SOUND) + count(PICTURE) === 0)
      throw new Error('it holds neither pictures nor recordings. Drop a table, chats or a text as one file');
    return count(SOUND) > count(PICTURE) ? 'audio' : 'images';
  }
  const [, misfit] = MISFITS.find(([pattern]) => pattern.test(path)) ?? [];
  if (misfit) throw new Error(`it ${misfit}`);
  if (/\.(csv|tsv|xlsx?|ods|parquet)(\.gz)?$/i.test(path)) return 'table';
  if (!/\.(jsonl?|ndjson)(\.gz)?$/i.test(path)) return 'text';
  const start = await new Blob([await eg.io.gunzip(file)]).slice(0, 2 ** 16).text();
  return /"(messages|conversations|completion|instruction|chosen)"\s*:/.test(start) ? 'chat' : 'table';
}

/**
 * @param {Source} source
 * @param {DataKind} kind
 * @param {Uint8Array<ArrayBuffer> | null} manual The text that a run on the manual began with. Each release changes it.
 * @returns {Promise<Data>}
 */
export async function readData({ example, files = new Map(), encoding, decimal, header }, kind, manual) {
  if (kind === 'images' || kind === 'audio')
    return {
      kind,
      folder: await (example ? eg.io.openFolder(served('data'), FASHION_FILES) : eg.io.openFolder(files)),
    };
  const stored = example === 'manual' ? (manual ?? (await readManual())) : undefined;
  const [file = stored ?? spirals()] = files.values();
  if (kind === 'table') return { kind, table: await eg.io.openTable(file, { encoding, decimal, header }) };
  const content = await eg.io.gunzip(file);
  if (kind === 'chat') return { kind, chats: await eg.io.readChats(content, { encoding }) };
  return { kind, text: (await eg.io.readText(content, { encoding })).text, stored };
}

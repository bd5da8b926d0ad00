// What the user has chosen to train on. It is kept in IndexedDB, so that a run can go on after a reload.
import { io } from '../../dist/index.js';

/**
 * @typedef {object} Source An example, or the user's own files.
 * @property {string} name
 * @property {string} [example]
 * @property {Map<string, Blob>} [files] By path.
 * @property {string} [target] The column of a table to predict.
 */

const storage = await io.openStorage('playground');

/** Forgets the run so far, and remembers its successor's source. */
export async function remember(/** @type {Source} */ { files, ...source }) {
  for (const entry of ['source', 'last', 'best', 'progress']) await storage.remove(entry);
  const sizes = files && [...files].map(([path, { size }]) => [path, size]);
  await storage.save('files', new Uint8Array(await new Blob([...(files?.values() ?? [])]).arrayBuffer()));
  await storage.save('source', new TextEncoder().encode(JSON.stringify({ ...source, sizes })));
}

/** @returns {Promise<Source | undefined>} */
export async function recall() {
  const [described, bytes] = [await storage.load('source'), await storage.load('files')];
  if (!described || !bytes) return undefined;
  /** @type {Source & { sizes?: [string, number][] }} */
  const { sizes, ...source } = JSON.parse(new TextDecoder().decode(described));
  let end = 0;
  const next = (/** @type {number} */ size) => {
    end += size;
    return new Blob([bytes.subarray(end - size, end)]);
  };
  return { ...source, files: sizes && new Map(sizes.map(([path, size]) => [path, next(size)])) };
}

/**
 * Each file in or below a dropped entry, by its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => file.file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(filesIn))));
  }
}

/** @param {DataTransfer} dropped */
export async function droppedFiles(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const plain = [...dropped.files].map((file) => /** @type {[string, File]} */ ([file.name, file]));
  return entries.length > 0 ? (await Promise.all(entries.map(filesIn))).flat() : plain;
}

/**
 * One file; or a folder, which loses the name that all of its paths begin with.
 * @type {(files: [string, File][]) => Source}
 */
export function ownSource(files) {
  const [name = ''] = files[0]?.[0].split('/') ?? [];
  const isOneFolder = files.every(([path]) => path.startsWith(`${name}/`));
  return {
    name: isOneFolder || files.length === 1 ? name : `${files.length} files`,
    files: new Map(files.map(([path, file]) => [isOneFolder ? path.slice(name.length + 1) : path, file])),
  };
}

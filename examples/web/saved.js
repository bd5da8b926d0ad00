// The runs that are saved in IndexedDB. Each has a storage of its own, so beginning one never touches another.
// Its entries are "source", and "files" or "text", for the data; the trainer's "last" and "best"; and "progress".
import { io } from '../../dist/index.js';

/** @import { Source } from './sources.js' */
/** @typedef {{ losses: (number | null)[], samples: number, seconds: number, savedAt?: number }} Progress */
/** @typedef {Omit<Source, 'files'> & { sizes?: [string, number][] }} Description */
/** @typedef {{ id: string, description: Description, steps: number, savedAt: number }} SavedRun */

/** A run's id names its storage, and begins with this. The first release kept one run, under just this name. */
export const FIRST_ID = 'playground';
/** What `openStorage` puts before a name, to name the database. */
const DATABASE_PREFIX = 'everygrad ';

export const newId = () => `${FIRST_ID} ${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

export const toJson = (/** @type {object} */ value) => new TextEncoder().encode(JSON.stringify(value));
export const fromJson = (/** @type {Uint8Array | null} */ bytes) =>
  bytes && JSON.parse(new TextDecoder().decode(bytes));

/** @type {(source: Source) => Description} */
export const describe = ({ files, ...source }) => ({
  ...source,
  sizes: files && [...files].map(([path, { size }]) => [path, size]),
});

/** The content of all the files, joined. */
export async function joinFiles(/** @type {Map<string, Blob>} */ files) {
  return new Uint8Array(await new Blob([...files.values()]).arrayBuffer());
}

/**
 * The latest comes first.
 * @returns {Promise<SavedRun[]>}
 */
export async function listRuns() {
  const runs = [];
  for (const { name = '' } of await indexedDB.databases()) {
    if (!name.startsWith(DATABASE_PREFIX + FIRST_ID)) continue;
    const id = name.slice(DATABASE_PREFIX.length);
    const storage = await io.openStorage(id);
    const description = fromJson(await storage.load('source'));
    /** @type {Progress | null} */
    const progress = fromJson(await storage.load('progress'));
    if (description)
      runs.push({ id, description, steps: progress?.losses.length ?? 0, savedAt: progress?.savedAt ?? 0 });
  }
  return runs.sort((a, b) => b.savedAt - a.savedAt);
}

/** @type {(run: SavedRun) => Promise<Source>} */
export async function sourceOf({ id, description: { sizes, ...source } }) {
  if (!sizes) return source;
  const bytes = await (await io.openStorage(id)).load('files');
  if (!bytes) throw new Error(`The data of ${source.name} could not be saved, so choose it again`);
  let end = 0;
  const next = (/** @type {number} */ size) => {
    end += size;
    return new Blob([bytes.subarray(end - size, end)]);
  };
  return { ...source, files: new Map(sizes.map(([path, size]) => [path, next(size)])) };
}

/** The id of the latest of `runs` that has this very data, if any has. */
export async function findRun(/** @type {SavedRun[]} */ runs, /** @type {Source} */ source) {
  const keyOf = (/** @type {Description} */ { name, example, target, encoding, sizes }) =>
    JSON.stringify([name, example, target, encoding, sizes]);
  for (const { id, description } of runs) {
    if (keyOf(description) !== keyOf(describe(source))) continue;
    if (!source.files) return id;
    const [saved, chosen] = [await (await io.openStorage(id)).load('files'), await joinFiles(source.files)];
    if (saved?.every((byte, i) => byte === chosen[i])) return id;
  }
  return undefined;
}

export function deleteRun(/** @type {string} */ id) {
  const request = indexedDB.deleteDatabase(DATABASE_PREFIX + id);
  return new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: resolve, onerror: () => reject(request.error) }),
  );
}

/**
 * A run's storage, whose failure does not end the run. What it cannot store stays in memory, and each later save tries
 * it again. After every save, `onSaved` learns the cause of the failure, or gets ''.
 * @param {string} id
 * @param {(failure: string) => void} onSaved
 */
export async function openPatientStorage(id, onSaved) {
  const storage = await io.openStorage(id);
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} In the order of their saves. */
  const unsaved = new Map();
  /** @param {Record<string, Uint8Array<ArrayBuffer>>} entries */
  async function saveAll(entries) {
    for (const [name, bytes] of Object.entries(entries)) {
      unsaved.delete(name);
      unsaved.set(name, bytes);
    }
    try {
      for (const [name, bytes] of unsaved) {
        await storage.save(name, bytes);
        unsaved.delete(name);
      }
      onSaved('');
    } catch (error) {
      const { cause, message } = /** @type {Error} */ (error);
      onSaved((cause instanceof Error && cause.message) || message);
    }
  }
  return { saveAll, load: async (/** @type {string} */ name) => unsaved.get(name) ?? storage.load(name) };
}

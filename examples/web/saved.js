// The runs saved in IndexedDB. Each run has its own storage, so starting one never affects another. The entries are
// "source" and either "files" or "text" for the data, "last" and "best" for the trainer, and "progress".
import { io } from '../../dist/index.js';

/** @import { Source } from './sources.js' */
/** @typedef {{ losses: (number | null)[], samples: number, seconds: number, savedAt?: number, isFinished?: boolean }} Progress */
/** @typedef {Omit<Source, 'files'> & { sizes?: [string, number][] }} Description */
/** @typedef {{ id: string, description: Description, steps: number, savedAt: number }} SavedRun */

/** The prefix of every run id. An id names the run's storage. The first release saved one run, with exactly this id. */
export const FIRST_ID = 'playground';
/** The prefix that `openStorage` adds to a name to form the database name. */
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

/** Larger data is not stored with its run, so the user chooses it again after a reload. */
const MOST_STORED_BYTES = 2 ** 29;

/** Returns the concatenated contents of all the files, unless they are too large to store. */
export async function joinFiles(/** @type {Map<string, Blob>} */ files) {
  const joined = new Blob([...files.values()]);
  return joined.size <= MOST_STORED_BYTES ? new Uint8Array(await joined.arrayBuffer()) : undefined;
}

/**
 * Lists the saved runs, most recent first.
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
  if (!bytes) throw new Error(`The data of ${source.name} is not stored with its run, so choose it again`);
  let end = 0;
  const next = (/** @type {number} */ size) => {
    end += size;
    return new Blob([bytes.subarray(end - size, end)]);
  };
  return { ...source, files: new Map(sizes.map(([path, size]) => [path, next(size)])) };
}

/** Returns the id of the most recent run in `runs` with exactly this data, if any. */
export async function findRun(/** @type {SavedRun[]} */ runs, /** @type {Source} */ source) {
  const keyOf = (/** @type {Description} */ description) =>
    JSON.stringify(
      Object.entries(description)
        .filter(([, value]) => value !== undefined)
        .sort(([a], [b]) => a.localeCompare(b)),
    );
  for (const { id, description } of runs) {
    if (keyOf(description) !== keyOf(describe(source))) continue;
    if (!source.files) return id;
    const [saved, chosen] = [await (await io.openStorage(id)).load('files'), await joinFiles(source.files)];
    // A checkpoint refuses other data, so sizes are enough for data that is not stored.
    if (!chosen || saved?.every((byte, i) => byte === chosen[i])) return id;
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
 * Opens a run's storage so that a failed save does not end the run. Unsaved entries stay in memory, and each later save
 * retries them. After every save, `onSaved` receives the cause of the failure, or '' on success.
 * @param {string} id
 * @param {(failure: string) => void} onSaved
 */
export async function openPatientStorage(id, onSaved) {
  const storage = await io.openStorage(id);
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} In the order in which they were saved. */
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

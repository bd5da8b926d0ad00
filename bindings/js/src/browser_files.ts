// Files in browsers: checkpoint storage on IndexedDB, and writers of folders.
import type { Bytes, Files, FolderWriter } from './files.js';

const STORE = 'entries';
/** The key of a number that changes whenever "last" is saved. It is an array, so it cannot clash with an entry name. */
const VERSION = ['version'];

/** Returns true for a trainer's entries. A storage refuses to save these once another writer has replaced "last". */
export const isCheckpoint = (entry: string): boolean => entry === 'last' || entry === 'best';
export const SAVED_BY_ANOTHER = 'another run is saving there; stop that one, or give this one a storage of its own';

const QUOTA_IS_FULL = "the browser's storage quota for this site is full; free some disk space, or delete saved data";

/** Asks the browser not to evict this site's storage. Only a page can ask. A worker can only read the answer. */
async function persist(): Promise<boolean> {
  const manager: StorageManager | undefined = navigator.storage;
  return (await (manager?.persist?.() ?? manager?.persisted())?.catch(() => false)) ?? false;
}

/** Runs requests in a new transaction, which is atomic. */
async function transact<T>(
  name: string,
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const opening = indexedDB.open(`everygrad ${name}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  await new Promise((resolve, reject) =>
    Object.assign(opening, { onsuccess: resolve, onerror: () => reject(opening.error) }),
  );
  try {
    const transaction = opening.result.transaction(STORE, mode, { durability: 'strict' });
    const request = use(transaction.objectStore(STORE));
    await new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }),
    );
    return request.result;
  } finally {
    opening.result.close();
  }
}

export const browserFiles: Files = {
  storage(name) {
    /** The version of "last" that this storage loaded or saved, or 0 if there was none. */
    let known: number | undefined;
    let hasAsked = false;
    return {
      async save(entry, bytes) {
        // Firefox prompts the user, so do not wait for the answer.
        if (!hasAsked) persist();
        hasAsked = true;
        let isRefused = false;
        await transact(name, 'readwrite', (store) => {
          const reading = store.get(VERSION);
          reading.onsuccess = () => {
            const version = reading.result;
            isRefused = isCheckpoint(entry) && version > 0 && version !== (known ?? version);
            if (isRefused) return;
            store.put(bytes, entry);
            if (entry !== 'last') return;
            const next = 1 + Math.random();
            store.put(next, VERSION);
            store.transaction.addEventListener('complete', () => {
              known = next;
            });
          };
          return reading;
        }).catch((cause) => {
          throw cause?.name === 'QuotaExceededError' ? new Error(QUOTA_IS_FULL, { cause }) : cause;
        });
        if (isRefused) throw new Error(SAVED_BY_ANOTHER);
      },
      load: async (entry) =>
        (await transact(name, 'readonly', (store) => {
          const reading = store.get(VERSION);
          reading.onsuccess = () => {
            if (entry === 'last') known = reading.result ?? 0;
          };
          return store.get(entry);
        })) ?? null,
      remove: (entry) =>
        transact(name, 'readwrite', (store) => {
          if (entry === 'last') store.delete(VERSION);
          return store.delete(entry);
        }),
      persist,
    };
  },
};

/** The part of a FileSystemWritableFileStream that is used. The file keeps its old content until `close`. */
interface Writable {
  write(bytes: Bytes): Promise<void>;
  close(): Promise<void>;
  abort(): Promise<void>;
}

async function openWritable(target: FileSystemDirectoryHandle | Map<string, Blob>, path: string): Promise<Writable> {
  if (target instanceof Map) {
    // A browser may keep Blobs on the disk.
    const parts: Blob[] = [];
    return {
      write: async (bytes) => void parts.push(new Blob([bytes])),
      close: async () => void target.set(path, new Blob(parts)),
      abort: async () => {},
    };
  }
  const names = path.split('/');
  let folder = target;
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
  return (await folder.getFileHandle(`${names.at(-1)}`, { create: true })).createWritable();
}

export function browserFolderWriter(target: FileSystemDirectoryHandle | Map<string, Blob>): FolderWriter {
  const writables = new Map<string, Writable>();
  const outdated: string[] = [];
  const ignoreIfAbsent = (error: Error) => (error.name === 'NotFoundError' ? undefined : Promise.reject(error));
  return {
    remove: (path) => void outdated.push(path),
    async append(path, bytes) {
      const writable = writables.get(path) ?? (await openWritable(target, path));
      writables.set(path, writable);
      await writable.write(bytes);
    },
    async finish(keep) {
      const all = [...writables.values()];
      const removed = outdated.splice(0).filter((path) => keep && !writables.has(path));
      writables.clear();
      for (const writable of all) await (keep ? writable.close() : writable.abort());
      for (const path of removed)
        await (target instanceof Map ? target.delete(path) : target.removeEntry(path).catch(ignoreIfAbsent));
    },
  };
}

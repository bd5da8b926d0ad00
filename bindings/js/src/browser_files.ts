// A browser's storage, which is IndexedDB.
import type { Files } from './files.js';

const STORE = 'entries';
/** The key of a number that changes with each save of "last". It is an array, so that no entry can have it. */
const VERSION = ['version'];

/** Whether a trainer saves an entry. A storage refuses to once another has replaced the "last" that it knows. */
export const isCheckpoint = (entry: string): boolean => entry === 'last' || entry === 'best';
export const SAVED_BY_ANOTHER = 'another run is saving there; stop that one, or give this one a storage of its own';

const QUOTA_IS_FULL = "the browser's storage quota for this site is full; free some disk space, or delete saved data";

/** Asks the browser not to evict this site's storage. Only a page can ask, and a worker learns the answer. */
async function persist(): Promise<boolean> {
  const manager: StorageManager | undefined = navigator.storage;
  return (await (manager?.persist?.() ?? manager?.persisted())?.catch(() => false)) ?? false;
}

/** Makes requests in a transaction of their own, which takes effect whole or not at all. */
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
    /** The version of "last" that this storage has loaded or saved, which is 0 where there was none. */
    let known: number | undefined;
    let hasAsked = false;
    return {
      async save(entry, bytes) {
        // Firefox asks its user, so the save does not wait for the answer.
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

// A browser's storage, which is IndexedDB.
import type { Files } from './files.js';

const STORE = 'entries';

/** Makes one request in a transaction of its own, which takes effect whole or not at all. */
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
  storage: (name) => ({
    save: async (entry, bytes) => void (await transact(name, 'readwrite', (store) => store.put(bytes, entry))),
    load: async (entry) => (await transact(name, 'readonly', (store) => store.get(entry))) ?? null,
    remove: (entry) => transact(name, 'readwrite', (store) => store.delete(entry)),
  }),
};

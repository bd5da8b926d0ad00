// Per-tab state about saved runs: which run is open, and the last step shown for each.

const LATEST = 'everygrad playground run';
const stepKey = (/** @type {string} */ id) => `everygrad ${id} step`;
/** After a reload, the previous page may hold its lock for a moment longer. */
const LOCK_PATIENCE_MS = 2000;

/**
 * Returns `use()`, or undefined if the browser blocks Web Storage. It holds only hints, so a run works without it.
 * @type {<T>(use: () => T) => T | undefined}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Returns the id of the run that this tab had open, or else the run that any tab had open last. */
export const latestRun = () => ifAllowed(() => sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST));

/** Returns the last step shown for a run. Its checkpoint may be a few seconds older. */
export const shownStep = (/** @type {string} */ id) => Number(ifAllowed(() => localStorage.getItem(stepKey(id))) ?? 0);

/** Records the step shown. Web Storage is synchronous, so unlike a checkpoint this is current when the page closes. */
export function noteStep(/** @type {string} */ id, /** @type {number} */ step) {
  ifAllowed(() => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(LATEST, id);
    localStorage.setItem(stepKey(id), `${step}`);
  });
}

export const forgetStep = (/** @type {string} */ id) => ifAllowed(() => localStorage.removeItem(stepKey(id)));

/**
 * Locks a run against other tabs, and returns a function that releases the lock. Plain HTTP has no locks. There, the
 * storage itself rejects the saves of one of the two tabs.
 * @type {(id: string) => Promise<() => void>}
 */
export function lockRun(id) {
  return new Promise((resolve, reject) => {
    if (!navigator.locks) return resolve(() => {});
    const hold = () => new Promise((release) => resolve(() => release(undefined)));
    navigator.locks
      .request(`everygrad ${id}`, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold)
      .catch((error) => {
        const isHeld = error.name === 'TimeoutError' || error.name === 'AbortError';
        if (isHeld) reject(new Error('That run is open in another tab. Close it there, or choose other data here.'));
        else resolve(() => {});
      });
  });
}

// What a tab knows of the saved runs: which one it has open, and the last step that it showed of each.

const LATEST = 'everygrad playground run';
const stepKey = (/** @type {string} */ id) => `everygrad ${id} step`;
/** After a reload, the page that went may hold its lock for a moment longer. */
const LOCK_PATIENCE_MS = 2000;

/**
 * Gives `use()`, or nothing where the browser refuses Web Storage. It holds only hints, so a run can do without it.
 * @type {<T>(use: () => T) => T | undefined}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The id of the run that this tab had open, or else any tab. */
export const latestRun = () => ifAllowed(() => sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST));

/** The step that was last shown of a run. Its checkpoint may be a few seconds older. */
export const shownStep = (/** @type {string} */ id) => Number(ifAllowed(() => localStorage.getItem(stepKey(id))) ?? 0);

/** Web Storage is synchronous, so unlike a checkpoint this is in place whenever the page goes. */
export function noteStep(/** @type {string} */ id, /** @type {number} */ step) {
  ifAllowed(() => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(LATEST, id);
    localStorage.setItem(stepKey(id), `${step}`);
  });
}

export const forgetStep = (/** @type {string} */ id) => ifAllowed(() => localStorage.removeItem(stepKey(id)));

/**
 * Keeps other tabs off a run, and gives the function that lets them on again. Plain HTTP has no locks, and there the
 * storage itself refuses the saves of one of two tabs.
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

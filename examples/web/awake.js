// Keeps the screen on while a page trains, since a phone whose screen goes dark stops its pages.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

/** What to tell the user if the screen cannot be kept on, or else nothing. */
export const SLEEP_WARNING = navigator.wakeLock
  ? ''
  : 'This page cannot keep the screen on here, and training pauses if the device sleeps.';

function renew() {
  held?.then((lock) => lock?.release());
  // A browser may refuse, as it does to save a low battery.
  held = isWanted && !document.hidden ? navigator.wakeLock?.request('screen').catch(() => undefined) : undefined;
}

export function keepAwake(/** @type {boolean} */ wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

// A browser releases the lock when the page is hidden.
document.addEventListener('visibilitychange', renew);

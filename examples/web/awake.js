// Keeps the screen on during training, because phones suspend pages when the screen turns off.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

/** A warning for the user if the screen cannot be kept on, and otherwise empty. */
export const SLEEP_WARNING = navigator.wakeLock
  ? ''
  : 'This page cannot keep the screen on here, and training pauses if the device sleeps.';

function renew() {
  held?.then((lock) => lock?.release());
  // A browser may deny the lock, for example when the battery is low.
  held = isWanted && !document.hidden ? navigator.wakeLock?.request('screen').catch(() => undefined) : undefined;
}

export function keepAwake(/** @type {boolean} */ wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

// A browser releases the lock when the page is hidden.
document.addEventListener('visibilitychange', renew);

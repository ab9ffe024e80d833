// Keeping the screen on. Browsers allow it only on this computer or over HTTPS, and Safari only after a tap.
let wanted = false;
let lock = null;
let asking = false;
let refused = false;

/** It has a "change" event when `wakeLockNeedsTap` may have changed. */
export const wakeLockChanges = new EventTarget();
export const wakeLockNeedsTap = () => wanted && refused;

async function takeOrRelease() {
  if (asking || !navigator.wakeLock) return;
  if (wanted && !document.hidden && (!lock || lock.released)) {
    asking = true;
    const afterTap = navigator.userActivation?.isActive;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
    refused = !lock && !afterTap; // If a tap did not help, as in a power-saving mode, another will not.
    wakeLockChanges.dispatchEvent(new Event("change"));
  }
  if (!wanted) await lock?.release();
}

export function stayAwake(now) {
  wanted = now;
  takeOrRelease();
}

document.addEventListener("visibilitychange", takeOrRelease);
for (const tap of ["click", "touchend", "keydown"]) addEventListener(tap, takeOrRelease, true);

// Keeping the screen on. Browsers allow it only on this computer or over HTTPS.
let wanted = false, lock;

async function settle() {
  const held = await lock;
  if (!wanted) return held?.release();
  if (document.visibilityState === "visible" && (!held || held.released)) {
    lock = navigator.wakeLock?.request("screen").catch(() => null);
  }
}

export function stayAwake(now) {
  if (wanted !== (wanted = now)) settle();
}

document.addEventListener("visibilitychange", settle);

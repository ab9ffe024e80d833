// One press does one thing, however the finger bounces and whatever moves under it.
import { useRef, useState } from "preact/hooks";
import { complain } from "ufs/parts/notices.js";

const DOUBLE_TAP_MS = 500;
let lastTap = null;

addEventListener(
  "pointerdown",
  ({ clientX, clientY }) => (lastTap = { left: `${clientX}px`, top: `${clientY}px` }),
  true,
);
addEventListener("keydown", (event) => {
  lastTap = null;
  if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
}, true);

/** Covers the place of the last tap for a moment, so that a second one lands on nothing. */
export function shieldLastTap() {
  if (!lastTap) return;
  const shield = Object.assign(document.createElement("div"), { className: "shield", onmousedown: () => false });
  Object.assign(shield.style, lastTap);
  // An open dialog lies above the whole page.
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement).append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

/**
 * `press(work)` runs the work unless an earlier one is still under way. Work that gives a promise is taken to change
 * something: a double tap cannot repeat it, and its failure is shown.
 * @returns {[boolean, (work: () => unknown) => void]} whether it is busy, and `press`
 */
export function usePress() {
  const [busy, setBusy] = useState(false);
  const underWay = useRef(false); // state would lag behind two presses in one tick
  function press(work) {
    const result = !underWay.current && work();
    if (!(result instanceof Promise)) return;
    shieldLastTap();
    setBusy(underWay.current = true);
    result.catch(complain).finally(() => setBusy(underWay.current = false));
  }
  return [busy, press];
}

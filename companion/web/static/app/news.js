// What the server says of the live table, as it changes.
import { useLayoutEffect, useState } from "preact/hooks";
import { address } from "ufs/app/api.js";
import { listen } from "ufs/app/stream.js";

/** @typedef {{table: import("ufs/app/types.d.ts").Status, lights: import("ufs/app/types.d.ts").Lights, lost: boolean, speaks: boolean}} News */

/** @type {News} */
const latest = { table: null, lights: null, lost: false, speaks: true };
const changes = new EventTarget();
let started = false;

function hear(name, data) {
  latest[name] = data;
  changes.dispatchEvent(new Event(name));
}

function share(events) {
  const worker = new SharedWorker(`/static/app/stream.js?${new URLSearchParams({ events })}`, { type: "module" });
  const { port } = worker;
  worker.onerror = () => setTimeout(share, 1000, events); // its script did not arrive
  port.onmessage = ({ data }) => hear(data[0], data[1]);
  for (const touch of ["pointerdown", "keydown"]) {
    addEventListener(touch, () => latest.speaks || port.postMessage("touched"));
  }
  addEventListener("pagehide", () => port.postMessage("leaving"), { once: true });
}

function start() {
  const events = new URL(address("events"), location.href).href;
  if (globalThis.SharedWorker) {
    share(events);
    addEventListener("pageshow", ({ persisted }) => persisted && share(events));
    return;
  }
  // Android's browsers have no shared workers, but show only one tab at a time.
  let stop = listen(events, hear);
  document.addEventListener("visibilitychange", () => {
    stop();
    if (!document.hidden) stop = listen(events, hear);
  });
}

/**
 * @template {keyof News} Name
 * @param {Name} name
 * @returns {News[Name]} null until the first has come
 */
export function useNews(name) {
  const [, redraw] = useState(null);
  useLayoutEffect(() => {
    if (!started) start();
    started = true;
    changes.addEventListener(name, redraw);
    return () => changes.removeEventListener(name, redraw);
  }, [name]);
  return latest[name];
}

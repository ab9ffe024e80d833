// What the server says of the live table, as it changes.
import { useLayoutEffect, useState } from "preact/hooks";
import { address } from "ufs/app/api.js";
import { listen } from "ufs/app/stream.js";

/** @typedef {{table: import("ufs/app/types.d.ts").Status, lights: import("ufs/app/types.d.ts").Lights, lost: boolean, speaks: boolean}} News */

/** @type {News} */
const latest = { table: null, lights: null, lost: false, speaks: true };
const changes = new EventTarget();
// The server sends a heartbeat every 2 s. A locked iPhone kills the stream with no error, so silence is the only sign.
const SILENCE_MS = 8000;
let started = false;
let heardAt = 0;

function hear(name, data) {
  if (name !== "speaks") heardAt = Date.now();
  if (name === "heartbeat") return;
  latest[name] = data;
  changes.dispatchEvent(new Event(name));
}

/** Listens through the worker that all tabs share. Gives a way to connect anew. */
function listenShared(events) {
  let port;
  function join() {
    port?.postMessage("leaving");
    port?.close();
    const worker = new SharedWorker(`/static/app/stream.js?${new URLSearchParams({ events })}`, { type: "module" });
    worker.onerror = () => setTimeout(join, 1000); // Its script did not arrive.
    port = worker.port;
    port.onmessage = ({ data: [name, data] }) => hear(name, data);
  }
  join();
  for (const touch of ["pointerdown", "keydown"]) {
    addEventListener(touch, () => latest.speaks || port.postMessage("touched"));
  }
  addEventListener("pagehide", () => port.postMessage("leaving"));
  addEventListener("pageshow", ({ persisted }) => persisted && join());
  return () => {
    join(); // The worker itself may have been killed.
    port.postMessage("silent");
  };
}

/** For Android's browsers, which have no shared workers but show one tab at a time. Gives a way to connect anew. */
function listenAlone(events) {
  let stop = listen(events, hear);
  function reconnect() {
    stop();
    heardAt = Date.now();
    if (!document.hidden) stop = listen(events, hear);
  }
  document.addEventListener("visibilitychange", reconnect);
  return reconnect;
}

function start() {
  const events = new URL(address("events"), location.href).href;
  const reconnect = globalThis.SharedWorker ? listenShared(events) : listenAlone(events);
  heardAt = Date.now();
  function checkSilence() {
    if (document.hidden || Date.now() - heardAt < SILENCE_MS) return;
    hear("lost", true);
    reconnect();
  }
  setInterval(checkSilence, 1000);
  document.addEventListener("visibilitychange", checkSilence);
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

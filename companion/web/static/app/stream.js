// The one connection for the server's events. It runs as a shared worker, because a browser allows
// only six connections to a server among all its tabs. A worker has no import map, so it imports nothing.

const EVENTS = ["table", "lights", "heartbeat"];
const RETRY_MS = 2000;

/** Calls `hear(name, data)` for each event, and with "lost" as the connection goes and returns. Gives a way to stop. */
export function listen(address, hear) {
  let source, retry;
  function connect() {
    source = new EventSource(address);
    for (const name of EVENTS) source.addEventListener(name, ({ data }) => hear(name, JSON.parse(data)));
    source.onopen = () => hear("lost", false);
    source.onerror = () => {
      hear("lost", true);
      if (source.readyState === EventSource.CLOSED) retry = setTimeout(connect, RETRY_MS);
    };
  }
  connect();
  return () => {
    clearTimeout(retry);
    source.close();
  };
}

function serveTabs() {
  const address = new URLSearchParams(location.search).get("events");
  const latest = new Map();
  let tabs = []; // The one that was touched last comes first, and it alone speaks.

  function arrange(order) {
    tabs = order;
    tabs.forEach((tab, i) => tab.postMessage(["speaks", i === 0]));
  }
  function tellAll(name, data) {
    latest.set(name, data);
    for (const tab of tabs) tab.postMessage([name, data]);
  }

  let stop = listen(address, tellAll);
  globalThis.onconnect = ({ ports: [tab] }) => {
    tab.onmessage = ({ data }) => {
      const others = tabs.filter((other) => other !== tab);
      if (data === "touched") arrange([tab, ...others]);
      if (data === "leaving") arrange(others);
      if (data === "silent") {
        stop();
        tellAll("lost", true);
        stop = listen(address, tellAll);
      }
    };
    arrange([...tabs, tab]);
    for (const news of latest) tab.postMessage(news);
  };
}

if ("onconnect" in globalThis) serveTabs();

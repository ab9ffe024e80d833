// The one connection for the server's events. It runs as a shared worker, because a browser allows
// only six connections to a server among all its tabs. A worker has no import map, so it imports nothing.

/** Calls `hear(name, data)` for each event, and with "lost" as the connection goes and returns. Gives a way to stop. */
export function listen(address, hear) {
  let source, retry;
  (function connect() {
    source = new EventSource(address);
    for (const name of ["table", "lights"]) source.addEventListener(name, ({ data }) => hear(name, JSON.parse(data)));
    source.onopen = () => hear("lost", false);
    source.onerror = () => {
      hear("lost", true);
      if (source.readyState === EventSource.CLOSED) retry = setTimeout(connect, 2000);
    };
  })();
  return () => {
    clearTimeout(retry);
    source.close();
  };
}

if ("onconnect" in globalThis) {
  const latest = new Map();
  let tabs = []; // the one that was touched last comes first, and it alone speaks
  const arrange = (order) => (tabs = order).forEach((tab, i) => tab.postMessage(["speaks", i === 0]));
  listen(new URLSearchParams(location.search).get("events"), (name, data) => {
    latest.set(name, data);
    for (const tab of tabs) tab.postMessage([name, data]);
  });
  globalThis.onconnect = ({ ports: [tab] }) => {
    tab.onmessage = ({ data }) =>
      arrange([...(data === "touched" ? [tab] : []), ...tabs.filter((other) => other !== tab)]);
    arrange([...tabs, tab]);
    for (const news of latest) tab.postMessage(news);
  };
}

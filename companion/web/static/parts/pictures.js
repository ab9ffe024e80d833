import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address } from "ufs/app/api.js";

const RETRY_MS = 1500;

/**
 * The camera's picture, kept up to date. Each is asked for only once the last has arrived, and none while the tab is
 * hidden. `onSize` hears each one's width and height.
 */
export function LivePicture({ path = "camera.jpg?", pause = 120, onSize = (_size) => {}, alt, ...more }) {
  const [image, timer] = [useRef(null), useRef(undefined)];
  function load() {
    if (document.hidden) return next(RETRY_MS);
    image.current.src = address(`${path}&at=${Date.now()}`);
  }
  function next(wait) {
    clearTimeout(timer.current);
    if (image.current) timer.current = setTimeout(load, wait);
  }
  function onLoad({ currentTarget: { naturalWidth, naturalHeight } }) {
    if (naturalWidth) onSize([naturalWidth, naturalHeight]);
    next(pause);
  }
  useLayoutEffect(() => {
    load();
    return () => clearTimeout(timer.current);
  }, [path]);
  return h("img", { ref: image, alt, onLoad, onError: () => next(RETRY_MS), ...more });
}

// Following the browser: sizes and keys.
import { useLayoutEffect, useState } from "preact/hooks";

/** The width and height of a ref's element. */
export function useSize(element) {
  const [size, setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const measure = () => element.current && setSize([element.current.clientWidth, element.current.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

export function useMedia(query) {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useLayoutEffect(() => {
    const [media, follow] = [matchMedia(query), (event) => setMatches(event.matches)];
    media.addEventListener("change", follow);
    return () => media.removeEventListener("change", follow);
  }, [query]);
  return matches;
}

/** It leaves the key alone in a field or a dialog. */
export function useShortcut(key, work) {
  useLayoutEffect(() => {
    function heed(event) {
      const taken = event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, dialog");
      if (event.key?.toLowerCase() !== key || taken || event.repeat) return;
      event.preventDefault();
      work();
    }
    addEventListener("keydown", heed);
    return () => removeEventListener("keydown", heed);
  });
}

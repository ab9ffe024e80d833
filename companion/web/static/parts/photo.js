// A photo of the table, which a tap enlarges.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "ufs/parts/dialogs.js";
import { button, classes, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

/** It fills the screen. A tap zooms in on that place, and another zooms out. */
function Enlarged({ src, alt }) {
  const frame = useRef(null);
  const [{ centre }, set] = usePage({ centre: null }); // as shares of the photo's width and height
  useLayoutEffect(() => {
    if (!centre) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    frame.current.scrollTo(centre.x * scrollWidth - clientWidth / 2, centre.y * scrollHeight - clientHeight / 2);
  }, [centre]);
  function zoom({ offsetX, offsetY, target, detail }) {
    const byKeyboard = detail === 0;
    const place = byKeyboard
      ? { x: 0.5, y: 0.5 }
      : { x: offsetX / target.clientWidth, y: offsetY / target.clientHeight };
    set({ centre: centre ? null : place });
  }
  return [
    h(
      "div",
      { class: classes("enlarged", centre && "zoomed"), ref: frame },
      button(h("img", { src, alt }), zoom, { "aria-label": centre ? "Zoom out" : "Zoom in" }),
    ),
    soft(centre ? "Tap to zoom out." : "Tap a place to zoom in."),
  ];
}

export function Photo({ src, alt }) {
  const [{ enlarged }, set] = usePage({ enlarged: false });
  return [
    button(h("img", { class: "picture", src, alt }), () => set({ enlarged: true }), {
      class: "photo",
      "aria-label": "Enlarge the photo",
    }),
    enlarged && h(Dialog, { title: alt, close: () => set({ enlarged: false }) }, h(Enlarged, { src, alt })),
  ];
}

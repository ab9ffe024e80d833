// What lies over a page until it is closed.
import { h, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { icon } from "ufs/parts/icons.js";
import { button } from "ufs/parts/parts.js";
import { shieldLastTap } from "ufs/parts/presses.js";

/** It is open for as long as it is rendered. */
export function Dialog({ title, close, children = null }) {
  const dialog = useRef(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown.showModal();
    return () => {
      shown.close(); // which hands the focus back
      shieldLastTap();
    };
  }, []);
  // Its own removal closes it too, by which time another may have taken its place.
  const onClose = ({ currentTarget }) => currentTarget.isConnected && close();
  return h(
    "dialog",
    { ref: dialog, "aria-label": title, onClose },
    h(
      "header",
      {},
      h("h2", {}, title),
      button(icon("close"), () => void close(), { class: "plain", "aria-label": "Close" }),
    ),
    h("div", { class: "stack" }, children),
  );
}

/** Resolves to whether the player agreed. `content` is sentences or elements. */
export function agree(verb, ...content) {
  const host = document.documentElement.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    function answer(agreed) {
      render(null, host);
      host.remove();
      resolve(agreed);
    }
    const parts = content.flat().map((part) => (typeof part === "string" ? h("p", {}, part) : part));
    const buttons = h(
      "div",
      { class: "row end" },
      button("Cancel", () => answer(false)),
      button(verb, () => answer(true), { class: "primary" }),
    );
    render(h(Dialog, { title: `${verb}?`, close: () => answer(false) }, parts, buttons), host);
  });
}

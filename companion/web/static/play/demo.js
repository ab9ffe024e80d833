// What the demo shows in place of the controls.
import { h } from "preact";
import { linkButton } from "ufs/parts/parts.js";

/** Whether this page is the demo inside a real dashboard, which it can go back to. */
export const isSideshow = location.pathname.endsWith("/demo/");

export const demoNote = (words, ...buttons) =>
  h(
    "div",
    { class: "demo-note" },
    h("p", {}, h("b", {}, "Demo"), " ", words),
    buttons,
    isSideshow && linkButton("Leave", "../"),
  );

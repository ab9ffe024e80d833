// What the demo shows in place of the controls.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { useNews } from "ufs/app/news.js";
import { button, linkButton } from "ufs/parts/parts.js";

/** Whether this page is the demo inside a real dashboard, which it can go back to. */
export const isInsideDashboard = location.pathname.endsWith("/demo/");

function DemoNote({ words, children = null }) {
  const over = useNews("table").game?.status !== "playing";
  return h(
    "div",
    { class: "demo-note" },
    h("p", {}, h("b", {}, "Demo"), " ", over ? "That game is over." : words),
    over ? button("Play again", () => tell("demo/again", {}), { class: "primary" }) : children,
    isInsideDashboard && linkButton("Leave", "../"),
  );
}

export const demoNote = (words, ...buttons) => h(DemoNote, { words }, buttons);

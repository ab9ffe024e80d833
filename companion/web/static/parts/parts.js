// The pieces that every page is made of. Strings always become text, never markup.
import { h } from "preact";
import { usePress } from "ufs/parts/presses.js";

export const classes = (...names) => names.filter(Boolean).join(" ");
export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => i + first);

function Button({ onPress, disabled = false, ...more }) {
  const [busy, press] = usePress();
  // Not `disabled`, which would take the keyboard's focus away.
  const onClick = (event) => disabled || press(() => onPress(event));
  return h("button", {
    type: "button",
    onClick,
    "aria-disabled": busy || disabled ? "true" : null,
    "aria-busy": busy || null,
    ...more,
  });
}

/** If `onPress` gives a promise, the button is safe from double taps and waits for it. */
export const button = (label, onPress, more = {}) => h(Button, { onPress, ...more }, label);
export const linkButton = (label, href, kind = "") => h("a", { class: classes("button", kind), href }, label);

export const row = (...children) => h("div", { class: "row" }, ...children);
export const stack = (...children) => h("div", { class: "stack" }, ...children);
export const soft = (...children) => h("p", { class: "soft" }, ...children);
export const panel = (title, ...children) => h("section", { class: "panel" }, h("h2", {}, title), ...children);
export const folded = (title, ...children) => h("details", {}, h("summary", {}, title), ...children);
export const problems = (lines) => lines.map((line) => h("p", { class: "problem" }, line));

/** What stands in for an answer of `useAsked` that has not come. */
export const awaited = (
  { error },
) => (error ? problems([error.message]) : h("p", { class: "soft loading" }, "Loading…"));

export function grid(headings, rows) {
  const line = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return h("table", {}, h("thead", {}, line("th", headings)), h("tbody", {}, rows.map((cells) => line("td", cells))));
}

// Building elements. Strings always become text nodes, never markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(element, ...children) {
  // Redrawing must not take the keyboard away from a control that is still there.
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export const classes = (...names) => names.filter(Boolean).join(" ");
export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => i + first);
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), children);
export const sentence = (phrases) =>
  phrases.length ? `${phrases.join("; ").replace(/^./, (first) => first.toUpperCase())}.` : "";

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);
export const folded = (title, ...children) => h("details", {}, h("summary", {}, title), children);
export const problems = (lines) => lines.map((line) => h("p", { class: "problem" }, line));
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const grid = (headings, rows) =>
  h("table", {}, h("tr", {}, headings.map((name) => h("th", {}, name))), rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))));

let fading;

export function notify(message) {
  const notice = document.getElementById("notice");
  notice.textContent = message;
  notice.hidden = !message;
  clearTimeout(fading);
  fading = setTimeout(() => (notice.hidden = true), 9000);
}

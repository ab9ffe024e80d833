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
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const classes = (...names) => names.filter(Boolean).join(" ");
export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => i + first);
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), children);
export const sentence = (phrases) =>
  phrases.length ? `${phrases.join("; ").replace(/^./, (first) => first.toUpperCase())}.` : "";

let fading;

export function notify(message) {
  const notice = document.getElementById("notice");
  notice.textContent = message;
  notice.hidden = !message;
  clearTimeout(fading);
  fading = setTimeout(() => (notice.hidden = true), 9000);
}

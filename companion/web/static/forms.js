// Fields, and asking before something is done.
import { button, h } from "./dom.js";

export const field = (name, control) => h("label", {}, name, control);
export const number = (value, min, max, more = {}) => h("input", { type: "number", value, min, max, required: true, ...more });
export const textBox = (value, maxlength, more = {}) => h("input", { type: "text", value, maxlength, ...more });
export const ticked = (label) => label.firstChild.checked;
export const tick = (name, checked = false, onchange = () => {}) =>
  h("label", {}, h("input", { type: "checkbox", checked, onchange: ({ target }) => onchange(target.checked) }), name);

// `choices` has a value and a name for each.
export const select = (choices, chosen, more = {}) =>
  h("select", more, choices.map(([value, name]) => h("option", { value, selected: value === chosen }, name)));

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "stack", onsubmit }, children);
}

export const primary = (label) => h("button", { class: "primary" }, label);

export function filePicker(name, accept, take) {
  async function onchange({ target }) {
    if (target.files[0]) await take(target.files[0]);
    target.value = "";
  }
  return field(name, h("input", { type: "file", accept, onchange }));
}

// Resolves to whether the player agreed.
export function agree(verb, ...content) {
  const dialog = h("dialog", { "aria-label": verb }, content.flat().map((part) => (typeof part === "string" ? h("p", {}, part) : part)));
  dialog.append(h("p", { class: "row" }, button("Cancel", () => dialog.close()), button(verb, () => dialog.close("yes"), { class: "primary" })));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}

// Fields. Each shows a value from its page's state, and calls `set` with the new one.
import { h } from "preact";
import { usePress } from "ufs/parts/presses.js";

const typed = (event) => event.currentTarget.value;
const input = (value, set, more) => h("input", { value, onInput: (event) => set(typed(event)), ...more });

export const field = (name, control) => h("label", { class: "field" }, h("span", {}, name), control);
export const textBox = (value, set, maxLength, more = {}) => input(value, set, { type: "text", maxLength, ...more });
/** `set` gets the text as typed, which is a number once the form is valid. */
export const number = (value, set, min, max, more = {}) =>
  input(value, set, { type: "number", min, max, required: true, ...more });
export const slider = (value, set, min, max, step, more = {}) =>
  input(value, (text) => set(Number(text)), { type: "range", min, max, step, ...more });
export const textArea = (value, set, more = {}) =>
  h("textarea", { value, rows: 3, onInput: (event) => set(typed(event)), ...more });

/** A name that is saved when the player leaves it. Until then no update of the page touches it. */
export const renamer = (name, save, maxLength, more = {}) =>
  h("input", {
    key: name,
    type: "text",
    defaultValue: name,
    maxLength,
    onChange: (event) => save(typed(event)),
    ...more,
  });

export const tick = (name, checked, set) =>
  h(
    "label",
    { class: "tick" },
    h("input", { type: "checkbox", checked, onChange: (event) => set(event.currentTarget.checked) }),
    name,
  );

/** `choices` has a value and a name for each, and `chosen` the values that are ticked. */
export const ticks = (choices, chosen, set) =>
  choices.map(([value, name]) =>
    tick(
      name,
      chosen.includes(value),
      (on) => set(choices.map(([one]) => one).filter((one) => (one === value ? on : chosen.includes(one)))),
    )
  );

/** One of `choices`, each of which has a value and a name. */
export const radios = (choices, chosen, set) =>
  choices.map(([value, name]) =>
    h(
      "label",
      { class: "tick" },
      h("input", { type: "radio", name: choices[0][1], checked: value === chosen, onChange: () => set(value) }),
      name,
    )
  );

/** `choices` has a value and a name for each. */
export const select = (choices, chosen, set, more = {}) =>
  h(
    "select",
    {
      value: String(chosen ?? ""),
      onChange: (event) => set(choices.find(([value]) => String(value ?? "") === typed(event))[0]),
      ...more,
    },
    choices.map(([value, name]) => h("option", { value: String(value ?? "") }, name)),
  );

export const group = (legend, ...children) => h("fieldset", {}, h("legend", {}, legend), ...children);

function Form({ submit, children = null }) {
  const [busy, press] = usePress();
  function onSubmit(event) {
    event.preventDefault();
    press(submit);
  }
  return h("form", { class: "stack", "aria-busy": busy, onSubmit }, children);
}

/** If `submit` gives a promise, the form is safe from double taps and waits for it. */
export const form = (submit, ...children) => h(Form, { submit }, ...children);
export const primary = (label) => h("button", { class: "primary" }, label);

export function filePicker(name, accept, take) {
  async function onChange({ currentTarget: picker }) {
    try {
      if (picker.files[0]) await take(picker.files[0]);
    } finally {
      picker.value = "";
    }
  }
  return h("label", { class: "button file" }, name, h("input", { type: "file", class: "unseen", accept, onChange }));
}

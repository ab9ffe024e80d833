// The fields of one tile. They edit a draft, which has each value as it is typed.
import { h } from "preact";
import { field, number, select, textBox } from "ufs/parts/forms.js";
import { button, grid, soft } from "ufs/parts/parts.js";
import { listed } from "ufs/parts/words.js";

const NAMES = {
  excavator: "Excavator's start",
  energy_start: "Energy at the start",
  energy: "Steps of the energy track",
  energy_max: "Most energy",
  damage: "Steps of the damage track",
  route: "Route, in digging order",
  research: "Research cost",
  waiting: "Red ships waiting",
  name: "City's name",
  ability: "Ability",
};
const COLUMNS = ["spaces", "effects", "modifier", "cost", "action", "amount", "research"];
const BLANK_ROOM = { spaces: [], effects: ["energy"], modifier: 0, cost: 0 };

const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Each value of the draft is its `text`, and the value that it `was`, which says what kind it is. */
export function draftOf(values) {
  if (Array.isArray(values)) return values.map(draftOf);
  const textOf = (value) => (Array.isArray(value) ? value.join(" ") : String(value ?? ""));
  return mapped(values, (was, key) => (key === "rooms" ? draftOf(was) : { was, text: textOf(was) }));
}

function read({ was, text }, key) {
  if (key === "ability") return text || null;
  if (Array.isArray(was)) {
    return text.split(/[\s,+]+/).filter(Boolean).map((word) => (key === "research" ? Number(word) : word));
  }
  if (typeof was === "string") return text;
  return text === "" ? null : Number(text);
}

export const valuesOf = (draft) =>
  Array.isArray(draft)
    ? draft.map(valuesOf)
    : mapped(draft, (value, key) => (key === "rooms" ? valuesOf(value) : read(value, key)));

function control(draft, key, change, { abilities, actions }, more = {}) {
  const { was, text } = draft[key];
  const set = (text) => change({ ...draft, [key]: { was, text } });
  if (key === "action") return select(actions.map((name) => [name, name]), text, set, more);
  if (key === "ability") return select([["", "none"], ...abilities.map((id) => [id, id])], text, set, more);
  if (Array.isArray(was) || typeof was === "string") return textBox(text, set, Array.isArray(was) ? 200 : 60, more);
  return number(text, set, -9, 30, { required: was !== null, ...more });
}

function rowsEditor(thing, rows, blank, change, known) {
  const [keys, name] = [COLUMNS.filter((key) => key in blank), thing.toLowerCase()];
  const line = (row, i) => [
    ...keys.map((key) =>
      control(row, key, (changed) => change(rows.with(i, changed)), known, { "aria-label": `${thing} ${i + 1} ${key}` })
    ),
    button("×", () => change(rows.toSpliced(i, 1)), { "aria-label": `Remove ${name} ${i + 1}` }),
  ];
  return h(
    "div",
    { class: "tile-rows" },
    grid([...keys, h("span", { class: "unseen" }, "remove")], rows.map(line)),
    button(`Add a ${name}`, () => change([...rows, draftOf(blank)])),
  );
}

export function tileEditor(values, draft, change, known) {
  if (Array.isArray(draft)) {
    return [
      soft(
        "Spaces go from A to E: . is blank, < and > are arrows, M is a mothership symbol and a digit an explosion.",
        Object.entries(known.symbols).map(([symbol, name]) => ` ${symbol}: ${name}.`),
      ),
      rowsEditor("Row", draft, { ...values[0], spaces: ". . . . .", action: "none", amount: 0 }, change, known),
    ];
  }
  return [
    h(
      "div",
      { class: "tile-fields" },
      Object.keys(draft).filter((key) => key !== "rooms").map((key) =>
        field(NAMES[key], control(draft, key, change, known))
      ),
    ),
    draft.rooms && [
      soft(`A room's effects are among ${listed(known.effects)}. A route space in no room is a tunnel.`),
      rowsEditor("Room", draft.rooms, BLANK_ROOM, (rooms) => change({ ...draft, rooms }), known),
    ],
  ];
}

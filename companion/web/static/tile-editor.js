// The fields of one tile. Each editor gives its controls, and a way to read the values.
import { button, grid, h } from "./dom.js";
import { field, number, select, textBox } from "./forms.js";

const ACTIONS = ["none", "ships", "research", "excavator", "damage", "skull"].map((name) => [name, name]);
const NAMES = {
  excavator: "Excavator's start", energy_start: "Energy at the start", energy: "Steps of the energy track", energy_max: "Most energy",
  damage: "Steps of the damage track", route: "Route, in digging order", research: "Research cost", waiting: "Red ships waiting", name: "City's name", ability: "Ability",
};
const COLUMNS = ["spaces", "effects", "modifier", "cost", "action", "amount", "research"];
const words = (text) => text.split(/[\s,+]+/).filter(Boolean);

// Each control has `read()`.
function control(key, value, abilities) {
  const reading = (element, read) => Object.assign(element, { read: () => read(element.value) });
  if (key === "action") return reading(select(ACTIONS, value), String);
  if (key === "ability") return reading(select([["", "none"], ...abilities.map((id) => [id, id])], value), (id) => id || null);
  if (Array.isArray(value)) return reading(textBox(value.join(" "), 200), (text) => words(text).map((word) => (key === "research" ? Number(word) : word)));
  if (typeof value === "string") return reading(textBox(value, 60), String);
  return reading(number(value, -9, 30, { required: value !== null }), (text) => (text === "" ? null : Number(text)));
}

const readAll = (controls) => Object.fromEntries(controls.map(([key, one]) => [key, one.read()]));

function rowsEditor(thing, rows) {
  const [keys, kept] = [rows.length ? COLUMNS.filter((key) => key in rows[0]) : COLUMNS.slice(0, 4), new Set()];
  const table = grid([...keys, h("span", { class: "unseen" }, "remove")], []);

  function add(row) {
    const controls = keys.map((key) => [key, control(key, row[key])]);
    for (const [key, one] of controls) one.setAttribute("aria-label", `${thing} ${table.rows.length} ${key}`);
    const remove = button("×", () => kept.delete(controls) && line.remove(), { "aria-label": `Remove ${thing.toLowerCase()} ${table.rows.length}` });
    const line = h("tr", {}, [...controls.map(([, one]) => one), remove].map((one) => h("td", {}, one)));
    kept.add(controls);
    table.append(line);
  }

  rows.forEach(add);
  const blank = thing === "Row" ? { ...rows[0], spaces: ". . . . .", action: "none", amount: 0 } : { spaces: [], effects: ["energy"], modifier: 0, cost: 0 };
  return { element: h("div", { class: "tile-rows" }, table, button(`Add a ${thing.toLowerCase()}`, () => add(blank))), read: () => [...kept].map(readAll) };
}

export function tileEditor(values, abilities) {
  if (Array.isArray(values)) {
    const rows = rowsEditor("Row", values);
    return { ...rows, element: [h("p", { class: "soft" }, "Spaces go from a to e: . is blank, < and > are arrows, M is a mothership symbol and a digit an explosion."), rows.element] };
  }
  const controls = Object.entries(values).filter(([key]) => key !== "rooms").map(([key, value]) => [key, control(key, value, abilities)]);
  const rooms = values.rooms && rowsEditor("Room", values.rooms);
  return {
    element: [
      h("div", { class: "tile-fields" }, controls.map(([key, one]) => field(NAMES[key], one))),
      rooms && [h("p", { class: "soft" }, "A room's effects are aa, energy, fighter, research or robot. A route space in no room is a tunnel."), rooms.element],
    ],
    read: () => ({ ...readAll(controls), ...(rooms && { rooms: rooms.read() }) }),
  };
}

// The four numbers that decide a game, large enough to read from across the table.
import { h } from "preact";
import { icon } from "ufs/parts/icons.js";
import { classes, range } from "ufs/parts/parts.js";

/** @param {{board: import("ufs/app/types.d.ts").Board, position: import("ufs/app/types.d.ts").Position}} props */
export function Gauges({ board, position }) {
  const { energy, research, damage, loses_at, rounds_left, mothership } = position;
  const gauge = (id, symbol, name, value, most, { outOf = true, note = "", grave = false } = {}) =>
    h(
      "div",
      { class: classes("gauge", id, grave && "grave") },
      h("dt", {}, icon(symbol), name),
      h(
        "dd",
        {},
        h("strong", { id }, value),
        outOf && h("span", {}, h("span", { class: "unseen" }, " of "), h("span", { "aria-hidden": "true" }, "/"), most),
        note && h("small", {}, note),
        h("div", { class: "cells" }, range(most).map((step) => h("i", { class: step < value ? "full" : null }))),
      ),
    );
  const next = board.research[research];
  return h(
    "dl",
    { class: "gauges" },
    gauge("energy", "energy", "Energy", energy, board.energy_max),
    gauge("research", "research", "Research", research, board.research.length, {
      note: next ? `next costs ${next}` : "",
    }),
    gauge("damage", "damage", "Damage", damage, loses_at, { grave: damage === loses_at - 1 }),
    gauge("rounds-left", "mothership", "Rounds left", rounds_left, rounds_left + mothership, {
      outOf: false,
      grave: rounds_left === 1,
    }),
  );
}

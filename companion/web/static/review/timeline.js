// A game by its rounds, with what the referee said in each.
import { h } from "preact";
import { slider } from "ufs/parts/forms.js";
import { icon } from "ufs/parts/icons.js";
import { button } from "ufs/parts/parts.js";

export const MARKS = {
  ruling: { name: "Ruling", symbol: "warning" },
  doubt: { name: "Question", symbol: "question" },
  warning: { name: "Fault in the film", symbol: "camera" },
};

/** `moves` are the log's lines that stand. `show(number, mark)` goes to a move, or to a mark after it. */
export function Timeline({ moves, marks, at, mark, show }) {
  const roundOf = (number) => moves[Math.min(number, moves.length - 1)].round;
  const flag = (one) =>
    button(icon(MARKS[one.kind].symbol), () => show(one.number, one), {
      class: `flag ${one.kind}`,
      title: one.text,
      "aria-label": `${MARKS[one.kind].name} after move ${one.number}`,
      "aria-pressed": one === mark,
    });
  function part(round) {
    const own = moves.filter((move) => move.round === round);
    const share = Math.min(1, Math.max(0, (at + 1 - own[0].number) / own.length));
    return h(
      "li",
      { style: { flexGrow: own.length } },
      button(round, () => show(own[0].number), {
        class: "round",
        style: { "--share": `${share * 100}%` },
        "aria-label": `Round ${round}`,
        "aria-current": moves[at - 1]?.round === round,
      }),
      marks.filter(({ number }) => roundOf(number) === round).map(flag),
    );
  }
  return moves.length > 0 && h(
    "div",
    { class: "timeline" },
    slider(at, (number) => show(number), 0, moves.length, 1, { "aria-label": "Move" }),
    h("ol", { "aria-label": "Rounds" }, [...new Set(moves.map(({ round }) => round))].map(part)),
  );
}

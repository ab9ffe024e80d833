// The coach's words on the table and set-up pages. It speaks only when it is asked.
import { h } from "preact";
import { useAsked } from "ufs/app/api.js";
import { counted, percent, sentence } from "ufs/parts/words.js";

export const rounds = (count) => `${Math.abs(count).toFixed(1)} rounds`;
export const margin = (count) => `${rounds(count)} ${count < 0 ? "short" : "to spare"}`;

/** What the table page says under a hinted move, or one of its alternatives. A phone has room for two lines. */
export const hintNote = (hint) =>
  h("span", { class: "hint-note" }, `Coach: ${margin(hint.margin)}. ${sentence([hint.reason])}`);

/** @returns {import("ufs/app/types.d.ts").Shape[]} a move that is not made yet: its die or room, and what it shifts */
export function supposed({ move, taps, motions }, tone = undefined, weight = 1) {
  const placing = move.startsWith("place ");
  const marked = placing
    ? [{ path: [taps[1]], die: taps[0] }]
    : taps.filter((tap) => tap.includes(":")).map((spot) => ({ path: [spot] }));
  const arrows = motions.filter(({ piece }) => piece !== "worker").map(({ path }) => ({ path }));
  return [...marked, ...arrows].map((shape) => ({ ...shape, tone, weight }));
}

export function Difficulty({ header }) {
  const rated = useAsked("difficulty", { body: { record: header }, keep: true }).data;
  if (!rated) return null;
  const { win_rate, games, grade, basis, own_games, steps } = rated;
  const why = basis === "history"
    ? `By your last ${counted(own_games, "game")}, you would win about ${percent(win_rate)} of these.`
    : games
    ? `Computer players of ordinary strength won ${percent(win_rate)} of ${games} games on these tiles.`
    : `Computer players of ordinary strength would win about ${percent(win_rate)}, by an estimate.`;
  return h("p", {}, h("b", {}, `Difficulty: ${grade}.`), ` ${why} In the rulebook's steps it counts ${steps}.`);
}

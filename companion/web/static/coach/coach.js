// The coach's words on the table and set-up pages. It speaks only when it is asked.
import { h } from "preact";
import { useAsked } from "ufs/app/api.js";
import { folded, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { counted, percent, sentence } from "ufs/parts/words.js";

export const rounds = (count) => `${Math.abs(count).toFixed(1)} rounds`;

/** What a slip did for the player, as in "gave you 0.6 rounds". */
export function worth(slip) {
  if (!slip.mattered) return "made no real difference";
  return `${slip.worth > 0 ? "gave" : "cost"} you ${rounds(slip.worth)}`;
}

export const marginExplained = () =>
  folded(
    "What do the rounds mean?",
    soft(
      "The coach measures a position in rounds to spare: how many rounds it expects to have left before the " +
        "mothership arrives, if it plays on and wins. Each hit that the city could still take adds a fifth of a " +
        "round, and below 0 it expects to lose. A move that costs one round is as bad as losing a whole round.",
    ),
  );

/** Asks a route of the coach's again and again, until its `progress` is 1. */
export function useCoachsWork(path) {
  const [{ finished }, set] = usePage({ finished: null });
  const asked = useAsked(!finished && path, { every: 1000 });
  if (asked.data?.progress >= 1) set({ finished: asked.data });
  return { known: finished ?? asked.data, done: finished !== null, error: asked.error };
}

/** What the table page says under a hinted move, or one of its alternatives. A phone has room for two lines. */
export const hintNote = (hint) =>
  h("span", { class: "hint-note" }, `Coach: ${hint.standing}. ${sentence([hint.reason])}`);

/**
 * Draws a move that is not made yet: its die or room, and the way that each piece would go.
 * @returns {import("ufs/app/types.d.ts").Shape[]}
 */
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

// A game's analysis, in its review: the margin, marks on the moves, and the way to puzzles and variations.
import { h } from "preact";
import { useAsked } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { rounds, supposed } from "ufs/coach/coach.js";
import { button, folded, panel, problems, row, soft } from "ufs/parts/parts.js";
import { Plot, roundTicks } from "ufs/parts/plots.js";
import { usePage } from "ufs/parts/state.js";
import { capital, sentence, signed } from "ufs/parts/words.js";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const isPuzzle = ({ grade }) => grade === "mistake" || grade === "blunder";
const tenths = (value) => signed(Math.round(value * 10) / 10);

/** It is made when `ask` is called, or at once if it is `wanted`, and again after a correction. */
export function useAnalysis(game, wanted) {
  const [state, set] = usePage({ asked: wanted, found: null, revision: -1 });
  const found = state.revision === game.revision ? state.found : null;
  const { data, error } = useAsked(state.asked && !found && `games/${game.id}/analysis`, {
    every: 250,
    version: game.revision,
  });
  if (data?.progress >= 1) set({ found: data, revision: game.revision });
  const poor = (number) => found?.choices.find((choice) => choice.number === number && choice.better);
  return { asked: state.asked, found, error, progress: data?.progress, poor, ask: () => set({ asked: true }) };
}

const better = ({ better }) => [h("b", {}, `Better: ${better.words}. `), sentence([better.reason])];

/** What the stepper shows of the choice with that number. */
export function annotation({ poor }, number) {
  const choice = poor(number);
  return choice && {
    sign: h("abbr", { class: `grade ${choice.grade}`, title: capital(choice.grade) }, SIGNS[choice.grade]),
    note: h("p", { class: "hint-note" }, `${capital(choice.grade)}: it cost ${rounds(choice.cost)}. `, better(choice)),
    shapes: supposed(choice.better.outcome, "hint"),
  };
}

function findings({ margin, luck, skill, choices, costliest, error_per_choice }, shared, show, solve) {
  const span = (values) => ({ low: Math.floor(Math.min(0, ...values)), high: Math.ceil(Math.max(0.1, ...values)) });
  const decision = (choice) =>
    h(
      "li",
      {},
      `Round ${choice.round}: ${choice.words}. It cost ${rounds(choice.cost)}.`,
      row(isPuzzle(choice) && button("Find a better move", () => solve(choice.number))),
      folded("The coach's move", h("p", {}, better(choice)), button("Show it on the board", () => show(choice.number))),
    );
  return [
    h(Plot, { ...shared, ...span(margin), title: "Rounds to spare, by round", lines: { "rounds to spare": margin } }),
    h(Plot, {
      ...shared,
      ...span([...luck, ...skill]),
      title: "Rounds gained so far",
      lines: { luck, choices: skill },
      height: 100,
    }),
    h(
      "p",
      {},
      `In rounds, the dice gave ${tenths(luck.at(-1))} and your choices ${tenths(skill.at(-1))}.`,
      choices.length > 0 &&
        ` Each of your ${choices.length} real choices cost ${error_per_choice.toFixed(2)} on average.`,
    ),
    costliest.length
      ? h("ol", { class: "costly" }, costliest.map(decision))
      : h("p", {}, "The coach would have done no better."),
    soft("In the log, ?! marks an inaccuracy, ? a mistake and ?? a blunder."),
  ];
}

/** The number of the puzzle that follows that move, if any. */
export const puzzleAfter = ({ found }, number) => found?.choices.find((c) => c.number > number && isPuzzle(c))?.number;

/** `at` is the number of the move that is shown. `show`, `solve` and `vary` each take the number of a move. */
export function coachPanel(game, { positions }, analysis, { at, show, solve, vary }) {
  const { asked, found, error, progress, ask } = analysis;
  const first = puzzleAfter(analysis, 0);
  return panel(
    "Coach",
    found
      ? findings(found, { ticks: roundTicks(positions), at, pick: show, write: tenths }, show, solve)
      : error
      ? problems([error.message])
      : asked
      ? h("progress", { max: 1, value: progress, "aria-label": "Analysis" })
      : game.moves > 0 && row(button("Analyse", ask, { class: "primary" })),
    row(
      first && button("Learn from my mistakes", () => solve(first), { class: "primary" }),
      positions[at].status === "playing" && [
        button("Try a variation", () => vary(at)),
        button("Try again from here", () => toTable(`games/${game.id}/practice`, { number: at })),
      ],
    ),
  );
}

// A game's analysis, in its review: the margin, marks on the moves, and the way to puzzles and variations.
import { h } from "preact";
import { useAsked } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { annotationOf, findings, isPuzzle } from "ufs/coach/findings.js";
import { button, panel, problems, row } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

/** The analysis is made when `ask` is called, or at once if it is `wanted`, and again after a correction. */
export function useAnalysis(game, wanted) {
  const [state, set] = usePage({ asked: wanted, found: null, revision: -1 });
  const found = state.revision === game.revision ? state.found : null;
  const { data, error } = useAsked(state.asked && !found && `games/${game.id}/analysis`, {
    every: 250,
    version: game.revision,
  });
  if (data?.progress >= 1) set({ found: data, revision: game.revision });
  return { asked: state.asked, found, error, progress: data?.progress, ask: () => set({ asked: true }) };
}

/** What the stepper shows of the move with that number. */
export const annotation = ({ found }, number) => annotationOf(found, number);

/** The number of the puzzle that follows that move, if any. */
export const puzzleAfter = ({ found }, number) => found?.choices.find((c) => c.number > number && isPuzzle(c))?.number;

/** `at` is the number of the move that is shown. `show`, `solve` and `vary` each take the number of a move. */
export function coachPanel(game, { positions }, analysis, { at, show, solve, vary }) {
  const { asked, found, error, progress, ask } = analysis;
  const first = puzzleAfter(analysis, 0);
  return panel(
    "Coach",
    found
      ? findings(found, positions, { at, show, solve })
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

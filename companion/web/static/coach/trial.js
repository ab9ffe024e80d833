// Trying moves on the review's board, as a variation or a puzzle. The game itself is not touched.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { hintNote, marginExplained, rounds, supposed } from "ufs/coach/coach.js";
import { awaited, button, problems, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { sentence } from "ufs/parts/words.js";
import { TrialBoard } from "ufs/review/trial-board.js";

/** It starts after the move with that `number`. */
export function Variation({ game, board, number, leave }) {
  const [{ moves, hint }, set] = usePage({ moves: [], hint: false });
  const path = `games/${game.id}/variation`;
  const asked = useAsked(path, { body: { number, moves } });
  const advised = useAsked(hint && path, { body: { number, moves, hint } }); // apart, so that the taps so far stay
  const here = asked.data;
  if (!here) return [h("div", { class: "board" }), stack(awaited(asked), button("Back to the game", leave))];
  const go = (moves) => set({ moves, hint: false });
  async function roll() {
    const rolled = await tell(path, { number, moves, roll: true });
    if (rolled) go(rolled.line.map(({ move }) => move));
  }
  const best = advised.data?.hint;
  const advice = [best, ...best?.alternatives ?? []].filter((one) => one?.move);
  return h(
    TrialBoard,
    {
      title: "A variation",
      gameId: game.id,
      number,
      board,
      here,
      shapes: advice.flatMap((one, rank) => supposed(one.outcome, "hint", rank ? 0.2 : 1)),
      play: (move) => go([...moves, move]),
    },
    row(
      button("Back to the game", leave),
      button("Take back", () => go(moves.slice(0, -1)), { disabled: !moves.length }),
      here.position.status === "playing" &&
        (here.position.roll_due
          ? button("Roll for me", roll, { class: "primary" })
          : button("Hint", () => set({ hint: true }))),
    ),
    h("ol", { class: "line", start: number + 1 }, here.line.map(({ headline }) => h("li", {}, headline))),
    here.position.status !== "playing" && h("p", {}, h("b", {}, `This way the game is ${here.position.status}.`)),
    hint && !advised.data && awaited(advised),
    advice.map((one) => h("p", {}, h("b", {}, `${one.words}. `), hintNote(one))),
    advice.length > 1 && marginExplained(),
  );
}

/** `number` is that of the poor move. `next` goes on to another puzzle, if there is one. */
export function Puzzle({ game, board, number, next, leave }) {
  const [{ marked }, set] = usePage({ marked: null });
  const asked = useAsked(`games/${game.id}/variation`, { body: { number: number - 1 } });
  if (!asked.data) return [h("div", { class: "board" }), stack(awaited(asked), button("Back to the game", leave))];
  const attempt = async (move) => set({ marked: await tell(`games/${game.id}/puzzles/${number}`, { move }) });
  const { solved, cost, answer, played } = marked ?? {};
  return h(
    TrialBoard,
    {
      title: "Find a better move",
      gameId: game.id,
      number: number - 1,
      board,
      here: asked.data,
      shapes: answer ? supposed(answer.outcome, "hint") : [],
      play: !answer && attempt,
    },
    h(
      "div",
      { role: "status" },
      answer
        ? [
          h(
            "p",
            { class: "hint-note" },
            h("b", {}, solved && "Solved. ", `The coach's move: ${answer.words}. `),
            sentence([answer.reason]),
          ),
          soft(`In the game: ${played.words}, which cost ${rounds(played.cost)}.`),
        ]
        : marked
        ? problems([`That costs ${rounds(cost)}. Try another.`])
        : soft("You lost ground here. Any move that is nearly as good as the best one solves it."),
    ),
    row(
      button("Back to the game", leave),
      !answer && button("Show the answer", () => attempt(null)),
      next && button("Next puzzle", next, { class: answer ? "primary" : null }),
    ),
  );
}

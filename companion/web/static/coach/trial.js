// Trying moves on the review's board, as a variation or a puzzle. The game itself is not touched.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { Board } from "ufs/board/board.js";
import { Gauges } from "ufs/board/gauges.js";
import { dieIcon } from "ufs/board/pieces.js";
import { hintNote, marginExplained, rounds, supposed } from "ufs/coach/coach.js";
import { field, select } from "ufs/parts/forms.js";
import { awaited, button, panel, problems, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { sentence } from "ufs/parts/words.js";
import { afterTap, choiceOf, hand, isDie, narrowed, placesFor, UNTOUCHED } from "ufs/play/choosing.js";

/** The board, and a panel that chooses a move by taps or from a list. `play(option)` makes it. */
function Chooser({ title, board, here: { position, legal, line }, shapes = [], play, children = null }) {
  const [{ choice }, set] = usePage({ choice: UNTOUCHED });
  const chosen = narrowed(position, legal, choice);
  const { shown, placing, taps } = chosen;
  const tap = (spot) => set({ choice: afterTap(position, legal, choice, spot) });
  const spots = (taps) => taps.filter((tap) => !isDie(tap));
  const picking = { pick: tap, open: spots(placing ? placesFor(legal, taps[0]) : chosen.open), chosen: spots(taps) };
  const inHand = (face) =>
    button(dieIcon(face, board), () => tap(face), {
      class: "in-hand",
      "data-die": face,
      "aria-pressed": taps.includes(face),
    });
  const listed = (move) => set({ choice: move ? choiceOf(legal.find((option) => option.move === move)) : UNTOUCHED });
  const choosing = play && legal.length > 0;
  return [
    h(Board, {
      board,
      position,
      picking: choosing ? picking : undefined,
      shapes: shown && choosing ? supposed(shown) : shapes,
      motions: line.at(-1)?.motions,
    }),
    stack(
      panel(
        title,
        h(
          "div",
          { class: "stack tight trial" },
          children,
          choosing && [
            h("p", {}, position.next),
            placing && h("div", { class: "pick" }, hand(position, legal).map(inHand)),
            field(
              "Or choose from all",
              select([["", ""], ...legal.map(({ move, headline }) => [move, headline])], shown?.move, listed),
            ),
            h(
              "p",
              { class: "where", "aria-live": "polite" },
              shown && [h("b", {}, `${shown.headline}. `), shown.story.join(" ")],
            ),
            button("Make this move", async () => (await play(shown), set({ choice: UNTOUCHED })), {
              class: "primary",
              disabled: !shown,
            }),
          ],
        ),
      ),
      h(Gauges, { board, position }),
    ),
  ];
}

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
    Chooser,
    {
      title: "A variation",
      board,
      here,
      shapes: advice.flatMap((one, rank) => supposed(one.outcome, "hint", rank ? 0.2 : 1)),
      play: ({ move }) => go([...moves, move]),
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
    Chooser,
    {
      title: "Find a better move",
      board,
      here: asked.data,
      shapes: answer ? supposed(answer.outcome, "hint") : [],
      play: !answer && (({ move }) => attempt(move)),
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

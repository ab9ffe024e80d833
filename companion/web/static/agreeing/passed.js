// A ruling that play has passed. It keeps its answers, but leaves the board and the tracks in view.
import { h } from "preact";
import { rulingAnswers } from "ufs/agreeing/answers.js";
import { button } from "ufs/parts/parts.js";
import { capital, counted } from "ufs/parts/words.js";

const SHOWN_FOR = 10; // moves, after which it is only under More, so that the sky gets its room back

export const movesAgo = ({ moves_ago }) => (moves_ago ? `${counted(moves_ago, "move")} ago` : "Just now");

/** The latest one, while it is recent. @param {import("ufs/app/types.d.ts").Game} game */
export const recentlyPassed = (game) => game.passed.findLast(({ moves_ago }) => moves_ago <= SHOWN_FOR);

export function passedCard(game, ruling, open, show) {
  return h(
    "section",
    { key: ruling.id, class: "passed-ruling", "aria-label": "A ruling that play has passed" },
    h("p", {}, h("b", {}, `${movesAgo(ruling)}: `), `${ruling.name}. `, button("Show", show, { class: "inline" })),
    h("div", { class: "ways-to-agree" }, rulingAnswers(game, ruling, open)),
  );
}

/** All that the player has not answered, the latest first. */
export function PassedList({ game, open, show }) {
  function choice(ruling) {
    const choose = () => {
      show(ruling.id);
      open("");
    };
    return button([capital(ruling.name), h("small", {}, movesAgo(ruling))], choose);
  }
  return h("div", { class: "choices" }, game.passed.toReversed().map(choice));
}

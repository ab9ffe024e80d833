// How the player's choices go over their recent games.
import { h } from "preact";
import { marginExplained, rounds, useCoachsWork } from "ufs/coach/coach.js";
import { awaited, grid, linkButton, panel, soft } from "ufs/parts/parts.js";
import { Plot } from "ufs/parts/plots.js";
import { counted } from "ufs/parts/words.js";

function trend(games) {
  const errors = games.map((game) => game.error_per_choice);
  return h(Plot, {
    title: "Rounds lost for each real choice, game by game",
    lines: { choices: errors },
    ticks: games.map((_, place) => [place, place + 1]),
    high: Math.ceil(Math.max(0.1, ...errors) * 10) / 10,
    write: (value) => value.toFixed(2),
    at: games.length - 1,
    pick: (place) => (location.hash = `review/${games[place].id}`),
  });
}

function habit({ kind, name, advice, count, games, cost }, puzzles) {
  const puzzle = puzzles.find((one) => one.kind === kind);
  return h(
    "li",
    {},
    h("b", {}, `${name}. `),
    `${counted(count, "time")} in ${counted(games, "game")}, for ${rounds(cost)} in all.`,
    soft(advice),
    puzzle && linkButton("Solve one", `#review/${puzzle.game}-${puzzle.number}`),
  );
}

function findings({ error_per_choice, games, habits, puzzles }) {
  const played = games.filter(({ choices }) => choices);
  const line = ({ id, name, title, status, error_per_choice, grades }) => [
    h("a", { href: `#review/${id}` }, name || title),
    status,
    error_per_choice.toFixed(2),
    grades.mistake + grades.blunder,
  ];
  return [
    panel(
      "Your choices",
      h("p", {}, "Each real choice cost you ", h("b", {}, `${error_per_choice.toFixed(2)} rounds`), " on average."),
      marginExplained(),
      played.length > 1 && trend(played.toReversed()),
      grid(["Game", "Result", "For each choice", "Mistakes"], played.map(line)),
    ),
    habits.length > 0 &&
    panel("What costs you most", h("ol", { class: "costly" }, habits.map((one) => habit(one, puzzles)))),
  ];
}

export function ProgressPage() {
  const { known, done, error } = useCoachsWork("progress");
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Your progress"),
    !known ? awaited({ error }) : [
      !done && h("progress", { max: 1, value: known.progress, "aria-label": "Analysing your games" }),
      known.error_per_choice !== null
        ? findings(known)
        : done && soft("Finish a game, and the coach will go through it."),
    ],
  );
}

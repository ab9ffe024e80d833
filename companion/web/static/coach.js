// The coach's parts of the pages. It speaks only when it is asked.
import { ask, whileShown } from "./api.js";
import { button, fill, h, panel, percent, problems, sentence } from "./dom.js";
import { toTable } from "./game-actions.js";
import { plot, roundTicks } from "./plots.js";

// Rounding must not promise a result that the dice can still change.
const chance = (share) => (share > 0.99 && share < 1 ? "over 99%" : percent(share));
const points = (share) => `${share > 0 ? "+" : ""}${Math.round(share * 100)}`;

// `hint` is the one taken in this position, if any. `preview(move)` shows it on the board and strip.
export function hintPanel(game, hint, { take, preview, play }) {
  if (game.phase === "over" || (game.roll_due && !game.provisional_roll)) return null;
  if (!hint) return button("Hint", take);
  if (!hint.move) return h("p", { class: "soft" }, `The dice were not seen, so there is no hint. The win chance is ${percent(hint.win_chance)}.`);
  const option = ({ move, win_chance, reason }, rank) => {
    const show = () => preview(move);
    const label = [h("code", {}, move), ` ${chance(win_chance)} to win`, h("small", {}, sentence([reason]))];
    return button(label, () => play(move), { class: !rank && "best", onmouseenter: show, onfocus: show });
  };
  return h("div", { class: "choices hints" }, [hint, ...hint.alternatives].map(option));
}

// `show(number)` goes to a move, and `mark(number)` hears which one is shown.
export function analysisPanel(game, { positions }, show) {
  const body = h("div");
  const again = (number) => button("Try again from here", () => toTable(`games/${game.id}/practice`, { number }));
  const here = h("p");
  let [plots, at] = [[], 0];

  function mark(number) {
    at = number;
    plots.forEach((one) => one.mark(at));
    fill(here, positions[at].status === "playing" && again(at));
  }

  function draw({ win_chance, luck, skill, costliest }) {
    const shared = { ticks: roundTicks(positions), pick: show };
    const reach = Math.max(0.2, Math.ceil(Math.max(...[...luck, ...skill].map(Math.abs)) * 5) / 5);
    plots = [
      plot({ ...shared, title: "The win chance by round", lines: { "win chance": win_chance }, high: 1, write: percent }),
      plot({ ...shared, title: "Points of win chance so far", lines: { luck, choices: skill }, low: -reach, high: reach, write: points, height: 100 }),
    ];
    const decision = ({ number, round, move, cost, better }) => h(
      "li",
      {},
      `Round ${round}: `, h("code", {}, move), ` cost ${Math.max(1, Math.round(cost * 100))} points. Better was `, h("code", {}, better.move), ". ",
      h("span", { class: "soft" }, sentence([better.reason])),
      h("div", { class: "row" }, button("Show the position", () => show(number - 1)), again(number - 1)),
    );
    fill(
      body,
      plots,
      h("p", {}, `In points of win chance, the dice gave ${points(luck.at(-1))} and your choices ${points(skill.at(-1))}.`),
      costliest.length ? h("ol", { class: "costly" }, costliest.map(decision)) : h("p", {}, "The coach would have done no better."),
    );
    mark(at);
  }

  function analyse() {
    const bar = h("progress", { max: 1, "aria-label": "Analysis" });
    fill(body, bar);
    whileShown(bar, 250, () => ask(`games/${game.id}/analysis`).then(
      (answer) => (answer.progress < 1 ? (bar.value = answer.progress) : draw(answer)),
      (error) => fill(body, problems([error.message]), button("Analyse", analyse)),
    ));
  }

  fill(body, game.moves > 0 && button("Analyse", analyse, { class: "primary" }));
  return { element: panel("Coach", body, here), mark };
}

export async function difficultyOf(header) {
  const { win_rate, games, grade } = await ask("difficulty", { record: header });
  return [h("b", {}, `Difficulty: ${grade}.`), games ? ` The coach won ${percent(win_rate)} of ${games} games on these tiles.` : ` The coach puts its own chance at ${percent(win_rate)}.`];
}

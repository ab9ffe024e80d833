// The coach's parts of the pages. It speaks only when it is asked.
import { h } from "preact";
import { useAsked } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { button, panel, problems, row } from "ufs/parts/parts.js";
import { Plot, roundTicks } from "ufs/parts/plots.js";
import { usePage } from "ufs/parts/state.js";
import { percent, sentence } from "ufs/parts/words.js";

// Rounding must not promise a result that the dice can still change.
const chance = (share) => (share > 0.99 && share < 1 ? "over 99%" : percent(share));
const points = (share) => `${share > 0 ? "+" : ""}${Math.round(share * 100)}`;

/** What the table page says under a hinted move, or one of its alternatives. A phone has room for two lines. */
export const hintNote = ({ win_chance, reason }) =>
  h("span", { class: "hint-note" }, `Coach: ${chance(win_chance)} to win. ${sentence([reason])}`);

function findings({ win_chance, luck, skill, costliest }, shared, show, again) {
  const reach = Math.max(0.2, Math.ceil(Math.max(...[...luck, ...skill].map(Math.abs)) * 5) / 5);
  const decision = ({ number, round, move, cost, better }) =>
    h(
      "li",
      {},
      `Round ${round}: `,
      h("code", {}, move),
      ` cost ${Math.max(1, Math.round(cost * 100))} points. Better was `,
      h("code", {}, better.move),
      ". ",
      h("span", { class: "soft" }, sentence([better.reason])),
      row(button("Show the position", () => show(number - 1)), again(number - 1)),
    );
  return [
    h(Plot, {
      ...shared,
      title: "The win chance by round",
      lines: { "win chance": win_chance },
      high: 1,
      write: percent,
    }),
    h(Plot, {
      ...shared,
      title: "Points of win chance so far",
      lines: { luck, choices: skill },
      low: -reach,
      high: reach,
      write: points,
      height: 100,
    }),
    h(
      "p",
      {},
      `In points of win chance, the dice gave ${points(luck.at(-1))} and your choices ${points(skill.at(-1))}.`,
    ),
    costliest.length
      ? h("ol", { class: "costly" }, costliest.map(decision))
      : h("p", {}, "The coach would have done no better."),
  ];
}

/** `at` is the number of the move that is shown, and `show(number)` goes to another. */
export function Analysis({ game, review: { positions }, at, show }) {
  const [{ asked, found }, set] = usePage({ asked: false, found: null });
  const { data, error } = useAsked(asked && !found && `games/${game.id}/analysis`, { every: 250 });
  if (data?.progress >= 1) set({ found: data });
  const again = (number) => button("Try again from here", () => toTable(`games/${game.id}/practice`, { number }));
  return panel(
    "Coach",
    found
      ? findings(found, { ticks: roundTicks(positions), at, pick: show }, show, again)
      : error
      ? problems([error.message])
      : asked
      ? h("progress", { max: 1, value: data?.progress, "aria-label": "Analysis" })
      : game.moves > 0 && button("Analyse", () => set({ asked: true }), { class: "primary" }),
    positions[at].status === "playing" && h("p", {}, again(at)),
  );
}

export function Difficulty({ header }) {
  const rated = useAsked("difficulty", { body: { record: header }, keep: true }).data;
  if (!rated) return null;
  const { win_rate, games, grade } = rated;
  return h(
    "p",
    {},
    h("b", {}, `Difficulty: ${grade}.`),
    games
      ? ` The coach won ${percent(win_rate)} of ${games} games on these tiles.`
      : ` The coach puts its own chance at ${percent(win_rate)}.`,
  );
}

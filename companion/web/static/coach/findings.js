// What an analysis found. It asks the server nothing, so an exported page shows it too.
import { h } from "preact";
import { marginExplained, rounds, supposed, worth } from "ufs/coach/coach.js";
import { button, folded, row, soft } from "ufs/parts/parts.js";
import { Plot, roundTicks } from "ufs/parts/plots.js";
import { capital, counted, sentence, signed } from "ufs/parts/words.js";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const tenths = (value) => signed(Math.round(value * 10) / 10);
const better = ({ better }) => [h("b", {}, `Better: ${better.words}. `), sentence([better.reason])];

export const isPuzzle = ({ grade }) => grade === "mistake" || grade === "blunder";

/** What the stepper shows of the move with that number, if it was a poor choice or a slip. */
export function annotationOf(found, number) {
  const slip = found?.slips.find((slip) => slip.number === number);
  if (slip) return { note: h("p", { class: "hint-note" }, `Coach: this slip ${worth(slip)}.`) };
  const choice = found?.choices.find((choice) => choice.number === number && choice.better);
  return choice && {
    sign: h("abbr", { class: `grade ${choice.grade}`, title: capital(choice.grade) }, SIGNS[choice.grade]),
    note: h("p", { class: "hint-note" }, `${capital(choice.grade)}: it cost ${rounds(choice.cost)}. `, better(choice)),
    shapes: supposed(choice.better.outcome, "hint"),
  };
}

function plots({ margin, luck, skill, slipped, slips }, shared) {
  const span = (values) => ({ low: Math.floor(Math.min(0, ...values)), high: Math.ceil(Math.max(0.1, ...values)) });
  const causes = { luck, choices: skill, ...(slips.length > 0 && { slips: slipped }) };
  return [
    h(Plot, { ...shared, ...span(margin), title: "Rounds to spare, by round", lines: { "rounds to spare": margin } }),
    marginExplained(),
    h(Plot, {
      ...shared,
      ...span(Object.values(causes).flat()),
      title: "Rounds gained so far",
      lines: causes,
      height: 100,
    }),
  ];
}

function summary({ luck, skill, slipped, slips, choices, error_per_choice }) {
  return h(
    "p",
    {},
    `In rounds, the dice gave ${tenths(luck.at(-1))} and your choices ${tenths(skill.at(-1))}.`,
    slips.length > 0 && ` Slips gave ${tenths(slipped.at(-1))}.`,
    choices.length > 0 &&
      ` You had ${counted(choices.length, "real choice")}, at a cost of ${error_per_choice.toFixed(2)} each.`,
  );
}

/** `at` is the number of the move that is shown. `show` and `solve` each take the number of a move. */
export function findings(found, positions, { at, show, solve = undefined }) {
  const decision = (choice) =>
    h(
      "li",
      {},
      `Round ${choice.round}: ${choice.words}. It cost ${rounds(choice.cost)}.`,
      solve && isPuzzle(choice) && row(button("Find a better move", () => solve(choice.number))),
      folded("The coach's move", h("p", {}, better(choice)), button("Show it on the board", () => show(choice.number))),
    );
  const slipped = (slip) =>
    h("li", {}, `Round ${slip.round}: ${slip.name} ${worth(slip)}. `, button("Show the slip", () => show(slip.number)));
  return [
    plots(found, { ticks: roundTicks(positions), at, pick: show, write: tenths }),
    summary(found),
    found.costliest.length
      ? h("ol", { class: "costly" }, found.costliest.map(decision))
      : h("p", {}, "The coach would have chosen no better."),
    found.slips.length > 0 && h("ul", { class: "costly slips", "aria-label": "Slips" }, found.slips.map(slipped)),
    soft("In the log, ?! marks an inaccuracy, ? a mistake and ?? a blunder."),
  ];
}

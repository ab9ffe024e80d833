// Stepping through a game, in the dashboard and in an exported page.
import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Board } from "ufs/board/board.js";
import { Gauges } from "ufs/board/gauges.js";
import { dieIcon } from "ufs/board/pieces.js";
import { Log } from "ufs/parts/log.js";
import { button, classes, panel, problems, row, soft, stack } from "ufs/parts/parts.js";
import { Plot, roundTicks } from "ufs/parts/plots.js";
import { usePage } from "ufs/parts/state.js";
import { MARKS, Timeline } from "ufs/review/timeline.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const FATES = { "put right": "It was put right.", overruled: "You overruled it." };

export const resultOf = (game) =>
  game.status !== "playing"
    ? `${game.status} in round ${game.round}`
    : `${game.abandoned ? "abandoned" : "unfinished"}, round ${game.round}`;

/** The log's line for each move that stands, in the order of play. */
export const linesOf = ({ moves, log }) => moves.map((move) => ({ ...log[move.entry], ...move }));

/** For a placement, the dice that there were to choose from. */
function diceAt({ board, positions }, line) {
  const placed = line?.move.startsWith("place ") && line.taps[0];
  const { phase, unplaced, roll_due, workers } = positions[(line?.number ?? 0) - Number(!!placed)];
  const [name, dice] = phase === "dice"
    ? [roll_due ? "To roll" : "In hand", unplaced.map((die) => (roll_due ? `${die[0]}?` : die))]
    : ["Still at work", workers.map(({ die }) => die)];
  const chosen = placed ? dice.indexOf(dice.includes(placed) ? placed : `${placed[0]}?`) : -1;
  return h(
    "p",
    { class: "dice-at" },
    dice.length > 0 && h("small", {}, name),
    dice.map((die, i) => h("span", { class: classes(i === chosen && "chosen"), "data-die": die }, dieIcon(die, board))),
  );
}

/** @returns {import("ufs/app/types.d.ts").Shape[]} */
function shapesAt(line, mark) {
  if (!mark) return (line?.motions ?? []).map(({ path }) => ({ path }));
  const paths = [...(mark.spots ?? []).map((spot) => [spot]), ...(mark.arrows ?? [])];
  return paths.map((path) => ({ path, tone: mark.kind === "ruling" ? "fault" : "hint" }));
}

function words(line, mark, last, rules) {
  if (!mark) {
    return [
      h("b", {}, line ? `Move ${line.number} of ${last}: ${line.headline}` : "The set-up"),
      soft(line?.story.join(" ")),
    ];
  }
  return [
    h("b", { class: "problem" }, `${MARKS[mark.kind].name} after move ${mark.number}`),
    h(
      "p",
      {},
      mark.text,
      " ",
      FATES[mark.fate],
      " ",
      rules && mark.rule && h("a", { href: `#rules/${mark.rule}` }, "The rule"),
    ),
  ];
}

/**
 * `photo(entry)` gives a picture's address. Three functions of `(at, show, mark)` add to the page: `notices` above the
 * steps, `actions` for the move that is shown, and `extras` below. `annotate(number)` may give a move a `sign`, a
 * `note` and `shapes`. A `trial` takes the place of the board and the steps for a while.
 */
export function Stepper(
  {
    review,
    photo,
    extras,
    notices = undefined,
    actions = undefined,
    annotate = undefined,
    trial = null,
    rules = false,
  },
) {
  const { board, positions, log } = review;
  const [{ wanted, marked }, set] = usePage({ wanted: Infinity, marked: null });
  const [moves, last] = [linesOf(review), positions.length - 1];
  const at = Math.min(wanted, last);
  const show = (number, mark = null) => set({ wanted: Math.max(number, 0), marked: mark?.entry });
  useLayoutEffect(() => {
    function step(event) {
      if (
        trial || !(event.key in STEP_KEYS) || event.altKey || event.target.closest("input, textarea, select, dialog")
      ) return;
      event.preventDefault();
      show(at + STEP_KEYS[event.key]);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });

  const [position, line] = [positions[at], moves[at - 1]];
  const mark = review.marks.find(({ entry }) => entry === marked);
  const noted = mark ? null : annotate?.(at);
  const shapes = [...shapesAt(line, mark), ...noted?.shapes ?? []];
  const warnings = review.marks.filter(({ kind }) => kind === "warning");
  const marks = review.marks.filter(({ kind, number }) => kind !== "warning" || number > 0);
  const saidAfter = (number) => marks.filter((one) => one.number === number).map(({ entry }) => log[entry]);
  const picture = (mark ?? line)?.photo ?? null;
  const lines = Object.fromEntries(
    ["energy", "research", "damage", "mothership"].map((name) => [name, positions.map((state) => state[name])]),
  );
  const high = Math.ceil(Math.max(board.research.length, board.energy_max, ...lines.mothership) / 2) * 2;
  const step = (label, by) => button(label, () => show(at + by));
  const shower = ({ number }) =>
    button("", () => show(number), { class: "whole-row", tabIndex: -1, "aria-label": `Show move ${number}` });
  return h(
    "div",
    { class: "stepper" },
    h(
      "header",
      { class: "stack tight" },
      h("h1", {}, `${review.name || review.title}: ${resultOf({ ...review, ...positions[last] })}`),
      h(
        "p",
        { class: classes("trust", positions[last].validated ? "soft" : "problem") },
        review.name && `${review.title}. `,
        review.trust,
      ),
      problems(warnings.map(({ text }) => text)),
      notices?.(at, show, mark),
    ),
    trial || h(Board, { board, position, motions: line?.motions, moment: at, shapes }),
    !trial && stack(
      h(
        "section",
        { class: "panel stack tight steps", "aria-label": "Step through" },
        h(
          "div",
          { class: "row apart" },
          row(step("Start", -Infinity), step("Back", -1), step("Next", 1), step("End", Infinity)),
          row(actions?.(at, show, mark)),
        ),
        h(Timeline, { moves, marks, at, mark, show }),
        h("div", { class: "where", "aria-live": "polite" }, words(line, mark, last, rules), noted?.note),
        diceAt(review, line),
        picture !== null && h("img", { class: "picture", src: photo(picture), alt: "The table at this move" }),
      ),
      h(Gauges, { board, position }),
      panel(
        "Tracks by round",
        h(Plot, {
          title: "The tracks at the start of each round",
          lines,
          ticks: roundTicks(positions),
          high,
          at,
          pick: show,
        }),
      ),
      panel(
        "Log",
        h(Log, {
          lines: [
            ...saidAfter(0),
            ...moves.flatMap((move) => [{ ...move, sign: annotate?.(move.number)?.sign }, ...saidAfter(move.number)]),
          ],
          rules,
          at,
          more: shower,
        }),
      ),
      extras(at, show, mark),
    ),
  );
}

// Stepping through a game, in the dashboard and in an exported page.
import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Board } from "ufs/board/board.js";
import { Gauges } from "ufs/board/gauges.js";
import { dieIcon } from "ufs/board/pieces.js";
import { Log } from "ufs/parts/log.js";
import { button, classes, panel, problems, row, soft } from "ufs/parts/parts.js";
import { Photo } from "ufs/parts/photo.js";
import { Plot, roundTicks } from "ufs/parts/plots.js";
import { usePage } from "ufs/parts/state.js";
import { MARKS, Timeline } from "ufs/review/timeline.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const FATES = {
  "put right": "It was put right.",
  stood: "It was left as it lay.",
  overruled: "You overruled it.",
  withdrawn: "The referee took it back.",
};
const TRACKS = ["energy", "research", "damage", "mothership"];
const ONE_COLUMN = "(max-width: 46rem)"; // as in review.css

export const resultOf = (game) =>
  game.status !== "playing"
    ? `${game.status} in round ${game.round}`
    : `${game.abandoned ? "abandoned" : "unfinished"}, round ${game.round}`;

/** The log's line for each move that stands, in the order of play. */
export const linesOf = ({ moves, log }) => moves.map((move) => ({ ...log[move.entry], ...move }));

/** The dice that are in play at that move. For a placement, they are those that there were to choose from. */
function diceAt({ board, positions }, line) {
  const placed = line?.move.startsWith("place ") && line.taps[0];
  const number = line?.number ?? 0;
  const { phase, unplaced, roll_due, workers } = positions[placed ? number - 1 : number];
  let [name, dice] = ["In hand", unplaced];
  if (phase !== "dice") [name, dice] = ["Still at work", workers.map(({ die }) => die)];
  else if (roll_due) [name, dice] = ["To roll", unplaced.map(([colour]) => `${colour}?`)];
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

/** Steps with the arrow keys, Home and End, unless a field or a dialog has the keyboard. */
function useStepKeys(stepBy) {
  useLayoutEffect(() => {
    function onKeyDown(event) {
      const taken = event.altKey || event.target.closest("input, textarea, select, dialog");
      if (!stepBy || taken || !(event.key in STEP_KEYS)) return;
      event.preventDefault();
      stepBy(STEP_KEYS[event.key]);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

function tracksPanel({ board, positions }, at, show) {
  const lines = Object.fromEntries(TRACKS.map((name) => [name, positions.map((position) => position[name])]));
  const highest = Math.max(board.research.length, board.energy_max, ...lines.mothership);
  const high = Math.ceil(highest / 2) * 2; // even, so that the middle line has a whole number
  const title = "The tracks at the start of each round";
  return panel("Tracks by round", h(Plot, { title, lines, ticks: roundTicks(positions), high, at, pick: show }));
}

function logPanel(review, marks, { at, show, annotate, rules }) {
  const saidAfter = (number) => marks.filter((mark) => mark.number === number).map(({ entry }) => review.log[entry]);
  const withRemarks = (move) => [{ ...move, sign: annotate?.(move.number)?.sign }, ...saidAfter(move.number)];
  const showButton = ({ number }) =>
    button("", () => show(number), { class: "whole-row", tabIndex: -1, "aria-label": `Show move ${number}` });
  const lines = [...saidAfter(0), ...linesOf(review).flatMap(withRemarks)];
  return panel("Log", h(Log, { lines, rules, at, more: showButton }));
}

/**
 * `photo(entry)` gives a picture's address. Three functions of `(at, show, mark)` add to the page: `notices` about the
 * whole game, `actions` for the move that is shown, and `extras` at the end. `annotate(number)` may give a move a
 * `sign`, a `note` and `shapes`. A `trial` is a board and its controls, which take the place of the steps for a while.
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
  const { board, positions } = review;
  const [{ wanted, marked }, set] = usePage({ wanted: Infinity, marked: null });
  const [moves, last] = [linesOf(review), positions.length - 1];
  const at = Math.min(wanted, last);
  const step = (number, mark = null) => set({ wanted: Math.max(number, 0), marked: mark?.entry });
  /** For the controls that lie below the first screen of a phone, where the board is out of sight. */
  function show(number, mark = null) {
    step(number, mark);
    if (matchMedia(ONE_COLUMN).matches) scrollTo(0, 0);
  }
  useStepKeys(trial ? null : (by) => step(at + by));

  const [position, line] = [positions[at], moves[at - 1]];
  const mark = review.marks.find(({ entry }) => entry === marked);
  const noted = mark ? null : annotate?.(at);
  const shapes = [...shapesAt(line, mark), ...noted?.shapes ?? []];
  const warnings = review.marks.filter(({ kind }) => kind === "warning");
  const marks = review.marks.filter(({ kind, number }) => kind !== "warning" || number > 0);
  const picture = (mark ?? line)?.photo ?? null;
  const stepButton = (label, by) => button(label, () => step(at + by));
  const steps = h(
    "section",
    { class: "panel steps", "aria-label": "Step through" },
    h(
      "div",
      { class: "row apart step-buttons" },
      row(stepButton("Start", -Infinity), stepButton("Back", -1), stepButton("Next", 1), stepButton("End", Infinity)),
      row(actions?.(at, show, mark)),
    ),
    h(Timeline, { moves, marks, at, mark, show: step }),
    h("div", { class: "where", "aria-live": "polite" }, words(line, mark, last, rules), noted?.note),
    diceAt(review, line),
    picture !== null && h(Photo, { src: photo(picture), alt: "The table at this move" }),
  );
  return h(
    "div",
    { class: "stepper" },
    h(
      "div",
      { class: "first-screen" },
      h(
        "header",
        { class: "stack tight" },
        h("h1", {}, `${review.name || review.title}: ${resultOf({ ...review, ...positions[last] })}`),
        h(
          "p",
          { class: classes("trust", review.validated ? "soft" : "problem") },
          review.name && `${review.title}. `,
          review.trust,
        ),
      ),
      trial || [h(Board, { board, position, motions: line?.motions, moment: at, shapes }), steps],
    ),
    h("div", { class: "stack tight notices" }, problems(warnings.map(({ text }) => text)), notices?.(at, show, mark)),
    // It is only hidden during a trial, so that notes which are not saved yet stay as they are.
    h(
      "div",
      { class: "stack details", hidden: !!trial },
      h(Gauges, { board, position }),
      tracksPanel(review, at, step),
      logPanel(review, marks, { at, show, annotate, rules }),
      extras(at, show, mark),
    ),
  );
}

// Stepping through a game, in the dashboard and in an exported page.
import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Board } from "ufs/board/board.js";
import { Gauges } from "ufs/board/gauges.js";
import { arrowsOf } from "ufs/board/shapes.js";
import { Log } from "ufs/parts/log.js";
import { button, classes, panel, row, soft, stack } from "ufs/parts/parts.js";
import { Plot, roundTicks } from "ufs/parts/plots.js";
import { usePage } from "ufs/parts/state.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export const resultOf = (game) =>
  game.status !== "playing"
    ? `${game.status} in round ${game.round}`
    : `${game.abandoned ? "abandoned" : "unfinished"}, round ${game.round}`;

/** `photo(entry)` gives a picture's address, and `extras(at, show)` more panels. */
export function Stepper({ review, photo, extras, rules = false }) {
  const { board, positions, log } = review;
  const [{ wanted }, set] = usePage({ wanted: Infinity });
  const last = positions.length - 1;
  const at = Math.min(wanted, last);
  const show = (number) => set({ wanted: Math.max(number, 0) });
  useLayoutEffect(() => {
    function step(event) {
      if (!(event.key in STEP_KEYS) || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      show(at + STEP_KEYS[event.key]);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });

  const [position, line] = [positions[at], log.find((entry) => entry.number === at)];
  const lines = Object.fromEntries(
    ["energy", "research", "damage", "mothership"].map((name) => [name, positions.map((state) => state[name])]),
  );
  const high = Math.ceil(Math.max(board.research.length, board.energy_max, ...lines.mothership) / 2) * 2;
  const step = (label, by) => button(label, () => show(at + by));
  const shower = ({ number }) => button("Show", () => show(number), { "aria-label": `Show move ${number}` });
  return h(
    "div",
    { class: "stepper" },
    h(Board, { board, position, motions: line?.motions, moment: at, shapes: arrowsOf(line?.motions ?? []) }),
    stack(
      h(
        "div",
        {},
        h("h1", {}, `${review.name || review.title}: ${resultOf({ ...review, ...positions[last] })}`),
        h(
          "p",
          { class: classes("trust", positions[last].validated ? "soft" : "problem") },
          review.name && `${review.title}. `,
          review.trust,
        ),
      ),
      h(Gauges, { board, position }),
      panel(
        "Step through",
        row(step("Start", -Infinity), step("Back", -1), step("Next", 1), step("End", Infinity)),
        h(
          "div",
          { class: "where", "aria-live": "polite" },
          h("b", {}, at ? `Move ${at} of ${last}: ${line.headline}` : "The set-up"),
          soft(line?.story.join(" ")),
        ),
        line?.photo && h("img", { class: "picture", src: photo(line.photo_entry), alt: "The table at this move" }),
      ),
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
      panel("Log", h(Log, { lines: log, rules, at, more: shower })),
      extras(at, show),
    ),
  );
}

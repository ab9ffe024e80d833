// Correcting one move, by touching its die or its space.
import { h } from "preact";
import { useAnswer, useAsked } from "ufs/app/api.js";
import { Board } from "ufs/board/board.js";
import { dieIcon } from "ufs/board/pieces.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { textBox } from "ufs/parts/forms.js";
import { button, folded, problems, range, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { carryOut, foresee, Foreseen } from "ufs/review/mending.js";
import { linesOf } from "ufs/review/stepper.js";

const WAYS = { replace: "Change it", before: "Add one before", after: "Add one after", remove: "Remove it" };

const wordsOf = (move, verb) => (move.startsWith(`${verb} `) ? move.split(" ").slice(1) : []);

function dice(label, faces, chosen, board, pick) {
  const face = (die, i) =>
    button(dieIcon(die, board), () => pick(die), { class: "in-hand", "aria-pressed": i === faces.indexOf(chosen) });
  return h("div", { class: "pick", role: "group", "aria-label": label }, faces.map(face));
}

const facesOf = (die) => range(6, 1).map((value) => die[0] + value);

function rolling(board, position, move, choose) {
  const had = wordsOf(move, "roll");
  const rolled = had.length === position.unplaced.length ? had : position.unplaced.map((die) => `${die[0]}?`);
  const line = (die, i) =>
    dice(`Die ${i + 1}`, facesOf(die), die, board, (face) => choose(`roll ${rolled.with(i, face).join(" ")}`));
  return [soft("Touch what each die showed."), rolled.map(line)];
}

function placing(board, { unplaced }, die, pick) {
  return [
    soft("Touch the die that was placed, or its space on the board."),
    dice("The dice in hand", unplaced, die, board, pick),
    soft("If it was misread, touch what it showed."),
    dice("What it showed", facesOf(die), die, board, pick),
  ];
}

export function Corrector({ game, review, number, photo, close, done }) {
  const { board, positions } = review;
  const old = [...linesOf(review), ...review.aside][number - 1] ?? { move: "" };
  const fresh = (way) => ({ way, move: way === "replace" ? old.move : "", die: "", touched: "" });
  const [{ way, move, die, touched }, set] = usePage(fresh(old.move ? "replace" : "before"));
  const at = number + Number(way === "after");
  const position = positions[at - 1];
  /** @type {import("ufs/app/types.d.ts").Option[]} */
  const options = useAsked(`games/${game.id}/positions/${at - 1}/legal`).data?.moves ?? [];

  const how = way === "replace" || way === "remove" ? way : "insert";
  const asked = { number: at, how, move: move || null, together: true };
  const ready = how === "remove" || (move && !(how === "replace" && move === old.move));
  const { data: foreseen, error } = useAnswer(ready && (() => foresee(game, "corrections", asked)), [asked]);

  const choose = (move) => set({ move, die: "" });
  const places = position.phase === "dice" && !position.roll_due;
  const [placed, space] = wordsOf(move, "place");
  const held = placed ?? (die || position.unplaced[0]);
  const shown = options.find((option) => option.move === move);
  const [placements, others] = [true, false].map((is) =>
    options.filter(({ move }) => move.startsWith("place ") === is)
  );
  const open = places
    ? placements.filter(({ taps }) => taps[0][0] === held[0]).map(({ taps }) => taps[1])
    : others.map(({ taps }) => taps[0]).filter((tap) => tap?.includes(":"));
  const focus = touched || (position.phase === "rooms" && shown?.taps[0]);
  const naming = (spot) => others.filter(({ taps }) => taps.includes(spot));
  function pick(spot) {
    if (places) return set({ move: `place ${held.replace("?", "1")} ${spot.split(":")[1]}`, touched: "" });
    // A second spot narrows the first, as the place of a robot does its room.
    const ways = [...naming(spot).filter(({ taps }) => taps[0] === focus), ...naming(spot)];
    if (ways.length) set({ move: ways[0].move, touched: ways[0].taps[0] });
  }
  const listed = others.filter(({ taps }) => !focus || !taps.length || taps[0] === focus);
  const choice = (option) =>
    button([option.headline, h("small", {}, option.story.join(" "))], () => choose(option.move), {
      key: option.move,
      "aria-pressed": option === shown,
    });

  const editor = [
    position.phase === "dice" && position.roll_due && rolling(board, position, move, choose),
    places && placing(board, position, held, (face) => (space ? choose(`place ${face} ${space}`) : set({ die: face }))),
    position.phase === "rooms" && soft("Touch a die on the board for what its room could do."),
    h("div", { class: "choices" }, listed.map(choice)),
    folded(
      "Type it as a record has it",
      textBox(move, choose, 1000, { "aria-label": "The move", autocapitalize: "none" }),
    ),
  ];
  const ways = Object.entries(WAYS).filter(([one]) => (one === "after" ? number < positions.length : true) && old.move);
  const refusal = error?.message ?? foreseen?.refusal;
  const picture = old.photo ?? null;
  return h(
    Dialog,
    { title: old.move ? `Correct move ${number}: ${old.headline}` : "Add the first move", close },
    h(
      "div",
      { class: "row edits" },
      ways.map(([one, name]) => button(name, () => set(fresh(one)), { "aria-pressed": one === way })),
    ),
    h(
      "div",
      { class: "corrector" },
      h(
        "div",
        { class: "stack tight" },
        how !== "remove" && editor,
        picture !== null && h("img", { class: "picture", src: photo(picture), alt: "The table at this move" }),
      ),
      h(Board, {
        board,
        position,
        shapes: (shown?.motions ?? []).map(({ path }) => ({ path })),
        picking: how === "remove"
          ? undefined
          : { pick, open, chosen: space ? [`base:${space}`] : focus ? [focus] : [] },
      }),
    ),
    h(
      "footer",
      { class: "verdict" },
      h(
        "div",
        { "aria-live": "polite", tabIndex: 0 },
        refusal
          ? problems([refusal])
          : foreseen
          ? h(Foreseen, { foreseen })
          : soft("What would change is shown here first."),
      ),
      button("Correct it", async () => (await carryOut(game, "corrections", asked)) && done(at), {
        class: "primary",
        disabled: !foreseen || !!refusal,
      }),
    ),
  );
}

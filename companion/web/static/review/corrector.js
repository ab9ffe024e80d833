// Correcting one move. It is picked as on the table, in the position before it.
import { h } from "preact";
import { useAnswer } from "ufs/app/api.js";
import { Board } from "ufs/board/board.js";
import { dieName } from "ufs/board/pieces.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { textBox } from "ufs/parts/forms.js";
import { button, folded, problems, soft } from "ufs/parts/parts.js";
import { Photo } from "ufs/parts/photo.js";
import { usePage } from "ufs/parts/state.js";
import { onBoard, Picker, previewShapes } from "ufs/picking/controls.js";
import { usePicking } from "ufs/picking/picking.js";
import { faceRow, rollRows } from "ufs/picking/roll.js";
import { carryOut, foresee, Foreseen } from "ufs/review/mending.js";
import { linesOf } from "ufs/review/stepper.js";

const WAYS = { replace: "Change it", before: "Add one before", after: "Add one after", remove: "Remove it" };
const UNEDITED = { rolled: null, misread: null, typed: null };

/** What follows the verb in the move's line, if it has that verb. */
const wordsOf = (move, verb) => (move.startsWith(`${verb} `) ? move.split(" ").slice(1) : []);

/** Before anything changes, it says what would. `asked` is the request, or null while there is none. */
function Consequences({ game, asked, done }) {
  const { data: foreseen, error } = useAnswer(asked && (() => foresee(game, "corrections", asked)), [asked]);
  const refusal = error?.message ?? foreseen?.refusal;
  let words = foreseen ? h(Foreseen, { foreseen }) : soft("What would change is shown here first.");
  if (refusal) words = problems([refusal]);
  return h(
    "footer",
    { class: "consequences" },
    h("div", { "aria-live": "polite", tabIndex: 0 }, words),
    button("Correct it", async () => (await carryOut(game, "corrections", asked)) && done(asked.number), {
      class: "primary",
      disabled: !foreseen || !!refusal,
    }),
  );
}

/** Chooses the move with that `number`. `old` is the one that it replaces, or "" if it is inserted. */
function Editor({ game, review: { board, positions }, number, old, done }) {
  const position = positions[number - 1];
  const [{ rolled, misread, typed }, set] = usePage(UNEDITED);
  const edit = (changes) => set({ ...UNEDITED, ...changes });
  const oldRoll = wordsOf(old, "roll");
  const first = old && !oldRoll.length ? [`move:${old}`] : [];
  const picking = usePicking({ gameId: game.id, where: { number: number - 1 }, version: game.revision, first });
  const tap = (tapped) => {
    // A misread die may also have stood on another space. Any other tap overrides what was entered before.
    edit({ misread: tapped.startsWith("base:") ? misread : null });
    picking.tap(tapped);
  };
  const tapping = { ...picking, tap };

  const picked = old && !picking.touched ? old : picking.picked.move?.move ?? "";
  const [oldDie] = wordsOf(old, "place");
  const [die, space] = wordsOf(picked, "place");
  const sameDie = oldDie && die === oldDie;
  const wasMisread = !!(sameDie && misread && misread !== oldDie);
  let move = wasMisread ? `place ${misread} ${space}` : picked;
  if (rolled) move = `roll ${rolled.join(" ")}`;
  move = typed ?? move;
  function sayMisread(face) {
    if (!sameDie) picking.tap(`move:${old}`); // it is the die of the log that was misread, not one picked since
    edit({ misread: face });
  }

  const rolls = picking.picked.may_roll && (position.roll_due || !old || oldRoll.length > 0);
  const unrolled = position.unplaced.map(([colour]) => `${colour}?`);
  const dice = rolled ?? (oldRoll.length === unrolled.length ? oldRoll : unrolled);
  const controls = [
    rolls && [soft("Touch what each die showed."), rollRows(dice, board, (rolled) => edit({ rolled }))],
    (!rolls || picking.picked.hand.length > 0) && h(Picker, {
      picking: tapping,
      board,
      position,
      handLabel: oldDie && "Another die was placed",
      instead: wasMisread && `The ${dieName(oldDie, board)} really showed ${misread[1]}, so its roll changes too.`,
    }),
    oldDie && h(
      "div",
      { class: "options" },
      h("span", {}, "It was misread"),
      faceRow("It was misread", oldDie[0], wasMisread && misread, board, sayMisread),
    ),
    folded(
      "Type it as a record has it",
      textBox(move, (typed) => edit({ typed }), 1000, { "aria-label": "The move", autocapitalize: "none" }),
    ),
  ];
  const shapes = wasMisread ? [{ path: [`base:${space}`], die: misread }] : previewShapes(picking);
  const asked = { number, how: old ? "replace" : "insert", move, together: true, misread: wasMisread };
  return [
    h(Board, { board, position, shapes, picking: onBoard(tapping) }),
    h("div", { class: "controls stack tight" }, controls),
    h(Consequences, { game, asked: move && move !== old ? asked : null, done }),
  ];
}

function Remover({ game, review: { board, positions }, number, done }) {
  return [
    h(Board, { board, position: positions[number - 1] }),
    h(Consequences, { game, asked: { number, how: "remove" }, done }),
  ];
}

/** `photo(entry)` gives a picture's address, and `done(number)` hears which move was corrected. */
export function Corrector({ game, review, number, photo, close, done }) {
  const line = [...linesOf(review), ...review.aside][number - 1];
  const [{ way }, set] = usePage({ way: line ? "replace" : "before" });
  // No position is known after a move that is kept aside.
  const stands = number < review.positions.length;
  const ways = Object.entries(WAYS).filter(([one]) => line && (one !== "after" || stands));
  const picture = line?.photo ?? null;
  return h(
    Dialog,
    { title: line ? `Correct move ${number}: ${line.headline}` : "Add the first move", close },
    h(
      "div",
      { class: "corrector" },
      h(
        "div",
        { class: "row edits" },
        ways.map(([one, name]) => button(name, () => set({ way: one }), { "aria-pressed": one === way })),
      ),
      picture !== null && h(Photo, { src: photo(picture), alt: "The table at this move" }),
      h(way === "remove" ? Remover : Editor, {
        key: way,
        game,
        review,
        number: way === "after" ? number + 1 : number,
        old: way === "replace" ? line.move : "",
        done,
      }),
    ),
  );
}

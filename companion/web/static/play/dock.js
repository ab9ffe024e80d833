// What to do next, what the taps so far would do, and the buttons for it.
import { h } from "preact";
import { agreementNote } from "ufs/agreeing/answers.js";
import { hintNote } from "ufs/coach/coach.js";
import { icon } from "ufs/parts/icons.js";
import { button, classes, linkButton, problems, soft } from "ufs/parts/parts.js";
import { shieldLastTap } from "ufs/parts/presses.js";
import { actionButtons, cancelButton, hand, menus, previewWords, toldMove } from "ufs/picking/controls.js";
import { LessonCard } from "ufs/play/teaching.js";
import { mustRoll } from "ufs/play/turn.js";

/**
 * @typedef {object} DockProps
 * @property {import("ufs/app/types.d.ts").Game} game
 * @property {import("ufs/app/types.d.ts").Board} board
 * @property {import("ufs/play/turn.js").Turn} turn
 * @property {import("ufs/play/teaching.js").Lesson | null} lesson
 * @property {import("preact").ComponentChildren[]} troubles
 * @property {boolean} watched whether the camera is following the game
 * @property {(sheet: string) => void} open
 * @property {import("preact").ComponentChildren} passed the card of a ruling that play has passed
 * @property {import("preact").ComponentChildren} [instead] of the buttons
 */

/** @param {DockProps} props */
function preview({ turn: { picking, hints }, open }) {
  const { move, usable_rooms } = picking.shown;
  const forfeitsARoom = move?.move === "end" && usable_rooms.length > 0;
  const hint = hints.find((one) => one.move === move?.move);
  const otherHints = hints.length > 1 && button("Other hints", () => open("hints"), { class: "inline" });
  return [
    ...problems(forfeitsARoom ? ["You can still use a room."] : []),
    ...previewWords(picking),
    hint && h("p", {}, hintNote(hint), " ", otherHints),
  ].filter(Boolean);
}

/** What is said when nothing is picked or amiss. @param {DockProps} props */
function resting({ game, turn, watched, lesson }) {
  if (game.agreement) return agreementNote(game, turn.undo);
  if (watched && !game.moves) return soft("The camera is watching. Play on your board as the rulebook says.");
  const firstDie = game.moves <= 1 && turn.picking.picked.hand.length > 0;
  if (firstDie && !watched && !lesson) return soft("Tap a die, then a space to see what it would do.");
  return game.last && toldMove(game.last, "last");
}

/** While the camera watches the real dice, the app rolls none of its own. @param {DockProps} props */
const appMayRoll = ({ watched, lesson }) => !watched || !!lesson;

/** The ways to roll that the main button does not offer. @param {DockProps} props */
function rollButtons(props) {
  const { game, turn, open } = props;
  const { may_roll, taps } = turn.picking.picked;
  if (!may_roll || taps.length > 0) return [];
  const enter = button("Enter my roll", () => open("roll"));
  if (mustRoll(game)) return appMayRoll(props) ? [enter] : [];
  return appMayRoll(props) ? [button("Roll again", () => turn.change("roll")), enter] : [enter];
}

/** @param {DockProps} props */
function squareButtons({ game, board, turn: { picking }, open }) {
  const { taps, hand: dice, powers } = picking.picked;
  // A die in hand is simply exchanged for another, so a placement needs no Cancel.
  const isPlacing = dice.some(({ tap }) => tap === taps[0]) && !mustRoll(game);
  const cancel = taps.length > 0 && !isPlacing && cancelButton(picking);
  const hasPowers = powers.length > 0 || board.powers.some(({ kind }) => kind === "character" || kind === "scenario");
  if (cancel || !hasPowers || game.phase === "over") return cancel;
  return button(icon("power"), () => open("powers"), {
    class: classes("square", powers.length > 0 && !game.drawing && "usable"),
    "aria-label": "Powers",
  });
}

/** It is always the same button in the same place, so the keyboard's focus stays on it. @param {DockProps} props */
function mainButton(props) {
  const { game, turn, lesson, open } = props;
  const { picked, confirm, tap } = turn.picking;
  const main = (label, work, more = {}) => button(label, work, { class: "primary main", ...more });
  if (game.phase === "over") return linkButton("Review it", `#review/${game.id}`, "primary main");
  if (picked.move) return main("Confirm", confirm);
  if (game.drawing) return main("Draw for me", () => turn.change("roll"));
  if (mustRoll(game) && !picked.taps.length) {
    if (!appMayRoll(props)) return main("Enter my roll", () => open("roll"), { class: "main" });
    return main("Roll for me", () => (lesson?.roll ? turn.send(lesson.roll) : turn.change("roll")));
  }
  if (picked.may_end && (!picked.taps.length || picked.note)) {
    const previewTheEnd = () => {
      shieldLastTap(); // “Confirm” is about to take its place
      tap("move:end");
    };
    return main("End the round", previewTheEnd, { class: classes("main", !picked.usable_rooms.length && "primary") });
  }
  return main("Confirm", () => {}, { disabled: true });
}

/** @param {DockProps} props */
export function Dock(props) {
  const { game, board, turn: { picking }, lesson, troubles, passed, instead } = props;
  const previewed = instead ? [] : preview(props);
  // A move that is shown unasked, because it is the only one, leaves room for the heading and for troubles.
  const previewing = previewed.length > 0 && (picking.touched || picking.shown !== picking.picked);
  let told = previewed.length > 0 ? previewed : resting(props);
  if (troubles.length > 0 && !previewing) told = troubles;

  // The row of buttons has room either for the dice or for these.
  const extraButtons = [...rollButtons(props), ...actionButtons(picking)];
  const hasDice = picking.picked.hand.length > 0;
  const options = [
    menus(picking, board),
    hasDice && extraButtons.length > 0 && h("div", { class: "options" }, extraButtons),
  ];
  const buttons = [
    hand(picking, board),
    h("div", { class: "beside" }, squareButtons(props), !hasDice && extraButtons),
    mainButton(props),
  ];
  return h(
    "section",
    {
      class: classes("dock", previewing && "previewing", lesson && "teaching"),
      "aria-label": "Your move",
      "aria-busy": picking.busy,
    },
    h(
      "div",
      { class: "words", tabIndex: 0 },
      h("h1", { class: "next", "aria-live": "polite" }, game.next),
      lesson && h(LessonCard, { game, lesson }),
      h("div", { class: "told", "aria-live": "polite" }, told),
      !instead && options,
      !previewing && passed,
    ),
    h("div", { class: "actions" }, instead || buttons),
  );
}

// The parts of a page on which a move is picked: the dice in hand, the menus, and the preview in words and arrows.
import { h } from "preact";
import { dieIcon } from "ufs/board/pieces.js";
import { arrowsOf } from "ufs/board/shapes.js";
import { select } from "ufs/parts/forms.js";
import { icon } from "ufs/parts/icons.js";
import { button, classes, problems } from "ufs/parts/parts.js";

/** @typedef {import("ufs/picking/picking.js").Picking} Picking */

const LONGEST_ROW = 40; // letters in all of a menu's labels; a longer menu would not fit one row of a phone

const isSpot = (tap) => tap.startsWith("base:") || tap.startsWith("sky:");

/**
 * What the board needs in order to be tapped.
 * @param {Picking} picking
 * @returns {import("ufs/board/spots.js").Tapping}
 */
export const onBoard = ({ picked, tap, point }) => ({
  pick: tap,
  point,
  open: picked.open.filter(isSpot),
  chosen: picked.chosen.filter(isSpot),
  closed: picked.closed,
});

/**
 * The die on its space, and an arrow for each piece that the move would shift.
 * @param {Picking} picking
 * @returns {import("ufs/app/types.d.ts").Shape[]}
 */
export function previewShapes({ shown: { move } }) {
  if (!move) return [];
  const [die, spot] = move.taps;
  const placed = spot && !isSpot(die) && move.motions.some(({ piece, arrives }) => piece === "worker" && arrives);
  return [...(placed ? [{ path: [spot], die }] : []), ...arrowsOf(move.motions)];
}

/** A move's headline and what follows from it. */
export const toldMove = ({ headline, story }, kind) =>
  h("p", { class: kind }, h("b", {}, `${headline}. `), story.join(" "));

/**
 * What the taps so far come to. After a wrong tap, the move that is still picked is named below the reason.
 * @param {Picking} picking
 */
export function previewWords({ shown: { move, refusal, prompt, note }, error }) {
  if (error) return problems([`The moves could not be fetched. ${error.message}`]);
  if (refusal) return [...problems([refusal]), move && toldMove({ ...move, story: [] }, "preview")];
  return [move && toldMove(move, "preview"), ...[note, prompt].map((words) => words && h("p", {}, words))]
    .filter(Boolean);
}

/** @param {Picking} picking */
export function hand({ picked, tap }, board) {
  const count = (taps, wanted) => taps.filter((one) => one === wanted).length;
  const taps = picked.hand.map((one) => one.tap);
  const dice = picked.hand.map((one, place) =>
    button(dieIcon(one.die, board), () => tap(one.tap), {
      key: place,
      class: classes("in-hand", picked.open.includes(one.tap) && "open"),
      "data-die": one.die,
      "data-tap": one.tap,
      // Of several dice that are alike, the first ones are taken.
      "aria-pressed": count(taps.slice(0, place), one.tap) < count(picked.chosen, one.tap),
    })
  );
  return h("div", { class: "hand" }, dice);
}

/**
 * The parts of the move that have no place on the board, such as a die's value or how far research goes.
 * @param {Picking} picking
 */
export function menus({ picked, tap }, board) {
  const optionButton = (option) =>
    button(option.die ? dieIcon(option.die, board) : option.label, () => tap(option.tap), {
      key: option.tap,
      class: option.die ? "in-hand" : "option",
      "data-tap": option.tap,
      "aria-pressed": option.chosen,
    });

  function list({ title, options }) {
    const chosen = options.find((option) => option.chosen)?.tap ?? "";
    const choices = options.map((option) => [option.tap, option.label]);
    const unchosen = chosen ? [] : [["", "Choose…"]];
    return select([...unchosen, ...choices], chosen, tap, { "aria-label": title || "Other ways" });
  }

  return picked.menus.map((menu) => {
    const fitsARow = menu.options.map(({ label }) => label).join(" ").length <= LONGEST_ROW;
    return h(
      "div",
      { class: "options", role: "group", "aria-label": menu.title || "Other ways" },
      menu.title && h("span", {}, menu.title),
      fitsARow ? menu.options.map(optionButton) : list(menu),
    );
  });
}

/**
 * Other moves with the picked piece, such as leaving it unused.
 * @param {Picking} picking
 */
export const actionButtons = ({ picked, tap }) =>
  picked.actions.map((action) => button(action.label, () => tap(action.tap), { "data-tap": action.tap }));

/** @param {Picking} picking */
export const cancelButton = ({ cancel }) => button(icon("close"), cancel, { class: "square", "aria-label": "Cancel" });

/**
 * All the controls in one block, for a page that has no dock.
 * @param {object} props
 * @param {Picking} props.picking
 * @param {import("ufs/app/types.d.ts").Board} props.board
 * @param {import("ufs/app/types.d.ts").Position} props.position
 * @param {string} [props.handLabel] says what a tap on a die in hand means
 * @param {string | false} [props.instead] a sentence to show in place of the preview
 */
export function Picker({ picking, board, position, handLabel = "", instead = false }) {
  const { picked, tap } = picking;
  const words = instead && !picking.shown.refusal ? [h("p", {}, instead)] : previewWords(picking);
  const starter = (label, first) => button(label, () => tap(first), { "data-tap": first });
  const powerName = (id) => board.powers.find((power) => power.id === id).name;
  const untouched = picked.taps.length === 0;
  const otherMoves = [
    picked.may_end && starter("End the round", "move:end"),
    ...picked.powers.map((id) => starter(powerName(id), `power:${id}`)),
    position.robots.length > 0 && starter("Take a robot off", "dismiss"),
  ];
  return h(
    "div",
    { class: "picker", "aria-busy": picking.busy || !picking.ready },
    h("div", { class: "told", "aria-live": "polite" }, words.length ? words : h("p", {}, position.next)),
    menus(picking, board),
    h(
      "div",
      { class: "options" },
      handLabel && h("span", {}, handLabel),
      hand(picking, board),
      actionButtons(picking),
      untouched ? otherMoves : !handLabel && cancelButton(picking),
    ),
  );
}

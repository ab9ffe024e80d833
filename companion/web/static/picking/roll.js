// Entering what the real dice show.
import { h } from "preact";
import { dieIcon } from "ufs/board/pieces.js";
import { button, range } from "ufs/parts/parts.js";

/** The six faces of one die. `pick` gets the one that is tapped, such as "g4". */
export function faceRow(label, colour, chosen, board, pick) {
  const faces = range(6, 1).map((value) => colour + value);
  const faceButton = (face) =>
    button(dieIcon(face, board), () => pick(face), { class: "in-hand", "aria-pressed": face === chosen });
  return h("div", { class: "pick", role: "group", "aria-label": label }, faces.map(faceButton));
}

/** A row of faces for each of `dice`, of which those such as "g?" are not entered yet. `set` gets them all. */
export const rollRows = (dice, board, set) =>
  dice.map((die, place) => faceRow(`Die ${place + 1}`, die[0], die, board, (face) => set(dice.with(place, face))));

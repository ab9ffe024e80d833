// The coach's parts of the pages. Each gives an element that looks after itself.
import { h } from "./dom.js";

// The hint button for this state of the live game, made anew whenever its moves change.
// `actions` has `preview(move)`, to show a move on the board, and `play(move)`.
export const hintPanel = (game, actions) => h("div");

// Win chances, luck, skill and the costliest decisions. `show(number)` goes to a move.
// The element hears a `position` event, whose detail is the number of the move now shown.
export const analysisPanel = (game, { show }) => h("div");

// How hard the set-up with this record header is.
export const difficultyNote = (header) => h("div");

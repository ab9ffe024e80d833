// Changing the position by hand, for a rule that the app does not know.
import { h } from "./dom.js";

// Folded away until it is asked for. `send(move)` plays a move, and gives null if it is refused.
export const oneOffPanel = (game, board, send) => h("div");

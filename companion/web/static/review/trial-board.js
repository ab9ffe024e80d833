// The review's board while moves are tried on it, with the controls to pick one. The game itself is not touched.
import { h } from "preact";
import { Board } from "ufs/board/board.js";
import { Gauges } from "ufs/board/gauges.js";
import { button } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { onBoard, Picker, previewShapes } from "ufs/picking/controls.js";
import { usePicking } from "ufs/picking/picking.js";

/**
 * @param {object} props
 * @param {string} props.title
 * @param {number} props.gameId
 * @param {import("ufs/app/types.d.ts").Board} props.board
 * @param {number} props.number of the game's move after which the trial starts
 * @param {{position: import("ufs/app/types.d.ts").Position, line: import("ufs/app/types.d.ts").Option[]}} props.here
 * @param {import("ufs/app/types.d.ts").Shape[]} [props.shapes] shown while no move is previewed
 * @param {((move: string) => unknown) | false} props.play makes a move; without it, none can be picked
 * @param {import("preact").ComponentChildren} [props.children]
 */
export function TrialBoard({ title, gameId, board, number, here: { position, line }, shapes = [], play, children }) {
  // A puzzle stays in its position after a try, and the next try starts with nothing picked.
  const [{ tries }, set] = usePage({ tries: 0 });
  async function make(move) {
    if (play) await play(move);
    set({ tries: tries + 1 });
    return true;
  }
  const picking = usePicking({ gameId, where: { number, moves: line.map(({ move }) => move) }, version: tries, make });
  const choosing = !!play && position.status === "playing";
  return [
    h(Board, {
      board,
      position,
      picking: choosing ? onBoard(picking) : undefined,
      shapes: choosing && picking.shown.move ? previewShapes(picking) : shapes,
      motions: line.at(-1)?.motions,
    }),
    h(
      "section",
      { class: "panel stack tight trial" },
      h(
        "div",
        { class: "row apart" },
        h("h2", {}, title),
        choosing && button("Make this move", picking.confirm, { class: "primary", disabled: !picking.picked.move }),
      ),
      choosing && h(Picker, { picking, board, position }),
      children,
      h(Gauges, { board, position }),
    ),
  ];
}

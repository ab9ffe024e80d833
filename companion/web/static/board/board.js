// The board as it lies on the table. It draws, and decides nothing.
import { h } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { base, trackLabels, tracks } from "ufs/board/base.js";
import { geometry } from "ufs/board/geometry.js";
import { animate, departed, wantsMotion } from "ufs/board/motion.js";
import { at, die, excavator, marker, mothership, ship, token } from "ufs/board/pieces.js";
import { drawShapes } from "ufs/board/shapes.js";
import { backdrop, city, letters, paints, sky } from "ufs/board/sky.js";
import { Spots } from "ufs/board/spots.js";
import { useSize } from "ufs/parts/hooks.js";
import { range } from "ufs/parts/parts.js";

const LEAST_SIDE = 100; // pixels. While a page is being laid out, the board may have less room than its gutters.

function pieces(board, position, shape) {
  const { unit, floor, column, gutter } = shape;
  const put = (piece, spot, art, [right, down] = [0, 0]) => {
    const { x, y } = shape.box(spot, position.mothership);
    const name = `${piece} ${spot}`;
    return h(
      "g",
      { key: `${name} ${right}`, transform: `translate(${x + right} ${y + down})` },
      h("g", { "data-piece": name }, art),
    );
  };
  const waiting = Object.entries(position.waiting).flatMap(([colour, count]) => range(count).map(() => colour));
  const aboard = (colour, i) =>
    at((i - (waiting.length - 1) / 2) * unit * 1.3, -unit * 1.1, ship(board, colour, unit * 0.9));
  const dieSize = Math.min(floor * 0.72, column * 0.48);
  const laid = ({ spot, number }, i) => {
    const pile = position.tokens.slice(0, i).filter((one) => one.spot === spot).length;
    const { width, height } = shape.box(spot);
    const aside = width === column
      ? [width / 2 - unit * (0.6 + pile * 0.4), (height - unit * 1.1) / 2]
      : [pile * unit * 1.1 + (width > column ? column * 1.2 : 0), 0];
    return put("token", spot, token(number, unit * 1.1), [aside[0], aside[1]]);
  };
  return [
    put("mothership", `mothership:${position.mothership}`, [mothership(shape), waiting.map(aboard)]),
    ...Object.entries(trackLabels(board)).map(([name, labels]) =>
      put(
        "marker",
        `${name}:${position[name]}`,
        marker(name, Math.min(unit * 1.25, gutter * 0.66), labels[position[name]]),
      )
    ),
    put(
      "excavator",
      `base:${position.excavator}`,
      excavator(board, position.excavator, Math.min(floor * 0.85, column * 0.55)),
    ),
    ...position.robots.map(({ space, value, exhausted }) =>
      put("robot", `base:${space}`, die(`r${value}`, dieSize, exhausted))
    ),
    ...position.workers.map(({ space, die: face }) => put("worker", `base:${space}`, die(face, dieSize))),
    ...position.tokens.map(laid),
    ...position.ships.map(({ column: letter, row, colour }) => {
      // It stands a little aside, so that the symbol under it can be read.
      const onSymbol = row > position.mothership && board.sky[row - 1]?.symbols[letter] !== ".";
      return put("ship", `sky:${letter}${row}`, ship(board, colour, unit * 1.15), [
        onSymbol ? -Math.min(unit * 1.2, column * 0.3) : 0,
        0,
      ]);
    }),
  ];
}

/**
 * It fills the box that the page gives to `.board`.
 * @param {object} props
 * @param {import("ufs/app/types.d.ts").Board} props.board
 * @param {import("ufs/app/types.d.ts").Position} props.position
 * @param {import("ufs/app/types.d.ts").Shape[]} [props.shapes]
 * @param {import("ufs/app/types.d.ts").Motion[]} [props.motions] of the move that led here, played when `moment` goes up by one
 * @param {number} [props.moment]
 * @param {import("ufs/board/spots.js").Tapping} [props.picking] makes its spaces buttons
 * @param {number} [props.floor] the height of a row of the base, if it must not change with the board's
 * @param {(shape: import("ufs/board/geometry.js").Geometry) => import("preact").ComponentChildren} [props.over] more to lay on it
 */
export function Board({ board, position, shapes = [], motions = [], moment = 0, picking, floor, over }) {
  const [frame, before] = [useRef(null), useRef(moment)];
  const [width, height] = useSize(frame);
  const shape = useMemo(() => geometry(board, width, height, floor), [board, width, height, floor]);
  const scenery = useMemo(() => h("g", {}, paints(), backdrop(shape)), [shape]);
  const above = useMemo(() => h("g", {}, sky(board, position.mothership, shape)), [shape, position.mothership]);
  const town = useMemo(() => h("g", {}, city(position.damage / board.damage_limit, shape), letters(shape)), [
    shape,
    position.damage,
  ]);
  const below = useMemo(() => h("g", {}, base(board, position, shape), tracks(board, position, shape)), [
    shape,
    position,
  ]);
  useLayoutEffect(() => {
    if (moment === before.current + 1 && wantsMotion()) animate(frame.current, motions, shape);
    before.current = moment;
  }, [moment]);
  return h(
    "div",
    { class: "board", ref: frame, role: "group", "aria-label": "The board" },
    width > LEAST_SIDE && height > LEAST_SIDE && [
      h(
        "svg",
        { class: "art", width, height, "aria-hidden": "true" },
        scenery,
        above,
        town,
        below,
        h("g", {}, pieces(board, position, shape)),
        h("g", {}, departed(board, motions, shape)),
        h(
          "g",
          {},
          drawShapes(shapes, (spot) => !spot.startsWith("beside:") && shape.box(spot, position.mothership), shape.unit),
        ),
      ),
      h(Spots, { board, position, shape, picking }),
      over?.(shape),
    ],
  );
}

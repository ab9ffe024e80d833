// Where everything lies when a board fills a box of a given size, in pixels.
export const COLUMNS = [..."abcde"];
export const BASE_ROWS = 6;
// Heights, in rows of the sky.
const [HULL, CITY, BASE_ROW] = [1.5, 1.9, 2.4];
const FOOT = 2; // pixels below the base
const LEAST_FLOOR = 28; // pixels: lower rows in the base are hard to tap
const MOST_FLOOR = 0.105; // of the board's height: taller rows in the base would leave the sky unreadable

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @typedef {ReturnType<typeof geometry>} Geometry */

/**
 * With `wantedFloor`, the rows of the base have that height and the sky takes the rest.
 * @param {import("ufs/app/types.d.ts").Board} board
 */
export function geometry(board, width, height, wantedFloor = 0) {
  const rows = board.sky.length;
  const aboveGround = HULL + rows + 1 + CITY;
  const evenFloor = (BASE_ROW * (height - FOOT)) / (aboveGround + BASE_ROWS * BASE_ROW);
  const floor = Math.min(wantedFloor || Math.max(evenFloor, LEAST_FLOOR), height * MOST_FLOOR);
  const ground = height - FOOT - BASE_ROWS * floor;
  const unit = ground / aboveGround; // the height of a row of the sky
  const gutter = clamp(width * 0.1, 36, 58);
  const column = (width - 2 * gutter) / COLUMNS.length;
  const horizon = ground - CITY * unit;

  const x = (letter) => gutter + (COLUMNS.indexOf(letter) + 0.5) * column;
  const skyY = (row) => (HULL + row + 0.5) * unit;
  const baseY = (row) => ground + (row - 0.5) * floor;
  const downTheBase = (step, last) => ground + ((step + 0.6) * BASE_ROWS * floor) / (last + 1.2);
  const researchY = (step) => skyY(Math.max(board.research.length, rows) + 1 - step);
  const [left, right] = [gutter * 0.37, width - gutter * 0.45];

  /**
   * The middle and size of a spot. `mothership` is its row, for what lies on it.
   * @returns {{x: number, y: number, width: number, height: number}}
   */
  function box(spot, mothership = 0) {
    const [area, place = ""] = spot.split(":");
    const small = (x, y) => ({ x, y, width: unit * 1.4, height: unit * 1.4 });
    const across = (y, height) => ({ x: width / 2, y, width: column * COLUMNS.length, height });
    switch (area) {
      case "sky": {
        const row = Number(place.slice(1));
        return { x: x(place[0]), y: row > rows ? ground - unit : skyY(row), width: column, height: unit };
      }
      case "base":
        return { x: x(place[0]), y: baseY(Number(place[1])), width: column, height: floor };
      case "research":
        return small(left, researchY(Number(place)));
      case "energy":
        return small(left, downTheBase(Number(place), board.energy_max));
      case "damage":
        return small(right, downTheBase(Number(place), board.damage_limit));
      case "row":
        return small(gutter, skyY(Number(place)));
      case "column":
        return small(x(place), horizon + unit * 0.3);
      case "mothership":
        return across(skyY(place ? Number(place) : mothership) - unit * (place ? 0 : 1.15), unit);
      default:
        return across((horizon + ground) / 2, ground - horizon);
    }
  }

  return { width, height, unit, gutter, column, horizon, ground, floor, x, skyY, baseY, box };
}

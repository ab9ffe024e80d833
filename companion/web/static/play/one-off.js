// Changing the position by hand, for a rule that the app does not know.
import { h } from "preact";
import { COLUMNS } from "ufs/board/geometry.js";
import { squareName } from "ufs/board/naming.js";
import { dieName } from "ufs/board/pieces.js";
import { field, form, number, primary, select, textBox } from "ufs/parts/forms.js";
import { row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const UNSET = { which: 0, to: null, column: null };
const SHIP_LISTS = ["ships", "extra-ships", "special-ship"]; // by kind
const listed = (words) => words.join(",") || "none";
const place = (ship) => ship.column + ship.row;

/** Each kind has its name, its fields, and the part of the position that they come to. */
function kinds(game, board, { which, to, column }, set) {
  const amount = (name, first, least, most) => field(name, number(to ?? first, (to) => set({ to }), least, most));
  const chooser = (name, names) =>
    field(name, select(names.map((one, i) => [i, one]), which, (which) => set({ ...UNSET, which })));
  const track = (
    label,
    name,
    most,
  ) => [label, () => [amount("To", game[name], 0, most), `${name}=${to ?? game[name]}`]];

  function die() {
    const dice = [
      ...game.unplaced.map((face) => ({ face, space: "" })),
      ...game.workers.map(({ die: face, space }) => ({ face, space })),
    ];
    const { face, space } = dice[which] ?? dice[0];
    const alike = dice.map((one, i) => (i === which ? { space, face: face[0] + (to ?? 6) } : one)).filter((one) =>
      !one.space === !space
    );
    return [
      [
        chooser(
          "Die",
          dice.map((one) => `${dieName(one.face, board)} in ${one.space ? squareName(one.space) : "hand"}`),
        ),
        amount("To", 6, 1, 6),
      ],
      space
        ? `workers=${listed(alike.map((one) => `${one.face}@${one.space}`))}`
        : `dice=${listed(alike.map((one) => one.face))}`,
    ];
  }

  function ship() {
    const moved = game.ships[which] ?? game.ships[0];
    const letter = column ?? moved.column;
    const spaces = game.ships.filter((one) => one.colour === moved.colour).map((
      one,
    ) => (one === moved ? letter && letter + (to ?? one.row) : place(one)));
    const columns = [...COLUMNS.map((one) => [one, one.toUpperCase()]), ["", "off the board"]];
    return [
      [
        chooser("Ship", game.ships.map((one) => `${one.colour} in ${squareName(place(one))}`)),
        field("To column", select(columns, letter, (column) => set({ column }))),
        letter && amount("To row", moved.row, 0, board.sky.length),
      ],
      `${SHIP_LISTS[board.ship_colours.indexOf(moved.colour)]}=${listed(spaces.filter(Boolean))}`,
    ];
  }

  const excavator = () => [
    field(
      "To",
      select(board.route.map((space) => [space, squareName(space)]), to ?? game.excavator, (to) => set({ to })),
    ),
    `excavator=${to ?? game.excavator}`,
  ];
  return [
    track("Set energy", "energy", board.energy_max),
    track("Set research", "research", board.research.length),
    track("Set damage", "damage", board.damage_limit),
    track("Set the mothership's row", "mothership", board.sky.length),
    !game.roll_due && game.unplaced.length + game.workers.length > 0 && ["Turn a die", die],
    game.ships.length > 0 && ["Move or remove a ship", ship],
    ["Move the excavator", excavator],
  ].filter(Boolean);
}

/** @param {import("ufs/play/sheets.js").SheetProps} props */
export function OneOff({ game, board, turn, open }) {
  const [state, set] = usePage({ kind: "", why: "", ...UNSET });
  const all = kinds(game, board, state, set);
  const [kind, work] = all.find(([name]) => name === state.kind) ?? all[0];
  const [fields, change] = work();
  const submit = async () =>
    (await turn.send(`change ${change} ${JSON.stringify(state.why).replaceAll("#", "\\u0023")}`)) && open("");
  return form(
    submit,
    soft(
      "For a rule that the app does not know. Enter it here first, then do it on the table. It is marked as not validated.",
    ),
    field("What", select(all.map(([name]) => [name, name]), kind, (kind) => set({ ...UNSET, kind }))),
    row(fields),
    field("Why", textBox(state.why, (why) => set({ why }), 200, { required: true })),
    h("div", {}, primary("Make the change")),
  );
}

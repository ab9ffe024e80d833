// Changing the position by hand, for a rule that the app does not know.
import { dieName } from "./board.js";
import { fill, folded, h } from "./dom.js";
import { field, form, number, select, textBox } from "./forms.js";

const listed = (words) => words.join(",") || "none";
const place = (ship) => ship.column + ship.row;

// Each kind gives its fields, and the part of the position that they come to.
function kinds(game, board) {
  const track = (name, most) => [`Set ${name}`, () => {
    const value = number(game[name], 0, most);
    return [[field("To", value)], () => `${name}=${value.value}`];
  }];
  const die = () => {
    const dice = [...game.unplaced.map((face) => ({ face })), ...game.workers.map(({ die: face, space }) => ({ face, space }))];
    const which = select(dice.map(({ face, space }, i) => [i, `${dieName(face)} ${space ? `on ${space}` : "in hand"}`]));
    const value = number(6, 1, 6);
    return [[field("Die", which), field("To", value)], () => {
      const turned = dice.with(which.value, { ...dice[which.value], face: dice[which.value].face[0] + value.value });
      return turned[which.value].space
        ? `workers=${listed(turned.filter((one) => one.space).map((one) => `${one.face}@${one.space}`))}`
        : `dice=${listed(turned.filter((one) => !one.space).map((one) => one.face))}`;
    }];
  };
  const ship = () => {
    const which = select(game.ships.map((one, i) => [i, `${one.colour} on ${place(one)}`]));
    const to = textBox("", 3, { placeholder: "c7, or blank", pattern: "[a-eA-E][0-9]{1,2}", autocapitalize: "none" });
    return [[field("Ship", which), field("To", to)], () => {
      const moved = game.ships[which.value];
      const spaces = game.ships.filter((one) => one.colour === moved.colour).map((one) => (one === moved ? to.value : place(one)));
      return `${moved.colour === board.ship_colours[0] ? "ships" : "extra-ships"}=${listed(spaces.filter(Boolean))}`;
    }];
  };
  const excavator = () => {
    const to = select(board.route.map((space) => [space, space]), game.excavator);
    return [[field("To", to)], () => `excavator=${to.value}`];
  };
  return [
    track("energy", board.energy_max), track("research", board.research.length), track("damage", board.damage_limit), track("mothership", board.sky.length),
    !game.roll_due && game.unplaced.length + game.workers.length > 0 && ["Turn a die", die],
    game.ships.length > 0 && ["Move or remove a ship", ship],
    ["Move the excavator", excavator],
  ].filter(Boolean);
}

// Folded away until it is asked for. `send(move)` plays a move.
export function oneOffPanel(game, board, send) {
  if (game.phase === "over") return null;
  const [all, fields, note] = [kinds(game, board), h("div", { class: "row" }), textBox("", 200, { required: true })];
  const kind = select(all.map(([name], i) => [i, name]), 0, { onchange: choose });
  let change;

  function choose() {
    const [controls, read] = all[kind.value][1]();
    change = read;
    fill(fields, controls);
  }

  choose();
  const submit = () => send(`change ${change()} ${JSON.stringify(note.value).replaceAll("#", "\\u0023")}`);
  return folded(
    "One-off change",
    h("p", { class: "soft" }, "For a power or scenario that the app does not know. Enter it here first, then do it on the table. It is marked as not validated."),
    form(submit, field("What", kind), fields, field("Why", note), h("div", {}, h("button", {}, "Make the change"))),
  );
}

// Tapping the moves. What is legal comes from the server.
import { rematch } from "./game-actions.js";
import { dieIcon, dieName } from "./board.js";
import { button, h, range, sentence } from "./dom.js";

const words = (option) => option.move.split(" ");
const options = (legal, ...start) => legal.filter((option) => start.every((word, i) => words(option)[i] === word));

function choice(label, option, onclick) {
  return h("button", { onclick, "data-move": option.move }, label, h("small", {}, sentence(option.effects)));
}

function rolling({ game, board, picked, pick, send, change }) {
  const fixedSix = board.ability === "washington-six" && game.unplaced.length === 5;
  const values = picked.values ?? game.unplaced.map((_, i) => (fixedSix && i === 4 ? 6 : null));
  const roll = (shown) => send(`roll ${game.unplaced.map((die, i) => die[0] + shown[i]).join(" ")}`);
  const face = (die, i, value) =>
    h(
      "button",
      { "aria-pressed": String(values[i] === value), "data-key": `${i} ${value}`, onclick: () => pick({ values: values.with(i, value) }) },
      dieIcon(die[0] + value),
    );
  return [
    game.unplaced.map((die, i) => h("div", { class: "row pick" }, range(6, 1).map((value) => face(die, i, value)))),
    h(
      "p",
      { class: "row" },
      h("button", { class: "primary", disabled: values.includes(null), onclick: () => roll(values) }, "Record roll"),
      h("button", { onclick: () => change("roll") }, "Roll for me"),
    ),
  ];
}

function hand({ game, picked }) {
  const dice = game.provisional_roll ?? game.unplaced;
  const shown = dice.flatMap((die, i) =>
    die[1] !== "?" ? [die] : dice.indexOf(die) === i ? range(6, 1).map((value) => die[0] + value) : []);
  return { shown, die: shown[picked.die ?? 0] };
}

function placing(context) {
  const { legal, picked, pick, send } = context;
  const { shown, die } = hand(context);
  const dice = shown.map((face, i) =>
    h("button", { "aria-pressed": String(i === (picked.die ?? 0)), "data-die": face, "data-key": `die ${i}`, onclick: () => pick({ die: i }) }, dieIcon(face)));
  return [
    h("div", { class: "row hand" }, dice),
    die[1] !== "6" && options(legal, "six", die).map((o) => h("button", { onclick: () => send(o.move) }, `Turn the ${dieName(die)} to 6`)),
    h("p", { class: "soft preview", "aria-live": "polite" }, "Tap a die, then a space."),
  ];
}

function resolving({ board, game, legal, picked, pick, send }) {
  if (picked.room) {
    return [h("p", {}, "Tap the space for the new robot."), h("button", { onclick: () => pick({}) }, "Cancel")];
  }
  const buttons = new Map();
  for (const option of options(legal, "use")) {
    const [, space, robot] = words(option);
    const digs = board.route.indexOf(space) > board.route.indexOf(game.excavator);
    const room = digs ? null : board.rooms.find((r) => r.spaces.includes(space));
    const where = room?.spaces.join(" ") ?? space;
    const label = digs ? `Dig to ${space}` : robot ? `Build a robot with ${where}` : `Use ${room.effects.join(" and ")} on ${where}`;
    const shown = robot ? { move: `use ${space}`, effects: [] } : option;
    buttons.set(label, choice(label, shown, () => (robot ? pick({ room: space }) : send(option.move))));
  }
  return [
    h("div", { class: "choices" }, [...buttons.values()], options(legal, "end").map((o) => choice("End the round", o, () => send("end")))),
    h("p", { class: "row" }, options(legal, "skip").map((o) => h("button", { onclick: () => send(o.move) }, `Skip ${words(o)[1]}`))),
  ];
}

function launching({ legal, send }) {
  const launch = (o) => choice(`Launch in ${words(o).slice(1).join(", ")}`, o, () => send(o.move));
  return h("div", { class: "choices" }, options(legal, "spawn").map(launch));
}

const mustRoll = (game) => game.roll_due && !game.provisional_roll;

export function drawControls(context) {
  const { game, legal, picked, pick, send } = context;
  const phases = {
    dice: mustRoll(game) ? rolling : placing,
    rooms: resolving,
    mothership: launching,
    over: () => h("p", { class: "row" }, h("a", { class: "button primary", href: `#review/${game.id}` }, "Review the game"), h("a", { class: "button", href: "#new" }, "New game"), rematch(game)),
  };
  const dismiss = (o) => h("button", { onclick: () => send(o.move) }, `Dismiss robot ${words(o)[1]}`);
  const install = () => button(`Place the new robot, showing ${game.built[0]}`, () => pick({ installing: true }));
  if (picked.installing) return [h("p", {}, "Tap the space for the new robot."), button("Cancel", () => pick({}))];
  return [options(legal, "install").length > 0 && h("p", {}, install()), phases[game.phase](context), h("div", { class: "row" }, options(legal, "dismiss").map(dismiss))];
}

// What tapping a space of the base does now: the start of a move, and its legal endings.
export function spaceChoices(context) {
  const { game, legal, picked } = context;
  const placingNow = game.phase === "dice" && !mustRoll(game);
  const start = picked.installing ? ["install"] : placingNow ? ["place", hand(context).die] : picked.room ? ["use", picked.room] : null;
  return start && { start: start.join(" "), endings: new Map(options(legal, ...start).map((o) => [words(o).at(-1), o])) };
}

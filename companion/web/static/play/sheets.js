// What opens over the table when it is asked for.
import { h } from "preact";
import { agreeBy } from "ufs/agreeing/answers.js";
import { MisreadDie, OtherTile } from "ufs/agreeing/misread.js";
import { PassedList } from "ufs/agreeing/passed.js";
import { address, useAsked } from "ufs/app/api.js";
import { abandon, keepQuiet, pause, resign } from "ufs/app/game-actions.js";
import { hintNote } from "ufs/coach/coach.js";
import { LegendList } from "ufs/lights/lamps.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { form, primary, textBox, tick } from "ufs/parts/forms.js";
import { Log, withoutRulings } from "ufs/parts/log.js";
import { awaited, button, linkButton, row, soft } from "ufs/parts/parts.js";
import { LivePicture } from "ufs/parts/pictures.js";
import { usePage } from "ufs/parts/state.js";
import { capital } from "ufs/parts/words.js";
import { rollRows } from "ufs/picking/roll.js";
import { OneOff } from "ufs/play/one-off.js";
import { WrongHereButton } from "ufs/sharing/wrong-here.js";

/**
 * @typedef {object} SheetProps
 * @property {import("ufs/app/types.d.ts").Status} status
 * @property {import("ufs/app/types.d.ts").Game} game
 * @property {import("ufs/app/types.d.ts").Board} board
 * @property {import("ufs/play/turn.js").Turn} turn
 * @property {number | null} ruling the id of the one that the sheet is about
 * @property {(sheet: string) => void} open "" closes it
 * @property {(ruling: number) => void} show brings back a ruling that play has passed
 */

/** The dice to roll, with the value of each that a power sets. The last ones of a colour are set. */
function diceToRoll({ unplaced, fixed }) {
  const dice = unplaced.map(([colour]) => `${colour}?`);
  for (const die of fixed) {
    const place = dice.lastIndexOf(`${die[0]}?`);
    if (place >= 0) dice[place] = die;
  }
  return dice;
}

/** @param {SheetProps} props */
function Roll({ game, board, turn, open }) {
  const [{ dice }, set] = usePage({ dice: diceToRoll(game) });
  const record = async () => (await turn.send(`roll ${dice.join(" ")}`)) && open("");
  return [
    rollRows(dice, board, (dice) => set({ dice })),
    button("Record the roll", record, { class: "primary", disabled: dice.some((die) => die[1] === "?") }),
  ];
}

/** What a button does that begins a move: it closes the sheet, and the rest is picked on the table. */
const tapping = ({ turn, open }, tap) => () => {
  turn.picking.tap(tap);
  open("");
};

/** @param {SheetProps} props */
function Hints(props) {
  const hintButton = (hint) =>
    button([hint.words, h("small", {}, hintNote(hint))], tapping(props, `move:${hint.move}`));
  return h("div", { class: "choices" }, props.turn.hints.map(hintButton));
}

/** @param {SheetProps} props */
function Powers(props) {
  const { game, board, turn } = props;
  return board.powers.map(({ id, kind, name, wording }) =>
    h(
      "section",
      { class: "power", "data-power": id },
      h(
        "div",
        {},
        h("h3", {}, name, h("small", {}, ` ${capital(kind)}${game.spent.includes(id) ? ", used" : ""}`)),
        h("p", {}, wording),
        game.power_notes[id] && soft(game.power_notes[id]),
      ),
      turn.picking.picked.powers.includes(id) &&
        button("Use", tapping(props, `power:${id}`), { class: "primary", "aria-label": `Use ${name}` }),
    )
  );
}

/** @param {Pick<SheetProps, "status" | "game">} props */
export function GameLog({ status, game }) {
  const asked = useAsked(`games/${game.id}/log`, { version: game.entries, keep: true });
  if (!asked.data) return awaited(asked);
  const quiet = status.quiet && game.status === "playing";
  const lines = quiet ? withoutRulings(asked.data.log) : asked.data.log;
  return h(Log, { lines: lines.toReversed(), rules: true });
}

/** @param {SheetProps} props */
function Notation({ game, turn }) {
  const [{ typed }, set] = usePage({ typed: "" });
  const box = textBox(typed, (typed) => set({ typed }), 1000, {
    placeholder: "place g3 b2",
    "aria-label": "Move",
    autocapitalize: "none",
    autofocus: true,
  });
  return [
    form(async () => (await turn.send(typed)) && set({ typed: "" }), row(box, primary("Play"))),
    soft(game.last ? ["The last move was ", h("code", {}, game.last.move), "."] : "No move has been made."),
  ];
}

function keysNote(watched) {
  const withCamera = watched ? { T: "my table is right", P: "pause", Q: "quiet mode" } : {};
  const keys = Object.entries({ "/": "type a move", U: "undo", ...withCamera });
  return h("p", { class: "soft with-keyboard" }, keys.map(([key, does]) => [h("kbd", {}, key), ` ${does}. `]));
}

/** @param {SheetProps} props */
function Menu(props) {
  const { status, game, turn, open } = props;
  const playing = game.status === "playing" && !status.demo;
  const closing = (work) => async () => (await work()) && open("");
  const watched = playing && status.camera.calibrated;
  const told = !game.validated && !(status.quiet && playing);
  return [
    soft(`${game.name || game.title}, round ${game.round}. `, told && game.trust),
    h(
      "div",
      { class: "menu" },
      watched && [
        button("My table is right", closing(() => agreeBy(game, "table"))),
        button(status.paused ? "Resume the camera" : "Pause the camera", closing(() => pause(!status.paused))),
        button("You misread a die", () => open("die")),
      ],
      !status.demo && button("My tile says otherwise", () => open("tile")),
      !status.demo && game.passed.length > 0 && button("Earlier rulings", () => open("passed")),
      button("Moves so far", () => open("log")),
      game.redo > 0 && !status.demo && button("Redo", closing(() => turn.change("redo"))),
      props.board.powers.length > 0 && button("Powers in play", () => open("powers")),
      playing && game.robots.length > 0 &&
        button("Take a robot off", tapping(props, "dismiss")),
      status.camera.picture && button("The camera's picture", () => open("camera")),
      button("What the lights mean", () => open("lights")),
      linkButton("The rules in brief", "#rules"),
      !status.demo && [
        linkButton("Correct a move", `#review/${game.id}`),
        playing && button("One-off change", () => open("change")),
        h(WrongHereButton, { game }),
        status.camera.calibrated && linkButton("Save what just happened", address("capture")),
        game.campaign && linkButton("The campaign", `#campaigns/${game.campaign}`),
        linkButton("New game", "#new"),
        playing && [button("Resign", closing(() => resign(game))), button("Abandon", closing(() => abandon(game)))],
      ],
    ),
    (watched || status.quiet) && tick("Quiet mode: tell me of mistakes only after the game", status.quiet, keepQuiet),
    playing && keysNote(watched),
  ];
}

export const cameraPicture = () =>
  h(LivePicture, { class: "picture", alt: "The camera's picture, with what was read" });

/** Each has its title, its content, and whether it belongs to one position only. */
const SHEETS = {
  roll: ["What did you roll?", Roll, true],
  hints: ["The coach's moves", Hints, true],
  powers: ["Powers", Powers],
  log: ["Moves so far", GameLog],
  notation: ["Type a move", Notation],
  change: ["One-off change", OneOff],
  die: ["What does the die show?", MisreadDie],
  tile: ["What does your tile say?", OtherTile],
  passed: ["Earlier rulings", PassedList],
  camera: ["The camera's picture", cameraPicture],
  lights: ["What the lights mean", LegendList],
  menu: ["This game", Menu],
};

/** @param {SheetProps & {name: string, openedAt: string}} props */
export function Sheet({ name, openedAt, ...props }) {
  const [title, content, passing] = SHEETS[name];
  if (passing && openedAt !== props.turn.position) return null;
  return h(Dialog, { key: name, title, close: () => props.open("") }, h(content, props));
}

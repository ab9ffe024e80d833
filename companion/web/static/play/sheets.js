// What opens over the table when it is asked for.
import { h } from "preact";
import { address, useAsked } from "ufs/app/api.js";
import { abandon, resign } from "ufs/app/game-actions.js";
import { dieIcon } from "ufs/board/pieces.js";
import { hintNote } from "ufs/coach/coach.js";
import { LegendList } from "ufs/lights/lamps.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { field, form, primary, textBox } from "ufs/parts/forms.js";
import { Log } from "ufs/parts/log.js";
import { awaited, button, linkButton, range, row, soft } from "ufs/parts/parts.js";
import { LivePicture } from "ufs/parts/pictures.js";
import { usePage } from "ufs/parts/state.js";
import { capital } from "ufs/parts/words.js";
import { choiceOf, groupOf, ROBOTS, UNTOUCHED } from "ufs/play/choosing.js";
import { advice } from "ufs/play/dock.js";
import { OneOff } from "ufs/play/one-off.js";

/**
 * @typedef {object} SheetProps
 * @property {import("ufs/app/types.d.ts").Status} status
 * @property {import("ufs/app/types.d.ts").Game} game
 * @property {import("ufs/app/types.d.ts").Board} board
 * @property {import("ufs/play/turn.js").Turn} turn
 * @property {(sheet: string) => void} open "" closes it
 */

const SEARCHED_FROM = 12; // lines

/** @param {SheetProps} props */
function Roll({ game, board, turn, open }) {
  const set = (die, i) =>
    game.fixed.filter((one) => one[0] === die[0])[game.unplaced.slice(i + 1).filter((one) => one[0] === die[0]).length];
  const [{ faces }, change] = usePage({ faces: game.unplaced.map(set) });
  const face = (i, one) =>
    button(dieIcon(one, board), () => change({ faces: faces.with(i, one) }), {
      class: "in-hand",
      "aria-pressed": faces[i] === one,
    });
  const record = async () => (await turn.send(`roll ${faces.join(" ")}`)) && open("");
  return [
    game.unplaced.map((die, i) =>
      h(
        "div",
        { class: "pick", role: "group", "aria-label": `Die ${i + 1}` },
        range(6, 1).map((value) => face(i, die[0] + value)),
      )
    ),
    button("Record the roll", record, { class: "primary", disabled: faces.includes(undefined) }),
  ];
}

/** `lines` has the words of each button, more to say under them, and what it does. */
function List({ lines }) {
  const [{ sought }, set] = usePage({ sought: "" });
  const found = lines.filter(([words]) => words.toLowerCase().includes(sought.toLowerCase()));
  return [
    lines.length >= SEARCHED_FROM && field("Narrow the list", textBox(sought, (sought) => set({ sought }), 100)),
    h("div", { class: "choices" }, found.map(([words, more, work]) => button([words, h("small", {}, more)], work))),
  ];
}

const choosing = ({ turn, open }, choice) => () => {
  turn.choose(choice);
  open("");
};

/** @param {SheetProps} props */
const Ways = (props) =>
  h(List, {
    lines: props.turn.chosen.others.map((
      option,
    ) => [option.headline, option.story.join(" "), choosing(props, choiceOf(option))]),
  });

/** @param {SheetProps} props */
const Hints = (props) =>
  h(List, {
    lines: advice(props.turn).map((one) => [one.option.headline, hintNote(one), choosing(props, choiceOf(one.option))]),
  });

/** @param {SheetProps} props */
const Draws = ({ turn, open }) =>
  h(List, {
    lines: (turn.legal.data?.draws ?? []).map(({ move, caption }) => [caption, "", async () =>
      (await turn.send(move)) && open("")]
    ),
  });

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
      turn.options.some(({ power }) => power === id) &&
        button("Use", choosing(props, { ...UNTOUCHED, group: id }), { class: "primary", "aria-label": `Use ${name}` }),
    )
  );
}

/** @param {{game: import("ufs/app/types.d.ts").Game}} props */
export function GameLog({ game }) {
  const asked = useAsked(`games/${game.id}/log`, { version: game.entries, keep: true });
  return asked.data ? h(Log, { lines: asked.data.log.toReversed(), rules: true }) : awaited(asked);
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

/** @param {SheetProps} props */
function Menu(props) {
  const { status, game, turn, open } = props;
  const playing = game.status === "playing" && !status.demo;
  const closing = (work) => async () => (await work()) && open("");
  return [
    soft(`${game.name || game.title}, round ${game.round}. `, !game.validated && "Not fully validated."),
    h(
      "div",
      { class: "menu" },
      button("Moves so far", () => open("log")),
      game.redo > 0 && !status.demo && button("Redo", closing(() => turn.change("redo"))),
      props.board.powers.length > 0 && button("Powers in play", () => open("powers")),
      playing && turn.options.some((option) => groupOf(option) === ROBOTS) &&
        button("Take a robot off", choosing(props, { ...UNTOUCHED, group: ROBOTS })),
      status.camera.picture && button("The camera's picture", () => open("camera")),
      button("What the lights mean", () => open("lights")),
      linkButton("The rules in brief", "#rules"),
      !status.demo && [
        linkButton("Correct a move", `#review/${game.id}`),
        playing && button("One-off change", () => open("change")),
        status.camera.calibrated && linkButton("Save what just happened", address("capture")),
        game.campaign && linkButton("The campaign", `#campaigns/${game.campaign}`),
        linkButton("New game", "#new"),
        playing && [button("Resign", closing(() => resign(game))), button("Abandon", closing(() => abandon(game)))],
      ],
    ),
    playing &&
    h("p", { class: "soft with-keyboard" }, "Press ", h("kbd", {}, "/"), " to type a move as a record has it."),
  ];
}

export const cameraPicture = () =>
  h(LivePicture, { class: "picture", alt: "The camera's picture, with what was read" });

/** Each has its title, its content, and whether it belongs to one position only. */
const SHEETS = {
  roll: ["What did you roll?", Roll, true],
  draws: ["What did you draw?", Draws, true],
  ways: ["Choose one", Ways, true],
  hints: ["The coach's moves", Hints, true],
  powers: ["Powers", Powers],
  log: ["Moves so far", GameLog],
  notation: ["Type a move", Notation],
  change: ["One-off change", OneOff],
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

// What to do next, what a tap would do, and the buttons for it. Nothing in it moves as its words change.
import { h } from "preact";
import { dieIcon } from "ufs/board/pieces.js";
import { hintNote } from "ufs/coach/coach.js";
import { icon } from "ufs/parts/icons.js";
import { button, classes, linkButton, problems, soft } from "ufs/parts/parts.js";
import { shieldLastTap } from "ufs/parts/presses.js";
import { choiceOf, hand, isDie, mustRoll, ROBOTS, UNTOUCHED, verbOf } from "ufs/play/choosing.js";

const told = ({ headline, story }, kind) => h("p", { class: kind }, h("b", {}, `${headline}. `), story.join(" "));

/** The coach's move and its alternatives, each with its legal option. */
export const advice = ({ hint, options }) =>
  (hint ? [hint, ...hint.alternatives] : []).map((one) => ({
    ...one,
    option: options.find(({ move }) => move === one.move),
  })).filter(({ option }) => option);

function instruction({ group, open, resolving, taps }, board) {
  const where = open.some(isDie) ? "Tap a die" : open.length ? "Tap a marked space" : "Choose from the list";
  if (group === ROBOTS) return "Tap the robot to take off.";
  if (group) return `${board.powers.find(({ id }) => id === group).name}. ${where}.`;
  return resolving && taps.length > 0 && "Tap a marked space for the new robot.";
}

/** Ending the round forfeits the rooms that could still be used. */
function unused({ previewed: { shown }, options }) {
  const usable = options.some((option) => verbOf(option) === "use");
  return verbOf(shown) === "end" && usable && problems(["You can still use a room."]);
}

/** What the taps so far come to, if anything. */
function preview(game, board, turn) {
  const { previewed, refusal, legal } = turn;
  if (legal.error) return problems([`The moves could not be fetched. ${legal.error.message}`]);
  if (previewed.shown) {
    const advised = advice(turn).find(({ option }) => option === previewed.shown);
    return [unused(turn), told(previewed.shown, "preview"), advised && hintNote(advised)];
  }
  if (refusal) return problems([refusal]);
  if (previewed.stuck && legal.data && !previewed.placing && !previewed.resolving) {
    const cannot = previewed.group || !mustRoll(game) ? "That cannot be chosen now." : "Not yet.";
    return problems([`${cannot} ${previewed.group ? "Tap a marked space." : game.next}`]);
  }
  const words = !previewed.stuck && instruction(previewed, board);
  return words && h("p", { class: "preview" }, words);
}

/** What is said when nothing is tapped or amiss. */
function resting(game, { chosen }, watched) {
  if (watched && !game.moves) return soft("The camera is watching. Play on your board as the rulebook says.");
  if (!watched && game.moves <= 1 && chosen.placing) return soft("Tap a die, then a space to see what it would do.");
  return game.last && told(game.last, "last");
}

function dice(game, board, { options, chosen, tap }) {
  const faces = game.phase === "dice" && !mustRoll(game) ? hand(game, options) : [];
  const taken = (face, i) =>
    faces.slice(0, i).filter((one) => one === face).length < chosen.taps.filter((one) => one === face).length;
  return faces.map((face, i) =>
    button(dieIcon(face, board), () => tap(face), {
      key: i,
      class: "in-hand",
      "data-die": face,
      "aria-pressed": taken(face, i),
    })
  );
}

function sideButtons(game, turn, open) {
  const { chosen, choice, choose } = turn;
  const [only] = chosen.others;
  const hinted = advice(turn).length > 1 && advice(turn).some(({ option }) => option === chosen.shown);
  if (mustRoll(game) && !chosen.group) {
    return button(game.drawing ? "Enter my draw" : "Enter my roll", () => open(game.drawing ? "draws" : "roll"));
  }
  return [
    (choice.group || (!chosen.placing && (choice.taps.length > 0 || choice.move))) &&
    button(icon("close"), () => choose(UNTOUCHED), { class: "square", "aria-label": "Cancel" }),
    hinted
      ? button(icon("hint"), () => open("hints"), { class: "square", "aria-label": "Other hints" })
      : chosen.others.length === 1 && verbOf(only) === "skip"
      ? button("Leave it unused", () => choose(choiceOf(only)))
      : chosen.others.length > 0 && button(chosen.shown ? "Other ways" : "List the ways", () => open("ways")),
  ];
}

/** Always the same button in the same place, so the keyboard's focus stays on it. */
function mainButton(game, { chosen, options, busy, play, choose, change }, watched) {
  const main = (label, work, more = {}) => button(label, work, { class: "primary main", disabled: busy, ...more });
  const end = chosen.resolving && options.find((option) => verbOf(option) === "end");
  if (game.phase === "over") return linkButton("Review it", `#review/${game.id}`, "primary main");
  if (chosen.shown) return main("Confirm", () => play(chosen.shown));
  if (mustRoll(game)) {
    return main(game.drawing ? "Draw for me" : "Roll for me", () => change("roll"), {
      class: classes("main", !watched && "primary"),
    });
  }
  if (end && (!chosen.taps.length || chosen.stuck)) {
    const foresee = () => {
      shieldLastTap(); // “Confirm” is about to take its place
      choose(choiceOf(end));
    };
    return main("End the round", foresee, { class: classes("main", !chosen.open.length && "primary") });
  }
  return main("Confirm", () => {}, { disabled: true });
}

/**
 * @param {object} props
 * @param {import("ufs/app/types.d.ts").Game} props.game
 * @param {import("ufs/app/types.d.ts").Board} props.board
 * @param {import("ufs/play/turn.js").Turn} props.turn
 * @param {import("preact").ComponentChildren[]} props.troubles
 * @param {boolean} props.watched whether the camera is following the game
 * @param {(sheet: string) => void} props.open
 * @param {import("preact").ComponentChildren} [props.instead] of the buttons
 */
export function Dock({ game, board, turn, troubles, open, watched, instead }) {
  const previewing = !instead && preview(game, board, turn);
  const heeded = previewing && turn.touched; // a move that is shown unasked leaves room for the rest
  const usable = turn.options.some(({ power }) => power);
  const powers = board.powers.some(({ kind }) => kind === "character" || kind === "scenario") || usable;
  return h(
    "section",
    { class: classes("dock", heeded && "previewing"), "aria-label": "Your move" },
    h(
      "div",
      { class: "words" },
      h("h1", { class: "next", "aria-live": "polite" }, game.next),
      h(
        "div",
        { class: "told", "aria-live": "polite", tabIndex: 0 },
        !heeded && troubles.length ? troubles : previewing || resting(game, turn, watched),
      ),
    ),
    instead ? h("div", { class: "actions" }, instead) : h(
      "div",
      { class: "actions" },
      h("div", { class: "hand" }, dice(game, board, turn)),
      h(
        "div",
        { class: "beside" },
        powers && game.phase !== "over" && !turn.choice.group &&
          button(icon("power"), () => open("powers"), {
            class: classes("square", usable && "usable"),
            "aria-label": "Powers",
          }),
        sideButtons(game, turn, open),
      ),
      mainButton(game, turn, watched),
    ),
  );
}

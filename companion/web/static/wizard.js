// From an opened box to the first roll.
import { ask, complain, showCamera, whileShown } from "./api.js";
import { dieIcon } from "./board.js";
import { calibrator } from "./calibrate.js";
import { cameraStep } from "./camera-step.js";
import { drawLayout } from "./campaign-layout.js";
import { fill, h, panel, problems } from "./dom.js";
import { gameChooser } from "./new-game.js";

const STEPS = { camera: "Camera", game: "Game", grid: "Board", dice: "Dice" };
const LETTERS = { dark: "g", white: "w", blue: "r" };
const go = (step) => (location.hash = `calibrate/${step}`);

const gameStep = () => ({ content: [h("h1", {}, "Which game will you play?"), panel("Match your table", gameChooser("calibrate/grid"))] });

function gridStep() {
  const content = h("div");
  let shown;

  async function open(game) {
    const [known, { profiles }, board] = await Promise.all([ask("calibration"), ask("profiles"), ask(`games/${game.id}/board`)]);
    const { layout } = await ask("setup", { record: board.header.join("\n") });
    const late = game.moves > 0 && problems(["This game has begun. A new grid needs the set-up position, with every piece on its start."]);
    const guide = panel("Lay it out like this", drawLayout(layout), h("p", {}, "Put all seven dice beside the board, in view."));
    const { picture, controls } = calibrator(known, profiles, late, () => go("dice"));
    fill(content, h("div", { class: "finding" }, picture, h("div", { class: "stack" }, controls, guide)));
  }

  function update({ game, camera }) {
    const obstacle = !camera.picture ? camera.problem ?? "There is no picture from a camera yet."
      : !game ? "Choose the game first, so that the app knows which tiles to expect." : null;
    if (shown === (shown = obstacle ?? game.id)) return;
    if (obstacle) fill(content, h("h1", {}, "Find the board"), problems([obstacle]));
    else open(game).catch(complain);
  }

  return { content, update };
}

function diceStep(status) {
  const [seen, moves] = [h("div", { class: "seen-dice" }), status.game?.moves];
  whileShown(seen, 400, async () => {
    const { dice, advice } = await ask("calibration/dice");
    const faces = dice.filter((die) => die.colour in LETTERS).map((die) => LETTERS[die.colour] + die.value).sort();
    fill(seen, h("p", { class: "row" }, faces.map((face) => dieIcon(face))), problems(advice));
  });
  const content = [
    h("h1", {}, "Roll the five workers. Are these the dice that you see?"),
    seen,
    h("p", { class: "row" }, h("a", { class: "button primary", href: "#table" }, "Yes, play"), h("span", { class: "soft" }, "This roll is the game's first. If a die is misread, add light or lower the camera.")),
    showCamera(h("img", { class: "picture", alt: "The camera's picture, with what was read" })),
  ];
  return { content, update: ({ game }) => game?.moves > moves && (location.hash = "table") };
}

export function wizardPage(status, wanted) {
  const fresh = status.camera.picture && status.game && !status.game.moves;
  const step = Object.hasOwn(STEPS, wanted) ? wanted : fresh ? "grid" : "camera";
  const { content, update } = { camera: cameraStep, game: gameStep, grid: gridStep, dice: diceStep }[step](status, go);
  const trail = Object.entries(STEPS).map(([id, name], i) => h("a", { href: `#calibrate/${id}`, "aria-current": id === step && "step" }, `${i + 1} ${name}`));
  return { element: h("div", { class: step === "grid" ? "stack" : "narrow stack" }, h("nav", { class: "trail", "aria-label": "Steps" }, trail), content), update };
}

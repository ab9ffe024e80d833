// From an opened box to the first roll.
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ask, useAnswer, useAsked } from "ufs/app/api.js";
import { drawLayout } from "ufs/board/layout-guide.js";
import { dieIcon } from "ufs/board/pieces.js";
import { Calibrator } from "ufs/camera/calibrate.js";
import { CameraStep } from "ufs/camera/camera-step.js";
import { Trust } from "ufs/camera/trust.js";
import { awaited, linkButton, panel, problems, row, soft } from "ufs/parts/parts.js";
import { LivePicture } from "ufs/parts/pictures.js";
import { GameChooser } from "ufs/play/new-game.js";

const LETTERS = { dark: "g", white: "w", blue: "r" };
const go = (step) => void (location.hash = `calibrate/${step}`);

const begun = (game) => game?.moves > 0;

const GameStep = ({ status }) => [
  h("h1", {}, "Which game will you play?"),
  h(GameChooser, { next: "calibrate/grid", status }),
];

async function gridNeeds(game) {
  const [known, { profiles }, board] = await Promise.all([
    ask("calibration"),
    ask("profiles"),
    ask(`games/${game.id}/board`),
  ]);
  return { known, profiles, layout: (await ask("setup", { record: board.header.join("\n") })).layout };
}

function GridStep({ status: { game, camera } }) {
  const obstacle = !camera.picture
    ? camera.problem ?? "There is no picture from a camera yet."
    : !game
    ? "Choose the game first, so that the app knows which tiles to expect."
    : null;
  const needs = useAnswer(!obstacle && (() => gridNeeds(game)), [game?.id]);
  if (obstacle) return [h("h1", {}, "Find the board"), problems([obstacle])];
  if (!needs.data) return awaited(needs);
  const { known, profiles, layout } = needs.data;
  const guide = begun(game)
    ? panel(
      "Leave the table as it stands",
      h("p", {}, "Every piece should be where the game has it, and the other dice beside the board, in view."),
      soft("If the mothership covers the sky's top corners, their rings belong over the spaces beneath it."),
    )
    : panel(
      "Lay it out like this",
      drawLayout(layout),
      h("p", {}, "Put all seven dice beside the board, in view."),
    );
  return h(Calibrator, { known, profiles, saved: () => go("dice") }, guide);
}

function DiceStep({ status }) {
  const { game } = status;
  const { dice = [], advice = [] } = useAsked("calibration/dice", { every: 400 }).data ?? {};
  const movesAtFirst = useRef(game?.moves);
  // Play has begun with a first move, and also with a first mistake, which only the table page shows.
  const playing = game && (game.moves > movesAtFirst.current || game.rulings.length > 0 || game.question);
  useEffect(() => {
    if (playing) location.hash = "table";
  }, [playing]);
  const faces = dice.filter((die) => die.colour in LETTERS).map((die) => LETTERS[die.colour] + die.value).sort();
  return [
    h(
      "h1",
      {},
      begun(game) ? "Are these the dice beside the board?" : "Roll the five workers. Are these the dice that you see?",
    ),
    h("div", { class: "seen-dice" }, row(faces.map((face) => dieIcon(face))), problems(advice)),
    row(
      linkButton("Yes, play", "#table", "primary"),
      h(
        "span",
        { class: "soft" },
        !begun(game) && "This roll is the game's first. ",
        "If a die is misread, add light or lower the camera.",
      ),
    ),
    h(Trust, { status }),
    h(LivePicture, { class: "picture", alt: "The camera's picture, with what was read" }),
  ];
}

const STEPS = {
  camera: ["Camera", CameraStep, "narrow"],
  game: ["Game", GameStep, "wide"],
  grid: ["Board", GridStep, ""],
  dice: ["Dice", DiceStep, "narrow"],
};

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function WizardPage({ status, argument }) {
  const fresh = status.camera.picture && status.game && !status.game.moves;
  const step = useRef(Object.hasOwn(STEPS, argument ?? "") ? argument : fresh ? "grid" : "camera").current;
  const [, content, width] = STEPS[step];
  const trail = Object.entries(STEPS).map(([id, [name]], i) =>
    h("a", { href: `#calibrate/${id}`, "aria-current": id === step ? "step" : null }, `${i + 1} ${name}`)
  );
  return h(
    "div",
    { class: `${width} stack` },
    h("nav", { class: "trail", "aria-label": "Steps" }, trail),
    h(content, { status, go }),
  );
}

// The live game.
import { ask, showCamera, tell } from "./api.js";
import { drawBase, drawSky, drawTracks } from "./board.js";
import { missionNote } from "./campaigns.js";
import { hintPanel } from "./coach.js";
import { lightsLegend, previewOnStrip, showLights } from "./lights.js";
import { oneOffPanel } from "./one-off.js";
import { drawControls, spaceChoices } from "./controls.js";
import { fill, h, notify, panel, sentence } from "./dom.js";
import { drawLog } from "./log.js";

let audio;

// Browsers allow sound only after a first tap on the page.
function chime(pitches) {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  pitches.forEach((frequency, i) => {
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(new GainNode(audio, { gain: 0.12 })).connect(audio.destination);
    tone.start(audio.currentTime + i * 0.18);
    tone.stop(audio.currentTime + i * 0.18 + 0.16);
  });
}

function cameraNote({ camera }) {
  if (!camera.present) return h("p", { class: "soft" }, "No camera: tap the moves.");
  if (camera.problem) return h("p", { class: "problem" }, camera.problem);
  if (!camera.calibrated) return h("p", { class: "problem" }, h("a", { href: "#calibrate" }, "Calibrate"), " for these tiles, and the camera will referee.");
  return h("p", {}, h("a", { href: "/api/capture" }, "Save what just happened"));
}

export function tablePage() {
  const parts = Object.fromEntries(
    ["heading", "alerts", "tracks", "sky", "base", "controls", "picture", "camera", "strip", "log", "hint", "oneOff", "mission"].map((name) => [name, h("div", { id: `${name}-part` })]));
  let game, board, legal, log, lights, shown, picked = {}, alerts = [];

  const change = (what, body = {}) => tell(`games/${game.id}/${what}`, { ...body, revision: game.revision });
  const send = (move) => change("moves", { move });
  const typed = h("input", { type: "text", placeholder: "place g3 b2", "aria-label": "Type a move", autocapitalize: "none" });
  const submit = async (event) => {
    event.preventDefault();
    if (await send(typed.value)) typed.value = "";
  };
  const undo = h("button", { type: "button", onclick: () => change("undo") }, "Undo");
  const layout = h(
    "div",
    { class: "game" },
    h("div", { class: "top stack" }, parts.heading, parts.mission, parts.alerts, h("section", { class: "panel" }, parts.tracks)),
    h("div", { class: "sky-side" }, panel("Sky and strip", parts.sky, parts.strip, lightsLegend())),
    h("div", { class: "base-side stack" }, panel("Base", parts.base), panel("Your move", parts.controls, parts.hint, parts.oneOff, h("form", { class: "row", onsubmit: submit }, typed, h("button", {}, "Play"), undo))),
    h("div", { class: "side stack" }, panel("Camera", parts.picture, parts.camera), panel("Log", parts.log)),
  );
  const element = h("div");
  const marked = () => [...game.rulings, game.question ?? { spots: [] }].flatMap((alert) => alert.spots);

  function preview(option) {
    previewOnStrip(option?.move ?? null);
    for (const space of parts.sky.querySelectorAll("[data-sky]")) space.classList.toggle("landing", !!option?.landings.includes(space.dataset.sky));
    const line = parts.controls.querySelector(".preview");
    if (line) line.textContent = option ? sentence(option.effects) || "No ship moves." : "Tap a die, then a space.";
  }

  function drawChoices() {
    const pick = (now) => {
      picked = now;
      drawChoices();
    };
    const context = { game, board, legal, picked, pick, send };
    const choices = spaceChoices(context);
    const hands = choices && {
      open: [...choices.endings.keys()],
      tap: (space) => send(`${choices.start} ${space}`),
      point: (space) => preview(choices.endings.get(space)),
    };
    fill(parts.controls, drawControls(context));
    fill(parts.base, drawBase(board, game, marked(), hands ?? {}));
  }

  function drawAlerts() {
    const { rulings, question } = game;
    const asked = log.findLast((line) => line.kind === "question");
    const ruling = ({ rule, message }) =>
      h("section", { class: "panel alert", role: "alert" }, h("h2", {}, `Ruling: ${rule}`), h("p", {}, message), h("button", { onclick: () => change("overrule", { rule }) }, "Overrule"));
    fill(
      parts.alerts,
      rulings.map(ruling),
      question && h(
        "section",
        { class: "panel alert question", role: "alert" },
        h("h2", {}, "Question"),
        h("p", {}, question.text),
        asked?.photo && h("img", { class: "picture", src: `/api/games/${game.id}/photos/${asked.entry}`, alt: "The table when the question arose" }),
        h("div", { class: "row" }, question.answers.map(({ label }, answer) => h("button", { onclick: () => change("answer", { answer }) }, label))),
      ),
    );
    const now = [...rulings.map((r) => r.message), ...(question ? [question.text] : [])];
    if (now.some((text) => !alerts.includes(text))) chime(rulings.length ? [440, 330] : [520, 660]);
    alerts = now;
    parts.alerts.hidden = !now.length;
  }

  async function load(next) {
    const wanted = (shown = JSON.stringify(next));
    const path = `games/${next.id}`;
    const answers = await Promise.all([next.id === game?.id ? board : ask(`${path}/board`), ask(`${path}/legal`), ask(`${path}/log`)]);
    if (wanted !== shown) return;
    [game, board, { moves: legal }, { log }] = [next, ...answers];
    picked = {};
    if (!layout.isConnected) fill(element, layout);
    layout.dataset.revision = game.revision;
    undo.disabled = !game.moves;
    fill(parts.heading, h("p", { class: "soft" }, `${game.title} · round ${game.round}`, !game.validated && " · not fully validated"), h("h1", { "aria-live": "polite" }, game.next));
    fill(parts.tracks, drawTracks(board, game, marked()));
    fill(parts.sky, drawSky(board, game, marked(), true));
    fill(parts.log, drawLog(log.toReversed(), { correct: (number, move) => change("corrections", { number, move }) }));
    fill(parts.hint, hintPanel(game, { preview: (move) => preview(legal.find((o) => o.move === move)), play: send }));
    fill(parts.oneOff, oneOffPanel(game, board, send));
    fill(parts.mission, missionNote(game));
    drawAlerts();
    drawChoices();
    if (lights) showLights(parts.sky, lights);
  }

  function update(status) {
    if (!status.game) return fill(element, h("p", {}, "No game is on the table. ", h("a", { href: "#new" }, "Set one up"), "."));
    const { advice = [], mismatches = [] } = status.camera;
    fill(parts.camera, [...mismatches, ...advice].map((line) => h("p", { class: "problem" }, line)), cameraNote(status));
    fill(parts.strip, status.lights.problem && h("p", { class: "problem" }, status.lights.problem));
    if (!status.camera.picture) fill(parts.picture);
    const camera = () => {
      if (status.camera.picture && !parts.picture.firstChild) fill(parts.picture, showCamera(h("img", { class: "picture", alt: "The camera's picture, with what was read" })));
    };
    if (JSON.stringify(status.game) === shown) return layout.isConnected && camera();
    load(status.game).then(camera, (error) => {
      shown = null;
      notify(error.message);
    });
  }

  return { element, update, lights: (now) => showLights(parts.sky, (lights = now)) };
}

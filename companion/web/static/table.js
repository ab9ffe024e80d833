// The live game.
import { alertTexts, drawAlerts } from "./alerts.js";
import { ask, complain, showCamera, tell } from "./api.js";
import { animateDescents, drawBase, drawSky, drawTracks } from "./board.js";
import { missionNote } from "./campaigns.js";
import { hintPanel } from "./coach.js";
import { drawControls, spaceChoices } from "./controls.js";
import { button, fill, h, panel, problems, sentence } from "./dom.js";
import { form, textBox } from "./forms.js";
import { abandon, correct, resign } from "./game-actions.js";
import { lightsLegend, previewOnStrip, showLights } from "./lights.js";
import { drawLog } from "./log.js";
import { oneOffPanel } from "./one-off.js";
import { teachingPanel, withoutRobots } from "./teaching.js";
import { chime, say } from "./voice.js";

const PARTS = ["about", "alerts", "lesson", "tracks", "sky", "base", "controls", "picture", "camera", "strip", "log", "hint", "oneOff", "mission", "history"];

function cameraNote({ camera, game }) {
  const calibrate = h("a", { href: "#calibrate" }, "Calibrate");
  if (!camera.present) return h("p", { class: "soft" }, "No camera: tap the moves.");
  if (camera.problem) return problems([camera.problem]);
  if (camera.calibrated) return h("p", {}, h("a", { href: "/api/capture" }, "Save what just happened"));
  if (camera.known && !game.moves) return h("p", {}, "Lay out the set-up position, and the camera will find it. Or ", calibrate, " by hand.");
  return h("p", { class: "problem" }, calibrate, " for these tiles, and the camera will referee.");
}

export function tablePage() {
  const parts = Object.fromEntries(PARTS.map((name) => [name, h("div", { id: `${name}-part` })]));
  const heading = h("h1", { class: "next", "aria-live": "polite", tabindex: -1 });
  let game, board, legal, log, lights, shown, position, hint, pointed, picked = {};

  const change = (what, body = {}) => tell(`games/${game.id}/${what}`, { ...body, revision: game.revision });
  const send = (move) => change("moves", { move });
  const typed = textBox("", 1000, { placeholder: "place g3 b2", "aria-label": "Type a move", autocapitalize: "none" });
  const typing = form(async () => (await send(typed.value)) && (typed.value = ""), h("div", { class: "row" }, typed, h("button", {}, "Play")));
  const layout = h(
    "div",
    { class: "game" },
    h("div", { class: "top stack" }, h("div", {}, parts.about, heading), parts.mission, parts.alerts, h("section", { class: "panel" }, parts.tracks)),
    h("div", { class: "sky-side" }, panel("Sky and strip", parts.sky, parts.strip, lightsLegend())),
    h("div", { class: "base-side stack" }, panel("Base", parts.base), panel("Your move", h("div", { class: "stack tight" }, parts.controls, parts.hint, typing, parts.history, parts.oneOff))),
    h("div", { class: "side stack" }, parts.lesson, panel("Camera", parts.picture, parts.camera), panel("Log", parts.log)),
  );
  const element = h("div");
  const marked = () => [...game.rulings, game.question ?? { spots: [] }].flatMap((alert) => alert.spots);

  async function preview(move) {
    pointed = move;
    previewOnStrip(move);
    const option = move && (legal.find((one) => one.move === move) ?? (await ask(`games/${game.id}/preview`, { move }).catch(() => null)));
    if (pointed !== move) return;
    for (const space of parts.sky.querySelectorAll("[data-sky]")) space.classList.toggle("landing", !!option?.landings?.includes(space.dataset.sky));
    const line = parts.controls.querySelector(".preview");
    if (line) line.textContent = option ? option.refusal ?? (sentence(option.effects) || "No ship moves.") : "Tap a die, then a space.";
  }

  async function takeHint() {
    const [asked, given] = [position, await change("hint")];
    if (asked !== position || !(hint = given)) return;
    drawChoices();
    parts.hint.querySelector("button")?.focus();
  }

  function drawChoices() {
    const pick = (now) => {
      picked = now;
      drawChoices();
    };
    const context = { game, board, legal, picked, pick, send, change };
    const choices = spaceChoices(context);
    const hands = choices && {
      open: [...choices.endings.keys()],
      tap: (space) => send(`${choices.start} ${space}`),
      point: (space) => preview(space && `${choices.start} ${space}`),
    };
    fill(parts.controls, drawControls(context));
    fill(parts.base, drawBase(board, game, marked(), hands ?? {}));
    fill(parts.hint, hintPanel(game, hint, { take: takeHint, preview, play: send }));
  }

  // Only what a move changes is drawn anew, so a ruling does not wipe what is being entered.
  function drawPosition(before) {
    const hadFocus = layout.contains(document.activeElement);
    const latest = before?.id === game.id && game.moves > before.moves && log.find((line) => line.number === game.moves);
    [picked, hint] = [{}, null];
    heading.textContent = game.next;
    fill(parts.oneOff, oneOffPanel(game, board, send));
    fill(parts.mission, missionNote(game));
    drawChoices();
    if (hadFocus && !layout.contains(document.activeElement)) (parts.controls.querySelector("button:enabled") ?? heading).focus({ preventScroll: true });
    if (!latest) return;
    animateDescents(parts.sky, latest.descents);
    say(`${sentence(latest.effects)} ${game.next}`);
    if (latest.source === "camera") chime([880]);
  }

  function draw(before) {
    const playing = game.status === "playing";
    fill(parts.about, h("p", { class: "soft" }, `${game.name || game.title} · round ${game.round}`, !game.validated && " · not fully validated"));
    fill(parts.tracks, drawTracks(board, game, marked()));
    fill(parts.sky, drawSky(board, game, marked(), true));
    fill(parts.log, drawLog(log.toReversed(), { rules: true, correct: (number, move) => correct(game, number, move) }));
    fill(parts.alerts, drawAlerts(game, log, change));
    fill(parts.lesson, game.teaching && teachingPanel(game, board));
    fill(parts.history, h(
      "div",
      { class: "row" },
      button("Undo", () => change("undo"), { disabled: !game.moves, "data-key": "undo" }),
      button("Redo", () => change("redo"), { disabled: !game.redo, "data-key": "redo" }),
      playing && [button("Resign", () => resign(game)), button("Abandon", () => abandon(game))],
    ));
    if (position === (position = [game.id, game.revision, game.provisional_roll].join())) drawChoices();
    else drawPosition(before);
    const news = before ? alertTexts(game).filter((text) => !alertTexts(before).includes(text)) : [];
    if (news.length) {
      chime(game.rulings.length ? [440, 330] : [520, 660]);
      say(news.join(" "));
    }
    if (lights) showLights(parts.sky, lights);
    layout.dataset.revision = game.revision;
  }

  async function load(next) {
    const [wanted, path, before] = [(shown = JSON.stringify(next)), `games/${next.id}`, game];
    const answers = await Promise.all([next.id === game?.id ? board : ask(`${path}/board`), ask(`${path}/legal`), ask(`${path}/log`)]);
    if (wanted !== shown) return;
    [game, board, { moves: legal }, { log }] = [next, ...answers];
    if (game.teaching) legal = withoutRobots(legal);
    if (!layout.isConnected) fill(element, layout);
    draw(before);
  }

  function update(status) {
    if (!status.game) {
      shown = null;
      return fill(element, h("h1", {}, "No game is on the table"), h("p", {}, h("a", { href: "#new" }, "Set one up"), "."));
    }
    fill(parts.camera, problems(status.camera.mismatches), cameraNote(status));
    fill(parts.strip, status.lights.problem && problems([status.lights.problem]));
    if (!status.camera.picture) fill(parts.picture);
    const camera = () => {
      if (status.camera.picture && !parts.picture.firstChild) fill(parts.picture, showCamera(h("img", { class: "picture", alt: "The camera's picture, with what was read" })));
    };
    if (JSON.stringify(status.game) === shown) return layout.isConnected && camera();
    load(status.game).then(camera, (error) => {
      shown = null;
      complain(error);
    });
  }

  return { element, update, lights: (now) => showLights(parts.sky, (lights = now)) };
}

// The overlay for a stream. It only reads, and it shows nothing while there is no game or no app.
import { h, render } from "preact";
import { Gauges } from "ufs/board/gauges.js";
import { dieIcon } from "ufs/board/pieces.js";

const ASK_EVERY_MS = 400;
const GIVE_UP_MS = 5000;
const PHASES = { dice: "Dice", rooms: "Rooms", mothership: "Mothership" };
const RESULTS = { won: "Victory", lost: "Defeat" };

const stage = ({ status, round, phase }) =>
  status === "playing" ? `Round ${round} · ${PHASES[phase]}` : `${RESULTS[status]} in round ${round}`;

function diceGroup(name, dice, board) {
  return dice.length > 0 && h("span", {}, h("small", {}, name), dice.map((die) => dieIcon(die, board)));
}

function Overlay({ name, title, board, position, in_hand, placed, last, rulings }) {
  return [
    h(
      "section",
      {},
      h("header", {}, h("h1", {}, name || title), h("b", { class: position.status }, stage(position))),
      h(Gauges, { board, position }),
      h("p", { class: "dice" }, diceGroup("In hand", in_hand, board), diceGroup("Placed", placed, board)),
      h("p", { class: "last" }, last),
    ),
    rulings.map((message) => h("p", { class: "called", role: "alert" }, message)),
  ];
}

async function liveGame() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  try {
    const response = await fetch(`game${location.search}`, { signal: giveUp.signal });
    return (await response.json()).game ?? null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function refresh() {
  const game = await liveGame();
  setTimeout(refresh, ASK_EVERY_MS);
  render(game && h(Overlay, game), document.querySelector("main"));
}

refresh();

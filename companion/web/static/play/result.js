// How a game ended, with its verdict and the rules that were broken in it.
import { h } from "preact";
import { rematch } from "ufs/app/game-actions.js";
import { MissionNote } from "ufs/campaign/campaigns.js";
import { linkButton, row } from "ufs/parts/parts.js";

const reportLine = ({ round, name, fate }) =>
  h("li", {}, `Round ${round}: ${name}${fate === "put right" ? ", put right" : ""}.`);

/** @param {import("ufs/app/types.d.ts").Game} game */
export function result(game, demo) {
  return h(
    "div",
    { class: `result ${game.status}` },
    h("h2", {}, game.status === "won" ? "The city is saved" : "The city has fallen"),
    h("p", {}, game.ending),
    h("p", { class: game.validated ? "soft" : "problem" }, game.trust),
    game.report.length > 0 &&
      h("ul", { class: "report", tabIndex: 0, "aria-label": "Rules that were broken" }, game.report.map(reportLine)),
    !demo && (game.campaign ? h(MissionNote, { game }) : row(rematch(game), linkButton("New game", "#new"))),
  );
}

// Past games, and stepping through one.
import { ask, tell } from "./api.js";
import { drawBase, drawSky, drawTracks } from "./board.js";
import { campaignEffects, missionNote } from "./campaigns.js";
import { analysisPanel } from "./coach.js";
import { fill, h, notify, panel } from "./dom.js";
import { drawLog } from "./log.js";

const result = (game) => (game.status === "playing" ? `unfinished, round ${game.round}` : `${game.status} in round ${game.round}`);
const complain = (error) => notify(error.message);

export function gamesPage() {
  const list = h("div");
  const line = (game, live) =>
    h(
      "tr",
      {},
      h("td", {}, h("a", { href: `#review/${game.id}` }, game.title)),
      h("td", {}, result(game), game.id === live && " (on the table)"),
      h("td", { class: "soft" }, new Date(game.started * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
    );
  ask("games").then(({ games, live }) => {
    const head = h("tr", {}, ["Game", "Result", "Started"].map((name) => h("th", {}, name)));
    fill(list, games.length ? h("table", {}, head, games.map((game) => line(game, live))) : h("p", { class: "soft" }, "No games yet."));
  }, complain);

  async function importRecord({ target }) {
    const made = target.files[0] && (await tell("games", { record: await target.files[0].text(), live: false }));
    target.value = "";
    if (made) location.hash = `review/${made.id}`;
  }

  const file = h("input", { type: "file", accept: ".ufs,.txt", "aria-label": "Record to import", onchange: importRecord });
  return { element: h("div", { class: "narrow stack" }, h("h1", {}, "Games"), h("section", { class: "panel" }, list), panel("Import a record", file)) };
}

export function reviewPage(_, id) {
  const element = h("div");
  const path = `games/${Number(id)}`;

  async function open() {
    const [game, board, { log }] = await Promise.all([ask(path), ask(`${path}/board`), ask(`${path}/log`)]);
    const [tracks, sky, base, photo, where] = [h("section", { class: "panel" }), h("div"), h("div"), h("div"), h("span")];
    let at;

    async function show(number) {
      const wanted = (at = Math.min(Math.max(number, 0), game.moves));
      const state = await ask(`${path}/positions/${at}`);
      if (wanted !== at) return;
      const line = log.find((entry) => entry.number === at);
      fill(where, at ? `Move ${at} of ${game.moves}: ${line.move}` : "The set-up");
      fill(tracks, drawTracks(board, state));
      fill(sky, drawSky(board, state));
      fill(base, drawBase(board, state));
      fill(photo, line?.photo && h("img", { class: "picture", src: `/api/${path}/photos/${line.entry}`, alt: "The table at this move" }));
      analysis.dispatchEvent(new CustomEvent("position", { detail: at }));
      for (const item of lines.querySelectorAll("li")) item.setAttribute("aria-current", item.dataset.number === String(at));
    }

    const agreed = async () => {
      const effects = await campaignEffects(game.id, "playing");
      return !effects.length || confirm(effects.join(" "));
    };
    const analysis = analysisPanel(game, { show });
    const correct = async (number, move) => (await agreed()) && (await tell(`${path}/corrections`, { number, move, revision: game.revision })) && open();
    const resume = async () => (await tell(`${path}/resume`, {})) && (location.hash = "table");
    const lines = drawLog(log, { show, correct });
    const step = (label, by) => h("button", { onclick: () => show(at + by) }, label);
    const overruled = log.some((line) => line.kind === "cleared" && line.source === "player");
    const trust = !game.validated ? "Part of this game was adopted from the table, and is not validated."
      : overruled ? "Every recorded move is legal, but a ruling was overruled." : "Every move is validated.";
    const links = h(
      "p",
      { class: "row" },
      h("a", { class: "button", href: `/api/${path}/record?download` }, "Export the record"),
      !game.live && game.status === "playing" && h("button", { onclick: resume }, "Resume on the table"),
    );
    fill(element, h(
      "div",
      { class: "game" },
      h("div", { class: "top stack" }, h("div", {}, h("p", { class: "soft" }, trust), h("h1", {}, `${game.title}: ${result(game)}`)), tracks),
      h("div", { class: "sky-side" }, panel("Sky", sky)),
      h("div", { class: "base-side stack" }, panel("Step through", h("div", { class: "row" }, step("Start", -Infinity), step("Back", -1), step("Next", 1), step("End", Infinity)), h("p", {}, where)), panel("Base", base)),
      h("div", { class: "side stack" }, missionNote(game), photo, analysis, panel("Log", lines, links)),
    ));
    await show(game.moves);
  }

  open().catch(complain);
  return { element };
}

// The history: searching it, its win rates, and importing a record.
import { ask, complain, tell } from "./api.js";
import { button, fill, grid, h, panel, percent } from "./dom.js";
import { field, filePicker, select } from "./forms.js";
import { CITIES } from "./new-game.js";
import { resultOf } from "./stepper.js";

const SHELVES = [["", "All"], ["won", "Won"], ["lost", "Lost"], ["unfinished", "Unfinished"], ["abandoned", "Abandoned"], ["deleted", "Deleted"]];

const cells = (game, live) => [
  [h("a", { href: `#review/${game.id}` }, game.name || game.title), game.name && h("small", {}, ` ${game.title}`)],
  [resultOf(game), game.id === live && " (on the table)", !game.validated && h("small", {}, " not fully validated")],
  h("small", {}, new Date(game.started * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
];

function rates({ win_rates }) {
  const row = ({ city, threat, games, won }) => [city ? (Object.hasOwn(CITIES, city) ? CITIES[city] : city) : "Print-and-play", threat, `${won} of ${games}`, percent(won / games)];
  return win_rates.length ? grid(["City", "Threat", "Won", "Rate"], win_rates.map(row)) : h("p", { class: "soft" }, "No game has been finished yet.");
}

async function importRecord(file) {
  const made = await tell("games", { record: await file.text(), live: false });
  if (made) location.hash = `review/${made.id}`;
}

export function gamesPage() {
  const [list, statistics] = [h("div"), h("div")];
  const words = h("input", { type: "search", maxlength: 200, oninput: () => look() });
  const shelf = select(SHELVES, "", { onchange: () => look() });
  let latest;

  async function look(known = []) {
    const query = (latest = new URLSearchParams({ q: words.value, shelf: shelf.value, first: known.length }));
    const answer = await ask(`games?${query}`).catch(complain);
    if (!answer || query !== latest) return;
    const games = [...known, ...answer.games];
    fill(
      list,
      games.length ? grid(["Game", "Result", "Started"], games.map((game) => cells(game, answer.live))) : h("p", { class: "soft" }, "No games found."),
      games.length < answer.total && button(`Show more of ${answer.total}`, () => look(games)),
    );
  }

  look();
  ask("games/statistics").then((answer) => fill(statistics, rates(answer)), complain);
  return {
    element: h(
      "div",
      { class: "narrow stack" },
      h("h1", {}, "Games"),
      panel("History", h("p", { class: "row" }, field("Search", words), field("Show", shelf)), list),
      panel("Win rates", statistics),
      panel("Import", filePicker("Record to import", ".ufs,.txt", importRecord)),
    ),
  };
}

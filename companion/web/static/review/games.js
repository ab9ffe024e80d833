// The history: searching it, its win rates, and importing.
import { h } from "preact";
import { ask, useAnswer, useAsked } from "ufs/app/api.js";
import { field, select, textBox } from "ufs/parts/forms.js";
import { awaited, button, grid, panel, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { capital, percent } from "ufs/parts/words.js";
import { dayInWords } from "ufs/record/days.js";
import { Imports } from "ufs/review/importing.js";
import { resultOf } from "ufs/review/stepper.js";

const SHELVES = [
  ["", "All"],
  ["won", "Won"],
  ["lost", "Lost"],
  ["unfinished", "Unfinished"],
  ["abandoned", "Abandoned"],
  ["deleted", "Deleted"],
];
const MARKS = { won: "✓", lost: "✗", playing: "…" };

function entry(game, live) {
  const started = new Date(game.started * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const when = game.day ? dayInWords(game.day) : started;
  const notes = [
    capital(resultOf(game)),
    game.name && game.title,
    game.id === live && "on the table",
    !game.validated && game.verdict,
  ];
  return h(
    "li",
    { key: game.id, class: game.status },
    h("i", { "aria-hidden": "true" }, MARKS[game.status]),
    h("a", { href: `#review/${game.id}` }, game.name || game.title),
    h("small", {}, when),
    h("span", { class: "soft" }, notes.filter(Boolean).join(" · ")),
  );
}

function rates({ win_rates }) {
  const line = ({ name, threat, games, won }) => [name, threat, `${won} of ${games}`, percent(won / games)];
  return win_rates.length
    ? grid(["City", "Threat", "Won", "Rate"], win_rates.map(line))
    : soft("No game has been finished yet.");
}

/** The first `pages` pages of what is found. */
async function search({ words, shelf, pages }) {
  let found = { games: [], total: Infinity, live: null };
  for (let page = 0; page < pages && found.games.length < found.total; page++) {
    const answer = await ask(`games?${new URLSearchParams({ q: words, shelf, first: String(found.games.length) })}`);
    found = { ...answer, games: [...found.games, ...answer.games] };
  }
  return found;
}

/** The search is kept in the page's address, so that Back and a reload return to it. */
function useSearch(argument) {
  const kept = new URLSearchParams(argument);
  const [state, set] = usePage({
    words: kept.get("q") ?? "",
    shelf: SHELVES.find(([shelf]) => shelf === kept.get("shelf"))?.[0] ?? "",
    pages: Math.max(1, Number(kept.get("pages")) || 1),
  });
  function change(changes) {
    const { words, shelf, pages } = { ...state, ...changes };
    const named = Object.entries({ q: words, shelf, pages: pages > 1 ? String(pages) : "" });
    const query = new URLSearchParams(named.filter(([, value]) => value)).toString();
    history.replaceState(null, "", query ? `#games/${query}` : "#games");
    set(changes);
  }
  return { state, set: change };
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function GamesPage({ argument = "" }) {
  const { state, set } = useSearch(argument);
  const [found, statistics] = [useAnswer(() => search(state), [state], { keep: true }), useAsked("games/statistics")];
  const { games, total, live } = found.data ?? {};
  return h(
    "div",
    { class: "wide stack" },
    h("h1", {}, "Your games"),
    h(
      "div",
      { class: "history" },
      panel(
        "History",
        row(
          field("Search", textBox(state.words, (words) => set({ words, pages: 1 }), 200, { type: "search" })),
          field("Show", select(SHELVES, state.shelf, (shelf) => set({ shelf, pages: 1 }))),
        ),
        !games
          ? awaited(found)
          : games.length
          ? h("ul", { class: "games" }, games.map((game) => entry(game, live)))
          : soft("No games found."),
        games?.length < total && button(`Show more of ${total}`, () => set({ pages: state.pages + 1 })),
      ),
      h(
        "div",
        { class: "stack" },
        h(Imports, { added: () => Promise.all([found.again(), statistics.again()]) }),
        panel("Win rates", statistics.data ? rates(statistics.data) : awaited(statistics)),
      ),
    ),
  );
}

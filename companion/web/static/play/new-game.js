// Choosing the set-up of a single game.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { drawLayout } from "ufs/board/layout-guide.js";
import { Difficulty } from "ufs/coach/coach.js";
import { field, form, group, number, primary, select, tick, ticks } from "ufs/parts/forms.js";
import { button, panel, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { campaignParts, NO_PARTS, partLines, SKY } from "ufs/play/campaign-parts.js";
import { NO_VARIANTS, VariantChooser, variantLines } from "ufs/play/variants.js";

const CARDS = ["Mothership", ...SKY.map((place) => `${place} sky`), "Upper base", "Lower base", "Tracks"];
export const EDITIONS = [["boxed", "Boxed game"], ["print-and-play", "Print-and-play"]];

function header({ edition, city, damaged, hard, parts, variants }) {
  const sides = (tiles) => tiles.map((tile) => (hard.includes(tile) ? "hard" : "easy")).join(" ");
  const lines = edition === "boxed"
    ? [`city: ${city}`, `damaged: ${damaged ? "yes" : "no"}`, `sky: ${sides(SKY)}`, ...partLines(parts)]
    : [`cards: ${sides(CARDS)}`];
  return [`edition: ${edition}`, ...lines, ...variantLines(variants)].join("\n");
}

const drawn = (tiles, count) =>
  tiles.map((tile) => ({ tile, lot: Math.random() })).sort((a, b) => a.lot - b.lot).slice(0, count).map(({ tile }) =>
    tile
  );

/** Once its game has started, it goes to the page `next`. */
export function GameChooser({ next }) {
  const [state, set] = usePage({
    edition: "boxed",
    city: "roswell",
    damaged: false,
    hard: [],
    threat: "1",
    parts: NO_PARTS,
    variants: NO_VARIANTS,
  });
  const { edition, city, damaged, hard, threat, parts, variants } = state;
  const box = useAsked("chapters").data;
  const [boxed, setup] = [edition === "boxed", { record: header(state), tiles: variants.tiles }];
  const tiles = boxed ? SKY : CARDS;
  const laid = useAsked("setup", { body: setup, keep: true });

  async function start(body) {
    if (await tell("games", body)) location.hash = next;
  }

  async function begin() {
    const checked = await tell("setup", setup);
    if (checked) await start({ record: checked.header });
  }

  const choices = form(
    begin,
    row(
      field("Edition", select(EDITIONS, edition, (edition) => set({ edition, hard: [], variants: NO_VARIANTS }))),
      boxed && box &&
        field("City", select(box.cities.map(({ id, name }) => [id, name]), city, (city) => set({ city }))),
      boxed && tick("Damaged side", damaged, (damaged) => set({ damaged })),
    ),
    group(
      boxed
        ? "Sky tiles on their hard side. Each adds 1 to the threat level."
        : "Cards on their hard side. Each adds 1 to the level.",
      ticks(tiles.map((tile) => [tile, tile]), hard, (hard) => set({ hard })),
    ),
    row(
      field("How many", number(threat, (threat) => set({ threat }), 0, tiles.length)),
      button("Draw the hard tiles for me", () => set({ hard: drawn(tiles, Number(threat)) })),
    ),
    boxed && box && campaignParts(box, parts, (parts) => set({ parts })),
    row(
      primary("Start the game"),
      button("Teach me the game", () => start({ record: `edition: ${edition}`, teaching: true })),
    ),
    h(
      "div",
      { class: "difficulty", "aria-live": "polite" },
      laid.error ? problems([laid.error.message]) : laid.data && h(Difficulty, { header: laid.data.header }),
    ),
    h(VariantChooser, { edition, variants, powers: laid.data?.layout.waivable, set: (variants) => set({ variants }) }),
  );
  return h(
    "div",
    { class: "chooser" },
    panel("Match your table", choices),
    panel("Lay it out like this", laid.data && drawLayout(laid.data.layout)),
  );
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function NewGamePage({ status }) {
  const unfinished = status.game?.status === "playing" &&
    soft("The game on the table stays under Review, where you can resume it.");
  return h("div", { class: "wide stack" }, h("h1", {}, "New game"), unfinished, h(GameChooser, { next: "table" }));
}

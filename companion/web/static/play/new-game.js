// Choosing the set-up of a single game.
import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { tell, useAsked } from "ufs/app/api.js";
import { drawLayout } from "ufs/board/layout-guide.js";
import { ReadFromTable } from "ufs/camera/set-up-reading.js";
import { campaignParts, NO_PARTS, partLines, SKY } from "ufs/campaign/mixing.js";
import { Difficulty } from "ufs/coach/coach.js";
import { field, form, group, primary, select, tick, ticks } from "ufs/parts/forms.js";
import { button, panel, problems, range, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { Reminder } from "ufs/record/habits.js";
import { NO_VARIANTS, VariantChooser, variantLines } from "ufs/rules/variants.js";

const CARDS = ["Mothership", ...SKY.map((place) => `${place} sky`), "Upper base", "Lower base", "Tracks"];
export const EDITIONS = [["boxed", "Boxed game"], ["print-and-play", "Print-and-play"]];

function header({ edition, city, damaged, hard, parts, variants }) {
  const sides = (tiles) => tiles.map((tile) => (hard.includes(tile) ? "hard" : "easy")).join(" ");
  const lines = edition === "boxed"
    ? [`city: ${city}`, `damaged: ${damaged ? "yes" : "no"}`, `sky: ${sides(SKY)}`, ...partLines(parts)]
    : [`cards: ${sides(CARDS)}`];
  return [`edition: ${edition}`, ...lines, ...variantLines(variants)].join("\n");
}

/** Gives `count` of the tiles, picked at random. */
function drawn(tiles, count) {
  const lots = tiles.map((tile) => ({ tile, lot: Math.random() }));
  return lots.sort((a, b) => a.lot - b.lot).slice(0, count).map(({ tile }) => tile);
}

const FIRST_GAME = {
  edition: "boxed",
  city: "roswell",
  damaged: false,
  hard: [],
  parts: NO_PARTS,
  variants: NO_VARIANTS,
};

/** Gives the choices with which a game was last started on this screen, if they were not those of a first game. */
function lastChoices() {
  const kept = localStorage.getItem("last-set-up");
  if (!kept || kept === JSON.stringify(FIRST_GAME)) return null;
  const last = JSON.parse(kept);
  return { ...FIRST_GAME, ...last, parts: { ...NO_PARTS, ...last.parts } };
}

/** Names the remembered choices that lie in folded parts of the form, where they could be overlooked. */
function foldedChoices({ parts, variants }) {
  const ownTiles = Object.keys(variants.tiles).length > 0;
  return [
    partLines(parts).length > 0 && "parts of the campaign",
    variants["house-rules"].length > 0 && "house rules",
    variants.waive.length > 0 && "waived rules",
    ownTiles && "tiles of your own",
  ].filter(Boolean);
}

/** Whether the opened chapters hold all of these parts. */
function offers(box, { scenario, characters, advanced }) {
  const opened = [...box.scenarios, ...box.characters.flatMap(({ sides }) => sides)].map(({ id }) => id);
  return [scenario, ...characters].every((id) => !id || opened.includes(id)) &&
    advanced.every((place) => box.advanced.includes(place));
}

/** Once its game has started, it goes to the page `next`. */
export function GameChooser({ next, status }) {
  const [{ remembered, ...state }, change] = usePage({ ...(lastChoices() ?? FIRST_GAME), remembered: !!lastChoices() });
  const set = (changes) => change({ ...changes, remembered: false });
  const { edition, city, damaged, hard, parts, variants } = state;
  const box = useAsked("chapters").data;
  const [boxed, setup] = [edition === "boxed", { record: header(state), tiles: variants.tiles }];
  const tiles = boxed ? SKY : CARDS;
  const laid = useAsked("setup", { body: setup, keep: true });

  // Since the last game, a tile of the player's may have been deleted, or a chapter closed again.
  const sealed = box && boxed && (!box.cities.some(({ id }) => id === city) || !offers(box, parts));
  const outdated = remembered && (sealed || laid.error?.status < 500);
  useLayoutEffect(() => {
    if (outdated) set(FIRST_GAME);
  }, [outdated]);

  async function start(body) {
    const started = await tell("games", body);
    if (started) location.hash = next;
    return started;
  }

  async function begin() {
    const checked = await tell("setup", setup);
    if (checked && await start({ record: checked.header })) localStorage.setItem("last-set-up", JSON.stringify(state));
  }

  function takeFromTable(seen) {
    const hard = (seen.edition === "boxed" ? SKY : CARDS).filter((_, i) => seen.hard[i]);
    set({ edition: seen.edition, city: seen.city, hard, variants: seen.edition === edition ? variants : NO_VARIANTS });
  }

  const unseen = foldedChoices(state);

  const choices = form(
    begin,
    remembered &&
      soft(
        `This is your last set-up${unseen.length ? `, with its ${unseen.join(" and ")}` : ""}. `,
        button("Start afresh", () => set(FIRST_GAME), { class: "inline" }),
      ),
    status.camera.picture && !status.demo && h(ReadFromTable, { choose: takeFromTable }),
    row(
      field("Edition", select(EDITIONS, edition, (edition) => set({ edition, hard: [], variants: NO_VARIANTS }))),
      boxed && box &&
        field("City", select(box.cities.map(({ id, name }) => [id, name]), city, (city) => set({ city }))),
      boxed && tick("Damaged side", damaged, (damaged) => set({ damaged })),
    ),
    group(
      boxed
        ? "Sky tiles on their hard side. Tick yours, or choose a threat level to have them drawn."
        : "Cards on their hard side. Tick yours, or choose a level to have them drawn.",
      ticks(tiles.map((tile) => [tile, tile]), hard, (hard) => set({ hard })),
    ),
    row(
      field(
        boxed ? "Threat level" : "Level",
        select(
          range(tiles.length + 1).map((level) => [level, level]),
          hard.length,
          (level) => set({ hard: drawn(tiles, level) }),
        ),
      ),
      button("Draw again", () => set({ hard: drawn(tiles, hard.length) }), {
        disabled: [0, tiles.length].includes(hard.length),
      }),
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
  return h(
    "div",
    { class: "wide stack" },
    h("h1", {}, "New game"),
    unfinished,
    h(Reminder, {}),
    h(GameChooser, { next: "table", status }),
  );
}

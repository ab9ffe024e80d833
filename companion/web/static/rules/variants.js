// The departures from the rulebook that a game may have: house rules, waived rules and own tiles.
import { h } from "preact";
import { useAsked } from "ufs/app/api.js";
import { PART_NAMES } from "ufs/board/layout-guide.js";
import { field, select, ticks } from "ufs/parts/forms.js";
import { folded, soft } from "ufs/parts/parts.js";

/** @typedef {{"house-rules": string[], waive: string[], tiles: Record<string, number>}} Variants the tiles' ids are by part */

/** @type {Variants} */
export const NO_VARIANTS = { "house-rules": [], waive: [], tiles: {} };

/** The header's lines for the rules. */
export const variantLines = (variants) =>
  ["house-rules", "waive"].filter((name) => variants[name].length).map((name) =>
    `${name}: ${variants[name].join(" ")}`
  );

const kindOf = (part) => part.replace(/-\d$/, "");

/** @param {{edition: string, variants: Variants, set: (variants: Variants) => void, powers?: string[][], withTiles?: boolean, withWaivers?: boolean}} props */
export function VariantChooser({ edition, variants, set, powers = [], withTiles = true, withWaivers = true }) {
  const { house_rules = [], waivers = [] } = useAsked("variants").data ?? {};
  const own = useAsked(withTiles && "tiles").data?.own ?? [];
  const boxes = (name, rules) => ticks(rules, variants[name], (ids) => set({ ...variants, [name]: ids }));
  const slots = Object.keys(PART_NAMES).flatMap((part) => {
    const fitting = own.filter((tile) =>
      tile.edition === edition && !tile.corrects && kindOf(tile.part) === kindOf(part)
    );
    const { [part]: chosen, ...others } = variants.tiles;
    const choose = (id) => set({ ...variants, tiles: id ? { ...others, [part]: id } : others });
    return fitting.length
      ? [
        field(
          PART_NAMES[part],
          select([["", "The standard one"], ...fitting.map((tile) => [tile.id, tile.name])], chosen, choose),
        ),
      ]
      : [];
  });
  const group = (title, controls, note) =>
    controls.length > 0 && folded(title, soft(note), h("div", { class: "stack tight" }, controls));
  return h(
    "div",
    {},
    group(
      "House rules",
      boxes("house-rules", edition === "boxed" ? [] : house_rules),
      "For players who learnt the game from a summary. They are refereed in full.",
    ),
    group(
      "Waive rules",
      boxes("waive", withWaivers ? [...powers.map(([id, name]) => [id, `${name}: ignore its rule.`]), ...waivers] : []),
      "For a rule that your copy has otherwise, or a battle with rules of its own. A move that needs a waiver is marked as not validated.",
    ),
    group("My tiles", slots, "Those that you have entered under Set-up."),
  );
}

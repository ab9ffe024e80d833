// The departures from the rulebook that a game may have: house rules, waived rules and own tiles.
import { ask } from "./api.js";
import { PART_NAMES } from "./campaign-layout.js";
import { folded, h } from "./dom.js";
import { field, select, tick, ticked } from "./forms.js";

const kindOf = (part) => part.replace(/-\d$/, "");

// `lines()` gives the header's lines for the rules, and `tiles()` the chosen tiles' ids by part.
export async function variantChooser(edition, { withTiles = true, withWaivers = true } = {}) {
  const [{ house_rules, waivers }, { own }] = await Promise.all([ask("variants"), ask("tiles")]);
  const boxes = (rules) => rules.map(([id, text]) => [id, tick(text)]);
  const groups = { "house-rules": edition === "boxed" ? [] : boxes(house_rules), waive: withWaivers ? boxes(waivers) : [] };
  const slots = Object.keys(PART_NAMES).flatMap((part) => {
    const fitting = own.filter((tile) => withTiles && tile.edition === edition && !tile.corrects && kindOf(tile.part) === kindOf(part));
    return fitting.length ? [[part, select([["", "The standard one"], ...fitting.map((tile) => [tile.id, tile.name])])]] : [];
  });
  const group = (title, controls, note) => controls.length > 0 && folded(title, h("p", { class: "soft" }, note), h("div", { class: "stack tight" }, controls));
  return {
    element: h(
      "div",
      {},
      group("House rules", groups["house-rules"].map(([, box]) => box), "For players who learnt the game from a summary. They are refereed in full."),
      group("Waive rules", groups.waive.map(([, box]) => box), "For a battle with rules of its own. A move that needs a waiver is marked as not validated."),
      group("My tiles", slots.map(([part, choice]) => field(PART_NAMES[part], choice)), "Those that you have entered under Tiles."),
    ),
    lines: () => Object.entries(groups).flatMap(([name, rules]) => {
      const ids = rules.filter(([, box]) => ticked(box)).map(([id]) => id);
      return ids.length ? [`${name}: ${ids.join(" ")}`] : [];
    }),
    tiles: () => Object.fromEntries(slots.filter(([, choice]) => choice.value).map(([part, choice]) => [part, Number(choice.value)])),
  };
}

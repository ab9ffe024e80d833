// Mixing the parts of the opened chapters into a single game.
import { field, group, select, ticks } from "ufs/parts/forms.js";
import { folded, range, row, stack } from "ufs/parts/parts.js";

export const SKY = ["Top", "Second", "Third", "Bottom"];
export const NO_PARTS = { scenario: "", characters: ["", "", ""], advanced: [] };

/** The header's lines for them. */
export const partLines = ({ scenario, characters, advanced }) =>
  Object.entries({ scenario, characters: characters.join(" ").trim(), advanced: advanced.join(" ") })
    .filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`);

export const advancedTiles = (box, chosen, set) =>
  box.advanced.length > 0 &&
  group("Advanced sky tiles", ticks(box.advanced.map((place) => [place, SKY[place - 1]]), chosen, set));

export function campaignParts(box, parts, set) {
  const none = (choices) => [["", "None"], ...choices];
  const sides = box.characters.flatMap(({ name, sides }) =>
    sides.map(({ id }, up) => [id, name + (up ? ", upgraded" : "")])
  );
  const character = (i) =>
    field(
      `Character ${i + 1}`,
      select(none(sides), parts.characters[i], (id) => set({ ...parts, characters: parts.characters.with(i, id) })),
    );
  const scenarios = none(box.scenarios.map(({ id, name }) => [id, name]));
  return box.opened > 0 &&
    folded(
      "Parts of the campaign",
      stack(
        row(field("Scenario", select(scenarios, parts.scenario, (scenario) => set({ ...parts, scenario })))),
        row(range(parts.characters.length).map(character)),
        advancedTiles(box, parts.advanced, (advanced) => set({ ...parts, advanced })),
      ),
    );
}

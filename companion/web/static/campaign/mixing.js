// Mixing the parts of the opened chapters into a single game.
import { optionFields } from "ufs/board/layout-guide.js";
import { field, group, select, ticks } from "ufs/parts/forms.js";
import { folded, row, stack } from "ufs/parts/parts.js";

export const SKY = ["Top", "Second", "Third", "Bottom"];
export const NO_PARTS = { scenario: "", characters: [], advanced: [], options: {} };

/** The header's lines for them. */
export const partLines = ({ scenario, characters, advanced, options }) =>
  Object.entries({ scenario, ...options, characters: characters.join(" ").trim(), advanced: advanced.join(" ") })
    .filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`);

export const advancedTiles = (box, chosen, set) =>
  box.advanced.length > 0 &&
  group("Advanced sky tiles", ticks(box.advanced.map((place) => [place, SKY[place - 1]]), chosen, set));

export function campaignParts(box, parts, set) {
  const none = (choices) => [["", "None"], ...choices];
  const sides = box.characters.flatMap(({ name, sides }) =>
    sides.map(({ id }, up) => [id, name + (up ? ", upgraded" : "")])
  );
  // A team has no limit, so there is always an empty field for one more.
  const team = [...parts.characters.filter(Boolean), ""];
  const character = (id, i) =>
    field(
      `Character ${i + 1}`,
      select(none(sides), id, (id) => set({ ...parts, characters: team.with(i, id).filter(Boolean) })),
    );
  const scenarios = none(box.scenarios.map(({ id, name }) => [id, name]));
  const options = box.scenarios.find(({ id }) => id === parts.scenario)?.options ?? [];
  return box.opened > 0 &&
    folded(
      "Parts of the campaign",
      stack(
        row(
          field("Scenario", select(scenarios, parts.scenario, (scenario) => set({ ...parts, scenario, options: {} }))),
          optionFields(options, parts.options, (options) => set({ ...parts, options })),
        ),
        row(team.map(character)),
        advancedTiles(box, parts.advanced, (advanced) => set({ ...parts, advanced })),
      ),
    );
}

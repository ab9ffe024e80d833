// The fields that say what a battle is played with. `turn` is the server's account of what may be chosen.
import { h } from "preact";
import { field, group, select, ticks } from "ufs/parts/forms.js";
import { range } from "ufs/parts/parts.js";
import { capital, counted } from "ufs/parts/words.js";

const PILES = ["city", "scenario", "character"];
const TOP_THREAT = 4;

export const NO_SET = { city: "", scenario: "", character: "" };
export const isWhole = (set) => PILES.every((pile) => set[pile]);
export const idsOf = (set) => Object.fromEntries(PILES.map((pile) => [pile, set[pile].id]));
export const nameSet = ({ city, scenario, character }) => `${city.name}, with ${scenario.name} and ${character.name}`;
export const named = (parts) => parts.map(({ id, name }) => [id, name]);
export const fields = (...children) => h("div", { class: "battle-fields" }, ...children);

/** The form cannot be sent until one of the `choices` is picked, so nothing is entered on the player's behalf. */
export const needed = (label, choices, chosen, set) =>
  field(label, select([["", "Choose…"], ...choices], chosen, set, { required: true }));

/** `piles` has the parts to choose from, and `chosen` an id from each pile. */
export const setFields = (piles, chosen, set) =>
  PILES.map((pile) => needed(capital(pile), named(piles[pile]), chosen[pile], (id) => set({ ...chosen, [pile]: id })));

export const threatLevels = (top = TOP_THREAT) => range(top + 1).map((level) => [level, String(level)]);
export const threatField = (label, threat, set, top = TOP_THREAT) =>
  field(label, select(threatLevels(top), threat, set));

/** A second chance has the team of its first game, so there is nothing to choose. */
export const choosesTeam = (turn) => turn.places > 0 && !turn.second_chance;

export const teamField = (turn, allies, set) =>
  choosesTeam(turn) &&
  group(`${counted(turn.places, "character")} from earlier chapters, upgraded`, ticks(named(turn.bench), allies, set));

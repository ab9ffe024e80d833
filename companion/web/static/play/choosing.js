// Narrowing the legal moves down to one, by taps on dice and spots. What is legal comes from the server.

/** @typedef {import("ufs/app/types.d.ts").Option} Option */

/**
 * @typedef {object} Choice What the player has tapped so far.
 * @property {string} group whose moves: a power's id, ROBOTS, or "" for those of the phase
 * @property {string[]} taps
 * @property {string | null} move one that was chosen outright
 */

/** @type {Choice} */
export const UNTOUCHED = { group: "", taps: [], move: null };
export const ROBOTS = "dismiss";

export const verbOf = (option) => option.move.split(" ")[0];
export const groupOf = (option) => option.power ?? (verbOf(option) === ROBOTS ? ROBOTS : "");
export const isDie = (tap) => !tap.includes(":");
export const mustRoll = (game) => game.roll_due && !game.provisional_roll;

/** The spots on which that die may be placed. */
export const placesFor = (options, die) =>
  options.filter((option) => verbOf(option) === "place" && option.taps[0] === die).map(({ taps }) => taps[1]);

/** What is left of `taps` without `taken`, or null if one of those is not among them. */
function without(taps, taken) {
  const left = [...taps];
  return taken.every((tap) => left.includes(tap) && left.splice(left.indexOf(tap), 1)) ? left : null;
}

/** A room makes its own choices unless the player narrows them, so their spots need no tap. */
const needed = ({ taps, choices }) => taps.slice(0, taps.length - choices.flatMap(({ spots }) => spots).length);

/** The dice to offer. One whose value nobody saw stands for each that it may have. */
export function hand(game, options) {
  const dice = [...(game.provisional_roll ?? game.unplaced), ...game.unrolled];
  const faces = [...new Set(options.filter((option) => verbOf(option) === "place").map(({ taps }) => taps[0]))];
  const others = faces.filter((face) => !dice.includes(face));
  return [...dice.filter((die) => die[1] !== "?" || !others.some((face) => face[0] === die[0])), ...others];
}

/**
 * Where a choice stands.
 * @param {import("ufs/app/types.d.ts").Game} game
 * @param {Option[]} options
 * @param {Choice} choice
 */
export function narrowed(game, options, choice) {
  // When the phase has no move of its own to offer, a power's move is owed.
  const owed = !mustRoll(game) && !options.some((option) => !groupOf(option)) &&
    options.find((option) => option.power)?.power;
  const group = choice.group || owed || "";
  const placing = !group && game.phase === "dice" && !mustRoll(game);
  const resolving = !group && game.phase === "rooms";
  const taps = placing && !choice.taps.length ? hand(game, options).slice(0, 1) : choice.taps;
  const fits = (option) =>
    groupOf(option) === group && without(option.taps, taps) &&
    (!resolving || !taps.length || option.taps[0] === taps[0]);
  const candidates = options.filter(fits);

  // A room is used in full unless the player asks for less: a robot is never left out by a tap too few.
  const likely = resolving ? candidates.filter((option) => verbOf(option) === "use") : candidates;
  const fullest = Math.max(...likely.map((option) => needed(option).length));
  const complete = (option) => without(taps, needed(option)) && (!resolving || needed(option).length === fullest);
  const forced = !placing && !resolving && candidates.length === 1 ? candidates[0] : null;
  const shown = options.find(({ move }) => move === choice.move) ?? likely.find(complete) ?? forced;

  const further = (option) => (resolving && !taps.length ? option.taps.slice(0, 1) : without(option.taps, taps));
  const open = shown && shown === forced ? [] : [...new Set(likely.flatMap(further))];
  const others = placing || (resolving && !taps.length) ? [] : candidates.filter((option) => option !== shown);
  return { group, taps, placing, resolving, shown, open, others, stuck: taps.length > 0 && !likely.length && !shown };
}

/** The choice after a tap. It adds to the taps before it, or else takes the place of the last, or else starts anew. */
export function afterTap(game, options, choice, tap) {
  const { group, taps, placing, open } = narrowed(game, options, choice);
  const having = (taps) => ({ group: choice.group && group, taps, move: null });
  if (placing) return having(isDie(tap) ? [tap] : [taps[0], tap]);
  if (open.includes(tap)) return having([...taps, tap]);
  const earlier = taps.slice(0, -1);
  return having(narrowed(game, options, having(earlier)).open.includes(tap) ? [...earlier, tap] : [tap]);
}

/** The choice that shows this move, with its die and spots selected. */
export const choiceOf = (option) => ({ group: groupOf(option), taps: needed(option), move: option.move });

/** A move that the taps ask for and the rules refuse, so that the server can say why. */
export function refusedMove({ stuck, placing, resolving, taps }, board) {
  const spaces = taps.filter((tap) => tap.startsWith("base:")).map((spot) => spot.split(":")[1]);
  if (stuck && placing) return `place ${taps[0].replace("?", "1")} ${spaces[0] ?? board.route[0]}`;
  return stuck && resolving && spaces.length ? `use ${spaces[0]}` : null;
}

// A short reference in our own words. It is no substitute for the rulebook.
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { useAsked } from "ufs/app/api.js";
import { chapterControls, graded } from "ufs/campaign/chapters.js";
import { awaited, panel, soft } from "ufs/parts/parts.js";

// Each entry has the ids of the rulings that it explains, and its text.
const REFERENCE = {
  "A game": [
    [
      "game-over",
      "You win the moment research reaches its last space. You lose when damage reaches its limit, or the mothership reaches the skull.",
    ],
    [
      "phase-order place-all-first",
      "A round has three parts: place all five workers, resolve the rooms, then move the mothership. No room works before the last worker is down.",
    ],
  ],
  "Placing the dice": [
    [
      "roll-first roll-unplaced-dice die-not-rolled no-free-reroll",
      "Roll all five workers to begin. A die is placed with the value that it rolled, and is rolled again only after a white die.",
    ],
    ["white-rerolls", "After you place a white die, roll every die that is still unplaced."],
    ["one-worker-per-column", "Each column takes one worker a round. Robots do not count."],
    [
      "excavator-space rooms-only",
      "A worker goes on a space behind the excavator, never on the excavator itself. In the print-and-play that space must be a room.",
    ],
    [
      "one-digger dig-distance",
      "One worker a round may go ahead of the excavator, by at most as many steps along the route as it shows.",
    ],
    ["robot-displaced", "A worker may take a robot's space. The robot then leaves the base."],
  ],
  "The ships": [
    [
      "descend",
      "All ships in the die's column come down by its value, or by one less if it went into an AA gun. Only the space where a ship stops matters.",
    ],
    ["arrow", "A ship that stops on an arrow moves one space that way, unless a ship is there."],
    [
      "mothership-symbol",
      "A ship that stops on a mothership symbol brings the mothership down a row, without that row's action.",
    ],
    ["city-hit", "A ship that would pass the last row does 1 damage, and returns to the mothership."],
  ],
  "The rooms": [
    [
      "pay-energy skip-worker no-effect",
      "Resolve rooms in any order. Pay a room's cost first, or take its die off unused. AA guns and tunnels have nothing to resolve.",
    ],
    [
      "fill-every-space",
      "A room of several spaces works only with a die on each. Its value is their sum, plus its modifier.",
    ],
    ["energy-room", "An energy room gives its value in energy, up to the track's end."],
    ["fighter-room", "A fighter room shoots down every ship on an explosion of its value or less."],
    [
      "research-room",
      "A research room advances the marker for as long as its value covers the costs of the spaces entered. What is left over is lost.",
    ],
    ["dig", "A digging die costs 1 energy, and moves the excavator to its space."],
  ],
  Robots: [
    [
      "robot-install robot-limit robot-dismiss",
      "A robot room puts a robot of its value, at most 6, on an empty excavated space. There are two robots, and you may take one off at any time.",
    ],
    [
      "robot-exhausted robot-wear",
      "A robot works like a worker that stays. Each use lowers it by 1 and exhausts it for the round; at 0 it leaves. A new robot begins exhausted.",
    ],
    ["robot-buried", "A robot that the excavator is pushed back to, or past, is lost."],
  ],
  "The mothership": [
    ["mothership-descends", "It comes down one row, and takes aboard the ships in that row."],
    [
      "setback mothership-damage",
      "Then carry out that row's action: more ships, the excavator or research pushed back, or 1 damage.",
    ],
    ["spawn-all spawn-free-point", "Waiting ships launch onto free drop points, the five regular ships first."],
    [
      "spawn-empty-column spawn-farthest",
      "Columns with no ship are filled first. In the boxed game the next ship then takes the drop point with most room below it.",
    ],
  ],
  "The app": [
    ["out-of-place", "A piece moves only when a rule moves it. One that is knocked goes back where it was."],
    ["adopt-position", "A position taken from the table, or changed by hand, must be one that could be played on."],
  ],
};

/** Gives the reference's words for the rule with that id, if it has any. */
export const ruleText = (id) => Object.values(REFERENCE).flat().find(([ids]) => ids.split(" ").includes(id))?.[1];

/** The powers of the opened chapters by title, after any others that lie on the table. */
function powersOf(box, board) {
  const sides = (parts) => parts.flatMap((part) => part.sides).filter(Boolean);
  const known = {
    Cities: sides(box.cities),
    Characters: sides(box.characters),
    Scenarios: sides(box.scenarios),
    "The campaign's rooms and symbols": box.rules,
    "The campaign": box.procedure,
    "House rules": box.house_rules,
  };
  const listed = new Set(Object.values(known).flat().map(({ id }) => id));
  return { "In this game": (board?.powers ?? []).filter(({ id }) => !listed.has(id)), ...known };
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function RulesPage({ status: { game }, argument: wanted }) {
  const [box, board] = [useAsked("chapters"), useAsked(game && `games/${game.id}/board`).data];
  const reveal = () => void document.querySelector(".rules [aria-current]")?.scrollIntoView({ block: "center" });
  useEffect(reveal, [!box.data, !board]);
  const entry = ([ids, text]) =>
    h("li", { "data-rules": ids, "aria-current": ids.split(" ").includes(wanted) ? "true" : null }, text);
  const topic = (title, items) => items.length > 0 && panel(title, h("ul", { class: "rules" }, items));
  const powers = Object.entries(box.data ? powersOf(box.data, board) : {});
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "The rules in brief"),
    Object.entries(REFERENCE).map(([title, entries]) => topic(title, entries.map(entry))),
    powers.map(([title, rules]) => topic(title, rules.map((rule) => graded(rule, wanted)))),
    soft(
      "A small note says where we could not confirm a rule. If your copy differs, waive it when you start a game.",
    ),
    box.data ? panel("Your box's chapters", chapterControls(box.data, box.again)) : awaited(box),
  );
}

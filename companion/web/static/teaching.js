// Walking a newcomer through a first game, which leaves out the robots.
import { ask, complain, tell } from "./api.js";
import { drawLayout } from "./campaign-layout.js";
import { button, fill, h, panel } from "./dom.js";

const PLACING = [
  ["Every die has two effects", "Put one die in a room of your base. A high number makes the room stronger, but every ship in that column comes down by that number. Point at a space to see where they would land."],
  ["One die in each column", "The five dice go into five different columns. The top row has AA guns: they do nothing later, but the ships come down one row less."],
  ["White dice reroll the rest", "Placing a white die makes you roll all unplaced dice again. Keep one for when you dislike the others."],
  ["Digging", "One die a round may go ahead of the excavator, as many steps as it shows. The rooms down there are the strong ones, and you need them to win."],
  ["Watch where ships land", "A ship on an explosion can be shot down by a fighter room. One that passes the last row damages your city, and one on a mothership symbol costs you a round."],
];

function lesson(game) {
  if (game.phase === "over") return ["That was the whole game", "Review it to see where it turned. In your next game, try the robot rooms: a robot is a sixth die that stays."];
  if (game.phase === "mothership") return ["Ships launch", "Waiting ships go to empty columns first, and then to the drop points with most room below. The app offers only what is allowed."];
  if (game.phase === "rooms") return ["Now the rooms work", "Take the dice off in any order, paying each room's energy. Make energy first if you are short. Research moves you along the track by as many costs as its value pays for. Then the mothership comes down a row."];
  if (game.roll_due && !game.provisional_roll) {
    return game.workers.length ? ["Roll again", "You placed a white die, so the dice that are left get new values."]
      : ["Each round begins with a roll", "You win by reaching the end of the research track before the city falls or the mothership reaches the skull. Leave the robot rooms alone in this game."];
  }
  return PLACING[game.workers.length];
}

// A use that builds a robot names two spaces.
export const withoutRobots = (legal) => legal.filter(({ move }) => !/^use \S+ \S+$/.test(move));

export function teachingPanel(game, board) {
  const [[title, text], layout] = [lesson(game), h("div")];
  if (!game.moves) ask("setup", { record: board.header.join("\n") }).then((laid) => fill(layout, drawLayout(laid.layout)), complain);
  const stop = button("Stop teaching", () => tell(`games/${game.id}`, { teaching: false }, "PATCH"));
  const lessonPanel = panel(`Lesson: ${title}`, h("p", {}, text), layout, stop);
  lessonPanel.classList.add("lesson");
  return lessonPanel;
}

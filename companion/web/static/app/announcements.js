// Announces rulings, questions and the end of a round, each once. The player can have every move read out too.
import { useLayoutEffect, useRef } from "preact/hooks";
import { useNews } from "ufs/app/news.js";
import { chime, isOn, say } from "ufs/app/voice.js";
import { notify } from "ufs/parts/notices.js";
import { counted } from "ufs/parts/words.js";

const alerts = (
  { rulings, question },
) => [...rulings.map(({ message }) => message), ...(question ? [question.text] : [])];

const summary = ({ round, energy, research, damage, rounds_left }) =>
  `Round ${round - 1} is over. Energy ${energy}, research ${research}, damage ${damage}. ${
    counted(rounds_left, "round")
  } left.`;

function announce(before, game, furthestRound) {
  const fresh = alerts(game).filter((text) => !alerts(before).includes(text));
  if (game.moves > before.moves) {
    if (game.last.source === "camera") chime([880]);
    if (isOn("moves")) say([`${game.last.headline}.`, ...game.last.story].join(" "), true);
  }
  if (game.ending && !before.ending) say(`You ${game.status}. ${game.ending}`);
  else if (game.round > furthestRound) say(summary(game));
  if (fresh.length) {
    chime(game.rulings.length ? [440, 330] : [520, 660]);
    say(fresh.join(" "), true);
  }
}

/** What the camera cannot read is said once for each game, however often the page is loaded. */
export function useToldOnce(game, words) {
  useLayoutEffect(() => {
    const telling = `${game?.id} ${words}`;
    if (!words || sessionStorage.getItem("told") === telling) return;
    sessionStorage.setItem("told", telling);
    notify(words);
  }, [game?.id, words]);
}

/** @param {import("ufs/app/types.d.ts").Game | null} game */
export function useAnnouncements(game) {
  const [speaks, heard] = [useNews("speaks"), useRef({ before: null, round: 0 })];
  useLayoutEffect(() => {
    const { before, round } = heard.current;
    const same = game && before?.id === game.id;
    if (same && speaks) announce(before, game, round);
    heard.current = { before: game, round: Math.max(same ? round : 0, game?.round ?? 0) };
  }, [game]);
}

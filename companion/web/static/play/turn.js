// The table page's one state: the move that is being picked, the coach's hint, and the ways to change the game.
import { useEffect, useRef } from "preact/hooks";
import { tell } from "ufs/app/api.js";
import { mayUndo } from "ufs/app/game-actions.js";
import { previewOnStrip } from "ufs/lights/lamps.js";
import { complain, notify } from "ufs/parts/notices.js";
import { usePage } from "ufs/parts/state.js";
import { usePicking } from "ufs/picking/picking.js";

/** @typedef {ReturnType<typeof useTurn>} Turn */

/** Whether the game waits for a roll or a draw. A roll that the camera has seen counts as made. */
export const mustRoll = (game) => game.roll_due && !game.provisional_roll;

export const canUndo = (game) => game.moves > 0 || !!game.agreement;

/** Each tap takes back one move or one answer to a ruling, even if it comes before the page has heard of the last. */
function useUndo(game) {
  const latest = useRef({ game, taps: 0 }).current;
  if (game.revision > latest.game.revision) latest.game = game;
  async function undoAll() {
    while (latest.taps > 0 && canUndo(latest.game) && (await mayUndo(latest.game))) {
      const route = latest.game.agreement ? "agree/undo" : "undo";
      const after = await tell(`games/${game.id}/${route}`, { revision: latest.game.revision });
      if (!after) return;
      if (after.revision > latest.game.revision) latest.game = after;
      latest.taps--;
    }
  }
  return () => {
    latest.taps++;
    if (latest.taps === 1) undoAll().catch(complain).finally(() => (latest.taps = 0));
  };
}

/** @param {import("ufs/app/types.d.ts").Game} game */
export function useTurn(game) {
  const position = [game.id, game.revision, game.provisional_roll].join();
  const change = (route, body = {}) => tell(`games/${game.id}/${route}`, { ...body, revision: game.revision });
  const send = (move) => change("moves", { move });
  const picking = usePicking({ gameId: game.id, version: position, make: send });

  const previewed = picking.shown.move?.move;
  useEffect(() => {
    if (!previewed) return;
    previewOnStrip(previewed);
    return () => previewOnStrip(null);
  }, [previewed, position]);

  const [hinted, setHinted] = usePage({ position: "", moves: [] });
  async function takeHint() {
    const hint = await change("hint");
    if (!hint) return;
    if (!hint.move) return notify("The coach has no move to suggest until the dice are known.");
    setHinted({ position, moves: [hint, ...hint.alternatives].filter(({ move }) => move) });
    picking.tap(`move:${hint.move}`);
  }

  const hints = hinted.position === position ? hinted.moves : [];
  return { position, picking, hints, takeHint, change, send, undo: useUndo(game) };
}

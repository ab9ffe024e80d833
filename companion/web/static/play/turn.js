// The table page's one state: what the player has tapped in this position, and what that comes to.
import { useEffect } from "preact/hooks";
import { tell, useAsked } from "ufs/app/api.js";
import { previewOnStrip } from "ufs/lights/lamps.js";
import { notify } from "ufs/parts/notices.js";
import { usePress } from "ufs/parts/presses.js";
import { usePage } from "ufs/parts/state.js";
import { afterTap, choiceOf, isDie, narrowed, refusedMove, UNTOUCHED } from "ufs/play/choosing.js";

/** @typedef {ReturnType<typeof useTurn>} Turn */

const FRESH = { position: "", choice: UNTOUCHED, pointed: "", hint: null };

/**
 * @param {import("ufs/app/types.d.ts").Game} game
 * @param {import("ufs/app/types.d.ts").Board} board
 */
export function useTurn(game, board) {
  const [path, position] = [`games/${game.id}`, [game.id, game.revision, game.provisional_roll].join()];
  const [held, hold] = usePage(FRESH);
  // Nothing that was tapped or fetched in another position is ever offered in this one.
  const { choice, pointed, hint } = held.position === position ? held : FRESH;
  const set = (changes) => hold({ ...(held.position !== position && FRESH), ...changes, position });
  const legal = useAsked(`${path}/legal`, { version: position });
  const [busy, press] = usePress();

  /** @type {import("ufs/app/types.d.ts").Option[]} */
  const options = legal.data?.moves ?? [];
  const chosen = narrowed(game, options, choice);
  const hovering = pointed && !chosen.taps.includes(pointed) && (chosen.placing || !choice.taps.length);
  const previewed = hovering ? narrowed(game, options, afterTap(game, options, choice, pointed)) : chosen;
  const refused = legal.data && refusedMove(previewed, board);
  const refusal = useAsked(refused && `${path}/preview`, { body: { move: refused }, version: position }).data?.refusal;
  const lit = previewed.shown?.move;
  useEffect(() => {
    if (!lit) return;
    previewOnStrip(lit);
    return () => previewOnStrip(null);
  }, [lit, position]);

  const change = (what, body = {}) => tell(`${path}/${what}`, { ...body, revision: game.revision });
  const send = (move) => change("moves", { move });
  const play = (option) => press(() => send(option.move));

  /** A first touch previews, and a second confirms. A mouse or the keyboard has previewed by pointing. */
  function tap(spot) {
    const again = chosen.shown && chosen.taps.at(-1) === spot && !chosen.open.includes(spot);
    if (again && !(chosen.placing && isDie(spot))) return play(chosen.shown);
    const next = afterTap(game, options, choice, spot);
    const { shown, open, others } = narrowed(game, options, next);
    if (shown && pointed === spot && !open.length && !others.length) play(shown);
    set({ choice: next, pointed: "" });
  }

  async function takeHint() {
    const given = await change("hint");
    const option = options.find(({ move }) => move === given?.move);
    if (option) set({ hint: given, choice: choiceOf(option), pointed: "" });
    else if (given) notify("The coach has no move to suggest until the dice are known.");
  }

  return {
    position,
    legal,
    options,
    choice,
    touched: choice !== UNTOUCHED || !!pointed,
    chosen,
    previewed,
    refusal,
    hint,
    busy,
    change,
    send,
    play,
    tap,
    takeHint,
    choose: (/** @type {import("ufs/play/choosing.js").Choice} */ choice) => set({ choice, pointed: "" }),
    point: (spot) => set({ pointed: spot ?? "" }),
  };
}

// Picking a move by taps, on any page. The page only collects the taps: the server says what they come to.
import { useMemo, useState } from "preact/hooks";
import { ask, useAsked } from "ufs/app/api.js";
import { complain } from "ufs/parts/notices.js";
import { shieldLastTap } from "ufs/parts/presses.js";

/** @typedef {import("ufs/app/types.d.ts").Picked} Picked */
/** @typedef {ReturnType<typeof usePicking>} Picking */

/** @type {Picked} What is offered until the server has answered. */
const NOTHING = {
  taps: [],
  refusal: null,
  move: null,
  prompt: null,
  note: null,
  hand: [],
  chosen: [],
  open: [],
  closed: [],
  confirms: null,
  menus: [],
  actions: [],
  powers: [],
  may_roll: false,
  may_end: false,
  usable_rooms: [],
};

/**
 * @param {object} options
 * @param {number} options.gameId
 * @param {{number?: number, moves?: string[]}} [options.where] the position, if it is not the game's last
 * @param {unknown} [options.version] changes whenever that position does
 * @param {string[]} [options.first] taps that count as made already
 * @param {(move: string) => Promise<unknown>} [options.make] makes a move, and gives something if that worked
 */
export function usePicking({ gameId, where = {}, version = null, first = [], make = undefined }) {
  const path = `games/${gameId}/taps/preview`;
  const start = useAsked(path, { body: { ...where, taps: first }, version });
  // Each position has a session of its own, so nothing that was tapped in one is ever offered in another.
  const session = useMemo(
    () => ({ picked: null, lastTap: null, pointed: null, made: false, waiting: 0, queue: Promise.resolve() }),
    [JSON.stringify([path, where, version, first])],
  );
  const [, redraw] = useState(null);

  /** Taps are dealt with one by one and in order, however quickly they come. */
  function inTurn(work) {
    session.waiting++;
    session.pointed = null;
    redraw({});
    session.queue = session.queue.then(() => session.made || work()).catch(complain).then(() => {
      session.waiting--;
      redraw({});
    });
    return session.queue;
  }

  async function send(taps) {
    session.picked = await ask(path, { ...where, taps });
    session.lastTap = taps.at(-1);
  }

  async function confirm() {
    const move = (session.picked ?? start.data)?.move;
    if (move) session.made = !!(await make(move.move));
  }

  function tap(tapped) {
    inTurn(() => {
      const secondTap = tapped === session.lastTap && tapped === session.picked.confirms;
      if (!secondTap || !make) return send([...(session.picked?.taps ?? first), tapped]);
      shieldLastTap();
      return confirm();
    });
  }

  function point(spot) {
    session.pointed = spot;
    redraw({});
  }

  /** @type {Picked} */
  const picked = session.picked ?? start.data ?? NOTHING;
  // Pointing with the mouse or the keyboard previews a legal move. It picks nothing, and is never refused.
  const pointing = picked.open.includes(session.pointed);
  const glimpse = useAsked(pointing && path, { body: { ...where, taps: [...picked.taps, session.pointed] }, version });
  /** @type {Picked} */
  const shown = glimpse.data?.move ? glimpse.data : picked;
  return {
    picked,
    shown,
    ready: !!start.data,
    busy: session.waiting > 0,
    touched: !!session.picked,
    error: start.error,
    tap,
    point,
    confirm: () => inTurn(confirm),
    cancel: () => void inTurn(() => send([])),
  };
}

// The ways to answer a ruling. Each is one touch or one key, and can be undone.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { useShortcut } from "ufs/parts/hooks.js";
import { button } from "ufs/parts/parts.js";

/** `way` is the last part of the route. `ruling` is its id, if there is one. */
export const agreeBy = (game, way, ruling = null, more = {}) =>
  tell(`games/${game.id}/agree/${way}`, { ruling, revision: ruling === null ? game.revision : null, ...more });

function KeyedButton({ label, note, letter, work, more }) {
  const id = `key-${letter}`;
  useShortcut(letter, () => document.getElementById(id).click());
  const key = h("kbd", { class: "with-keyboard" }, letter.toUpperCase());
  const names = { "aria-label": label, "aria-description": note, "aria-keyshortcuts": letter.toUpperCase() };
  return button([key, h("span", {}, label, note && h("small", {}, note))], work, { id, ...names, ...more });
}

/** A button that its key presses too. The `note` says what it would do. */
export const keyed = (letter, label, note, work, more = {}) =>
  h(KeyedButton, { key: letter, letter, label, note, work, more });

/**
 * @param {import("ufs/app/types.d.ts").Game} game
 * @param {import("ufs/app/types.d.ts").Ruling} ruling
 * @param {(sheet: string, ruling?: number) => void} open
 */
export function rulingAnswers(game, { id }, open) {
  return [
    keyed("s", "Let it stand", "My mistake. I play on.", () => agreeBy(game, "stand", id)),
    keyed("r", "Rewind", "To before the mistake.", () => agreeBy(game, "rewind", id)),
    keyed("t", "My table is right", "Take it as it lies.", () => agreeBy(game, "table", id)),
    keyed("c", "The camera is wrong", "It does not lie like that.", () => agreeBy(game, "camera", id)),
    keyed("d", "You misread that die", "Pick its face.", () => open("die", id)),
    keyed("v", "My tile says otherwise", "Pick its value.", () => open("tile", id)),
  ];
}

/** What the latest answer did, for as long as it can be undone. */
export const agreementNote = ({ agreement }, undo) =>
  agreement && h(
    "p",
    { class: "agreement" },
    `${agreement.words} `,
    button("Undo", undo, { class: "inline", "aria-label": "Undo that answer" }),
  );

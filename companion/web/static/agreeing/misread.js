// "You misread that die" and "My tile says otherwise": the second touch gives the true value.
import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { agreeBy } from "ufs/agreeing/answers.js";
import { useAsked } from "ufs/app/api.js";
import { field, form, primary, select } from "ufs/parts/forms.js";
import { awaited, button, folded, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { capital } from "ufs/parts/words.js";
import { faceRow } from "ufs/picking/roll.js";
import { draftOf, tileEditor, valuesOf } from "ufs/tiles/tile-editor.js";

const useSuspects = (game, ruling) =>
  useAsked(`games/${game.id}/agree${ruling === null ? "" : `?ruling=${ruling}`}`, { version: game.revision });

/** The keys 1 to 6 press those faces of the first die. */
function useFaceKeys() {
  useLayoutEffect(() => {
    function heed({ key, ctrlKey, metaKey, repeat }) {
      if (!/^[1-6]$/.test(key) || ctrlKey || metaKey || repeat) return;
      document.querySelector(".suspect .pick")?.querySelectorAll("button")[Number(key) - 1].click();
    }
    addEventListener("keydown", heed);
    return () => removeEventListener("keydown", heed);
  }, []);
}

/** The first suspect is the likeliest. A line parts it from the others. */
const suspect = (label, choices) => h("div", { key: label, class: "suspect" }, h("h3", {}, label), choices);

/** @param {import("ufs/play/sheets.js").SheetProps} props */
export function MisreadDie({ game, board, ruling, open }) {
  const asked = useSuspects(game, ruling);
  useFaceKeys();
  if (!asked.data) return awaited(asked);
  const { dice } = asked.data;
  if (!dice.length) return soft("No die has been placed yet. For a roll that was misread, use “Enter my roll”.");
  return dice.map(({ number, die, place }) => {
    const pick = async (face) => (await agreeBy(game, "die", ruling, { number, value: Number(face[1]) })) && open("");
    return suspect(capital(place), faceRow(`The die on ${place}`, die[0], die, board, pick));
  });
}

function WholeTile({ tile, known, correct }) {
  const [{ draft }, set] = usePage({ draft: draftOf(tile.values) });
  return form(
    () => correct(tile.part, valuesOf(draft)),
    tileEditor(tile.values, draft, (draft) => set({ draft }), known),
    primary("Correct this tile"),
  );
}

function AnyTile({ tiles, correct }) {
  const [{ part }, set] = usePage({ part: "" });
  const [known, tile] = [useAsked(part && "tiles"), tiles.find((one) => one.part === part)];
  const choices = [["", "Choose one"], ...tiles.map((one) => [one.part, one.name])];
  return [
    field("Tile", select(choices, part, (part) => set({ part }))),
    tile && (known.data ? h(WholeTile, { key: part, tile, known: known.data, correct }) : awaited(known)),
  ];
}

/** @param {import("ufs/play/sheets.js").SheetProps} props */
export function OtherTile({ game, ruling, open }) {
  const asked = useSuspects(game, ruling);
  if (!asked.data) return awaited(asked);
  const { values: printed, tiles } = asked.data;
  const correct = async (part, values) => (await agreeBy(game, "tile", ruling, { part, values })) && open("");
  function choicesFor({ label, part, choices }) {
    const buttons = choices.map((choice) =>
      button(choice.label, () => correct(part, choice.values), { "aria-pressed": choice.current })
    );
    return suspect(label, h("div", { class: "printed", role: "group", "aria-label": label }, buttons));
  }
  const anyTile = h(AnyTile, { tiles, correct });
  return [
    soft("The game is judged again with your value, and your next games have it too."),
    printed.map(choicesFor),
    printed.length ? folded("Another value", anyTile) : anyTile,
  ];
}

// "My tiles differ": our values beside the camera's picture, and the player's own.
import { h } from "preact";
import { agreeBy } from "ufs/agreeing/answers.js";
import { address, tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, primary, select, textBox } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { awaited, button, panel, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { EDITIONS } from "ufs/play/new-game.js";
import { draftOf, tileEditor, valuesOf } from "ufs/tiles/tile-editor.js";

const ABOUT =
  "Our values come from transcriptions. Correct any that your copy does not match, or start from a similar tile and save a new one. A new city is a city tile and two base tiles: choose them under New game.";

const correctionOf = (known, tile) =>
  !tile.id && known.own.find((own) => own.edition === tile.edition && own.corrects === tile.name);

/** One of ours is known by its name, and one of the player's by its id. */
const keyOf = (tile) => (tile.id ? `#${tile.id}` : tile.name);

function labelOf(known, tile) {
  if (tile.id) return `${tile.name} (yours)`;
  return correctionOf(known, tile) ? `${tile.name} (corrected)` : tile.name;
}

/** `tile` is one of ours, or one of the player's new ones. `reopen(key)` fetches them all again, and shows that one. */
function Tile({ known, tile, camera, game, reopen }) {
  const [{ edition, part }, correction] = [tile, correctionOf(known, tile)];
  const { values } = correction || tile;
  const [{ draft, name }, set] = usePage({ draft: draftOf(values), name: tile.id ? tile.name : "" });
  const nameBox = textBox(name, (name) => set({ name }), 60, { required: true });

  async function save(path, more, method) {
    const saved = await tell(path, { edition, part, values: valuesOf(draft), ...more }, method);
    if (!saved) return;
    await reopen(more.corrects ?? keyOf(saved));
    notify(
      more.corrects
        ? "Saved. It holds from your next new game."
        : "Saved. Choose it under “My tiles” when you start a game.",
    );
  }

  async function remove(own) {
    const agreed = await agree("Delete", "Your values are deleted. Games that were played with them keep them.");
    if (agreed && (await tell(`tiles/${own.id}`, {}, "DELETE"))) await reopen(own.corrects);
  }

  async function useInThisGame() {
    if (await agreeBy(game, "tile", null, { part, values })) notify("The game on the table was judged again with it.");
  }

  const onTable = game?.status === "playing" && known.edition === edition && known.on_table[part] === tile.name;
  const inView = camera.calibrated && camera.picture && known.edition === edition &&
    (tile.id || known.on_table[part] === tile.name);
  const picture = inView
    ? h("img", { src: address(`tiles/${part}.jpg`), alt: "That place on your table, as the camera sees it" })
    : soft("The camera's picture is shown for the tiles of a calibrated game.");
  const buttons = tile.id ? row(field("Name", nameBox), primary("Save"), button("Delete", () => remove(tile))) : row(
    primary("Save as a correction"),
    correction && onTable && button("Use it in this game too", useInThisGame),
    correction && button("Go back to the standard values", () => remove(correction)),
  );
  function submit() {
    if (tile.id) return save(`tiles/${tile.id}`, { name }, "PUT");
    return save("tiles", { name: tile.name, corrects: tile.name });
  }
  const asNew = !tile.id &&
    form(() => save("tiles", { name }), row(field("Or name it", nameBox), h("button", {}, "Save as a new tile")));
  const editor = tileEditor(values, draft, (draft) => set({ draft }), known);
  return panel(
    correction ? `${tile.name}, as you corrected it` : tile.name,
    h("div", { class: "tile" }, stack(form(submit, editor, buttons), asNew), picture),
  );
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function TilesPage({ status: { camera, game } }) {
  const asked = useAsked("tiles");
  const [state, set] = usePage({ edition: "", chosen: "" });
  const known = asked.data;
  if (!known) return awaited(asked);
  const edition = state.edition || known.edition;
  const listed = [...known.shipped, ...known.own.filter((own) => !own.corrects)];
  const tiles = new Map(listed.filter((tile) => tile.edition === edition).map((tile) => [keyOf(tile), tile]));
  const chosen = [state.chosen, known.on_table["sky-1"], ...tiles.keys()].find((key) => tiles.has(key));
  const tile = tiles.get(chosen);
  const names = [...tiles].map(([key, tile]) => [key, labelOf(known, tile)]);
  const reopen = (chosen) => asked.again().then(() => set({ chosen }));
  return h(
    "div",
    { class: "wide stack" },
    h("h1", {}, "My tiles differ"),
    soft(ABOUT),
    row(
      field("Edition", select(EDITIONS, edition, (edition) => set({ edition }))),
      field("Tile", select(names, chosen, (chosen) => set({ chosen }))),
    ),
    h(Tile, { key: JSON.stringify(correctionOf(known, tile) || tile), known, tile, camera, game, reopen }),
  );
}

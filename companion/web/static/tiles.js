// "My tiles differ": our values beside the camera's picture, and the player's own.
import { ask, complain, tell } from "./api.js";
import { button, fill, h, notify, panel } from "./dom.js";
import { agree, field, form, primary, select, textBox } from "./forms.js";
import { EDITIONS } from "./new-game.js";
import { tileEditor } from "./tile-editor.js";

export function tilesPage({ camera }) {
  const [choosing, editing] = [h("div", { class: "row" }), h("div")];

  // `tile` is one of ours, or one of the player's new ones.
  function edit(known, tile) {
    const { edition, part } = tile;
    const correction = !tile.id && known.own.find((own) => own.edition === edition && own.corrects === tile.name);
    const editor = tileEditor((correction || tile).values, known.abilities);
    const name = textBox(tile.id ? tile.name : "", 60, { required: true });

    async function save(path, more, method) {
      const saved = await tell(path, { edition, part, values: editor.read(), ...more }, method);
      if (saved) open(edition, more.corrects ?? `#${saved.id}`).then(() => notify("Saved. It holds from your next new game."));
    }

    async function remove(own) {
      if ((await agree("Delete", "Your values are deleted. Games that were played with them keep them.")) && (await tell(`tiles/${own.id}`, {}, "DELETE"))) open(edition, own.corrects);
    }

    const inView = camera.calibrated && camera.picture && known.edition === edition && (tile.id || known.on_table[part] === tile.name);
    const picture = inView
      ? h("img", { src: `/api/tiles/${part}.jpg?at=${Date.now()}`, alt: "That place on your table, as the camera sees it" })
      : h("p", { class: "soft" }, "The camera's picture is shown for the tiles of a calibrated game.");
    const buttons = tile.id
      ? h("div", { class: "row" }, field("Name", name), primary("Save"), button("Delete", () => remove(tile)))
      : h("div", { class: "row" }, primary("Save as a correction"), correction && button("Go back to the standard values", () => remove(correction)));
    const submit = () => (tile.id ? save(`tiles/${tile.id}`, { name: name.value }, "PUT") : save("tiles", { name: tile.name, corrects: tile.name }));
    const asNew = !tile.id && form(() => save("tiles", { name: name.value }), h("div", { class: "row" }, field("Or name it", name), h("button", {}, "Save as a new tile")));
    fill(editing, panel(correction ? `${tile.name}, as you corrected it` : tile.name, h("div", { class: "tile" }, h("div", { class: "stack" }, form(submit, editor.element, buttons), asNew), picture)));
  }

  async function open(edition, chosen) {
    const known = await ask("tiles");
    edition ??= known.edition;
    const tiles = new Map([...known.shipped, ...known.own.filter((own) => !own.corrects)].filter((tile) => tile.edition === edition).map((tile) => [tile.id ? `#${tile.id}` : tile.name, tile]));
    const note = (tile) => (tile.id ? " (yours)" : known.own.some((own) => own.edition === edition && own.corrects === tile.name) ? " (corrected)" : "");
    const which = select([...tiles].map(([key, tile]) => [key, tile.name + note(tile)]), chosen ?? known.on_table["sky-1"], { onchange: () => edit(known, tiles.get(which.value)) });
    fill(choosing, field("Edition", select(EDITIONS, edition, { onchange: ({ target }) => open(target.value) })), field("Tile", which));
    edit(known, tiles.get(which.value));
  }

  open().catch(complain);
  const about = "Our values come from transcriptions. Correct any that your copy does not match, or start from a like tile and save a new one. A new city is a city tile and two base tiles: choose them under New game.";
  return { element: h("div", { class: "wide stack" }, h("h1", {}, "My tiles differ"), h("p", { class: "soft" }, about), choosing, editing) };
}

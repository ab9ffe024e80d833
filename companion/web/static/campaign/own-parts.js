// Cities, scenarios and characters that a campaign knows only by the names that the player gave.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { named } from "ufs/campaign/played.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, renamer, select, textBox } from "ufs/parts/forms.js";
import { button, folded, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { capital } from "ufs/parts/words.js";

const PLURALS = { city: "cities", scenario: "scenarios", character: "characters" };
const LONGEST_NAME = 60;

export function OwnParts({ campaign, box, reopen }) {
  const [{ pile, name }, set] = usePage({ pile: "city", name: "" });

  async function change(what, body, method = "POST") {
    const changed = await tell(`campaigns/${campaign.id}/${what}`, body, method);
    await reopen();
    return changed;
  }

  function line({ id, name, pile, dealt }) {
    const fromBox = box[PLURALS[pile]].filter(({ chapter }) => chapter > 0);
    async function match(part) {
      const real = fromBox.find(({ id }) => id === part).name;
      const agreed = await agree("Replace it", `${real} takes the place of “${name}” in every battle.`);
      await (agreed ? change(`opened/${id}`, { part }, "PATCH") : reopen());
    }
    return h(
      "div",
      { class: "row own-part", key: id },
      field(capital(pile), renamer(name, (name) => change(`opened/${id}`, { name }, "PATCH"), LONGEST_NAME)),
      fromBox.length > 0 &&
        select([[null, "Not from the box"], ...named(fromBox)], null, match, {
          "aria-label": `What ${name} really is`,
        }),
      !dealt && button("Remove", () => change(`opened/${id}`, {}, "DELETE"), { "aria-label": `Remove ${name}` }),
    );
  }

  const add = async () => (await change("opened", { [PLURALS[pile]]: [name] })) && set({ name: "" });
  const piles = Object.keys(PLURALS).map((pile) => [pile, capital(pile)]);
  return folded(
    campaign.opened.length ? `Parts of your own (${campaign.opened.length})` : "Parts of your own",
    stack(
      soft("These are dealt with the box's parts. The app keeps their names, but does not know their rules."),
      campaign.opened.map(line),
      box.opened > 0 && campaign.opened.length > 0 &&
        row(button("Match the names to the box's parts", () => change("matches", {}))),
      form(
        add,
        h(
          "div",
          { class: "row own-part" },
          field("Kind of part", select(piles, pile, (pile) => set({ pile }))),
          field("Its name", textBox(name, (name) => set({ name }), LONGEST_NAME, { required: true })),
          h("button", {}, "Add the part"),
        ),
      ),
    ),
  );
}

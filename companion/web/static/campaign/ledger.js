// The names in a ledger, and the box's parts that they stand for.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { field, form, renamer, select, textArea } from "ufs/parts/forms.js";
import { button, panel, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const PILES = { cities: "city", scenarios: "scenario", characters: "character" };
const NO_NAMES = { cities: "", scenarios: "", characters: "" };

export function Ledger({ campaign, box, reopen }) {
  const [typed, set] = usePage(NO_NAMES);
  const path = `campaigns/${campaign.id}`;
  const change = async (what, body, method = "POST") =>
    (await tell(`${path}/${what}`, body, method)) && reopen().then(() => true);
  const known = ({ id, name, dealt, part }, parts) =>
    row(
      renamer(name, (name) => change(`opened/${id}`, { name }, "PATCH"), 60, { "aria-label": `Rename ${name}` }),
      parts.length > 0 &&
        select([[null, "Only a name"], ...parts], part, (part) => change(`opened/${id}`, { part }, "PATCH"), {
          "aria-label": `What ${name} stands for`,
        }),
      dealt
        ? h("small", {}, "dealt")
        : button("×", () => change(`opened/${id}`, {}, "DELETE"), { "aria-label": `Remove ${name}` }),
    );
  const pile = (name) => {
    const parts = box[name].filter(({ chapter }) => chapter).map(({ id, name }) => [id, name]);
    return h(
      "div",
      { class: "stack tight" },
      field(`New ${name}`, textArea(typed[name], (text) => set({ [name]: text }))),
      campaign.opened.filter((thing) => thing.pile === PILES[name]).map((thing) => known(thing, parts)),
    );
  };
  const lines = () => Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, text.split("\n")]));
  const unmatched = box.opened > 0 && campaign.opened.some(({ part }) => !part);
  return panel(
    "What you have opened",
    soft("One name on each line. A name that is matched to a part of an opened chapter is refereed with its rules."),
    form(
      async () => (await change("opened", lines())) && set(NO_NAMES),
      h("div", { class: "piles" }, Object.keys(PILES).map(pile)),
      row(h("button", {}, "Add the names"), unmatched && button("Match the names", () => change("matches", {}))),
    ),
  );
}

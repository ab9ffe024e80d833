// Changes to a log. Each is first foreseen: what becomes of the result, and which moves change.
import { h } from "preact";
import { ask, tell } from "ufs/app/api.js";
import { campaignEffects } from "ufs/app/game-actions.js";
import { agree } from "ufs/parts/dialogs.js";
import { complain } from "ufs/parts/notices.js";
import { button, classes, folded, panel, row, soft } from "ufs/parts/parts.js";
import { Photo } from "ufs/parts/photo.js";
import { counted } from "ufs/parts/words.js";

const MOST_SHOWN = 6; // changed moves

export async function foresee(game, route, asked) {
  const foreseen = await ask(`games/${game.id}/${route}/preview`, { ...asked, revision: game.revision });
  return { ...foreseen, campaign: await campaignEffects(game.id, foreseen.status) };
}

export const carryOut = (game, route, asked) =>
  tell(`games/${game.id}/${route}`, { ...asked, drop: true, revision: game.revision });

export function Foreseen({ foreseen: { consequences: [result, ...more], campaign, changed, status, was } }) {
  const change = ({ number, was, is }) =>
    h("li", {}, h("small", {}, `Move ${number} `), was && h("del", {}, was), " ", is && h("ins", {}, is));
  return h(
    "div",
    { class: "foreseen" },
    h("p", { class: classes("ending", status !== was && "problem") }, result),
    h("p", {}, [...more, ...campaign].join(" ")),
    h("ul", {}, changed.slice(0, MOST_SHOWN).map(change)),
    changed.length > MOST_SHOWN && soft(`And ${counted(changed.length - MOST_SHOWN, "more move")}.`),
  );
}

/** An answer that only confirms the log needs no second thought. */
const mending = (game, reopen, verb, route, asked = {}) => async () => {
  const foreseen = await foresee(game, route, asked).catch(complain);
  if (!foreseen) return;
  const confirming = "answer" in asked && !foreseen.changed.length;
  if (confirming || (await agree(verb, h(Foreseen, { foreseen })))) await carryOut(game, route, asked);
  await reopen();
};

export function Doubts({ game, review, photo, show, reopen }) {
  const doubts = review.marks.filter(({ kind }) => kind === "doubt");
  const card = (doubt) =>
    h(
      "li",
      { key: doubt.entry },
      doubt.photo !== null &&
        h(Photo, { src: photo(doubt.photo), alt: "The table at this question" }),
      h(
        "div",
        { class: "choices" },
        h("p", {}, doubt.text),
        doubt.answers.map((label, answer) =>
          button(
            [label, answer === doubt.assumed && h("small", {}, "The log has it so now.")],
            mending(game, reopen, "Change the log", `doubts/${doubt.entry}`, { answer }),
          )
        ),
        row(button("Show the position", () => show(doubt.number, doubt))),
      ),
    );
  return doubts.length > 0 && h(
    "details",
    { class: "panel doubts", open: doubts.length === 1 },
    h("summary", { class: "problem" }, `${counted(doubts.length, "question")} for you`),
    h("ul", {}, doubts.map(card)),
  );
}

/** `correct(number)` opens the corrector. */
export function Aside({ game, review: { aside, misfit }, correct, reopen }) {
  if (!aside.length) return null;
  const [first] = aside;
  const dropAll = { number: first.number, how: "remove", count: aside.length };
  return panel(
    `${counted(aside.length, "move")} kept aside`,
    h("p", {}, h("b", {}, `Move ${first.number}: ${first.headline}. `), misfit ?? "It fits again."),
    soft("They rejoin the game as soon as they fit."),
    row(
      !misfit &&
        button("Take them back in", mending(game, reopen, "Take them back in", "rejoin"), { class: "primary" }),
      button(`Mend move ${first.number}`, () => correct(first.number)),
      button("Discard them", mending(game, reopen, "Discard them", "corrections", dropAll)),
    ),
    folded("Which moves", h("ol", { start: first.number }, aside.map(({ headline }) => h("li", {}, headline)))),
  );
}

export function Corrections({ game, review: { corrections }, reopen }) {
  const line = ({ id, number, changes }) =>
    h(
      "li",
      { key: id, class: "row apart" },
      h(
        "span",
        {},
        h("small", {}, `Move ${number} `),
        changes.length > MOST_SHOWN ? `${counted(changes.length, "move")} changed` : changes.join(". "),
      ),
      button("Undo", mending(game, reopen, "Undo it", `corrections/${id}/undo`), {
        "aria-label": `Undo the correction of move ${number}`,
      }),
    );
  return corrections.length > 0 &&
    h(
      "details",
      { class: "panel corrections", open: corrections.length < 3 },
      h("summary", {}, `${counted(corrections.length, "correction")} of yours`),
      h("ul", {}, corrections.map(line)),
    );
}

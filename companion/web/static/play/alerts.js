// A ruling or a question, which takes over the page.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "ufs/board/board.js";
import { StripBar } from "ufs/lights/mirror.js";
import { icon } from "ufs/parts/icons.js";
import { button, linkButton, soft } from "ufs/parts/parts.js";
import { demoNote } from "ufs/play/demo.js";
import { Evidence } from "ufs/play/evidence.js";

/** The one that is put to the player first. */
export const alertOf = (game) => game.rulings[0] ?? game.question;

/** @returns {import("ufs/app/types.d.ts").Shape[]} its arrows, and a ring on each spot that none of them touches */
export function faultShapes({ spots, arrows = [] }) {
  const rings = spots.filter((spot) => !arrows.flat().includes(spot)).map((spot) => [spot]);
  return [...rings, ...arrows].map((path) => ({ path, tone: "fault" }));
}

function answers({ rulings: [ruling], question }, change) {
  if (ruling) {
    return [
      button("Overrule", () => change("overrule", { rule: ruling.rule })),
      linkButton("Read the rule", `#rules/${ruling.rule}`),
    ];
  }
  return question.answers.map(({ label }, answer) =>
    button(label, () => change("answer", { answer, question: question.id }), { class: answer ? null : "primary" })
  );
}

export function Alert({ status: { camera, demo }, game, board, change, putAside }) {
  const [alert, [ruling], heading] = [alertOf(game), game.rulings, useRef(null)];
  const [words, shapes] = [ruling ? ruling.message : alert.text, faultShapes(alert)];
  useLayoutEffect(() => heading.current.focus(), [words]);
  return h(
    "section",
    { class: `alert ${ruling ? "ruling" : "question"}`, role: "alertdialog", "aria-labelledby": "alert-words" },
    h(
      "div",
      { class: "said" },
      h("p", { class: "kind" }, icon(ruling ? "warning" : "question"), ruling ? "Put this right" : "A question"),
      h("h1", { id: "alert-words", ref: heading, tabIndex: -1 }, words),
      ruling && soft("This clears by itself when the table is right."),
      h(StripBar, { rows: board.sky.length }),
    ),
    camera.picture && h(Evidence, { shapes }),
    h(Board, { board, position: game, shapes }),
    h(
      "div",
      { key: alert.id ?? words, class: "answers" },
      demo ? demoNote("The simulated player will put it right.") : [answers(game, change), button("Not now", putAside)],
    ),
  );
}

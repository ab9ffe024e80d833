// A ruling or a question, which takes over the page.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "ufs/board/board.js";
import { icon } from "ufs/parts/icons.js";
import { button, linkButton } from "ufs/parts/parts.js";
import { cameraPicture } from "ufs/play/sheets.js";

/** The one that is put to the player first. */
export const alertOf = (game) => game.rulings[0] ?? game.question;

/** @returns {import("ufs/app/types.d.ts").Shape[]} */
export const faultShapes = ({ spots }) => spots.map((spot) => ({ path: [spot], tone: "fault" }));

export function Alert({ status, game, board, change, putAside }) {
  const [alert, [ruling], heading] = [alertOf(game), game.rulings, useRef(null)];
  const words = ruling ? ruling.message : alert.text;
  useLayoutEffect(() => heading.current.focus(), [words]);
  const answers = ruling
    ? [
      button("Overrule", () => change("overrule", { rule: ruling.rule })),
      linkButton("Read the rule", `#rules/${ruling.rule}`),
    ]
    : alert.answers.map(({ label }, answer) =>
      button(label, () => change("answer", { answer }), { key: label, class: answer ? null : "primary" })
    );
  return h(
    "section",
    { class: `alert ${ruling ? "ruling" : "question"}`, role: "alertdialog", "aria-labelledby": "alert-words" },
    h(
      "div",
      { class: "said" },
      h("p", { class: "kind" }, icon(ruling ? "warning" : "question"), ruling ? "Put this right" : "A question"),
      h("h1", { id: "alert-words", ref: heading, tabIndex: -1 }, words),
      ruling && h("p", { class: "soft" }, "This clears by itself when the table is right."),
    ),
    status.camera.picture && h("div", { class: "evidence" }, cameraPicture()),
    h(Board, { board, position: game, shapes: faultShapes(alert) }),
    h("div", { class: "answers" }, answers, button("Not now", putAside)),
  );
}

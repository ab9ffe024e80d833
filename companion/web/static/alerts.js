// The rulings and the question that stand.
import { button, h } from "./dom.js";

export function drawAlerts(game, log, change) {
  const { rulings, question } = game;
  const asked = log.findLast((line) => line.kind === "question");
  const ruling = ({ rule, message }) => h(
    "section",
    { class: "panel alert", role: "alert" },
    h("h2", {}, `Ruling: ${rule}`),
    h("p", {}, message),
    h("div", { class: "row" }, button("Overrule", () => change("overrule", { rule })), h("a", { href: `#rules/${rule}` }, "Read the rule")),
  );
  return [
    rulings.map(ruling),
    question && h(
      "section",
      { class: "panel alert question", role: "alert" },
      h("h2", {}, "Question"),
      h("p", {}, question.text),
      asked?.photo && h("img", { class: "picture", src: `/api/games/${game.id}/photos/${asked.entry}`, alt: "The table when the question arose" }),
      h("div", { class: "row" }, question.answers.map(({ label }, answer) => button(label, () => change("answer", { answer })))),
    ),
  ];
}

export const alertTexts = (game) => [...game.rulings.map((ruling) => ruling.message), ...(game.question ? [game.question.text] : [])];

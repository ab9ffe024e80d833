// A ruling, a question or a rewind, which takes over the page.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { agreeBy, keyed, rulingAnswers } from "ufs/agreeing/answers.js";
import { Evidence } from "ufs/agreeing/evidence.js";
import { movesAgo } from "ufs/agreeing/passed.js";
import { Board } from "ufs/board/board.js";
import { StripBar } from "ufs/lights/mirror.js";
import { icon } from "ufs/parts/icons.js";
import { button, linkButton, row, soft } from "ufs/parts/parts.js";
import { capital } from "ufs/parts/words.js";
import { demoNote } from "ufs/play/demo.js";

const MINOR = { class: "minor" };

/**
 * @typedef {object} Alerting
 * @property {"ruling" | "passed" | "question" | "rewind"} kind
 * @property {number} id the entry of the log that it comes from
 * @property {string} words
 * @property {any} about the ruling, the question or the pieces to put back
 */

/**
 * The one that is put to the player first. `shown` is the id of a passed ruling that they asked to see.
 * @param {import("ufs/app/types.d.ts").Game} game
 * @returns {Alerting | null}
 */
export function alertOf({ putting_back, rulings: [ruling], passed, question }, shown = null) {
  const old = passed.find(({ id }) => id === shown);
  if (putting_back) return { kind: "rewind", id: putting_back.id, words: "Put these back.", about: putting_back };
  if (old) return { kind: "passed", id: old.id, words: `${capital(old.name)}.`, about: old };
  if (ruling) return { kind: "ruling", id: ruling.id, words: ruling.message, about: ruling };
  return question && { kind: "question", id: question.id, words: question.text, about: question };
}

/** @returns {import("ufs/app/types.d.ts").Shape[]} its arrows, and a ring on each spot that none of them touches */
export function faultShapes({ spots, arrows = [] }) {
  const rings = spots.filter((spot) => !arrows.flat().includes(spot)).map((spot) => [spot]);
  return [...rings, ...arrows].map((path) => ({ path, tone: "fault" }));
}

function rulingButtons({ game, alert: { about, kind }, open, putAside }) {
  return [
    h("div", { class: "ways-to-agree" }, rulingAnswers(game, about, open)),
    row(
      linkButton("Read the rule", `#rules/${about.rule}`, "minor"),
      button(kind === "passed" ? "Close" : "Not now", putAside, MINOR),
    ),
  ];
}

function questionButtons({ alert: { about, id }, turn, open, putAside }) {
  const answerButton = ({ label }, answer) => {
    const [send, more] = [() => turn.change("answer", { answer, question: id }), { class: answer ? null : "primary" }];
    return answer < 9 ? keyed(String(answer + 1), label, null, send, more) : button(label, send, more);
  };
  // A doubt about where a piece lies may come from a wrong value, just as a ruling may.
  const values = about.spots.length > 0 && [
    keyed("d", "You misread that die", null, () => open("die"), MINOR),
    keyed("v", "My tile says otherwise", null, () => open("tile"), MINOR),
  ];
  return [about.answers.map(answerButton), row(values, button("Not now", putAside, MINOR))];
}

const rewindButtons = ({ game }) => [
  keyed("b", "They are back", null, () => agreeBy(game, "put-back"), { class: "primary" }),
  game.agreement && button("Undo the rewind", () => agreeBy(game, "undo")),
];

/** For each kind: its icon, its title, what is said under its words, and its buttons. */
const KINDS = {
  ruling: {
    sign: "warning",
    title: () => "Put this right",
    detail: () => soft("This clears by itself when the table is right."),
    buttons: rulingButtons,
  },
  passed: {
    sign: "warning",
    title: movesAgo,
    detail: ({ message }) => h("p", {}, `The ruling was: ${message}`),
    buttons: rulingButtons,
  },
  question: { sign: "question", title: () => "A question", detail: () => null, buttons: questionButtons },
  rewind: {
    sign: "undo",
    title: () => "Rewound",
    detail: ({ steps }) => h("ul", { class: "steps-back", tabIndex: 0 }, steps.map((step) => h("li", {}, step))),
    buttons: rewindButtons,
  },
};

export function Alert(props) {
  const { status: { camera, demo }, game, board, alert: { kind, id, words, about } } = props;
  const { sign, title, detail, buttons } = KINDS[kind];
  const [heading, shapes] = [useRef(null), faultShapes(about)];
  const photo = kind === "passed" || kind === "rewind" ? about.photo : null;
  useLayoutEffect(() => heading.current.focus(), [words]);
  return h(
    "section",
    { class: `alert ${kind === "passed" ? "ruling" : kind}`, role: "alertdialog", "aria-labelledby": "alert-words" },
    h(
      "div",
      { class: "said" },
      h("p", { class: "kind" }, icon(sign), title(about)),
      h("h1", { id: "alert-words", ref: heading, tabIndex: -1 }, words),
      detail(about),
      kind !== "rewind" && h(StripBar, { rows: board.sky.length }),
    ),
    (photo !== null || camera.picture) &&
      h(Evidence, { shapes, photo: photo === null ? null : `games/${game.id}/photos/${photo}` }),
    h(Board, { board, position: game, shapes }),
    h(
      "div",
      { key: id, class: "answers" },
      demo ? demoNote("The simulated player will put it right.") : buttons(props),
    ),
  );
}

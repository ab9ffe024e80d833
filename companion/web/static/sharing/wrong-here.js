// “The referee was wrong here”: the player says what happened, sees what the file holds, and saves it.
import { h } from "preact";
import { useState } from "preact/hooks";
import { address, ask, useAnswer } from "ufs/app/api.js";
import { dieName } from "ufs/board/pieces.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { field, form, group, primary, radios, select, textArea, tick } from "ufs/parts/forms.js";
import { awaited, button, folded, problems, range, row, soft } from "ufs/parts/parts.js";
import { Photo } from "ufs/parts/photo.js";
import { usePage } from "ufs/parts/state.js";
import { counted } from "ufs/parts/words.js";
import { postForFile } from "ufs/sharing/files.js";

export const WRONG_HERE = "The referee was wrong here";

const ABOUT_A_MOVE = [["wrong-move", "I made a different move"], ["no-such-move", "This move never happened"]];
const ABOUT_ANY_MOMENT = [
  ["missed-move", "It missed the move that I made next"],
  ["false-ruling", "It called a fault, but I had broken no rule"],
  ["missed-ruling", "I broke a rule, and it said nothing"],
  ["needless-question", "It asked a needless question"],
  ["other", "Something else"],
];
const FACES = range(6, 1).map((value) => [String(value), String(value)]);

/** `move` is a line of a record, such as "roll g1 g3 w4", or "" while there is none. */
function rollPicker(colours, move, set) {
  const dice = move ? move.split(" ").slice(1) : colours.map((colour) => `${colour}?`);
  const turn = (place, value) => dice.map((die, i) => (i === place ? die[0] + value : die));
  const picker = (die, place) =>
    field(
      `${place + 1}: ${dieName(`${die[0]}?`)}`,
      select([["?", "?"], ...FACES], die[1], (value) => set(["roll", ...turn(place, value)].join(" "))),
    );
  return group("The dice really showed", row(dice.map(picker)));
}

function movePicker({ dice, moves }, move, set) {
  if (dice.length > 0) return rollPicker(dice, move, set);
  return [
    field("The move that I really made", select([["", "Pick one…"], ...moves], move, set)),
    soft("If your die is not on offer, its roll was misread: report that roll instead."),
  ];
}

function contents(draft, withPictures, setPictures) {
  const { id, pictures, cropped } = draft;
  const picture = (name, i) => h(Photo, { key: name, src: address(`reports/${id}/pictures/${i}`), alt: name });
  const items = [
    "Your words, and the moves of the game up to this moment",
    draft.observed
      ? "What the camera read off the table round this move, as numbers"
      : "No readings: the camera did not see this move, or they have been cleared. So it cannot be replayed",
    cropped && withPictures && "The calibration, without its name",
    `The app's version, ${draft.version}`,
  ];
  const howCut = cropped ? "cropped to the game" : "which cannot be cropped and may show your room";
  return [
    h("h3", {}, "What the file holds"),
    h("ul", { class: "contents" }, items.filter(Boolean).map((item) => h("li", {}, item))),
    pictures.length > 0 && [
      tick(`${counted(pictures.length, "picture")}, ${howCut}`, withPictures, setPictures),
      h("div", { class: "report-pictures" }, pictures.map(picture)),
    ],
    folded(
      "The moves and the log, as text",
      h("pre", { class: "report-text" }, draft.record, "\n", draft.logged.map(asLine)),
    ),
    soft(
      "It holds no password or link, and neither the game's name nor your notes.",
      draft.campaign && " It names parts of the campaign, so mark your report as a spoiler.",
    ),
  ];
}

const asLine = (entry) => `${JSON.stringify(entry)}\n`;

function Statement({ draft, name, close }) {
  const faults = draft.move ? [...ABOUT_A_MOVE, ...ABOUT_ANY_MOMENT] : ABOUT_ANY_MOMENT;
  // A roll starts from the values that were logged, since most of them will be right.
  const firstMove = (fault) => (fault === "wrong-move" && draft.move.startsWith("roll ") ? draft.move : "");
  const [{ fault, move, words, pictures, problem, saved }, set] = usePage({
    fault: faults[0][0],
    move: firstMove(faults[0][0]),
    words: "",
    pictures: draft.cropped,
    problem: "",
    saved: null,
  });
  const possible = { "wrong-move": draft.instead, "missed-move": draft.next }[fault];

  async function save() {
    try {
      const statement = JSON.stringify({ fault, words, pictures, move: possible ? move : null });
      const file = await postForFile(`reports/${draft.id}`, statement);
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      set({ saved: { href, megabytes: file.size / 1e6 }, problem: "" });
    } catch (error) {
      set({ problem: error.message });
    }
  }

  if (saved) {
    return [
      h("p", { role: "status" }, `The report is among your downloads, as ${name} (${saved.megabytes.toFixed(1)} MB).`),
      h("p", {}, "Nothing has been sent. Please open a new issue in the project's repository, and attach the file."),
      soft("Anyone can see what is posted there. The report does not change your game: use Correct for that."),
      row(
        button("Done", close, { class: "primary" }),
        h("a", { class: "button", href: saved.href, download: name }, "Save it again"),
      ),
    ];
  }
  return form(
    save,
    group("What went wrong?", radios(faults, fault, (fault) => set({ fault, move: firstMove(fault), problem: "" }))),
    possible && movePicker(possible, move, (move) => set({ move, problem: "" })),
    field("In your own words", textArea(words, (words) => set({ words }), { maxLength: 2000 })),
    contents(draft, pictures, (pictures) => set({ pictures })),
    h("div", { role: "alert" }, problems(problem ? [problem] : [])),
    row(primary("Save the report")),
  );
}

/** It opens on move `number`, where 0 is the set-up. The player may pick another. */
export function WrongHere({ game, number: first, close }) {
  const [number, setNumber] = useState(first);
  const log = useAnswer(() => ask(`games/${game.id}/log`), [game.id]).data?.log ?? [];
  const asked = useAnswer(() => ask(`games/${game.id}/reports`, { number }), [game.id, number]);
  const moves = log.filter((line) => line.number).sort((one, other) => one.number - other.number);
  const choices = [[0, "The set-up"], ...moves.map((line) => [line.number, `${line.number}: ${line.headline}`])];
  const name = `report-${game.id}-move-${number}.zip`;
  return h(
    Dialog,
    { title: WRONG_HERE, close },
    h(
      "div",
      { class: "stack wrong-here" },
      moves.length > 0 && field("At this move", select(choices, number, setNumber)),
      asked.data ? h(Statement, { key: asked.data.id, draft: asked.data, name, close }) : awaited(asked),
    ),
  );
}

/** A button that opens the dialog by itself, on the last move of a game that is being played. */
export function WrongHereButton({ game }) {
  const [number, setNumber] = useState(null);
  return [
    button(WRONG_HERE, () => setNumber(game.moves)),
    number !== null && h(WrongHere, { game, number, close: () => setNumber(null) }),
  ];
}

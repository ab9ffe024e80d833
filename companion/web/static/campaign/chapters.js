// The box's sealed chapters. The server sends nothing of one until the player says that it is open.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { button, row, soft } from "ufs/parts/parts.js";

const CERTAIN = "2"; // the grade of a rule on which two sources agree

const setOpened = async (opened, then) => (await tell("chapters", { opened }, "PUT")) && then();

/** `then` fetches whatever depends on the chapters. */
export function opener(chapter, then, more = {}) {
  const warning = `The app will show the names and rules of chapter ${chapter}. Open it in your box first.`;
  const open = async () => (await agree("Show it", warning)) && setOpened(chapter, then);
  return button(`I have opened chapter ${chapter}`, open, more);
}

export function chapterControls({ opened, chapters }, then) {
  const which = opened > 1 ? `Chapters 1 to ${opened} are open.` : opened ? "Chapter 1 is open." : "All are sealed.";
  return [
    soft(`${which} The app shows nothing of a chapter until you have opened it.`),
    row(
      opened < chapters && opener(opened + 1, then),
      opened > 0 && button(`Hide chapter ${opened} again`, () => setOpened(opened - 1, then)),
    ),
  ];
}

/** A power or a rule. The details that rest on less than it does are folded away, each with what it rests on. */
export function graded({ id, name, side, wording, grade, evidence, readings }, wanted = "") {
  const note = (evidence) => h("small", {}, ` ${evidence}`);
  const details = readings.map((reading) => soft(reading.wording, note(reading.evidence)));
  return h(
    "li",
    { "data-rules": id, "aria-current": id === wanted ? "true" : null },
    h(
      "p",
      {},
      h("b", {}, side ? `${name}, ${side} side. ` : `${name}. `),
      wording,
      grade !== CERTAIN && note(evidence),
    ),
    details.length > 0 && h("details", { open: id === wanted }, h("summary", {}, "Details"), details),
  );
}

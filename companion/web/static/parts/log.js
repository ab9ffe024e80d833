// A game's log, in a player's words.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "ufs/parts/words.js";

/** Where a move came from, unless the player simply made it. */
function provenance({ source, kind, inferred }) {
  const corrected = kind === "correction";
  if (source === "player") return corrected ? "corrected by you" : null;
  if (corrected) return "read again";
  return inferred ? "inferred" : "seen";
}

function clearing({ source, withdrawn }) {
  if (withdrawn) return "The error was the app's, and the log was put right.";
  return source === "player" ? "You overruled it." : "It was put right.";
}

/** The words for an entry that is no move. Some kinds have none, and are not shown. */
function remark(line) {
  const player = line.source === "player";
  return {
    undo: player ? `You took back ${counted(line.count, "move")}.` : "The camera read the last moves again.",
    ruling: `Ruling: ${line.message}`,
    cleared: clearing(line),
    stood: "It was not put right, and play went on.",
    agreement: `${line.words} ${line.error === "app" ? "The error was the app's." : "The error was yours."}`,
    retraction: "You undid that answer.",
    "put-back": "The pieces were put back.",
    hint: "You took a hint.",
    question: `Asked: ${line.text}`,
    answer: `${player ? "You answered" : "Assumed"}: ${line.label}`,
  }[line.kind];
}

const isRevision = (line) => line?.kind === "undo" && line.source === "camera";

/** Of the camera's revisions in a row, one is told. Routine moves are left out, but for the one numbered `at`. */
function inView(lines, at) {
  const told = lines.filter((line) => (line.number ? !line.routine || line.number === at : remark(line)));
  return told.filter((line, i) => !(isRevision(line) && isRevision(told[i - 1])));
}

/** The log as quiet mode shows it: the moves, with nothing that tells of a mistake. */
export const withoutRulings = (lines) =>
  lines.filter(({ number, move }) => number && !move.startsWith("slip ")).map((line) => ({ ...line, validated: true }));

/**
 * `rules` links each ruling to its rule. `at` is the number of the move to mark, and `more(line)` adds to a move.
 * Routine moves, such as taking a die off an AA gun, are left out unless they are the one that is marked.
 */
export function Log({ lines, rules = false, at = null, more = (_line) => null }) {
  const list = useRef(null);
  useLayoutEffect(() => {
    const marked = list.current?.querySelector("[aria-current=true]");
    if (marked) list.current.scrollTop = marked.offsetTop - list.current.clientHeight / 2;
  }, [at]);
  function item(line) {
    if (!line.number) {
      const [words, ruling] = [remark(line), line.kind === "ruling"];
      const link = rules && ruling && [" ", h("a", { href: `#rules/${line.rule}` }, "The rule")];
      return h("li", { key: line.entry, class: ruling ? "ruling" : "soft" }, h("small", {}), h("div", {}, words, link));
    }
    const slip = line.move.startsWith("slip "); // its own words say that it is not validated
    const notes = [provenance(line), !line.validated && !slip && "not validated"].filter(Boolean).join(", ");
    return h(
      "li",
      {
        key: line.entry,
        class: slip ? "move ruling" : "move",
        "data-move": line.move,
        "data-source": line.source,
        "aria-current": line.number === at,
      },
      h("small", {}, line.number),
      h(
        "div",
        {},
        line.headline,
        line.sign,
        notes && h("span", { class: "soft" }, ` · ${notes}`),
        h("small", {}, line.story.join(" ")),
      ),
      more(line),
    );
  }
  if (!lines.length) return h("p", { class: "soft" }, "No moves yet.");
  return h(
    "ol",
    { class: "log", ref: list, tabIndex: 0, "aria-label": "Log" },
    inView(lines, at).map(item),
  );
}

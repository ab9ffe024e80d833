// A game's log, in a player's words.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "ufs/parts/words.js";

function provenance({ source, kind, inferred }) {
  if (source === "player") return kind === "correction" && "corrected by you";
  return kind === "correction" ? "read again" : inferred ? "inferred" : "seen";
}

function remark(line) {
  const player = line.source === "player";
  return {
    undo: `${player ? "You" : "The camera"} took back ${counted(line.count, "move")}.`,
    ruling: `Ruling: ${line.message}`,
    cleared: player ? "You overruled it." : "It was put right.",
    hint: "You took a hint.",
    question: `Asked: ${line.text}`,
    answer: `${player ? "You answered" : "Assumed"}: ${line.label}`,
  }[line.kind];
}

/** `rules` links each ruling to its rule. `at` is the number of the move to mark, and `more(line)` adds to a move. */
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
      return words &&
        h("li", { key: line.entry, class: ruling ? "ruling" : "soft" }, h("small", {}), h("div", {}, words, link));
    }
    const notes = [provenance(line), !line.validated && "not validated"].filter(Boolean).join(", ");
    return h(
      "li",
      {
        key: line.entry,
        class: "move",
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
  return h("ol", { class: "log", ref: list, tabIndex: 0, "aria-label": "Log" }, lines.map(item));
}

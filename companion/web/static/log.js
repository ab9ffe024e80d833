import { classes, fill, h, sentence } from "./dom.js";

function provenance(line) {
  if (line.source === "player") return line.kind === "correction" ? "corrected by you" : "you";
  if (line.kind === "correction") return "camera, read again";
  return line.inferred ? "inferred" : `camera, ${Math.floor(line.confidence * 100)}% sure`;
}

function remark(line) {
  const player = line.source === "player";
  return {
    undo: `${player ? "You" : "The camera"} took back ${line.count} move${line.count > 1 ? "s" : ""}.`,
    ruling: `Ruling (${line.rule}): ${line.message}`,
    cleared: player ? `You overruled ${line.rule}.` : `Put right: ${line.rule}.`,
    hint: `Hint: ${line.move}`,
    question: `Asked: ${line.text}`,
    answer: `${player ? "You answered" : "Assumed"}: ${line.label}`,
  }[line.kind];
}

function editor(item, line, correct) {
  const input = h("input", { type: "text", value: line.move, "aria-label": `Move ${line.number}` });
  const save = (event) => {
    event.preventDefault();
    correct(line.number, input.value);
  };
  const before = [...item.childNodes];
  fill(
    item,
    h("small", {}, line.number),
    h("form", { class: "row", onsubmit: save }, input, h("button", { class: "primary" }, "Save")),
    h("button", { onclick: () => fill(item, before) }, "Cancel"),
  );
  input.focus();
}

// `actions` may have `correct(number, move)`, `show(number)`, and `rules` to link to the reference.
export function drawLog(lines, actions) {
  const item = (line) => {
    if (!line.move || line.kind === "hint") return h("li", { class: line.kind === "ruling" ? "ruling" : "soft" }, h("small"), h("div", {}, remark(line), actions.rules && line.kind === "ruling" && [" ", h("a", { href: `#rules/${line.rule}` }, "The rule")]));
    const element = h(
      "li",
      { class: classes("move", line.withdrawn && "withdrawn"), "data-number": line.number, "data-source": line.source },
      h("small", {}, line.number),
      h("div", {}, h("code", {}, line.move), h("span", { class: "soft" }, provenance(line)), line.validated === false && h("b", { class: "problem" }, " not validated"), h("small", {}, sentence(line.effects ?? []))),
      line.number && h(
        "span",
        { class: "row" },
        actions.show && h("button", { onclick: () => actions.show(line.number), "aria-label": `Show move ${line.number}` }, "Show"),
        actions.correct && h("button", { onclick: () => editor(element, line, actions.correct), "aria-label": `Correct move ${line.number}` }, "Correct"),
      ),
    );
    return element;
  };
  return lines.length ? h("ol", { class: "log", tabindex: 0, "aria-label": "Log" }, lines.map(item)) : h("p", { class: "soft" }, "No moves yet.");
}

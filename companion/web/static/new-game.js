import { tell } from "./api.js";
import { h, panel } from "./dom.js";

const SKY = ["Top", "Second", "Third", "Bottom"];
const CARDS = ["Mothership", ...SKY.map((place) => `${place} sky`), "Upper base", "Lower base", "Tracks"];
const CITIES = { roswell: "Roswell", washington: "Washington, DC", "new-york": "New York" };
const EDITIONS = { boxed: "Boxed game", "print-and-play": "Print-and-play" };

const select = (choices) => h("select", {}, Object.entries(choices).map(([value, name]) => h("option", { value }, name)));
const tick = (name) => h("label", {}, h("input", { type: "checkbox" }), name);
const ticked = (label) => label.firstChild.checked;
const sides = (labels) => labels.map((label) => (ticked(label) ? "hard" : "easy")).join(" ");

// The choice of a set-up. `await header()` gives it as the header of a record.
export function gameChooser() {
  const [edition, city, damaged] = [select(EDITIONS), select(CITIES), tick("Damaged side")];
  const [sky, cards] = [SKY.map(tick), CARDS.map(tick)];
  const boxed = h(
    "div",
    { class: "stack" },
    h("div", { class: "row" }, h("label", {}, "City", city), damaged),
    h("fieldset", {}, h("legend", {}, "Sky tiles on their hard side. Each adds 1 to the threat level."), sky),
  );
  const printed = h("fieldset", { hidden: true }, h("legend", {}, "Cards on their hard side. Each adds 1 to the level."), cards);
  edition.addEventListener("change", () => (boxed.hidden = !(printed.hidden = edition.value === "boxed")));

  async function header() {
    const lines = edition.value === "boxed"
      ? [`city: ${city.value}`, `damaged: ${ticked(damaged) ? "yes" : "no"}`, `sky: ${sides(sky)}`]
      : [`cards: ${sides(cards)}`];
    return [`edition: ${edition.value}`, ...lines].join("\n");
  }

  return { element: h("div", { class: "stack" }, h("label", {}, "Edition", edition), boxed, printed), header };
}

export function newGamePage(status) {
  const chooser = gameChooser();

  async function begin(event) {
    event.preventDefault();
    if (await tell("games", { record: await chooser.header() })) location.hash = "table";
  }

  const unfinished = status.game?.status === "playing" && h("p", { class: "soft" }, "The game on the table stays under Games, where you can resume it.");
  const form = h("form", { class: "stack", onsubmit: begin }, chooser.element, unfinished, h("div", {}, h("button", { class: "primary" }, "Start the game")));
  return { element: h("div", { class: "narrow" }, h("h1", {}, "New game"), panel("Match your table", form)) };
}

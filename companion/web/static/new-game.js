import { ask, complain, tell } from "./api.js";
import { difficultyOf } from "./coach.js";
import { button, fill, h, panel, problems } from "./dom.js";
import { field, form, primary, select, tick, ticked } from "./forms.js";
import { variantChooser } from "./variants.js";

const SKY = ["Top", "Second", "Third", "Bottom"];
const CARDS = ["Mothership", ...SKY.map((place) => `${place} sky`), "Upper base", "Lower base", "Tracks"];
export const CITIES = { roswell: "Roswell", washington: "Washington, DC", "new-york": "New York" };
export const EDITIONS = [["boxed", "Boxed game"], ["print-and-play", "Print-and-play"]];

const sides = (labels) => labels.map((label) => (ticked(label) ? "hard" : "easy")).join(" ");

// The choice of a set-up. Once its game has started, it goes to the page `next`.
export function gameChooser(next) {
  const [edition, city, damaged] = [select(EDITIONS), select(Object.entries(CITIES)), tick("Damaged side")];
  const [sky, cards] = [SKY, CARDS].map((names) => names.map((name) => tick(name)));
  const boxed = h(
    "div",
    { class: "stack" },
    h("div", { class: "row" }, field("City", city), damaged),
    h("fieldset", {}, h("legend", {}, "Sky tiles on their hard side. Each adds 1 to the threat level."), sky),
  );
  const printed = h("fieldset", {}, h("legend", {}, "Cards on their hard side. Each adds 1 to the level."), cards);
  const [extras, difficulty] = [h("div"), h("div", { class: "difficulty", "aria-live": "polite" })];
  let variants, latest;

  function showEdition() {
    boxed.hidden = !(printed.hidden = edition.value === "boxed");
    variants = variantChooser(edition.value);
    variants.then(({ element }) => fill(extras, element), complain);
  }

  async function setup() {
    const lines = edition.value === "boxed"
      ? [`city: ${city.value}`, `damaged: ${ticked(damaged) ? "yes" : "no"}`, `sky: ${sides(sky)}`]
      : [`cards: ${sides(cards)}`];
    const chosen = await variants;
    return { record: [`edition: ${edition.value}`, ...lines, ...chosen.lines()].join("\n"), tiles: chosen.tiles() };
  }

  async function rate() {
    const asked = (latest = setup().then((chosen) => ask("setup", chosen)).then(({ header }) => difficultyOf(header)));
    const told = await asked.then((words) => h("p", {}, words), (error) => problems([error.message]));
    if (asked === latest) fill(difficulty, told);
  }

  async function start(body) {
    if (await tell("games", body)) location.hash = next;
  }

  async function begin() {
    const laid = await tell("setup", await setup());
    if (laid) start({ record: laid.header });
  }

  const learn = button("Teach me the game", () => start({ record: `edition: ${edition.value}`, teaching: true }));
  const element = form(begin, field("Edition", edition), boxed, printed, extras, difficulty, h("div", { class: "row" }, primary("Start the game"), learn));
  edition.addEventListener("change", showEdition);
  element.addEventListener("change", rate);
  showEdition();
  rate();
  return element;
}

export function newGamePage(status) {
  const unfinished = status.game?.status === "playing" && h("p", { class: "soft" }, "The game on the table stays under Games, where you can resume it.");
  return { element: h("div", { class: "narrow" }, h("h1", {}, "New game"), panel("Match your table", gameChooser("table"), unfinished)) };
}

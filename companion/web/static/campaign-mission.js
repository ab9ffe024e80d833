// Choosing a campaign's next mission, and the names in a ledger.
import { ask, complain, tell } from "./api.js";
import { drawLayout, PART_NAMES } from "./campaign-layout.js";
import { button, counted, fill, h, panel, problems } from "./dom.js";
import { field, form, number, primary, select, textBox, tick, ticked } from "./forms.js";
import { toTable } from "./game-actions.js";
import { variantChooser } from "./variants.js";

const PILES = { cities: "city", scenarios: "scenario", characters: "character" };

function choices(campaign, first) {
  const { next } = campaign;
  const places = next.sets.length ? next.sets.map((set) => [set.city.id, `${set.city.name}, with ${set.scenario.name} and ${set.character.name}`]) : next.cities.map((city) => [city.id, city.name]);
  const city = places.length > 1 && select(places);
  const cards = next.cards_to_turn ? next.easy_cards.map((card) => [card, tick(PART_NAMES[card], first.hard.includes(card))]) : [];
  const ledger = campaign.kind === "ledger";
  const threat = number(first.threat, 0, 4);
  const playsOn = select([["", "Its own name"], ...Object.entries(first.known_cities)], first.plays_on);
  const allies = campaign.characters.map(({ id, name }) => [id, tick(name, first.allies.some((ally) => ally.id === id))]);
  const chosen = (boxes) => boxes.filter(([, box]) => ticked(box)).map(([id]) => id);
  const group = (legend, boxes) => boxes.length > 0 && h("fieldset", {}, h("legend", {}, legend), boxes.map(([, box]) => box));
  return {
    controls: [
      city && field(next.sets.length ? "Take the set" : "City", city),
      group(`Turn ${counted(next.cards_to_turn, "card")} to the hard side`, cards),
      ledger && [h("div", { class: "row" }, field("Threat level", threat), field("Play on the tiles of", playsOn)), group("Characters who come back", allies)],
    ],
    read: () => ({
      stage: next.stage, attempt: next.attempt,
      ...(city && { city: city.value }),
      ...(cards.length > 0 && { turn: chosen(cards) }),
      ...(ledger && { threat: Number(threat.value), allies: chosen(allies), plays_on: playsOn.value || null }),
    }),
  };
}

async function planner(campaign, reopen) {
  const [path, ledger, guide] = [`campaigns/${campaign.id}`, campaign.kind === "ledger", h("div")];
  const [first, variants] = await Promise.all([ask(`${path}/plan`, {}), ledger && variantChooser("boxed")]);
  const { controls, read } = choices(campaign, first);
  let latest;

  // Left alone, a second chance keeps the rules and tiles of the first.
  async function choice() {
    if (!ledger || !(variants.lines().length || Object.keys(variants.tiles()).length)) return read();
    const record = ["edition: boxed", `city: ${read().plays_on ?? "roswell"}`].join("\n");
    const tiles = Object.keys(variants.tiles()).length > 0 && (await ask("setup", { record, tiles: variants.tiles(), corrected: false })).header.match(/^own-tiles.*/m);
    return { ...read(), ...(variants.tiles().city && !read().plays_on && { plays_on: "roswell" }), variants: [...variants.lines(), ...(tiles || [])].join("\n") };
  }

  async function preview() {
    const asked = (latest = choice().then((chosen) => ask(`${path}/plan`, chosen)));
    const unknown = h("p", { class: "soft" }, "The app does not know this city. Enter its tiles under ", h("a", { href: "#tiles" }, "Tiles"), " and choose them here, play on another city's, or enter only the result.");
    const shown = await asked.then(({ layout }) => (layout ? drawLayout(layout) : unknown), (error) => problems([error.message]));
    if (asked === latest) fill(guide, shown);
  }

  const start = () => choice().then((chosen) => toTable(`${path}/games`, chosen), complain);
  const told = (result) => button(`I ${result} it without the app`, () => choice().then((chosen) => tell(`${path}/results`, { ...chosen, result }), complain).then((done) => done && reopen()));
  const element = form(start, controls, variants?.element, h("div", { class: "row" }, primary("Start the mission"), ledger && ["won", "lost"].map(told)), guide);
  element.addEventListener("change", preview);
  preview();
  return element;
}

export function nextMission(campaign, reopen) {
  const [{ name, unfinished, wanting }, body] = [campaign.next, h("div")];
  if (unfinished) fill(body, button("Go on with it", () => toTable(`games/${unfinished.game}/resume`), { class: "primary" }));
  else if (wanting) fill(body, problems([wanting]));
  else planner(campaign, reopen).then((element) => fill(body, element), (error) => fill(body, problems([error.message])));
  return panel(`Next: ${name}`, body);
}

export function ledgerPanel(campaign, reopen) {
  const path = `campaigns/${campaign.id}/opened`;
  const boxes = Object.keys(PILES).map((pile) => [pile, h("textarea", { rows: 3 })]);
  const change = async (...request) => (await tell(...request)) && reopen();
  const known = ({ id, name, dealt }) => h(
    "div",
    { class: "row" },
    textBox(name, 60, { "aria-label": `Rename ${name}`, onchange: ({ target }) => change(`${path}/${id}`, { name: target.value }, "PATCH") }),
    dealt ? h("small", {}, "dealt") : button("×", () => change(`${path}/${id}`, {}, "DELETE"), { "aria-label": `Remove ${name}` }),
  );
  const pile = ([name, box]) => h("div", { class: "stack tight" }, field(`New ${name}`, box), campaign.opened.filter((thing) => thing.pile === PILES[name]).map(known));
  const add = () => change(path, Object.fromEntries(boxes.map(([name, box]) => [name, box.value.split("\n")])));
  return panel("What you have opened", h("p", { class: "soft" }, "One name on each line."), form(add, h("div", { class: "piles" }, boxes.map(pile)), h("div", {}, h("button", {}, "Add the names"))));
}

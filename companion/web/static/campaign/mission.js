// Choosing a campaign's next mission, and the names in a ledger.
import { h } from "preact";
import { ask, tell, useAnswer, useAsked } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { drawLayout, PART_NAMES } from "ufs/board/layout-guide.js";
import { field, form, group, number, primary, renamer, select, textArea, ticks } from "ufs/parts/forms.js";
import { awaited, button, panel, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { counted } from "ufs/parts/words.js";
import { NO_VARIANTS, VariantChooser, variantLines } from "ufs/play/variants.js";

const PILES = { cities: "city", scenarios: "scenario", characters: "character" };
const NO_NAMES = { cities: "", scenarios: "", characters: "" };

/** `first` is the plan that the app proposes. */
function Choices({ campaign, first, reopen }) {
  const [{ next }, path, ledger] = [campaign, `campaigns/${campaign.id}`, campaign.kind === "ledger"];
  const places = next.sets.length
    ? next.sets.map((set) => [set.city.id, `${set.city.name}, with ${set.scenario.name} and ${set.character.name}`])
    : next.cities.map((city) => [city.id, city.name]);
  const cards = next.cards_to_turn ? next.easy_cards.map((card) => [card, PART_NAMES[card]]) : [];
  const friends = campaign.characters.map(({ id, name }) => [id, name]);
  const [state, set] = usePage({
    city: places[0]?.[0],
    turn: cards.map(([card]) => card).filter((card) => first.hard.includes(card)),
    threat: first.threat,
    plays_on: first.plays_on ?? "",
    allies: first.allies.map(({ id }) => id),
    variants: NO_VARIANTS,
  });
  const { city, turn, threat, plays_on, allies, variants } = state;

  // Left alone, a second chance keeps the rules and tiles of the first.
  async function choice() {
    const read = {
      stage: next.stage,
      attempt: next.attempt,
      ...(places.length > 1 && { city }),
      ...(cards.length > 0 && { turn }),
      ...(ledger && { threat: Number(threat), allies, plays_on: plays_on || null }),
    };
    const [lines, own] = [variantLines(variants), Object.keys(variants.tiles).length > 0];
    if (!lines.length && !own) return read;
    const record = `edition: boxed\ncity: ${plays_on || "roswell"}`;
    const tiles = own &&
      (await ask("setup", { record, tiles: variants.tiles, corrected: false })).header.match(/^own-tiles.*/m);
    return {
      ...read,
      ...(variants.tiles.city && !plays_on && { plays_on: "roswell" }),
      variants: [...lines, ...(tiles || [])].join("\n"),
    };
  }

  const plan = useAnswer(async () => await ask(`${path}/plan`, await choice()), [state], { keep: true });
  const unknown = soft(
    "The app does not know this city. Enter its tiles under ",
    h("a", { href: "#tiles" }, "Tiles"),
    " and choose them here, play on another city's, or enter only the result.",
  );
  const told = (result) =>
    button(
      `I ${result} it without the app`,
      async () => (await tell(`${path}/results`, { ...(await choice()), result })) && reopen(),
    );
  return form(
    async () => await toTable(`${path}/games`, await choice()),
    places.length > 1 &&
      field(next.sets.length ? "Take the set" : "City", select(places, city, (city) => set({ city }))),
    cards.length > 0 &&
      group(
        `Turn ${counted(next.cards_to_turn, "card")} to the hard side`,
        ticks(cards, turn, (turn) => set({ turn })),
      ),
    ledger && [
      row(
        field("Threat level", number(threat, (threat) => set({ threat }), 0, 4)),
        field(
          "Play on the tiles of",
          select(
            [["", "Its own name"], ...Object.entries(first.known_cities)],
            plays_on,
            (plays_on) => set({ plays_on }),
          ),
        ),
      ),
      friends.length > 0 && group("Characters who come back", ticks(friends, allies, (allies) => set({ allies }))),
      h(VariantChooser, { edition: "boxed", variants, set: (variants) => set({ variants }) }),
    ],
    row(primary("Start the mission"), ledger && ["won", "lost"].map(told)),
    plan.error || !plan.data ? awaited(plan) : plan.data.layout ? drawLayout(plan.data.layout) : unknown,
  );
}

function Planner({ campaign, reopen }) {
  const first = useAsked(`campaigns/${campaign.id}/plan`, { body: {} });
  return first.data ? h(Choices, { campaign, first: first.data, reopen }) : awaited(first);
}

export function nextMission(campaign, reopen) {
  const { name, unfinished, wanting } = campaign.next;
  return panel(
    `Next: ${name}`,
    unfinished
      ? button("Go on with it", () => toTable(`games/${unfinished.game}/resume`), { class: "primary" })
      : wanting
      ? problems([wanting])
      : h(Planner, { key: JSON.stringify(campaign.next), campaign, reopen }),
  );
}

export function Ledger({ campaign, reopen }) {
  const [typed, set] = usePage(NO_NAMES);
  const path = `campaigns/${campaign.id}/opened`;
  const change = async (path, body, method = "POST") => (await tell(path, body, method)) && reopen().then(() => true);
  const known = ({ id, name, dealt }) =>
    row(
      renamer(name, (name) => change(`${path}/${id}`, { name }, "PATCH"), 60, { "aria-label": `Rename ${name}` }),
      dealt
        ? h("small", {}, "dealt")
        : button("×", () => change(`${path}/${id}`, {}, "DELETE"), { "aria-label": `Remove ${name}` }),
    );
  const pile = (name) =>
    h(
      "div",
      { class: "stack tight" },
      field(`New ${name}`, textArea(typed[name], (text) => set({ [name]: text }))),
      campaign.opened.filter((thing) => thing.pile === PILES[name]).map(known),
    );
  const add = async () =>
    (await change(path, Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, text.split("\n")])))) &&
    set(NO_NAMES);
  return panel(
    "What you have opened",
    soft("One name on each line."),
    form(add, h("div", { class: "piles" }, Object.keys(PILES).map(pile)), row(h("button", {}, "Add the names"))),
  );
}

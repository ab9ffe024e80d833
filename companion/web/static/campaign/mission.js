// Choosing a campaign's next mission.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { drawLayout, PART_NAMES } from "ufs/board/layout-guide.js";
import { opener } from "ufs/campaign/chapters.js";
import { field, form, group, number, primary, radios, select, tick, ticks } from "ufs/parts/forms.js";
import { awaited, button, panel, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { capital, counted } from "ufs/parts/words.js";
import { advancedTiles } from "ufs/play/campaign-parts.js";
import { NO_VARIANTS, VariantChooser } from "ufs/play/variants.js";

const named = (things) => things.map(({ id, name }) => [id, name]);
const idsOf = (set) => Object.fromEntries(Object.entries(set).map(([pile, { id }]) => [pile, id]));

/** For the player who deals real cards. `sets` has the ids of each set's parts, by pile. */
function ownDeal(piles, sets, change) {
  const part = (one, i, pile) =>
    field(
      `${capital(pile)} of set ${i + 1}`,
      select(named(piles[pile]), one[pile], (id) => {
        const swapped = sets.map((other) => (other[pile] === id ? { ...other, [pile]: one[pile] } : other));
        change(swapped.with(i, { ...one, [pile]: id }));
      }),
    );
  return sets.map((one, i) => row(Object.keys(piles).map((pile) => part(one, i, pile))));
}

function placesOf(next, sets) {
  const name = (pile, id) => next.piles[pile].find((thing) => thing.id === id).name;
  const dealt = sets
    ? sets.map(({ city, scenario, character }) => ({
      city: { id: city, name: name("city", city) },
      scenario: { name: name("scenario", scenario) },
      character: { name: name("character", character) },
    }))
    : next.sets;
  const told = ({ city, scenario, character }) => `${city.name}, with ${scenario.name} and ${character.name}`;
  return dealt.length ? dealt.map((one) => [one.city.id, told(one)]) : named(next.cities);
}

/** `first` is the plan that the app proposes. What the player leaves alone stays as the server plans it. */
function Choices({ campaign, box, first, reopen }) {
  const [{ next, kind }, path] = [campaign, `campaigns/${campaign.id}`];
  const [free, ledger] = [kind !== "ladder", kind === "ledger"];
  const cards = next.cards_to_turn ? next.easy_cards.map((card) => [card, PART_NAMES[card]]) : [];
  const [state, set] = usePage({
    place: 0,
    sets: null,
    turn: cards.map(([card]) => card).filter((card) => first.hard.includes(card)),
    threat: first.threat,
    plays_on: null,
    allies: first.allies.map(({ id }) => id),
    advanced: null,
    variants: null,
  });
  const { place, sets, turn, threat, plays_on, allies, advanced, variants } = state;
  const places = placesOf(next, sets);
  const ownTiles = variants &&
    { ...Object.fromEntries(Object.keys(PART_NAMES).map((p) => [p, null])), ...variants.tiles };
  const choice = {
    stage: next.stage,
    attempt: next.attempt,
    ...(places.length > 1 && { city: places[place][0] }),
    ...(cards.length > 0 && { turn }),
    ...(free && { threat: Number(threat), allies, plays_on, sets, advanced, waive: variants?.waive, tiles: ownTiles }),
  };
  const plan = useAsked(`${path}/plan`, { body: choice, keep: true });
  const planned = plan.data ?? first;
  const unknown = soft(
    "The app does not know this city. Match its name below, enter its tiles under ",
    h("a", { href: "#tiles" }, "Tiles"),
    " and choose them here, play on another city's, or enter only the result.",
  );
  const told = (result) =>
    button(
      `I ${result} it without the app`,
      async () => (await tell(`${path}/results`, { ...choice, result })) && reopen(),
    );
  const team = next.places
    ? `Choose ${counted(next.places, "character")} to come back, upgraded`
    : "Characters who come back";
  return form(
    () => toTable(`${path}/games`, choice),
    places.length > 1 &&
      group(
        next.sets.length ? "Take one set" : "City",
        radios(places.map(([, name], i) => [i, name]), place, (place) => set({ place })),
      ),
    "city" in next.piles &&
      tick("I dealt the sets myself", !!sets, (own) => set({ sets: own ? next.sets.map(idsOf) : null })),
    sets && ownDeal(next.piles, sets, (sets) => set({ sets })),
    cards.length > 0 &&
      group(
        `Turn ${counted(next.cards_to_turn, "card")} to the hard side`,
        ticks(cards, turn, (turn) => set({ turn })),
      ),
    free && [
      row(
        field("Threat level", number(threat, (threat) => set({ threat }), 0, 4)),
        ledger &&
          field(
            "Play on the tiles of",
            select(
              [[null, "Its own name"], ...Object.entries(first.known_cities)],
              plays_on ?? planned.plays_on,
              (plays_on) => set({ plays_on }),
            ),
          ),
      ),
      next.bench.length > 0 && next.places !== 0 &&
      group(team, ticks(named(next.bench), allies, (allies) => set({ allies }))),
      advancedTiles(box, advanced ?? planned.advanced, (advanced) => set({ advanced })),
      h(VariantChooser, {
        edition: "boxed",
        variants: variants ?? { ...NO_VARIANTS, waive: planned.waived, tiles: planned.tiles },
        powers: planned.layout?.waivable,
        set: (variants) => set({ variants }),
      }),
    ],
    row(primary("Start the mission"), free && ["won", "lost"].map(told)),
    plan.error || !plan.data ? awaited(plan) : plan.data.layout ? drawLayout(plan.data.layout) : unknown,
  );
}

function Planner({ campaign, box, reopen }) {
  const first = useAsked(`campaigns/${campaign.id}/plan`, { body: {} });
  return first.data ? h(Choices, { campaign, box, first: first.data, reopen }) : awaited(first);
}

export function nextMission(campaign, box, reopen) {
  const { name, unfinished, wanting, sealed } = campaign.next;
  const open = sealed && row(opener(sealed, reopen, { class: wanting ? "primary" : null }));
  return panel(
    `Next: ${name}`,
    unfinished ? button("Go on with it", () => toTable(`games/${unfinished.game}/resume`), { class: "primary" }) : [
      wanting && problems([wanting]),
      open,
      !wanting && h(Planner, { key: JSON.stringify([campaign.next, campaign.opened]), campaign, box, reopen }),
    ],
  );
}

// A campaign's next mission: choosing and starting it, or entering it if it has been played already.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { drawLayout, optionFields, PART_NAMES } from "ufs/board/layout-guide.js";
import { opener } from "ufs/campaign/chapters.js";
import { advancedTiles } from "ufs/campaign/mixing.js";
import {
  choosesTeam,
  fields,
  isWhole,
  named,
  nameSet,
  needed,
  NO_SET,
  setFields,
  teamField,
  threatField,
  threatLevels,
} from "ufs/campaign/played.js";
import { field, form, group, primary, radios, select, ticks } from "ufs/parts/forms.js";
import { awaited, button, folded, panel, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { counted } from "ufs/parts/words.js";
import { NO_VARIANTS, VariantChooser } from "ufs/rules/variants.js";

const OWN_SET = "own-set";
const isDealt = (next) => "city" in next.piles;

/** Where the mission may be fought: each set of the app's deal, or each city that is open. */
function placesOf(next) {
  if (!isDealt(next)) return named(next.cities);
  if (!next.knows_the_piles) return [];
  return [...next.sets.map((set) => [set.city.id, nameSet(set)]), [OWN_SET, "A set that I dealt myself"]];
}

/** The server keeps an own tile until it is told otherwise, so each part is named. */
const everyTile = (tiles) => Object.fromEntries(Object.keys(PART_NAMES).map((part) => [part, tiles[part] ?? null]));

function layoutOf(plan) {
  if (plan.error || !plan.data) return awaited(plan);
  return plan.data.layout ? drawLayout(plan.data.layout) : soft(
    "The app does not know this city. Play on another city's tiles, or enter its own under ",
    h("a", { href: "#tiles" }, "Tiles"),
    " and choose them here.",
  );
}

/** `first` is the plan that the app proposes. What the player leaves alone stays as the server plans it. */
function Choices({ campaign, box, first }) {
  const { next } = campaign;
  const path = `campaigns/${campaign.id}`;
  const boxed = campaign.kind === "campaign";
  const places = placesOf(next);
  const cards = next.cards_to_turn ? next.easy_cards.map((card) => [card, PART_NAMES[card]]) : [];
  const [state, set] = usePage({
    place: next.knows_the_piles ? first.city?.id : OWN_SET,
    ownSet: NO_SET,
    turn: next.easy_cards.filter((card) => first.hard.includes(card)),
    threat: first.threat,
    allies: first.allies.map(({ id }) => id),
    playsOn: null,
    advanced: first.advanced,
    options: {},
    variants: null,
  });
  const { place, ownSet, turn, threat, allies, playsOn, advanced, options, variants } = state;
  const city = place === OWN_SET ? ownSet.city : place;
  const ownCity = campaign.opened.some(({ id }) => id === city);
  const choice = {
    stage: next.stage,
    attempt: next.attempt,
    city,
    ...(place === OWN_SET && { sets: [ownSet] }),
    ...(cards.length > 0 && { turn }),
    ...(boxed && { threat, allies, advanced, options }),
    ...(ownCity && { plays_on: playsOn }),
    ...(variants && { waive: variants.waive, tiles: everyTile(variants.tiles) }),
  };
  const chosen = place !== OWN_SET || isWhole(ownSet);
  const plan = useAsked(chosen && `${path}/plan`, { body: choice, keep: true });
  const planned = (chosen && plan.data) || { ...first, layout: null };

  const where = [
    places.length > 1 &&
    group(isDealt(next) ? "Take one set" : "City", radios(places, place, (place) => set({ place }))),
    !next.knows_the_piles &&
    soft(
      "The app does not know which set you turned down earlier in this chapter. Deal from your box, and take a set.",
    ),
    place === OWN_SET && fields(setFields(next.piles, ownSet, (ownSet) => set({ ownSet }))),
    cards.length > 0 &&
    group(`Turn ${counted(next.cards_to_turn, "card")} to the hard side`, ticks(cards, turn, (turn) => set({ turn }))),
  ];
  const standIns = [[null, "Its own"], ...Object.entries(first.known_cities)];
  const how = boxed && [
    teamField(next, allies, (allies) => set({ allies })),
    fields(
      threatField("Threat level", threat, (threat) => set({ threat })),
      ownCity &&
        field("Play on the tiles of", select(standIns, playsOn ?? planned.plays_on, (playsOn) => set({ playsOn }))),
      optionFields(planned.layout?.options ?? [], options, (options) => set({ options })),
    ),
    h(
      "div",
      {},
      box.advanced.length > 0 &&
        folded("Other sky tiles", advancedTiles(box, advanced, (advanced) => set({ advanced }))),
      h(VariantChooser, {
        edition: "boxed",
        variants: variants ?? { ...NO_VARIANTS, waive: planned.waived, tiles: planned.tiles },
        powers: planned.layout?.waivable,
        set: (variants) => set({ variants }),
      }),
    ),
  ];
  return form(
    () => toTable(`${path}/games`, choice),
    where,
    how,
    row(primary("Start the mission")),
    chosen && layoutOf(plan),
  );
}

function ToPlay({ campaign, box }) {
  const first = useAsked(`campaigns/${campaign.id}/plan`, { body: {} });
  return first.data ? h(Choices, { campaign, box, first: first.data }) : awaited(first);
}

/** It asks only for what was played, and proposes none of it. */
function AlreadyPlayed({ campaign, reopen }) {
  const { next } = campaign;
  const [{ ownSet, city, allies, threat, result }, set] = usePage({
    ownSet: NO_SET,
    city: "",
    allies: [],
    threat: next.second_chance ? next.threat : "",
    result: "",
  });
  const battle = {
    stage: next.stage,
    attempt: next.attempt,
    threat,
    result,
    ...(isDealt(next) && { sets: [ownSet] }),
    ...(city && { city }),
    ...(choosesTeam(next) && { allies }),
  };
  const firstGame = isDealt(next);
  const results = [["won", "Won"], ["lost", firstGame ? "Lost the first game" : "Lost"]];
  return form(
    async () => (await tell(`campaigns/${campaign.id}/results`, battle)) && reopen(),
    isDealt(next) && fields(setFields(next.piles, ownSet, (ownSet) => set({ ownSet }))),
    next.cities.length > 1 && fields(needed("City", named(next.cities), city, (city) => set({ city }))),
    teamField(next, allies, (allies) => set({ allies })),
    fields(
      needed("Threat level", threatLevels(), threat, (threat) => set({ threat })),
      needed("Result", results, result, (result) => set({ result })),
    ),
    row(primary("Enter the battle")),
  );
}

function Planner({ campaign, box, reopen }) {
  const boxed = campaign.kind === "campaign";
  // Someone who has just entered one battle by hand probably has more to enter.
  const [{ played }, set] = usePage({ played: boxed && campaign.missions.at(-1)?.game === null });
  const ways = [[false, "I am about to play it"], [true, "I have already played it"]];
  return [
    boxed && group("This battle", radios(ways, played, (played) => set({ played }))),
    played ? h(AlreadyPlayed, { campaign, reopen }) : h(ToPlay, { campaign, box }),
  ];
}

export function nextMission(campaign, box, reopen) {
  const { name, unfinished, wanting, sealed } = campaign.next;
  const title = `Next: ${name}`;
  if (unfinished) {
    const resume = () => toTable(`games/${unfinished.game}/resume`);
    return panel(title, row(button("Go on with it", resume, { class: "primary" })));
  }
  if (wanting) return panel(title, h("p", {}, wanting), row(opener(sealed, reopen, { class: "primary" })));
  // The choices start afresh whenever anything that they rest on has changed.
  const key = JSON.stringify([campaign.next, campaign.opened, campaign.missions]);
  return panel(title, sealed && row(opener(sealed, reopen)), h(Planner, { key, campaign, box, reopen }));
}

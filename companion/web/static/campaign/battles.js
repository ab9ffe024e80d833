// A campaign's missions so far, and changing one or taking it back. The effect is always shown first.
import { h } from "preact";
import { ask, tell, useAsked } from "ufs/app/api.js";
import { fields, idsOf, named, nameSet, needed, setFields, teamField, threatField } from "ufs/campaign/played.js";
import { agree, Dialog } from "ufs/parts/dialogs.js";
import { form, primary, tick } from "ufs/parts/forms.js";
import { complain } from "ufs/parts/notices.js";
import { awaited, button, classes, folded, panel, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { counted, listed } from "ufs/parts/words.js";

const RESULTS = { won: "Won", lost: "Lost", playing: "Unfinished" };
const neverPlayed = (mission) => !(mission.result in RESULTS);

/** What became of the mission, and why it does not count if it does not. */
export function fateOf(mission) {
  const { result, game_result, points, set_aside, fault } = mission;
  if (result === "abandoned") return "Abandoned, so it does not count.";
  if (result === "deleted") return `${game_result === "deleted" ? "Deleted" : "Taken back"}, so it does not count.`;
  const outcome = game_result && game_result !== result ? `${RESULTS[result]}, as you entered it` : RESULTS[result];
  if (set_aside) return `${outcome}, but set aside. ${fault ?? "The campaign as it stands has no place for it."}`;
  return points === null ? `${outcome}.` : `${outcome}: ${points} ${Math.abs(points) === 1 ? "point" : "points"}.`;
}

/** A part that breaks a rule is not in its pile, but the field must still show it. */
function withOwnParts(piles, set) {
  const whole = (pile, parts) => (parts.some(({ id }) => id === set[pile].id) ? parts : [set[pile], ...parts]);
  return Object.fromEntries(Object.entries(piles).map(([pile, parts]) => [pile, whole(pile, parts)]));
}

function foreseen(effects) {
  if (effects.error || !effects.data) return awaited(effects);
  const sentences = effects.data.effects;
  if (!sentences.length) return soft("Nothing else would change.");
  return h("ul", { class: "effects" }, sentences.map((sentence) => h("li", {}, sentence)));
}

/** Only what the player touches is sent. The rest stays as it was. */
function ChangeForm({ path, mission, boxed, done }) {
  const { turn } = mission;
  const [touched, touch] = usePage({
    set: null,
    forgotten: false,
    city: null,
    allies: null,
    threat: null,
    result: null,
  });
  const set = touched.set ?? (mission.set && idsOf(mission.set));
  const change = { city: touched.city, allies: touched.allies, threat: touched.threat, result: touched.result };
  if (touched.set || touched.forgotten) Object.assign(change, { sets: [set] }, turn.places === 0 && { allies: [] });
  const changed = Object.values(change).some((value) => value !== null);
  const effects = useAsked(changed && change.result !== "" && `${path}/effects`, { body: change, keep: true });
  const send = async (body) => (await tell(path, body, "PATCH")) && done();

  async function takeBack() {
    const answer = await ask(`${path}/effects`, { result: "deleted" }).catch(complain);
    const kept = mission.game ? "Its game stays under Review." : "You can bring it back.";
    if (answer && (await agree("Take it back", `It will count as never played. ${kept}`, answer.effects))) {
      await send({ result: "deleted" });
    }
  }

  const takeBackButton = !neverPlayed(mission) && button("Take it back", takeBack);
  if (!boxed && takeBackButton) {
    const note = soft("A ladder's result comes from its game. To change it, correct the game in its review.");
    return [note, h("div", { class: "row end" }, takeBackButton)];
  }

  const hasSet = turn && "city" in turn.piles;
  const results = Object.entries(RESULTS).filter(([id]) => id === mission.game_result || (boxed && id !== "playing"));
  const result = touched.result ?? (neverPlayed(mission) ? "" : mission.result);
  const parts = boxed && turn && [
    hasSet && fields(setFields(withOwnParts(turn.piles, mission.set), set, (set) => touch({ set }))),
    hasSet && mission.turned_down && !touched.set &&
    tick(`I turned down ${nameSet(mission.turned_down)}`, !touched.forgotten, (on) => touch({ forgotten: !on })),
    turn.second_chance && soft("It has the set and team of the battle's first game. Change them there."),
    !hasSet && !turn.second_chance &&
    fields(needed("City", named(turn.cities), touched.city ?? mission.city.id, (city) => touch({ city }))),
    teamField(turn, touched.allies ?? mission.allies.map(({ id }) => id), (allies) => touch({ allies })),
  ];
  return form(
    () => send(change),
    parts,
    fields(
      boxed && turn && threatField("Threat level", touched.threat ?? mission.threat, (threat) => touch({ threat })),
      needed("Result", results, result, (result) => touch({ result })),
    ),
    h("div", { "aria-live": "polite" }, changed && foreseen(effects)),
    h(
      "div",
      { class: "row end" },
      takeBackButton,
      primary("Save the change"),
    ),
  );
}

function ChangeDialog({ campaign, shown, close, reopen }) {
  const path = `campaigns/${campaign.id}/missions/${shown.number}`;
  const mission = useAsked(path);
  const done = () => reopen().then(close);
  return h(
    Dialog,
    { title: shown.name, close },
    mission.data
      ? h(ChangeForm, { path, mission: mission.data, boxed: campaign.kind === "campaign", done })
      : awaited(mission),
  );
}

function details({ set, allies, threat }) {
  const characters = [set?.character, ...allies].filter(Boolean).map(({ name }) => name);
  return [set?.scenario.name, characters.length > 0 && listed(characters), `Threat ${threat}`].filter(Boolean);
}

export function Battles({ campaign, reopen }) {
  const [{ changing }, set] = usePage({ changing: null });
  const line = (mission) =>
    h(
      "li",
      { key: mission.number, class: classes(mission.set_aside && "set-aside") },
      h(
        "div",
        {},
        h("b", {}, mission.game ? h("a", { href: `#review/${mission.game}` }, mission.name) : mission.name),
        h("small", {}, details(mission).join(" · ")),
        h("span", {}, fateOf(mission)),
        mission.unchecked && h("small", {}, "It breaks a rule of the campaign, but counts as your ledger had it."),
      ),
      button("Change", () => set({ changing: mission }), { "aria-label": `Change ${mission.name}` }),
    );
  const list = (missions) => h("ul", { class: "battles" }, missions.map(line));
  const inOrder = campaign.missions.toSorted((a, b) => a.stage - b.stage || a.attempt - b.attempt);
  const dropped = inOrder.filter(neverPlayed);
  return inOrder.length > 0 && panel(
    "Battles",
    list(inOrder.filter((mission) => !neverPlayed(mission))),
    dropped.length > 0 && folded(`${counted(dropped.length, "mission")} taken back or abandoned`, list(dropped)),
    changing && h(ChangeDialog, { campaign, shown: changing, close: () => set({ changing: null }), reopen }),
  );
}

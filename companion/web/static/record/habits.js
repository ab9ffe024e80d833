// The rules that the player breaks: on the record's page, and as one reminder before a game.
import { h } from "preact";
import { address, useAsked } from "ufs/app/api.js";
import { marginExplained, rounds, useCoachsWork, worth } from "ufs/coach/coach.js";
import { panel, problems, soft } from "ufs/parts/parts.js";
import { counted } from "ufs/parts/words.js";
import { dayInWords } from "ufs/record/days.js";
import { ruleText } from "ufs/rules/rules.js";

const WEIGHTIEST = 5; // slips that are listed
const SMALLEST = 0.05; // rounds: less would be written as 0.0

const theRule = ({ rule, wording }) => [wording ?? ruleText(rule), " ", h("a", { href: `#rules/${rule}` }, "The rule")];

function oneCase({ game, title, day, photo, after_move, fate }) {
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#review/${game}` },
      photo !== null &&
        h("img", { src: address(`games/${game}/photos/${photo}`), alt: "The table at that moment", loading: "lazy" }),
      title,
    ),
    h("small", {}, `${dayInWords(day)}, after move ${after_move}.`, fate === "put right" && " Put right."),
  );
}

function howOftenPutRight({ count, stood }) {
  if (count === 1) return stood ? "It was not put right." : "You put it right.";
  if (stood === count) return "It was never put right.";
  return stood ? `You put ${count - stood} of the ${count} right.` : "You always put it right.";
}

/** `worths` is what the coach made of one rule's slips. */
function whatItDid({ mattered, gained, lost }) {
  if (!mattered) return "By the coach's margin, that made no real difference.";
  const sums = [gained >= SMALLEST && `gave you ${rounds(gained)}`, lost >= SMALLEST && `cost you ${rounds(lost)}`];
  return `That ${sums.filter(Boolean).join(" and ")}.`;
}

function habit(one, worths) {
  return h(
    "li",
    { key: one.rule, class: "stack tight" },
    h("h3", {}, one.sentence),
    h("p", {}, theRule(one)),
    soft(howOftenPutRight(one), " ", worths && whatItDid(worths)),
    h("ul", { class: "cases" }, one.cases.map(oneCase)),
  );
}

function slipsThatMattered({ slips, games }) {
  const mattered = slips.filter((slip) => slip.mattered);
  const line = (slip) =>
    h(
      "li",
      {},
      h("a", { href: `#review/${slip.game}` }, slip.title),
      `, round ${slip.round}: ${slip.name} ${worth(slip)}.`,
    );
  return [
    h(
      "p",
      {},
      `${mattered.length} of ${counted(slips.length, "slip")} mattered, in your last ${
        counted(games, "game")
      } with a slip.`,
    ),
    mattered.length > 0 && h("ol", { class: "costly" }, mattered.slice(0, WEIGHTIEST).map(line)),
    marginExplained(),
  ];
}

export function RuleHabits({ habits }) {
  const { known, done, error } = useCoachsWork(habits.some(({ stood }) => stood) && "record/slips");
  return [
    panel(
      "Rules that you break",
      habits.length
        ? h("ol", { class: "habits" }, habits.map((one) => habit(one, done && known.rules[one.rule])))
        : soft("The app has not seen you break a rule."),
    ),
    (known?.games > 0 || error) && panel(
      "Slips that mattered",
      error
        ? problems([error.message])
        : done
        ? slipsThatMattered(known)
        : h("progress", { max: 1, value: known.progress, "aria-label": "Weighing your slips" }),
    ),
  ];
}

export function Reminder() {
  const reminder = useAsked("record/reminder").data?.reminder;
  return reminder &&
    h("p", { class: "reminder", role: "note" }, h("b", {}, `${reminder.sentence}. `), theRule(reminder));
}

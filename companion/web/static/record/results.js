// Results of games that were played without the app.
import { h } from "preact";
import { ask, tell, useAsked } from "ufs/app/api.js";
import { agree, Dialog } from "ufs/parts/dialogs.js";
import { field, form, number, primary, radios, select, textArea } from "ufs/parts/forms.js";
import { button, panel, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { dayField, dayInWords, isoDay } from "ufs/record/days.js";

export const CAUSES = {
  damage: "Too much damage",
  mothership: "The mothership arrived",
  resigned: "Resigned",
  unknown: "Not noted",
};
const EDITIONS = [["boxed", "Boxed game"], ["print-and-play", "Print-and-play"]];
const FIRST_SHOWN = 10;
const BLANK = {
  won: true,
  edition: "boxed",
  city: "roswell",
  threat: 0,
  cause: null,
  round: null,
  minutes: null,
  notes: "",
};

/** The form's values as the server takes them. */
function asResult({ day, won, edition, city, threat, cause, round, minutes, notes }) {
  const numberOrNull = (typed) => (typed === null || typed === "" ? null : Number(typed));
  return {
    day,
    won,
    edition,
    city: edition === "boxed" ? city : null,
    threat: Number(threat),
    cause: won ? null : cause,
    round: numberOrNull(round),
    minutes: numberOrNull(minutes),
    notes,
  };
}

/** `result` has an `id` if it is stored already. */
function ResultForm({ result, close, saved }) {
  const [state, set] = usePage({ ...result, city: result.city ?? BLANK.city, refusal: "" });
  const cities = useAsked("chapters").data?.cities.map(({ id, name }) => [id, name]) ?? [];
  const boxed = state.edition === "boxed";
  async function save() {
    try {
      await ask(result.id ? `results/${result.id}` : "results", asResult(state), result.id ? "PUT" : "POST");
    } catch (error) {
      return set({ refusal: error.message });
    }
    await saved();
    close();
  }
  const causes = Object.entries(CAUSES).map(([cause, name]) => [cause === "unknown" ? null : cause, name]);
  const optional = { required: false };
  return h(
    Dialog,
    { title: result.id ? "Change a result" : "Enter a result", close },
    form(
      save,
      row(
        dayField(state.day, (day) => set({ day })),
        row(radios([[true, "Won"], [false, "Lost"]], state.won, (won) => set({ won }))),
      ),
      !state.won && field("Cause", select(causes, state.cause, (cause) => set({ cause }))),
      row(
        field("Edition", select(EDITIONS, state.edition, (edition) => set({ edition }))),
        boxed && field("City", select(cities, state.city, (city) => set({ city }))),
        field(boxed ? "Threat" : "Level", number(state.threat, (threat) => set({ threat }), 0, boxed ? 4 : 8)),
      ),
      row(
        field("Last round, if known", number(state.round ?? "", (round) => set({ round }), 1, 30, optional)),
        field("Minutes, if known", number(state.minutes ?? "", (minutes) => set({ minutes }), 1, 1440, optional)),
      ),
      field("Notes", textArea(state.notes, (notes) => set({ notes }), { maxLength: 10000 })),
      h("div", { role: "alert" }, state.refusal && problems([state.refusal])),
      row(primary("Save the result")),
    ),
  );
}

/** It calls `changed` after each change. */
export function EnteredResults({ changed }) {
  const [{ editing, shown }, set] = usePage({ editing: null, shown: FIRST_SHOWN });
  const asked = useAsked("results");
  const results = asked.data?.results ?? [];
  const saved = () => Promise.all([asked.again(), changed()]);
  async function remove({ id, title, day }) {
    const sure = await agree("Delete", `The result of ${title}, on ${dayInWords(day)}, is deleted for good.`);
    if (sure && (await tell(`results/${id}`, {}, "DELETE"))) await saved();
  }
  const line = (result) =>
    h(
      "li",
      { key: result.id },
      h("span", {}, h("b", {}, result.won ? "Won: " : "Lost: "), result.title, h("small", {}, dayInWords(result.day))),
      row(button("Change", () => set({ editing: result })), button("Delete", () => remove(result))),
    );
  return panel(
    "Played without the app",
    results.length
      ? h("ul", { class: "entered" }, results.slice(0, shown).map(line))
      : soft("A result that you enter here counts in your record and your win rates."),
    row(
      button("Enter a result", () => set({ editing: { ...BLANK, day: isoDay() } })),
      results.length > shown && button(`Show all ${results.length}`, () => set({ shown: Infinity })),
    ),
    editing && h(ResultForm, { result: editing, saved, close: () => set({ editing: null }) }),
  );
}

// The date of a game: showing it, and letting the player change it.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { field, form } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { row } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

/** A moment's day where the player is, as "2026-03-01". */
export function isoDay(moment = new Date()) {
  const twoDigits = (number) => String(number).padStart(2, "0");
  return `${moment.getFullYear()}-${twoDigits(moment.getMonth() + 1)}-${twoDigits(moment.getDate())}`;
}

/** The date that the player set, or else the day on which the game was started. */
export const dayOf = ({ day, started }) => day || isoDay(new Date(started * 1000));

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} style
 */
export const dayInWords = (day, style = { dateStyle: "medium" }) =>
  new Date(`${day}T12:00`).toLocaleDateString([], style);

export const dayField = (day, set) =>
  field(
    "Played on",
    h("input", { type: "date", required: true, value: day, onInput: (e) => set(e.currentTarget.value) }),
  );

export function DayEditor({ game, review, reopen }) {
  const [{ day }, set] = usePage({ day: dayOf(review) });
  async function save() {
    if (!(await tell(`games/${game.id}/day`, { day }, "PUT"))) return;
    await reopen();
    notify("The date is saved.");
  }
  return form(save, row(dayField(day, (day) => set({ day })), h("button", {}, "Save the date")));
}

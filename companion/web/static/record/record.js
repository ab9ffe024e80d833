// The player's record over all their games.
import { h } from "preact";
import { address, useAsked } from "ufs/app/api.js";
import { awaited, linkButton, panel, row, soft, stack } from "ufs/parts/parts.js";
import { Bars, Plot, spacedTicks } from "ufs/parts/plots.js";
import { counted, percent } from "ufs/parts/words.js";
import { dayInWords } from "ufs/record/days.js";
import { RuleHabits } from "ufs/record/habits.js";
import { CAUSES, EnteredResults } from "ufs/record/results.js";

const LEAST_FOR_A_TREND = 3; // games

function duration(seconds) {
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const figure = (name, value, note) =>
  h("div", {}, h("dt", {}, name), h("dd", {}, h("b", {}, value), h("small", {}, note)));

function totals(record) {
  const { games, won, lost, unfinished, streaks: { current, most_wins } } = record;
  return h(
    "dl",
    { class: "figures" },
    figure("Games finished", games, unfinished > 0 && `and ${unfinished} unfinished`),
    figure("Won", percent(won / games), `${won} won, ${lost} lost`),
    figure(
      "Streak",
      counted(current.games, current.status === "won" ? "win" : "defeat"),
      most_wins > 0 && `at best ${counted(most_wins, "win")} in a row`,
    ),
    figure("Clean wins", record.clean_wins, `fully validated; ${record.clean_wins_without_hints} without a hint`),
    figure(
      "Time played",
      duration(record.seconds),
      record.seconds_a_game && `${duration(record.seconds_a_game)} a game`,
    ),
  );
}

function trend({ window, points }) {
  const label = (place) => dayInWords(points[place].day, { day: "numeric", month: "short" });
  return panel(
    "Trend",
    soft(`Your win rate over the ${window} games up to each date.`),
    h(Plot, {
      title: `Win rate over ${window} games`,
      lines: { "win rate": points.map(({ win_rate }) => win_rate) },
      ticks: spacedTicks(points.length, label),
      high: 1,
      write: percent,
    }),
  );
}

export function RecordPage() {
  const asked = useAsked("record");
  const record = asked.data;
  if (!record) return awaited(asked);
  const causes = Object.entries(record.causes).map(([cause, count]) => [CAUSES[cause], count]);
  return h(
    "div",
    { class: "wide stack" },
    h("h1", {}, "Your record"),
    record.games ? totals(record) : soft("Finish a game, or enter a result, and your record begins."),
    h(
      "div",
      { class: "history" },
      stack(h(RuleHabits, { habits: record.habits })),
      stack(
        record.games >= LEAST_FOR_A_TREND && trend(record.trend),
        record.lost > 0 && panel("Causes of defeat", h(Bars, { counts: causes })),
        h(EnteredResults, { changed: asked.again }),
        row(linkButton("Export all games as CSV", address("record/games.csv"))),
      ),
    ),
  );
}

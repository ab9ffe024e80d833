// A finished game as one picture. It is drawn here, and goes nowhere unless the player sends it.
import { h } from "preact";
import { useAnswer } from "ufs/app/api.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { awaited } from "ufs/parts/parts.js";
import { roundTicks } from "ufs/parts/plots.js";
import { dayInWords, dayOf } from "ufs/record/days.js";

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 64];
const CHART = { left: 660, top: 290, width: 476, height: 220 };

const tone = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

async function draw({ title, name, day, started, ending, trust, validated, board, positions }) {
  await Promise.all(["700 1em Chakra", "500 1em Barlow"].map((font) => document.fonts.load(font)));
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const [pen, end] = [canvas.getContext("2d"), positions.at(-1)];
  const won = end.status === "won";
  function write(text, x, y, size, colour, face = "500 Barlow") {
    Object.assign(pen, { font: face.replace(" ", ` ${size}px `), fillStyle: tone(colour) });
    pen.fillText(text, x, y, WIDTH - MARGIN - x);
  }

  const sky = pen.createLinearGradient(0, 0, 0, HEIGHT);
  ["night", "raised"].forEach((name, stop) => sky.addColorStop(stop, tone(name)));
  pen.fillStyle = sky;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = tone(won ? "research" : "damage");
  pen.fillRect(0, 0, 14, HEIGHT);
  const date = dayInWords(dayOf({ day, started }), { dateStyle: "long" });
  write(["Under Falling Skies", date, name].filter(Boolean).join(" · "), MARGIN, 76, 28, "soft");
  write(
    `${won ? "Victory" : "Defeat"} in round ${end.round}`,
    MARGIN,
    170,
    88,
    won ? "research" : "damage",
    "700 Chakra",
  );
  write(title, MARGIN, 228, 40, "text", "700 Chakra");

  const tracks = {
    research: ["Research", board.research.length, "research"],
    damage: ["Damage", end.loses_at, "damage"],
    mothership: ["Mothership", end.mothership + end.rounds_left, "alien"],
  };
  for (const [place, label] of roundTicks(positions)) {
    const x = CHART.left + (CHART.width * place) / (positions.length - 1);
    pen.fillStyle = tone("line");
    pen.fillRect(x, CHART.top, 2, CHART.height);
    write(label, x + 4, CHART.top + CHART.height + 22, 18, "soft");
  }
  Object.entries(tracks).forEach(([track, [label, most, colour]], i) => {
    const [y, cell] = [CHART.top + 24 + i * 82, 520 / most];
    write(`${label}: ${end[track]} of ${most}`, MARGIN, y, 30, "text");
    for (let step = 0; step < most; step++) {
      pen.fillStyle = tone(step < end[track] ? colour : "line");
      pen.fillRect(MARGIN + step * cell, y + 14, cell - 5, 18);
    }
    Object.assign(pen, { strokeStyle: tone(colour), lineWidth: 4, lineJoin: "round" });
    pen.beginPath();
    positions.forEach((position, place) =>
      pen.lineTo(
        CHART.left + (CHART.width * place) / (positions.length - 1),
        CHART.top + CHART.height * (1 - position[track] / most),
      )
    );
    pen.stroke();
  });
  write(ending, MARGIN, HEIGHT - 62, 26, "soft");
  write(trust, MARGIN, HEIGHT - 28, 26, validated ? "soft" : "warn");
  return canvas.toDataURL();
}

export function ResultCard({ game, review, close }) {
  const drawn = useAnswer(() => draw(review), [game.revision, review.trust]);
  return h(
    Dialog,
    { title: "Result card", close },
    drawn.data
      ? [
        h("img", { class: "picture", src: drawn.data, alt: `${review.title}. ${review.ending} ${review.trust}` }),
        h("a", { class: "button primary", href: drawn.data, download: `game-${game.id}.png` }, "Save the picture"),
      ]
      : awaited(drawn),
  );
}

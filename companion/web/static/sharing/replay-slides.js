// The pictures of a replay: the board or a photo, and beside it the tracks and what happened.
import { linesOf } from "ufs/review/stepper.js";
import { boardPictures, loadImage } from "ufs/sharing/board-picture.js";

const [BOARD_WIDTH, BOARD_HEIGHT] = [500, 720];
const [PHOTO_SIDE, LEAST_HEIGHT] = [960, 540];
const [PANEL, MARGIN] = [340, 24];
// How long each kind of slide is shown, in tenths of a second.
const TICKS = { first: 12, move: 3, ruling: 20, last: 35 };
const MOST_SLIDES = 400; // as the server allows

const tone = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const even = (length) => 2 * Math.round(length / 2);

/** Each slide has the `number` of its position, its `words`, `ticks` and `shapes`, and perhaps a `photo`. */
function storyboard(review) {
  const slides = [{ number: 0, words: "The set-up", ticks: TICKS.first, shapes: [], photo: null }];
  for (const { number, headline, motions, photo, routine } of linesOf(review)) {
    const shapes = motions.map(({ path }) => ({ path }));
    if (!routine) slides.push({ number, words: headline, ticks: TICKS.move, shapes, photo });
    for (const mark of review.marks.filter((mark) => mark.kind === "ruling" && mark.number === number)) {
      if (mark.fate === "withdrawn" || mark.fate === "overruled") continue;
      const faults = mark.spots.map((spot) => ({ path: [spot], tone: "fault" }));
      slides.push({
        number,
        words: mark.text,
        colour: "damage",
        ticks: TICKS.ruling,
        shapes: faults,
        photo: mark.photo,
      });
    }
  }
  return slides;
}

/** Keeps the last slide for each photo, since several moves may share one. */
function onePerPhoto(slides) {
  const pictured = slides.filter(({ photo }) => photo !== null);
  return pictured.filter((slide, i) => slide.colour || pictured[i + 1]?.photo !== slide.photo);
}

function withEnding(slides, { positions, ending, trust }) {
  const every = Math.ceil(slides.length / (MOST_SLIDES - 1));
  const words = `${ending ?? "The game is not finished."} ${trust}`;
  const last = { ...slides.at(-1), number: positions.length - 1, words, colour: "text", ticks: TICKS.last, shapes: [] };
  return [...slides.filter((_, i) => i % every === 0), last];
}

function wrapped(pen, words, width) {
  const lines = [];
  for (const word of words.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function drawPanel(pen, { name, title, board, positions }, { number, words, colour = "text" }) {
  const [left, width, position] = [pen.canvas.width - PANEL + MARGIN, PANEL - 2 * MARGIN, positions[number]];
  let y = MARGIN;
  function write(text, size, colour, { face = "500 Barlow", mostLines = 1 } = {}) {
    Object.assign(pen, { font: face.replace(" ", ` ${size}px `), fillStyle: tone(colour), textBaseline: "top" });
    for (const line of wrapped(pen, text, width).slice(0, mostLines)) {
      pen.fillText(line, left, y, width);
      y += size * 1.25;
    }
  }
  write(name || title, 24, "text", { face: "700 Chakra", mostLines: 2 });
  write(`Under Falling Skies · round ${position.round}`, 20, "soft");
  const tracks = [
    ["Energy", position.energy, board.energy_max, "energy"],
    ["Research", position.research, board.research.length, "research"],
    ["Damage", position.damage, position.loses_at, "damage"],
    ["Mothership", position.mothership, position.mothership + position.rounds_left, "alien"],
  ];
  for (const [label, value, most, colour] of tracks) {
    y += 10;
    write(`${label}: ${value} of ${most}`, 22, colour, { face: "700 Barlow" });
    for (let step = 0; step < most; step++) {
      pen.fillStyle = tone(step < value ? colour : "line");
      pen.fillRect(left + (step * width) / most, y, width / most - 3, 10);
    }
    y += 12;
  }
  y += MARGIN;
  write(words, 21, colour, { mostLines: Math.floor((pen.canvas.height - y) / (21 * 1.25)) });
}

function drawSlide(pen, image, review, slide) {
  const { width, height } = pen.canvas;
  pen.fillStyle = tone("night");
  pen.fillRect(0, 0, width, height);
  const scale = Math.min((width - PANEL) / image.width, height / image.height);
  const [wide, high] = [image.width * scale, image.height * scale];
  pen.drawImage(image, (width - PANEL - wide) / 2, (height - high) / 2, wide, high);
  drawPanel(pen, review, slide);
}

function canvasFor(image) {
  const scale = Math.min(1, PHOTO_SIDE / Math.max(image.width, image.height));
  const [width, height] = [even(image.width * scale) + PANEL, even(Math.max(image.height * scale, LEAST_HEIGHT))];
  return Object.assign(document.createElement("canvas"), { width, height });
}

export const hasPhotos = (review) => review.moves.some(({ photo }) => photo !== null);

/**
 * Yields each slide's `picture` as a JPEG, its `ticks`, and the `share` of the slides that is done.
 * With `photoAddress(entry)` they show the game's photos, and with null the drawn board.
 */
export async function* drawnSlides(review, photoAddress) {
  await Promise.all(["700 1em Chakra", "700 1em Barlow", "500 1em Barlow"].map((font) => document.fonts.load(font)));
  const slides = withEnding(photoAddress ? onePerPhoto(storyboard(review)) : storyboard(review), review);
  const board = photoAddress ? null : await boardPictures(review.board, BOARD_WIDTH, BOARD_HEIGHT);
  let canvas;
  try {
    for (const [index, slide] of slides.entries()) {
      const image = board
        ? await board.picture(review.positions[slide.number], slide.shapes)
        : await loadImage(photoAddress(slide.photo));
      canvas ??= canvasFor(image);
      drawSlide(canvas.getContext("2d"), image, review, slide);
      const picture = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
      yield { picture, ticks: slide.ticks, share: (index + 1) / slides.length };
    }
  } finally {
    board?.close();
  }
}

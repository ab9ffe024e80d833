// The dashboard's board as an image that a canvas can draw.
import { h, render } from "preact";
import { Board } from "ufs/board/board.js";

const FONT_ADDRESS = /url\("([^"]+\.woff2)"\)/g;

export const loadImage = (src) =>
  new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("A picture could not be loaded. Is the app still running?"));
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror, src });
  });

async function dataAddress(address) {
  const [file, reader] = [await (await fetch(address)).blob(), new FileReader()];
  await new Promise((resolve) => {
    reader.onload = resolve;
    reader.readAsDataURL(file);
  });
  return String(reader.result);
}

/** An SVG image can load no other file, so it must carry the board's styles and fonts inside it. */
async function boardStyles() {
  let styles = "";
  for (const sheet of ["parts/base.css", "parts/parts.css", "board/board.css"]) {
    const address = new URL(`/static/${sheet}`, location.href);
    let text = await (await fetch(address)).text();
    for (const [, font] of [...text.matchAll(FONT_ADDRESS)]) {
      text = text.replace(font, await dataAddress(new URL(font, address)));
    }
    styles += text;
  }
  return `${styles} svg { font: 500 1rem Barlow, sans-serif; color: var(--text) }`;
}

/** Gives `picture(position, shapes)`, which resolves to an image, and `close()` to call after the last one. */
export async function boardPictures(board, width, height) {
  const styles = await boardStyles();
  const studio = document.body.appendChild(Object.assign(document.createElement("div"), { className: "studio" }));
  Object.assign(studio.style, { width: `${width}px`, height: `${height}px` });
  async function picture(position, shapes) {
    render(h(Board, { board, position, shapes }), studio);
    await Promise.resolve(); // The first time, the board measures itself and then draws again.
    const art = studio.querySelector(".art").cloneNode(true);
    const style = Object.assign(document.createElementNS("http://www.w3.org/2000/svg", "style"), {
      textContent: styles,
    });
    art.appendChild(style);
    const address = URL.createObjectURL(
      new Blob([new XMLSerializer().serializeToString(art)], { type: "image/svg+xml" }),
    );
    try {
      return await loadImage(address);
    } finally {
      URL.revokeObjectURL(address);
    }
  }
  function close() {
    render(null, studio);
    studio.remove();
  }
  return { picture, close };
}

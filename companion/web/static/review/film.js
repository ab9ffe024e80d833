// Playing the film that a game was imported from.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address } from "ufs/app/api.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const RUN_UP = 8; // seconds: a move is logged only once it has been made

/** The second of the film at which what was logged at `time` begins. */
export function filmTime({ moves, started }, time = started) {
  const before = moves.map((move) => move.time).filter((earlier) => earlier < time);
  return Math.max(0, Math.max(time - RUN_UP, ...before) - started - 1);
}

function Pictures({ src }) {
  const image = useRef(null);
  useLayoutEffect(() => {
    const shown = image.current;
    return () => shown.removeAttribute("src"); // or the stream would go on
  }, []);
  return h("img", { ref: image, class: "film", src, alt: "The film" });
}

export function Film({ game, name, from, close }) {
  const [{ playable }, set] = usePage({ playable: true });
  const [path, second] = [address(`games/${game.id}/film`), from.toFixed(1)];
  return h(
    Dialog,
    { title: name, close },
    playable
      ? h("video", {
        class: "film",
        src: `${path}#t=${second}`,
        controls: true,
        autoplay: true,
        playsInline: true,
        onError: () => set({ playable: false }),
        onLoadedMetadata: ({ target }) => set({ playable: /** @type {HTMLVideoElement} */ (target).videoWidth > 0 }),
      })
      : [
        h(Pictures, { src: `${path}.mjpeg?from=${second}` }),
        soft("This browser cannot play that kind of film, so the app shows its pictures, without sound."),
      ],
  );
}

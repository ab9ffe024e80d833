// Making a short replay of a game, to post or to send. It goes nowhere unless the player sends it.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "ufs/parts/dialogs.js";
import { form, group, primary, radios } from "ufs/parts/forms.js";
import { button, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { postForFile } from "ufs/sharing/files.js";
import { drawnSlides, hasPhotos } from "ufs/sharing/replay-slides.js";

const SOURCES = [["board", "The drawn board"], ["photos", "The camera's photos, with all that they show of your room"]];
const FORMATS = [["mp4", "A video (MP4)"], ["gif", "An animated picture (GIF), which is larger"]];

function preview({ src, megabytes }, format, game, again) {
  return [
    format === "mp4"
      ? h("video", { class: "picture", src, controls: true, autoplay: true, muted: true, playsInline: true })
      : h("img", { class: "picture", src, alt: "The replay" }),
    row(
      h("a", { class: "button primary", href: src, download: `game-${game.id}.${format}` }, "Save the replay"),
      button("Make another", again),
      soft(`${megabytes.toFixed(1)} MB`),
    ),
  ];
}

export function Replay({ game, review, photo, close }) {
  const initial = { source: "board", format: "mp4", share: null, made: null, problem: "" };
  const [{ source, format, share, made, problem }, set] = usePage(initial);
  const closed = useRef(false);
  useLayoutEffect(() => () => void (closed.current = true), []);
  useLayoutEffect(() => () => made && URL.revokeObjectURL(made.src), [made]);

  async function make() {
    set({ share: 0, problem: "" });
    try {
      const slides = new FormData();
      for await (const { picture, ticks, share } of drawnSlides(review, source === "photos" ? photo : null)) {
        if (closed.current) return;
        slides.append("picture", picture, "slide.jpg");
        slides.append("ticks", String(ticks));
        set({ share });
      }
      const file = await postForFile(`replay.${format}`, slides);
      set({ made: { src: URL.createObjectURL(file), megabytes: file.size / 1e6 } });
    } catch (error) {
      set({ problem: error.message });
    } finally {
      set({ share: null });
    }
  }

  function content() {
    if (made) return preview(made, format, game, () => set({ made: null }));
    if (share !== null) {
      return [
        h("p", {}, share < 1 ? "Drawing the moves…" : "Joining the pictures…"),
        h("progress", { value: share, "aria-label": "Moves drawn" }),
      ];
    }
    return form(
      make,
      soft("A whole game takes about 40 seconds to watch."),
      hasPhotos(review) && group("Show", radios(SOURCES, source, (source) => set({ source }))),
      group("Save it as", radios(FORMATS, format, (format) => set({ format }))),
      problems(problem ? [problem] : []),
      row(primary("Make the replay")),
    );
  }
  return h(Dialog, { title: "Replay", close }, content());
}

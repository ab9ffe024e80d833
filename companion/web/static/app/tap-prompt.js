// Asks for the one tap that a browser needs before it makes a sound or keeps the screen on.
import { h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { wakeLockChanges, wakeLockNeedsTap } from "ufs/app/awake.js";
import { useNews } from "ufs/app/news.js";
import { voiceChanges, voiceNeedsTap } from "ufs/app/voice.js";

/** Any tap on the page will do, so the prompt lets taps through to what lies under it. */
export function TapPrompt() {
  const [, redraw] = useState(null);
  useLayoutEffect(() => {
    const sources = [voiceChanges, wakeLockChanges];
    for (const source of sources) source.addEventListener("change", redraw);
    return () => sources.forEach((source) => source.removeEventListener("change", redraw));
  }, []);
  const speaks = useNews("speaks");
  const gains = [speaks && voiceNeedsTap() && "hear rulings", wakeLockNeedsTap() && "keep the screen on"].filter(
    Boolean,
  );
  return gains.length > 0 && h("p", { class: "tap-prompt", role: "status" }, `Tap anywhere to ${gains.join(" and ")}.`);
}

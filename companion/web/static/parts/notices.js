// A line that shows for a while, above everything else.
const SHOWN_MS = 9000;
let notice, fading;

/** An empty message takes the last one away. */
export function notify(message) {
  notice ??= document.documentElement.appendChild(
    Object.assign(document.createElement("p"), { id: "notice", role: "alert", popover: "manual" }),
  );
  notice.togglePopover(false); // shown anew, it lies above any dialog
  notice.togglePopover(!!message);
  notice.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => notice.togglePopover(false), SHOWN_MS);
}

export const complain = (error) => notify(error.message);

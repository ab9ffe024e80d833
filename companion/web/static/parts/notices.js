// A line that shows for a while, above everything else.
const SHOWN_MS = 9000;
const notice = Object.assign(document.createElement("p"), { id: "notice", popover: "manual" });
notice.setAttribute("role", "alert");
let fading;

/** An empty message takes the last one away. */
export function notify(message) {
  clearTimeout(fading);
  notice.textContent = message;
  notice.hidden = !message;
  if (notice.showPopover) {
    // A popover that is put in and shown anew lies above any dialog.
    document.documentElement.append(notice);
    if (message) notice.showPopover();
  } else {
    // Safari 16 has no popovers, and only a dialog's own content lies above it.
    ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement).append(notice);
  }
  if (message) fading = setTimeout(() => (notice.hidden = true), SHOWN_MS);
}

export const complain = (error) => notify(error.message);

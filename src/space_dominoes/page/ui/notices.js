// Short messages: toasts for everyone, announcements for screen readers.
import { h } from "./dom.js";

const TOAST_MS = 5000;
const KEPT_ANNOUNCEMENTS = 12;
const toasts = h("div", { class: "toasts", role: "status" });
const announcements = h("div", { id: "announcer", class: "sr-only", role: "log", "aria-live": "polite" });
document.body.append(toasts, announcements);

/** @param {string} text @param {"info" | "bad"} [tone] */
export function toast(text, tone = "info") {
  const note = h("p", { class: `toast ${tone}` }, text);
  // Later news must not wipe out a warning before it can be read.
  const warning = [...toasts.children].findLast((old) => old.matches(".bad") && old.textContent !== text);
  toasts.replaceChildren(...(warning ? [warning] : []), note);
  // Only the top layer is seen above an open dialog.
  toasts.popover = "manual";
  toasts.togglePopover?.(false);
  toasts.togglePopover?.(true);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  announcements.append(h("p", {}, text));
  if (announcements.childElementCount > KEPT_ANNOUNCEMENTS) announcements.firstChild?.remove();
}

/** So that the next person to hold the device cannot read back what the last one was told. */
export const clearAnnouncements = () => announcements.replaceChildren();

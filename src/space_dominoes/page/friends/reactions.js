// A few preset reactions, shown at the seat that sent them.
import { h } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { say } from "../core/words.js";
import { attempt } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { namesOf } from "../widgets/players.js";

/** @type {Record<string, string>} */
const FACES = { hello: "👋", nice: "👏", wow: "😮", oops: "🙈", thinking: "🤔", good_game: "🤝" };
const SHOWN_MS = 3500;
const MARGIN = 4;

/** @param {string} reaction */
const picture = (reaction) => [
  h("span", { class: "reaction-face", "aria-hidden": true }, FACES[reaction]),
  say(`reaction.${reaction}`),
];

/** @param {import("../net/live.js").LiveTable} live */
export function openReactions(live) {
  const buttons = Object.keys(FACES).map((reaction) => {
    const send = () => {
      dialog.close();
      return live.post("reactions", { reaction });
    };
    return h("button", { class: "button", onclick: attempt(send) }, picture(reaction));
  });
  const dialog = openDialog(say("reaction.title"), h("div", { class: "reactions" }, buttons));
}

/** @param {import("../generated/view.js").View} view @param {{seat: number, reaction: string}} reaction */
export function showReaction(view, { seat, reaction }) {
  announce(`${namesOf(view)[seat]}: ${say(`reaction.${reaction}`)}`);
  document.querySelector(`.reaction[data-from="${seat}"]`)?.remove();
  const badge = document.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
  const bubble = h("div", { class: "reaction", "data-from": seat, "aria-hidden": true }, picture(reaction));
  document.body.append(bubble);
  const centred = (badge ? badge.left + badge.width / 2 : innerWidth / 2) - bubble.offsetWidth / 2;
  bubble.style.left = `${Math.max(MARGIN, Math.min(centred, innerWidth - bubble.offsetWidth - MARGIN))}px`;
  bubble.style.top = `${Math.max(0, badge?.bottom ?? 0) + MARGIN}px`;
  setTimeout(() => bubble.remove(), SHOWN_MS);
}

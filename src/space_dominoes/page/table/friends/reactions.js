// A few preset reactions, shown at the seat that sent them.
import { attempt } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { namesOf } from "../../ui/players.js";
import { say } from "../../ui/words.js";

/** @type {Record<string, string>} */
const FACES = { hello: "👋", nice: "👏", wow: "😮", oops: "🙈", thinking: "🤔", good_game: "🤝" };
const SHOWN_MS = 3500;
const MARGIN = 4;

/** @param {string} reaction */
const picture = (reaction) => [
  h("span", { class: "reaction-face", "aria-hidden": true }, FACES[reaction]),
  say(`reaction.${reaction}`),
];

/** @param {import("../live/table.js").LiveTable} live */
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

/** @param {import("../../generated/view.js").View} view @param {{seat: number, reaction: string}} reaction */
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

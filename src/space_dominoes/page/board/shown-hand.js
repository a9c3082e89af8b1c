// Hands that are looked at, not played from.
import { h } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { cardBack, cardPicture } from "./card.js";

/**
 * @param {string} name @param {string[]} cards
 * @param {{hidden?: boolean, onTurn?: boolean}} [look]
 */
export function shownHand(name, cards, { hidden = false, onTurn = false } = {}) {
  const faces = cards.map((card) => h("span", {}, hidden ? cardBack() : cardPicture(card, { upright: true })));
  const count = h("span", {}, `· ${say("review.cards", { count: cards.length })}`);
  return h(
    "div",
    { class: "shown-hand", "data-on-turn": onTurn, style: { "--cards": cards.length } },
    h("p", {}, h("b", {}, name), " ", count, onTurn && h("span", { class: "sr-only" }, ` ${say("review.on_turn")}`)),
    h("div", {}, faces),
  );
}

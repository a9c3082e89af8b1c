// The cards that a player has not seen, which anyone could list with a pencil.
import { h } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { cardOf, cardPicture } from "./card.js";
import { DECK } from "./deck.js";

/** @param {import("./draft.js").Position} position */
export function drawUnseen({ starter, hand, history, stock_size: stock, players }) {
  const seen = [starter, ...hand, ...history.map(([, move]) => cardOf(move))];
  const unseen = DECK.filter((card) => !seen.includes(card));
  const where = stock ? "mixed" : players === 2 ? "rival" : "hands";
  return [
    h("p", {}, say(`board.unseen.${where}`, { held: unseen.length - stock, stock })),
    h(
      "div",
      { class: "unseen-cards", tabindex: 0, role: "group", "aria-label": say("board.unseen") },
      unseen.map((card) => cardPicture(card, { upright: true })),
    ),
  ];
}

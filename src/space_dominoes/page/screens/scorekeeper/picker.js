// The whole deck, to tap the cards left in one hand.
import { cardPicture } from "../../board/card.js";
import { DECK } from "../../board/deck.js";
import { openDialog } from "../../ui/dialog.js";
import { h, set } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { say } from "../../ui/words.js";

export const LARGEST_HAND = 14;

/** @param {string[]} cards */
export const countDots = (cards) => [...cards.join("")].reduce((sum, dots) => sum + Number(dots), 0);

/**
 * @param {string} name @param {string[]} held
 * @param {string[]} elsewhere The cards in other hands.
 * @param {(cards: string[]) => void} onChange
 */
export function pickCards(name, held, elsewhere, onChange) {
  const sum = h("b", { role: "status" });
  const buttons = DECK.map((card) =>
    h("button", { type: "button", disabled: elsewhere.includes(card), onclick: () => toggle(card) }, cardPicture(card)),
  );

  /** @param {string} card */
  function toggle(card) {
    const next = held.includes(card) ? held.filter((other) => other !== card) : [...held, card].sort();
    if (next.length > LARGEST_HAND) return toast(say("score.too_many_cards", { limit: LARGEST_HAND }), "bad");
    held = next;
    onChange(held);
    draw();
  }

  function draw() {
    buttons.forEach((button, index) => set(button, { "aria-pressed": held.includes(DECK[index]) }));
    sum.textContent = `${say("score.cards", { count: held.length })} · ${say("score.dots", { count: countDots(held) })}`;
  }

  draw();
  openDialog(
    say("score.pick_title", { name }),
    h("p", { class: "muted small" }, say("score.pick_help")),
    h("div", { class: "score-deck" }, buttons),
    h(
      "form",
      { class: "score-foot", method: "dialog" },
      sum,
      h("button", { class: "button primary" }, say("score.done")),
    ),
  );
}

// What a browser saw of a deal, as the places in the deck that each card can have come from.
import { cardName, DECK } from "../board/deck.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {Record<string, number[]>} Evidence For each card seen, the places that it can have had.
 */

/**
 * Follows a round to learn which places in the deck went to each seat, and which of them it had as it laid each card.
 * @param {View} view
 */
function follow({ players, dealer, history }) {
  const starterPlace = players * (players <= 3 ? 7 : 6);
  const seats = Array.from({ length: players }, () => ({
    places: /** @type {number[]} */ ([]),
    laid: /** @type {[string, number[]][]} */ ([]),
  }));
  for (let place = 0; place < starterPlace; place++) seats[(dealer + 1 + place) % players].places.push(place);
  let front = starterPlace + 1;
  for (const [seat, move] of history) {
    const { places, laid } = seats[seat];
    if (/^[LR]/.test(move)) laid.push([cardName(move.slice(2)), [...places]]);
    const takes = move === "draw" || move === "stop" || (move[1] === "-" && laid.length < places.length);
    if (takes && front < DECK.length) places.push(front++);
  }
  return { starterPlace, seats };
}

/**
 * Adds what one view shows. A card that no place can explain is left with none.
 * @param {Evidence} evidence
 * @param {View} view
 * @returns {Evidence}
 */
export function witness(evidence, view) {
  const seen = { ...evidence };
  /** @type {(card: string, places: number[]) => void} */
  const narrow = (card, places) => {
    seen[card] = places.filter((place) => seen[card]?.includes(place) ?? true);
  };
  const { starterPlace, seats } = follow(view);
  narrow(view.starter, [starterPlace]);
  view.reveal?.deck.forEach((card, place) => narrow(card, [place]));
  seats.forEach(({ places, laid }, seat) => {
    const own = seat === view.seat;
    const hand = own ? view.hand : view.reveal?.hands[seat];
    const cards = [...laid.map(([card]) => card), ...(hand ?? [])];
    const whole = !hand || (cards.length === places.length && new Set(cards).size === places.length);
    for (const card of cards) narrow(card, whole ? places : []);
    for (const [card, held] of laid) narrow(card, held);
    const taken = places.filter((place) => place > starterPlace);
    if (own) view.drawn.forEach((card, nth) => narrow(card, taken.slice(nth, nth + 1)));
  });
  return seen;
}

/**
 * The cards that were seen where this deck could not have put them.
 * @param {Evidence} evidence
 * @param {string[]} deck
 */
export function misplaced(evidence, deck) {
  return Object.keys(evidence)
    .filter((card) => !evidence[card].includes(deck.indexOf(card)))
    .sort();
}

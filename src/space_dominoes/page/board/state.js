// All that a board shows, apart from the DOM. It knows no rules: it is handed the legal moves and the reasons.
import { say } from "../ui/words.js";
import { cardOf } from "./card.js";

/**
 * @typedef {{code: string, params: object}} Reason
 * @typedef {string | (() => string)} Text A function is asked again at each drawing, and so follows the language.
 *
 * @typedef {object} Position The fields of a view that the board draws.
 * @property {string} starter
 * @property {[number, string][]} history
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {number} stock_size
 * @property {string} [id]
 * @property {number} [match]
 * @property {number} [round]
 * @property {number | null} [seat]
 * @property {number | null} [turn]
 * @property {boolean} [linked]
 * @property {Reason | null} [no_draw]
 * @property {Record<string, Reason>} [misfits]
 *
 * @typedef {object} State
 * @property {Position} position
 * @property {string | null} chosen The card that has been picked up.
 * @property {string[]} ghosts Moves to come, in order.
 * @property {string[]} tags By seat, a letter or two for the cards that it laid. With none, no card is marked.
 * @property {string} advice Replaces the usual line above the hand.
 * @property {Text} said Replaces the advice, until the position changes.
 * @property {string} refusal Replaces them all, until anything changes.
 */

/** @type {State} */
export const EMPTY = {
  position: { starter: "000", history: [], hand: [], legal: [], stock_size: 0 },
  chosen: null,
  ghosts: [],
  tags: [],
  advice: "",
  said: "",
  refusal: "",
};

/** @param {Position} position @param {string | null} card */
export const linksOf = ({ legal }, card) => legal.filter((move) => card && cardOf(move) === card);

/** @param {Text} text */
export const textOf = (text) => (typeof text === "string" ? text : text());

/** The line above the hand. @param {State} state */
export function promptOf({ position, chosen, advice, said, refusal }) {
  if (chosen) return say(linksOf(position, chosen).length > 1 ? "board.choose_place" : "board.tap_again");
  const given = refusal || textOf(said) || advice;
  if (given || !position.legal.length) return given;
  if (!position.legal.some(cardOf)) return say(`board.must_${position.legal[0]}`);
  return say(position.linked ? "board.link_again" : "board.choose_card");
}

/** For each card after the starter, who laid it, if that was since this seat's last turn. @param {State} state */
export function marksOf({ position: { history, seat, turn }, tags }) {
  const own = seat ?? turn;
  const movers = history.map(([mover]) => mover);
  const end = turn === own ? movers.findLastIndex((mover) => mover !== own) : movers.length - 1;
  const start = movers.slice(0, end + 1).findLastIndex((mover) => mover === own);
  return history.flatMap(([mover, move], at) =>
    cardOf(move) ? [tags[mover] && at > start && at <= end ? { seat: mover, tag: tags[mover] } : null] : [],
  );
}

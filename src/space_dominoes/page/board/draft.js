// A turn that is being tried out. It knows no rules: Python has listed every card's links at each of the 16 ends.
import { options } from "../ui/options.js";
import { cardOf } from "./card.js";

/**
 * @typedef {"L" | "R"} Side
 * @typedef {Record<Side, string>} Ends The inner and the outer section of each.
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
 * @property {number} [players]
 * @property {number | null} [seat]
 * @property {number | null} [turn]
 * @property {boolean} [linked]
 * @property {{code: string, params: object} | null} [no_draw]
 *
 * @typedef {object} Drafted A position as it is with a draft laid on it.
 * @property {string[]} links Every link of the chain.
 * @property {Ends} ends
 * @property {string[]} hand
 * @property {string[]} legal What may be added to the draft. It is empty once the turn has ended.
 */

export const SIDES = /** @type {const} */ (["L", "R"]);

/** @param {string} move */
export const isDouble = (move) => move[1] === "=";

/** @param {string} link */
export const sideOf = (link) => /** @type {Side} */ (link[0]);

/**
 * @param {string} starter
 * @param {string[]} links
 * @returns {Ends}
 */
export function endsOf(starter, links) {
  const ends = { L: starter[1] + starter[0], R: starter.slice(1) };
  for (const link of links) ends[sideOf(link)] = link.slice(3);
  return ends;
}

/**
 * @param {string} card
 * @param {Ends} ends
 */
export const linksOf = (card, ends) =>
  SIDES.flatMap((side) => (options.links[ends[side]][card] ?? []).map((link) => side + link));

/**
 * The links that a card could make on another, which lies as `digits` read.
 * @param {string} digits
 * @param {string} card
 */
export const linksOnto = (digits, card) => (options.links[digits.slice(1)][card] ?? []).map((link) => `R${link}`);

/**
 * @param {Position} position
 * @param {string[]} draft
 * @returns {Drafted}
 */
export function withDraft({ starter, history, hand: dealt, legal: first }, draft) {
  const links = [...history.map(([, move]) => move), ...draft].filter(cardOf);
  const ends = endsOf(starter, links);
  const laid = draft.map(cardOf);
  const hand = dealt.filter((card) => !laid.includes(card));
  const last = draft.at(-1);
  if (last === undefined) return { links, ends, hand, legal: first };
  const goesOn = isDouble(last) && hand.length > 0;
  return { links, ends, hand, legal: goesOn ? [...hand.flatMap((card) => linksOf(card, ends)), "stop"] : [] };
}

/**
 * As many of these moves as can be made from a position.
 * @param {Position} position
 * @param {string[]} moves
 */
export function playable(position, moves) {
  const wrong = moves.findIndex((move, nth) => !withDraft(position, moves.slice(0, nth)).legal.includes(move));
  return wrong < 0 ? moves : moves.slice(0, wrong);
}

/**
 * A history, a turn at a time.
 * @param {[number, string][]} history
 */
export function turnsOf(history) {
  /** @type {{seat: number, draws: number, rest: string[]}[]} */
  const turns = [];
  for (const [seat, move] of history) {
    if (turns.at(-1)?.seat !== seat) turns.push({ seat, draws: 0, rest: [] });
    const turn = turns[turns.length - 1];
    if (move === "draw") turn.draws++;
    else turn.rest.push(move);
  }
  return turns;
}

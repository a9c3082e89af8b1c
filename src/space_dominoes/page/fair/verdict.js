// Repeats the shuffle, and judges a revealed deal by what this browser was promised and saw.
import { DECK } from "../board/deck.js";
import { misplaced } from "./evidence.js";
import { sha256 } from "./sha256.js";

/**
 * @typedef {object} Deal What this browser knows of one round's deal.
 * @property {string} id The table's.
 * @property {number} match
 * @property {number} round
 * @property {string} [commitment] The first that it saw before the deal.
 * @property {string} [contribution]
 * @property {boolean} [received] The server took the contribution in time.
 * @property {boolean} [changed] It was later shown another commitment.
 * @property {number | null} [dealer] Who had earned the deal, after a first round. Null while the round before is unjudged.
 * @property {number} [redeals] How often the round had been dealt afresh.
 * @property {boolean} [slow] Its table takes days.
 * @property {number[]} [seats] Its own.
 * @property {number[]} [bots] Seats that add nothing.
 * @property {import("./evidence.js").Evidence} [evidence]
 * @property {Verdict} [verdict]
 * @property {boolean} [told] The player has dismissed the warning.
 *
 * @typedef {{state: "fair" | "unchecked" | "failed", why: string, secret?: string, cards?: string[]}} Verdict
 */

/** @param {string} key */
export function shuffle(key) {
  const ranked = DECK.map((card) => sha256(`${key}:${card}`) + card);
  return ranked.sort().map((entry) => entry.slice(-3));
}

/** @param {string} key @param {number} players */
export const firstDealer = (key, players) => Number(BigInt(`0x${sha256(`${key}:dealer`)}`) % BigInt(players));

/**
 * @param {Deal} deal @param {Pick<import("../generated/view.js").View, "players" | "dealer" | "reveal"> | null} ending
 * @returns {Verdict}
 */
export function judge(deal, ending) {
  const proof = ending?.reveal?.proof;
  if (!deal.commitment) return { state: "unchecked", why: ending?.reveal && !proof ? "set_up" : "late" };
  if (!ending || !proof) return { state: "failed", why: "withheld" };
  const { secret, contributions } = proof;
  /** @type {(state: Verdict["state"], why: string, cards?: string[]) => Verdict} */
  const verdict = (state, why, cards) => ({ state, why, secret, cards });
  if (deal.changed || sha256(secret) !== deal.commitment) return verdict("failed", "secret");
  if (contributions.length !== ending.players || deal.bots?.some((seat) => contributions[seat]))
    return verdict("failed", "padded");
  const key = `deal:${secret}:${contributions.join(",")}`;
  const cards = misplaced(deal.evidence ?? {}, shuffle(key));
  if (cards.length) return verdict("failed", "cards", cards);
  if (deal.dealer !== null && ending.dealer !== (deal.dealer ?? firstDealer(key, ending.players)))
    return verdict("failed", "dealer");
  if (deal.seats?.some((seat) => contributions[seat] === deal.contribution)) return verdict("fair", "fair");
  return deal.received && deal.seats?.length ? verdict("failed", "dropped") : verdict("unchecked", "absent");
}

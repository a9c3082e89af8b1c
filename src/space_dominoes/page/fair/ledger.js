// What this browser was promised, added and saw, deal by deal. It is stored, so that a reload forgets nothing.
import { store } from "../core/store.js";
import { failedWith } from "../transport/transport.js";
import { witness } from "./evidence.js";
import { judge } from "./verdict.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {import("./verdict.js").Deal} Deal
 * @typedef {Pick<Deal, "id" | "match" | "round">} Which
 */

const DEALS_KEPT = 200;
const ledger = store("deals", /** @type {Deal[]} */ ([]));

/** @type {(a: Which, b: Which) => boolean} */
const same = (a, b) => a.id === b.id && a.match === b.match && a.round === b.round;

/** @param {string} id */
export const dealsAt = (id) => ledger.read().filter((deal) => deal.id === id);

/** @param {Which} which @returns {Deal} */
export const dealOf = ({ id, match, round }) =>
  dealsAt(id).find((deal) => same(deal, { id, match, round })) ?? { id, match, round };

/** @param {Which} which @param {Partial<Deal>} changes */
export function amend(which, changes) {
  const { id, match, round } = which;
  ledger.update((deals) =>
    deals.some((deal) => same(deal, which))
      ? deals.map((deal) => (same(deal, which) ? { ...deal, ...changes } : deal))
      : [...deals, { id, match, round, ...changes }].slice(-DEALS_KEPT),
  );
}

/** @param {View} view @returns {Which} */
const nextDeal = ({ id, match, round, phase }) =>
  phase === "match_over" ? { id, match: match + 1, round: 1 } : { id, match, round: round + 1 };

/** @param {View} view */
function notePromise(view) {
  const { commitment, result, phase } = view;
  if (!commitment) return;
  const next = dealOf(nextDeal(view));
  const earned = result?.winners.length === 1 ? result.winners[0] : view.dealer;
  if (!next.commitment) amend(next, { commitment, dealer: phase === "round_over" ? earned : undefined });
  else if (next.commitment !== commitment) amend(next, { changed: true });
  // A contribution leaves with its seat.
  if (view.seat === null) amend(next, { received: undefined });
}

/** @param {Deal} deal @param {View | null} ending */
function conclude(deal, ending) {
  const evidence = ending ? witness(deal.evidence ?? {}, ending) : deal.evidence;
  amend(deal, { verdict: judge({ ...deal, evidence }, ending), evidence: undefined });
}

/** Every view passes through here before it is shown. @param {View} view */
export function noteView(view) {
  notePromise(view);
  const deal = dealOf(view);
  if (view.phase === "lobby" || deal.verdict) return;
  /** @param {(seat: import("../generated/view.js").Seat) => boolean} test */
  const seatsThat = (test) => view.seats.flatMap((seat, number) => (test(seat) ? [number] : []));
  const { seats = seatsThat(({ mine }) => mine), bots = seatsThat(({ kind }) => kind === "bot") } = deal;
  amend(deal, { seats, bots, evidence: witness(deal.evidence ?? {}, view) });
  if (view.phase !== "playing") conclude(dealOf(view), view);
}

/**
 * Judges the rounds whose end this browser missed.
 * @param {View} view @param {(which: Which) => Promise<View>} finishedRound
 */
export async function catchUp(view, finishedRound) {
  for (const deal of dealsAt(view.id)) {
    if (!deal.evidence || (deal.match - view.match || deal.round - view.round) >= 0) continue;
    await finishedRound(deal).then(
      (ending) => conclude(deal, ending),
      (error) => failedWith(error, "no_such_round") && conclude(deal, null),
    );
  }
}

/** This browser's randomness for the next deal, made only once its commitment is stored. @param {View} view */
export function contribute(view) {
  if (!view.commitment) return undefined;
  notePromise(view);
  const fresh = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0"));
  const { contribution = fresh.join("") } = dealOf(nextDeal(view));
  amend(nextDeal(view), { contribution });
  return contribution;
}

/**
 * A contribution can honestly come too late, when others start the deal. If it did not, the deal must include it.
 * @param {View} before @param {View} answer
 */
export function noteReceipt(before, answer) {
  const first = !before.seats.some(({ mine, ready }) => mine && ready);
  const alone = before.seats.every(({ mine, kind }) => mine || kind === "bot");
  if (before.commitment && first && (alone || answer.commitment === before.commitment))
    amend(nextDeal(before), { received: true });
}

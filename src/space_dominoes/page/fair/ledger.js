// What this browser was promised, added and saw, deal by deal. It is stored, so that a reload forgets nothing.
import { checkedDeals as ledger, shuffleSecret as secret } from "../device/entries.js";
import { failedWith } from "../hosts/transport.js";
import { randomHex } from "../ui/random.js";
import { witness } from "./evidence.js";
import { sha256 } from "./sha256.js";
import { judge } from "./verdict.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {import("./verdict.js").Deal} Deal
 * @typedef {Pick<Deal, "id" | "match" | "round">} Which
 */

const DEALS_KEPT = 200;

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
  // A tournament reveals its own deals, and `duplicate.js` judges them by what is noted here.
  if (view.tournament) {
    if (view.seat !== null) amend(deal, { dealer: view.dealer, evidence: witness(deal.evidence ?? {}, view) });
    return;
  }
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

/**
 * It follows from a secret that the browser keeps, so that two tabs which answer at once give the same.
 * @param {string} id @param {string} commitment
 */
export function randomnessFor(id, commitment) {
  const fresh = randomHex();
  secret.update((kept) => kept || fresh);
  return sha256(`${secret.read()}:${id}:${commitment}`);
}

/** This browser's randomness for the next deal, made only once its commitment is stored. @param {View} view */
export function contribute(view) {
  if (!view.commitment) return undefined;
  notePromise(view);
  const { contribution = randomnessFor(view.id, view.commitment) } = dealOf(nextDeal(view));
  amend(nextDeal(view), { contribution });
  return contribution;
}

/**
 * A contribution can honestly come too late, when others start the deal. If it did not, the deal must include it.
 * @param {View} before @param {View} answer
 */
export function noteReceipt(before, answer) {
  const alone = before.seats.every(({ mine, kind }) => mine || kind === "bot");
  if (before.commitment && (alone || answer.commitment === before.commitment))
    amend(nextDeal(before), { received: true });
}

/** For a seat that has been on another device, whose contribution may have replaced ours. @param {string} id */
export const forgetReceipts = (id) =>
  dealsAt(id).forEach((deal) => deal.verdict || amend(deal, { received: undefined }));

/** What the seat's next device needs to check the round in play, as parts of a link. @param {View} view */
export function packDeal(view) {
  const { match, round, commitment, contribution, verdict, dealer } = dealOf(view);
  return commitment && contribution && !verdict ? [match, round, commitment, contribution, dealer ?? "-"] : [];
}

/** @param {string} id @param {string[]} parts */
export function unpackDeal(id, [match, round, commitment, contribution, dealer]) {
  const which = { id, match: Number(match), round: Number(round) };
  // A link that was cut short must not look like a cheating server.
  if (!dealer || !/^[0-9a-f]{128}$/.test(commitment + contribution)) return;
  const known = { commitment, contribution, dealer: dealer === "-" ? undefined : Number(dealer) };
  amend(which, { ...known, seats: undefined });
}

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
  ledger.update((deals) => {
    if (deals.some((deal) => same(deal, which)))
      return deals.map((deal) => (same(deal, which) ? { ...deal, ...changes } : deal));
    // Quick games must not push out a slow one's deal before it is judged.
    const waiting = deals.slice(0, 1 - DEALS_KEPT).filter(({ slow, verdict }) => slow && !verdict);
    return [...waiting.slice(-DEALS_KEPT), ...deals.slice(1 - DEALS_KEPT), { id, match, round, ...changes }];
  });
}

/** @param {View} view @returns {Which} */
const nextDeal = ({ id, match, round, phase }) =>
  phase === "match_over" ? { id, match: match + 1, round: 1 } : { id, match, round: round + 1 };

/** @param {View} ending */
const nextDealer = ({ result, dealer }) => (result?.winners.length === 1 ? result.winners[0] : dealer);

/**
 * A round that is dealt afresh takes the deal that was promised for the next.
 * @param {Which} which
 * @param {number} [redeals]
 */
function noteRedeals(which, redeals = 0) {
  const [{ redeals: known = 0 }, next] = [dealOf(which), dealOf({ ...which, round: which.round + 1 })];
  if (redeals === known) return;
  const none = { commitment: undefined, contribution: undefined, received: undefined };
  const { commitment, contribution, received } = redeals === known + 1 ? next : none;
  const dealer = dealOf(which).dealer ?? (which.round > 1 ? null : undefined);
  amend(which, { commitment, contribution, received, dealer, redeals, evidence: undefined });
  amend(next, none);
}

/** @param {View} view */
function notePromise(view) {
  const { commitment, phase, club } = view;
  if (!commitment) return;
  const next = dealOf(nextDeal(view));
  const dealer = phase === "round_over" ? nextDealer(view) : phase === "playing" ? null : undefined;
  if (!next.commitment) amend(next, { commitment, dealer, slow: club?.pace === "days" || undefined });
  else if (next.commitment !== commitment) amend(next, { changed: true });
  // A contribution leaves with its seat.
  if (view.seat === null) amend(next, { received: undefined });
}

/** @param {Which} which @param {View | null} ending */
function conclude(which, ending) {
  if (dealOf(which).verdict) return;
  if (ending) noteRedeals(which, ending.redeals);
  const [deal, next] = [dealOf(which), dealOf({ ...which, round: which.round + 1 })];
  const evidence = ending ? witness(deal.evidence ?? {}, ending) : deal.evidence;
  amend(deal, { verdict: judge({ ...deal, evidence }, ending), evidence: undefined });
  if (ending && next.dealer === null) amend(next, { dealer: nextDealer(ending) });
}

/** Every view passes through here before it is shown. @param {View} view */
export function noteView(view) {
  if (view.starter) noteRedeals(view, view.redeals);
  notePromise(view);
  const deal = dealOf(view);
  // A tournament reveals its own deals, and `duplicate.js` judges them by what is noted here.
  if (view.tournament) {
    if (view.seat !== null) amend(deal, { dealer: view.dealer, evidence: witness(deal.evidence ?? {}, view) });
    return;
  }
  if (!view.starter || deal.verdict) return;
  /** @param {(seat: import("../generated/view.js").Seat) => boolean} test */
  const seatsThat = (test) => view.seats.flatMap((seat, number) => (test(seat) ? [number] : []));
  const { seats: known = seatsThat(({ mine }) => mine), bots = seatsThat(({ kind }) => kind === "bot") } = deal;
  // A member's device may watch for a moment before it finds its seat.
  const seats = view.club && view.seat !== null ? [view.seat] : known;
  amend(deal, { seats, bots, evidence: witness(deal.evidence ?? {}, view) });
  if (view.phase !== "playing" && deal.dealer !== null) conclude(view, view);
}

/**
 * Judges the rounds whose end this browser missed.
 * @param {View} view @param {(which: Which) => Promise<View>} finishedRound
 */
export async function catchUp(view, finishedRound) {
  for (const deal of dealsAt(view.id)) {
    const ended = (deal.match - view.match || deal.round - view.round + Number(view.phase === "playing")) <= 0;
    // Another of a member's devices may have played the round to which this one contributed.
    const ours = deal.evidence || (view.club && deal.contribution && view.seat !== null);
    if (!ended || !ours || deal.verdict) continue;
    if (!deal.seats && !deal.evidence) amend(deal, { seats: [Number(view.seat)] });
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
  // At a club's table, another of the member's devices may have been first.
  if (answer.club && answer.club.contribution !== dealOf(nextDeal(before)).contribution) return;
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

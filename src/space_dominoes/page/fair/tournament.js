// The check of a tournament's deals. The ledger keeps them under the tournament's id, with the stage as the match.
import { misplaced } from "./evidence.js";
import { amend, dealOf, randomnessFor } from "./ledger.js";
import { sha256 } from "./sha256.js";
import { firstDealer, shuffle } from "./verdict.js";

/**
 * @typedef {import("../generated/view.js").TournamentView} TournamentView
 * @typedef {import("../generated/view.js").DealView} DealView
 * @typedef {import("./verdict.js").Deal} Deal
 */

/** @param {string} id @param {number} stage @param {number} deal */
export const tournamentDeal = (id, stage, deal) => dealOf({ id, match: stage, round: deal });

/**
 * Notes what the next stage is committed to, and whether our randomness is in it.
 * @param {TournamentView} view @returns {Deal | null} That stage's first deal.
 */
export function noteStage({ id, stage, commitment, contribution }) {
  if (!commitment) return null;
  const next = tournamentDeal(id, stage + 1, 1);
  if (!next.commitment) amend(next, { commitment, contribution: randomnessFor(id, commitment) });
  else if (next.commitment !== commitment) amend(next, { changed: true });
  // The entrant's other device may have given its own since.
  if (next.received || contribution === next.contribution)
    amend(next, { received: contribution === next.contribution });
  return dealOf(next);
}

/**
 * Each deal's secret is the hash of the next one's, so the stage's commitment fixes them all.
 * @param {Deal} promised @param {Deal | undefined} seen At this device's table.
 * @param {DealView} released @param {TournamentView} view @returns {import("./verdict.js").Verdict}
 */
function judge(promised, seen, { deal, deck, proof, tables }, { entrant }) {
  const { secret, contributions } = proof;
  /** @type {(state: "fair" | "unchecked" | "failed", why: string, cards?: string[]) => import("./verdict.js").Verdict} */
  const verdict = (state, why, cards) => ({ state, why, secret, cards });
  if (!promised.commitment) return verdict("unchecked", "late");
  const sealed = Array.from({ length: deal }).reduce((/** @type {string} */ link) => sha256(link), secret);
  if (promised.changed || sealed !== promised.commitment) return verdict("failed", "secret");
  const key = `deal:${secret}:${contributions.join(",")}`;
  const shuffled = shuffle(key);
  const cards = [...misplaced(seen?.evidence ?? {}, shuffled), ...shuffled.filter((card, at) => card !== deck[at])];
  if (cards.length) return verdict("failed", "cards", [...new Set(cards)]);
  for (const { id, dealer, names } of tables) {
    const shown = (id === seen?.id ? seen.dealer : null) ?? dealer;
    if (dealer !== firstDealer(key, names.length) || shown !== dealer) return verdict("failed", "dealer");
  }
  if (contributions.includes(`${promised.contribution}`)) return verdict("fair", "fair");
  return promised.received && entrant !== null ? verdict("failed", "dropped") : verdict("unchecked", "absent");
}

/** @param {DealView} released @param {TournamentView} view @returns {Deal} */
export function checkDeal(released, view) {
  const { stage, deal, tables } = released;
  const table = tables.find(({ entrants }) => view.entrant !== null && entrants.includes(view.entrant));
  const [promised, seen] = [
    tournamentDeal(view.id, stage, 1),
    table && dealOf({ id: table.id, match: 1, round: deal }),
  ];
  const { commitment, contribution } = promised;
  const which = tournamentDeal(view.id, stage, deal);
  if (!which.verdict) amend(which, { commitment, contribution, verdict: judge(promised, seen, released, view) });
  return dealOf(which);
}

// A person's rating, on the scale of the opponents' own: 400 points more means ten wins for each loss.
//
// Every possible rating has a likelihood. A match weighs each by how well it explains the result, and the
// likelihoods spread a little between matches, because people get better. `benchmarks/rating.py` tests this.

const STEP = 20;
const RATINGS = Array.from({ length: 2800 / STEP }, (_, nth) => nth * STEP);
const FIRST_GUESS = { rating: 800, doubt: 450 };
/** The share of each likelihood that moves one step up, and as much down, after each match. */
const DRIFT = 0.25;
/** With more doubt than this, a rating is shown with it. */
const YOUNG = 75;
/** Over this many matches the drift is as wide as the first guess, so older ones say nothing more. */
const MATCHES_WEIGHED = 1000;

/** @typedef {{rating: number, doubt: number, young: boolean}} Estimate `doubt` is a standard deviation. */

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} likelihoods They sum to 1. @returns {Estimate} */
function estimate(likelihoods) {
  const rating = sum(likelihoods.map((share, at) => share * RATINGS[at]));
  const doubt = Math.sqrt(sum(likelihoods.map((share, at) => share * (RATINGS[at] - rating) ** 2)));
  return { rating: Math.round(rating), doubt: Math.round(doubt / 10) * 10, young: doubt > YOUNG };
}

/**
 * The rating after each of the latest rated matches.
 * @template {{level: string, won: boolean, rated: boolean}} Duel
 * @param {Duel[]} duels Oldest first. @param {Record<string, number>} opponents Their ratings.
 * @returns {(Duel & Estimate)[]}
 */
export function ratingHistory(duels, opponents) {
  let likelihoods = RATINGS.map((rating) => Math.exp(-(((rating - FIRST_GUESS.rating) / FIRST_GUESS.doubt) ** 2) / 2));
  /** The chance of beating each opponent, at every rating. */
  const chances = new Map(
    Object.entries(opponents).map(([level, other]) => [
      level,
      RATINGS.map((own) => 1 / (1 + 10 ** ((other - own) / 400))),
    ]),
  );
  return duels
    .filter(({ rated, level }) => rated && chances.has(level))
    .slice(-MATCHES_WEIGHED)
    .map((duel) => {
      const wins = /** @type {number[]} */ (chances.get(duel.level));
      const weighed = likelihoods.map((own, at, all) => {
        const spread = own + DRIFT * (all[Math.max(at - 1, 0)] + all[Math.min(at + 1, all.length - 1)] - 2 * own);
        return spread * (duel.won ? wins[at] : 1 - wins[at]);
      });
      const total = sum(weighed);
      likelihoods = weighed.map((share) => share / total);
      return { ...duel, ...estimate(likelihoods) };
    });
}

/** "1240", or "1240 ± 110" while it is young. @param {Estimate} estimate */
export const sayRating = ({ rating, doubt, young }) => (young ? `${rating} ± ${doubt}` : `${rating}`);

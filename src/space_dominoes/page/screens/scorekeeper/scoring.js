// Who won a round, who pays whom, and where the match stands. Tested against `rules/`.

/**
 * @typedef {object} Entry The end of one round, as the players entered it.
 * @property {number | string} [id]
 * @property {number | null} out The seat that went out, or null for a blocked round.
 * @property {number[]} dots The dots left in each hand.
 * @property {string[][]} cards The cards left in each hand, where they were tapped in.
 *
 * @typedef {object} Sheet One match.
 * @property {number} id When it began.
 * @property {string[]} names
 * @property {number} dealer Who dealt the first round.
 * @property {number} target The score that two players play to.
 * @property {number | null} [tallyTarget] The tally that three or more play to, as a house rule.
 * @property {number | null} rounds The rounds that three or more agreed on.
 * @property {boolean} stopped Whether three or more have stopped playing.
 * @property {Entry[]} entries
 *
 * @typedef {{payer: number, payee: number, points: number}} Payment
 * @typedef {{winners: number[], payments: Payment[], points: number[]}} Settlement
 * @typedef {Settlement & {gains: number[], scores: number[]}} Line
 * @typedef {{lines: Line[], scores: number[], dealer: number, over: boolean, leaders: number[]}} Standing
 */

/** @type {(values: number[], wanted: number) => number[]} */
const seatsWith = (values, wanted) => values.flatMap((value, seat) => (value === wanted ? [seat] : []));

/**
 * Each winner takes the difference between the two hands from each player who did not win.
 * @param {Entry} entry
 * @returns {Settlement}
 */
export function settlementOf({ out, dots }) {
  const winners = out === null ? seatsWith(dots, Math.min(...dots)) : [out];
  const payments = winners.flatMap((payee) =>
    dots.flatMap((held, payer) => (winners.includes(payer) ? [] : [{ payer, payee, points: held - dots[payee] }])),
  );
  const points = dots.map(() => 0);
  for (const payment of payments) {
    points[payment.payer] -= payment.points;
    points[payment.payee] += payment.points;
  }
  return { winners, payments, points };
}

/** @param {Sheet} sheet */
export const targetOf = ({ names, target, tallyTarget }) => (names.length === 2 ? target : (tallyTarget ?? null));

/**
 * A correction can end a match sooner than it ended at the table; later entries then have no line.
 * @param {Sheet} sheet
 * @returns {Standing}
 */
export function standing(sheet) {
  const duel = sheet.names.length === 2;
  /** @type {Line[]} */
  const lines = [];
  let scores = sheet.names.map(() => 0);
  let dealer = sheet.dealer;
  const decided = () =>
    Math.max(...scores) >= (targetOf(sheet) ?? Infinity) || (!duel && lines.length === sheet.rounds);
  for (const entry of sheet.entries) {
    if (decided()) break;
    const settlement = settlementOf(entry);
    const gains = settlement.points.map((points) => (duel ? Math.max(points, 0) : points));
    scores = scores.map((score, seat) => score + gains[seat]);
    if (settlement.winners.length === 1) [dealer] = settlement.winners;
    lines.push({ ...settlement, gains, scores });
  }
  return { lines, scores, dealer, over: decided() || sheet.stopped, leaders: seatsWith(scores, Math.max(...scores)) };
}

// The calls for records and reviews. `docs/programmers/coach.md` describes a review.
import { pause } from "../device/settings.js";
import { recordOf } from "../hosts/tables.js";
import { failedWith, request } from "../hosts/transport.js";

/**
 * @typedef {{how: "out" | "blocked", winners: number[], points: number[]}} Result
 * @typedef {{code: string, params: Record<string, unknown>}} Reason
 *
 * @typedef {object} Replay
 * @property {string[]} names
 * @property {(string | null)[]} levels
 * @property {number[] | null} winners Of the match, if it is over.
 * @property {{number: number, code: string, result: Result | null, bot_played: (string | null)[]}[]} rounds
 *
 * @typedef {object} Step The round after `seat` made `move` and took `card`.
 * @property {number | null} seat
 * @property {string | null} move
 * @property {string | null} card
 * @property {string[][]} hands
 * @property {import("../generated/view.js").View} position
 *
 * @typedef {object} Round
 * @property {number} players
 * @property {Result | null} result
 * @property {{deck: string[], dealer: number, moves: string[]}} setup And each of the rules, as a table's term.
 * @property {Step[]} steps
 *
 * @typedef {object} Decision
 * @property {number} step
 * @property {number} seat
 * @property {string[]} played
 * @property {string[]} best
 * @property {number} given_up
 * @property {boolean} exact
 * @property {"best" | "close" | "inaccuracy" | "mistake" | "blunder"} verdict
 * @property {Reason[]} reasons
 *
 * @typedef {Record<"points" | "order" | "luck" | "rest" | "skill" | "given_up" | "decisions" | "mistakes", number>} Account
 *
 * @typedef {object} Summary
 * @property {number | null} grade
 * @property {string} headline
 * @property {{kind: "thrown" | "slip" | "card" | "deal", step: number, seat: number, points: number} | null} turning_point
 * @property {{kind: "run" | "draw" | "choice", step: number, cards: number} | null} good_move
 * @property {{topic: string, steps: number[], given_up: number}[]} lessons The costliest first, as are their steps.
 *
 * @typedef {object} Review
 * @property {number[][]} expected
 * @property {Decision[]} decisions
 * @property {{step: number, seat: number, card: string | null, luck: number}[]} chances
 * @property {Account[]} seats
 * @property {Summary[]} summaries By seat.
 */

const ASK_AGAIN_MS = 400;
const BUSY_MS = 3000;

/** @param {Blob} record @returns {Promise<Replay>} */
export const readRecord = (record) => request("POST", "api/_page/replay", { body: record });

/** The finished rounds of a table's match. @param {string} id @param {number} match */
export const replayOfTable = async (id, match) => readRecord(new Blob([await recordOf(id, match)]));

/**
 * @param {string} day
 * @returns {Promise<{par: number, par_code: string, setup: Round["setup"]}>}
 */
export const fetchDailyDeal = (day) => request("GET", `api/_page/daily?date=${encodeURIComponent(day)}`);

/** @param {string} code @returns {Promise<Round>} */
export const fetchRound = (code) => request("GET", `api/_page/rounds/${encodeURIComponent(code)}`);

/**
 * Waits for the coach, however busy, until `signal` aborts.
 * @param {string} code @param {AbortSignal} signal @param {(share: number) => void} [onProgress]
 * @returns {Promise<Review>}
 */
export async function fetchReview(code, signal, onProgress) {
  for (;;) {
    const answer = await request("GET", `api/_page/rounds/${encodeURIComponent(code)}/review`).catch((error) => {
      if (!failedWith(error, "coach_busy") && !failedWith(error, "rate_limited")) throw error;
    });
    if (answer?.decisions) return answer;
    if (answer?.total) onProgress?.(answer.done / answer.total);
    await pause(answer ? ASK_AGAIN_MS : BUSY_MS);
    signal.throwIfAborted();
  }
}

// What the parts of the review screen share.
import { h } from "../../ui/dom.js";
import { say } from "../../ui/words.js";

/**
 * @typedef {object} Study
 * @property {import("../../history/requests.js").Round} round
 * @property {import("../../history/requests.js").Review | null} review Null until the coach is done.
 * @property {string[]} names
 * @property {number} seat
 * @property {number} step
 * @property {boolean} allHands
 * @property {"best" | "played"} turn Which turn of a decision the board offers to step through.
 *
 * @typedef {(changes: Partial<Study>) => void} Change
 */

const SIGNS = { best: "✓", close: "≈", inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * With hands hidden, another seat's cards and what it could have done with them stay hidden too.
 * @param {Study} study @param {number | null} seat
 */
export const sees = ({ allHands, seat: own }, seat) => allHands || seat === own;

/** @param {import("../../history/requests.js").Decision} decision */
export const isSlip = ({ verdict }) => verdict !== "best" && verdict !== "close";

/**
 * Every mistake of the seat that the round is seen from, in the order of play.
 * @param {Study} study
 */
export const slipsOf = ({ review, seat }) =>
  (review?.decisions ?? []).filter((decision) => decision.seat === seat && isSlip(decision));

/** @param {Study} study */
export const nextSlip = (study) => slipsOf(study).find(({ step }) => step > study.step);

/**
 * What was given up, in whole points and never as none.
 * @param {number} points
 */
export const sayPoints = (points) => say("review.points", { count: Math.max(1, Math.round(points)) });

/** @param {Study} study */
export const decisionNow = (study) =>
  study.review?.decisions.find(({ step, seat }) => step === study.step && sees(study, seat));

/** @param {import("../../history/requests.js").Decision} decision */
export const verdictSign = ({ verdict }) =>
  h("span", { class: `verdict-sign ${verdict}`, "aria-hidden": true }, SIGNS[verdict]);

// What the parts of the review screen share.
import { h } from "../core/dom.js";

/**
 * @typedef {object} Study
 * @property {import("../past/requests.js").Round} round
 * @property {import("../past/requests.js").Review | null} review Null until the coach is done.
 * @property {string[]} names
 * @property {number} seat
 * @property {number} step
 * @property {boolean} allHands
 * @property {"best" | "played"} ghosts Which turn of a decision lies on the chain.
 *
 * @typedef {(changes: Partial<Study>) => void} Change
 */

const EXAMPLES = 3;
const SIGNS = { best: "✓", close: "≈", inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * With hands hidden, another seat's cards and what it could have done with them stay hidden too.
 * @param {Study} study @param {number | null} seat
 */
export const sees = ({ allHands, seat: own }, seat) => allHands || seat === own;

/** @param {import("../past/requests.js").Decision} decision */
export const isSlip = ({ verdict }) => verdict !== "best" && verdict !== "close";

/** A habit is shown by its costliest slips, not by all of them. @param {Study} study @param {number} seat */
const examplesOf = ({ review }, seat) =>
  (review?.summaries[seat].lessons ?? []).flatMap(({ steps }) => steps.slice(0, EXAMPLES));

/** The examples of the seat that the round is seen from, costliest first. @param {Study} study */
export const slipsOf = (study) =>
  (study.review?.decisions ?? [])
    .filter(({ step }) => examplesOf(study, study.seat).includes(step))
    .sort((a, b) => b.given_up - a.given_up);

/** @param {Study} study */
export const nextSlip = (study) =>
  study.review?.decisions.find(
    ({ step, seat }) => step > study.step && sees(study, seat) && examplesOf(study, seat).includes(step),
  );

/** @param {Study} study */
export const decisionNow = (study) =>
  study.review?.decisions.find(({ step, seat }) => step === study.step && sees(study, seat));

/** @param {import("../past/requests.js").Decision} decision */
export const verdictSign = ({ verdict }) =>
  h("span", { class: `verdict-sign ${verdict}`, "aria-hidden": true }, SIGNS[verdict]);

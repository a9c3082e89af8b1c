// All that a board shows, apart from the DOM, and what follows from it.
import { say } from "../ui/words.js";
import { cardOf } from "./card.js";
import { isDouble, linksOnto, turnsOf } from "./draft.js";

/**
 * @typedef {import("./draft.js").Drafted} Drafted
 * @typedef {string | (() => string)} Text A function is asked again at each drawing, and so follows the language.
 *
 * @typedef {object} State
 * @property {import("./draft.js").Position} position
 * @property {string[]} draft The moves of this turn that the position does not have yet.
 * @property {boolean} sent The draft has been handed over, and can no longer change.
 * @property {string | null} chosen The card that has been picked up.
 * @property {string[]} plan A turn that is suggested, from the position on.
 * @property {string[]} names By seat. With none, the other players' turns are not listed.
 * @property {string} advice Replaces the usual prompt.
 * @property {Text} said Replaces the advice, until the position or the draft changes.
 * @property {string} refusal Replaces them all, until anything changes.
 */

/** @type {State} */
export const EMPTY = {
  position: { starter: "000", history: [], hand: [], legal: [], stock_size: 0 },
  draft: [],
  sent: false,
  chosen: null,
  plan: [],
  names: [],
  advice: "",
  said: "",
  refusal: "",
};

/** The setting that leaves a player with the bare deck. The stylesheet hides the aids by the same attribute. */
export const aidsAreOn = () => document.documentElement.dataset.aids !== "off";

/** @param {Text} text */
export const textOf = (text) => (typeof text === "string" ? text : text());

/**
 * What is left of the plan, for as long as the draft follows it.
 * @param {State} state
 */
export const planAhead = ({ plan, draft }) =>
  draft.every((move, nth) => move === plan[nth]) ? plan.slice(draft.length) : [];

/**
 * The links to show beside the ends: those of the card picked up, or else the plan's next.
 * @param {State} state
 * @param {Drafted} now
 */
export function placesOf(state, { legal }) {
  const [next] = planAhead(state);
  return legal.filter((move) => cardOf(move) && (state.chosen ? cardOf(move) === state.chosen : move === next));
}

/**
 * The links that other cards could make after the one picked up: after its doubles or, if it has no place yet, as it
 * is turned. Nothing follows a card that can only end the turn.
 * @param {State} state
 * @param {Drafted} now
 * @param {string} turned Its digits, from the top.
 */
export function followersOf(state, now, turned) {
  const places = placesOf(state, now);
  const readings = places.length ? places.filter(isDouble).map((link) => link.slice(2)) : [turned];
  const others = now.hand.filter((card) => card !== state.chosen);
  const links = readings.flatMap((digits) => others.flatMap((card) => linksOnto(digits, card)));
  return places.length ? links : links.filter(isDouble);
}

/**
 * The other players' turns since this seat's last.
 * @param {State} state
 */
export function recentTurns({ position: { history, seat, turn, players = 2 }, names }) {
  const turns = names.length ? turnsOf(history) : [];
  if (turn === seat && turns.at(-1)?.seat === seat) turns.pop();
  return turns.slice(turns.findLastIndex((each) => each.seat === seat) + 1).slice(1 - Math.max(players, 3));
}

/**
 * @param {State} state
 * @param {Drafted} now
 */
export function promptOf(state, now) {
  const { position, draft, sent, chosen, plan, advice, said, refusal } = state;
  const [next] = planAhead(state);
  if (refusal) return refusal;
  if (chosen) {
    const places = placesOf(state, now);
    if (!places.length) return say("board.no_place");
    return say(
      aidsAreOn() && followersOf(state, now, chosen).length ? "board.choose_place_or_follow" : "board.choose_place",
    );
  }
  if (textOf(said)) return textOf(said);
  if (sent || !now.legal.length || (advice && !draft.length)) return advice;
  if (next && cardOf(next))
    return say("board.plan_step", { step: draft.length + 1, steps: plan.filter(cardOf).length });
  if (next === "stop") return say("board.plan_stop");
  const stuck = !now.legal.some(cardOf);
  if (stuck && (aidsAreOn() || now.legal[0] === "pass")) return say(`board.must_${now.legal[0]}`);
  if (draft.length) return say("board.drafting");
  return say(position.linked ? "board.link_again" : "board.choose_card");
}

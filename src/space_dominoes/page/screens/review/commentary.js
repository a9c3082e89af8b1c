// What the coach says about one step: what has just happened, and the decision that comes next.
import { spell } from "../../board/card.js";
import { turnPicture } from "../../board/figures.js";
import { sayMove } from "../../board/speech.js";
import { sayReasons } from "../../table/hint/speech.js";
import { h } from "../../ui/dom.js";
import { say, sayList, signed } from "../../ui/words.js";
import { decisionNow, isSlip, sees, verdictSign } from "./study.js";

/** @typedef {import("./study.js").Study} Study */

/** Less luck than this is not worth a remark. */
const NOTABLE_LUCK = { card: 0.5, deal: 2 };

/** @param {Study} study */
function sayLuck(study) {
  const mover = study.round.steps[study.step].seat ?? study.seat;
  const chance = study.review?.chances.find(({ step, seat }) => step === study.step && seat === mover);
  const source = chance?.card ? "card" : "deal";
  if (!chance || !sees(study, mover) || Math.abs(chance.luck) < NOTABLE_LUCK[source]) return "";
  return say(`review.${chance.luck > 0 ? "lucky" : "unlucky"}.${source}`, { points: signed(chance.luck, 1) });
}

/** @param {import("../../history/requests.js").Result} result @param {string[]} names */
function sayEnding({ how, winners }, names) {
  if (winners.length === names.length) return say("review.ending.tie");
  return say(`review.ending.${how}`, { names: sayList(winners.map((seat) => names[seat])) });
}

/** @param {Study} study */
export function sayStep(study) {
  const { names, round, step } = study;
  const { seat, move, card, position } = round.steps[step];
  return [
    seat === null || move === null ? say("review.dealt") : sayMove(names[seat], move),
    card && sees(study, seat) && say("review.took", { card: spell(card) }),
    sayLuck(study),
    position.result && sayEnding(position.result, names),
    !round.result && step === round.steps.length - 1 && say("review.unfinished"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {import("../../history/requests.js").Decision} decision */
function sayCost(decision) {
  const points = decision.given_up.toFixed(1);
  if (decision.verdict === "close") return say("review.too_close");
  return isSlip(decision) ? say(decision.exact ? "review.cost.exact" : "review.cost", { points }) : "";
}

/** @param {Study} study @param {import("./study.js").Change} change */
export function drawDecision(study, change) {
  const decision = decisionNow(study);
  if (!decision) return null;
  /** @param {"played" | "best"} turn @param {string} label */
  const button = (turn, label) =>
    h(
      "button",
      {
        id: `turn-${turn}`,
        class: "turn-choice",
        "aria-pressed": study.turn === turn,
        onclick: () => change({ turn }),
      },
      h("span", { class: "small" }, say(label)),
      turnPicture(decision[turn]),
    );
  const turns =
    `${decision.played}` === `${decision.best}`
      ? button("best", "review.played")
      : [button("played", "review.played"), button("best", isSlip(decision) ? "review.better" : "review.also_good")];
  return h(
    "div",
    { class: "decision", "data-verdict": decision.verdict },
    h(
      "h2",
      {},
      verdictSign(decision),
      " ",
      `${study.names[decision.seat]}: ${say(`coach.verdict.${decision.verdict}`)}`,
    ),
    h("p", {}, sayCost(decision)),
    decision.exact && h("p", { class: "exact" }, say("review.exact")),
    h("div", { class: "turn-choices" }, turns),
    h("p", { class: "reasons muted small" }, sayReasons(decision.reasons)),
  );
}

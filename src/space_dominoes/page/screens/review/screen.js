// The review of one round. Stepping through it works at once; the coach's part appears when it is ready.
import { sayTurn } from "../../board/speech.js";
import { noteReview } from "../../device/matches.js";
import { siblingsOf } from "../../device/siblings.js";
import { fitted, namesOf, routeTo, sayAgainst } from "../../history/address.js";
import { fetchReview, fetchRound } from "../../history/requests.js";
import { actionButton } from "../../ui/controls.js";
import { fill, h, prefersStillness, set } from "../../ui/dom.js";
import { choice, field, select } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/notices.js";
import { say, sayError } from "../../ui/words.js";
import { drawAccount, drawChart, drawSlips, sayHeadline, sayOutcome } from "./account.js";
import { drawDecision, sayStep } from "./commentary.js";
import { drawOpening } from "./opening.js";
import { playAgain } from "./replay.js";
import { drawSharing } from "./sharing.js";
import { decisionNow, isSlip, nextSlip } from "./study.js";
import { createViewer } from "./viewer.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
/** Safari refuses to change the address more often than this. */
const ADDRESS_MS = 350;

/**
 * @param {HTMLElement} root
 * @param {import("../../ui/visit.js").Visit} visit
 * @param {import("../../history/address.js").Address} link
 */
export async function showReview(root, { signal, tools }, link) {
  const round = await fetchRound(link.code);
  if (signal.aborted) return;
  const { code, players, seat, step } = fitted(link, round);
  /** @type {import("./study.js").Study} */
  const study = { round, review: null, names: [], seat, step, allHands: false, turn: "best" };
  const address = () => ({ code, players, seat: study.seat, step: study.step, against: link.against });
  const [heading, opening, options, chart, account, slips, sharing] = [
    "heading",
    "panel opening",
    "options",
    "panel chart",
    "panel account",
    "panel costly",
    "row sharing",
  ].map((name) => h("div", { class: name }));
  const commentary = h("div", { class: "panel commentary", tabindex: -1 });
  const numbers = h("details", { class: "numbers" });
  const progress = h("progress", { max: 1 });
  let viewer = createViewer(study, change);
  /** @type {unknown} */
  let failure;
  let addressTimer = 0;

  /** @param {Partial<import("./study.js").Study>} changes */
  function change(changes) {
    const [before, focused] = [study.step, document.activeElement?.id];
    Object.assign(study, { turn: "best" }, changes);
    study.step = Math.max(0, Math.min(study.step, round.steps.length - 1));
    if ("seat" in changes) drawJudgement();
    drawStep();
    if (focused) (document.getElementById(focused) ?? commentary).focus({ preventScroll: true });
    if (study.step !== before) announceStep();
    clearTimeout(addressTimer);
    // A link that has just been followed changes the address before this visit hears of it.
    const { href } = location;
    const keepAddress = () =>
      signal.aborted || location.href !== href || history.replaceState(null, "", routeTo(address()));
    addressTimer = setTimeout(keepAddress, ADDRESS_MS);
  }

  function announceStep() {
    announce(sayStep(study));
    const decision = decisionNow(study);
    if (decision && isSlip(decision))
      announce(`${say(`coach.verdict.${decision.verdict}`)}. ${say("review.better")}: ${sayTurn(decision.best)}`);
  }

  /** @param {number} to */
  function visitSlip(to) {
    change({ step: to });
    commentary.scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth", block: "nearest" });
    commentary.focus({ preventScroll: true });
  }

  function drawStep() {
    viewer.draw();
    const { position } = round.steps[study.step];
    const retry = !position.result && actionButton(say("review.retry"), () => playAgain(address(), round, "retry"));
    const slip = nextSlip(study);
    const skip =
      slip &&
      h(
        "button",
        { id: "next-slip", class: "button", onclick: () => change({ step: slip.step }) },
        say("review.next_slip"),
      );
    const happened = h("p", { class: "happened" }, sayStep(study));
    fill(
      commentary,
      happened,
      drawDecision(study, change),
      h("p", { class: "row" }, retry && set(retry, { id: "retry" }), skip),
    );
    set(fill(chart, study.review && drawChart(study, study.review, change)), { hidden: !study.review });
  }

  function drawStatus() {
    if (study.review) return sayHeadline(study, study.review);
    if (failure)
      return [sayError(failure), " ", h("button", { class: "text-button", onclick: judge }, say("app.retry"))];
    return round.result ? h("label", {}, say("review.thinking"), progress) : say("review.not_judged");
  }

  function drawJudgement() {
    const { review, names } = study;
    const kicker = h("span", { class: "kicker" }, say("review.kicker", { name: names[study.seat] }), " ");
    const against = link.against && study.seat === seat && h("p", { class: "against" }, sayAgainst(link.against));
    fill(heading, h("h1", {}, kicker, sayOutcome(study)), against, h("p", { class: "cause" }, drawStatus()));
    set(fill(opening, review && drawOpening(study, review.summaries[study.seat], visitSlip)), {
      hidden: !review?.summaries[study.seat].grade,
    });
    numbers.hidden = !review;
    set(fill(account, review && drawAccount(study, review)), { hidden: !review });
    set(fill(slips, review && drawSlips(study, review, visitSlip)), { hidden: !review });
  }

  function drawAll() {
    study.names = namesOf(players);
    viewer.destroy();
    viewer = createViewer(study, change);
    fill(tools, drawSiblings(address));
    fill(options, drawOptions(study, change));
    fill(sharing, drawSharing(address, round));
    fill(
      numbers,
      h("summary", { class: "button" }, icon("chart"), say("review.numbers")),
      h("div", {}, chart, account, slips),
    );
    const stage = h("div", { class: "stage" }, viewer.element, commentary);
    fill(root, h("div", { class: "review" }, heading, opening, stage, options, numbers, sharing));
    drawJudgement();
    drawStep();
  }

  async function judge() {
    failure = undefined;
    drawJudgement();
    try {
      study.review = await fetchReview(code, signal, (share) => (progress.value = share));
      noteReview(code, study.review);
      announce(`${sayOutcome(study)}. ${sayHeadline(study, study.review)}`);
    } catch (error) {
      failure = error;
    }
    if (!signal.aborted) change({ seat: study.seat });
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, altKey, metaKey }) {
    const busy = altKey || metaKey || /** @type {Element} */ (target).closest("input, select, dialog, .board");
    if (STEPS[key] && !busy) change({ step: study.step + STEPS[key] });
  }

  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => viewer.destroy());
  drawAll();
  if (round.result) judge();
  return drawAll;
}

/** @param {import("./study.js").Study} study @param {import("./study.js").Change} change */
function drawOptions({ names, seat, allHands }, change) {
  /** @type {[boolean, string][]} */
  const hands = [
    [false, say("review.hands.hidden")],
    [true, say("review.hands.shown")],
  ];
  const sides = select(
    names.map((name, at) => [at, name]),
    seat,
    (chosen) => change({ seat: chosen }),
  );
  return [
    field(say("review.side"), sides),
    choice(say("review.hands"), hands, allHands, (shown) => change({ allHands: shown })),
  ];
}

/** The way back, and to the match's other rounds. @param {() => import("../../history/address.js").Address} address */
function drawSiblings(address) {
  const { code } = address();
  const siblings = siblingsOf(code);
  if (!siblings) return null;
  const { codes, back } = siblings;
  /** @type {[string, string][]} */
  const rounds = codes.map((each, index) => [each, say("review.round", { number: index + 1 })]);
  const picker = select(rounds, code, (chosen) => location.replace(routeTo({ ...address(), code: chosen, step: 0 })));
  return [
    h("a", { class: "button quiet back", href: back }, icon("previous"), say("review.back")),
    codes.length > 1 && set(picker, { class: "round-picker", "aria-label": say("review.rounds") }),
  ];
}

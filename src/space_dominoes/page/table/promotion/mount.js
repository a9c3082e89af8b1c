// The end of a match against the ladder: the new rating and, after a win, the next opponent.
import { ladder } from "../../device/progress.js";
import { settings } from "../../device/settings.js";
import { rungs } from "../../history/ladder.js";
import { ratingHistory, sayRating } from "../../history/rating.js";
import { refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { face } from "../../ui/faces.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { options } from "../../ui/options.js";
import { say, signed } from "../../ui/words.js";
import { duelButton } from "../start/duel.js";

/** @typedef {import("../../device/progress.js").Duel} Duel */

/** Below this rung, a person can win without ever drawing by choice. */
const NEEDS_DRAWING = "skilled";
/** With more doubt than this, a change says more about the guess than about the player. */
const WILD_DOUBT = 170;

/** @param {import("../page.js").Table} table */
export async function mount(table) {
  await Promise.all([loadWords("ladder", "home"), loadStyles("table/promotion/promotion.css")]);
  const element = h("div", { class: "promotion" });

  function draw() {
    const { id, match, winners } = table.view();
    const duel = winners && ladder.read().find((each) => each.id === `${id}/${match}`);
    element.hidden = !duel;
    refill(element, duel && [duel.won ? drawNext(duel) : drawAdvice(duel), drawRating(duel)]);
  }

  table.slots.standing.append(element);
  ladder.watch(draw, table.signal);
  table.onView(draw);
}

/** @param {Duel} duel */
function drawNext({ level }) {
  const next = rungs()[rungs().indexOf(level) + 1];
  if (!next) return h("p", { class: "good" }, say("ladder.conquered"));
  const name = say(`level.${next}`);
  return h(
    "div",
    { class: "next-rung" },
    face(next),
    h("p", { class: "small" }, h("b", {}, say("ladder.next", { name })), " ", say(`ladder.line.${next}`)),
    duelButton(next, { id: "next-opponent", class: "button primary" }, say("ladder.play", { name })),
  );
}

/** @param {Duel} duel */
const drawAdvice = ({ level }) =>
  rungs().indexOf(level) >= rungs().indexOf(NEEDS_DRAWING) &&
  !settings().knowsDrawing &&
  h("p", { class: "small" }, say("ladder.advice"), " ", h("a", { href: "#/drawing" }, say("ladder.learn")));

/** @param {Duel} duel */
function drawRating({ id, rated }) {
  const history = ratingHistory(ladder.read(), options.ladder);
  const at = history.findIndex((each) => each.id === id);
  if (at < 0) return !rated && h("p", { class: "muted small" }, say("rating.unrated"));
  const change = at > 0 && history[at].doubt <= WILD_DOUBT && history[at].rating - history[at - 1].rating;
  return h(
    "p",
    { class: "small new-rating" },
    h("a", { href: "#/ladder" }, say("rating.title")),
    " ",
    h("b", {}, sayRating(history[at])),
    " ",
    change !== false && h("b", { class: change < 0 ? "bad" : "good" }, `(${signed(change)})`),
  );
}

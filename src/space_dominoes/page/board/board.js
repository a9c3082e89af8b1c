// A position to play from: the chain, a line of advice, the stock and the hand. It knows no rules: it is handed
// the legal moves and the reasons why other cards do not fit, and calls back with the move that is chosen.
import { fill, h, set } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { settle } from "../core/presses.js";
import { playSound } from "../core/sound.js";
import { say, sayError } from "../core/words.js";
import { cardOf } from "./card.js";
import { createChain } from "./chain.js";
import { ARROWS, createHand } from "./hand.js";

/**
 * @typedef {object} Position The fields of a view that the board draws.
 * @property {string} starter
 * @property {[number, string][]} history
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {number} stock_size
 * @property {string} [id]
 * @property {number} [match]
 * @property {number} [round]
 * @property {number | null} [seat]
 * @property {boolean} [linked]
 * @property {{code: string, params: object} | null} [no_draw]
 * @property {Record<string, {code: string, params: object}>} [misfits]
 *
 * @typedef {object} Options
 * @property {(move: string) => void} onMove
 * @property {(tried: string) => string | null | undefined} [explain] Another reason against a card, or "draw".
 */

/** @param {Options} options */
export function createBoard({ onMove, explain }) {
  /** @type {Position} */
  let position = { starter: "000", history: [], hand: [], legal: [], stock_size: 0 };
  /** @type {string | null} */
  let chosen = null;
  /** @type {string[]} */
  let ghosts = [];
  let advice = "";
  let said = "";

  const chain = createChain({ onChoose: play });
  const hand = createHand({ onTap, onDrag, onDrop });
  const prompt = h("p", { class: "prompt" });
  const stock = h("button", { class: "button stock", "data-move": "draw", onclick: () => tryDraw() });
  const finish = h("button", { class: "button finish", onclick: () => play(finish.value) });
  const [corrections, actions] = [h("div"), h("div")];
  const element = h(
    "div",
    { class: "board", onkeydown },
    chain.element,
    prompt,
    hand.element,
    h("div", { class: "actions" }, corrections, h("div", {}, stock, finish), actions),
  );
  chain.element.addEventListener("click", ({ target }) => {
    if (chosen && !(/** @type {Element} */ (target).closest(".place, .ghost"))) choose(null);
  });

  /** @param {string | null} card */
  const linksOf = (card) => position.legal.filter((move) => card && cardOf(move) === card);

  /** @param {DOMRect} [source] */
  function draw(source) {
    const { id, match, round, starter, history, legal, seat } = position;
    const playable = new Set(legal.map(cardOf).filter(Boolean));
    element.classList.toggle("watching", seat === null);
    const planned = ghosts.map(cardOf).filter(Boolean);
    hand.show({
      cards: position.hand,
      whose: [id, match, round, starter, seat].join("/"),
      playable,
      chosen,
      active: legal.length > 0,
      planned,
    });
    drawActions(playable.size === 0);
    tell(chosen ? say("board.choose_place") : said || advice || usualAdvice(playable.size > 0));
    chain.show({ starter, moves: history.map(([, move]) => move), ghosts, choices: linksOf(chosen) }, source);
  }

  /** @param {boolean} stuck */
  function drawActions(stuck) {
    const { legal, stock_size: count } = position;
    const canDraw = legal.includes("draw");
    const ending = legal.find((move) => move === "stop" || move === "pass");
    fill(
      stock,
      h("span", { class: "pile", "data-empty": !count }, count),
      " ",
      h("span", {}, say(canDraw ? "board.draw" : "board.stock")),
    );
    set(stock, { "aria-disabled": !canDraw, title: say("board.stock_size", { count }) });
    stock.classList.toggle("primary", canDraw && (stuck || ghosts[0] === "draw"));
    if (!ending && document.activeElement === finish) hand.focus();
    set(fill(finish, ending && say(`board.${ending}`)), { hidden: !ending, value: ending, "data-move": ending });
    finish.classList.toggle("primary", stuck || ghosts[0] === ending);
  }

  /** @param {boolean} canLink */
  function usualAdvice(canLink) {
    if (canLink) return say(position.linked ? "board.link_again" : "board.choose_card");
    return position.legal.length ? say(`board.must_${position.legal[0]}`) : "";
  }

  /** @param {string} text */
  function tell(text, tone = "") {
    set(fill(prompt, h("span", {}, text)), { "data-tone": tone });
  }

  /** @param {string | null} card */
  function choose(card) {
    if (chain.element.contains(document.activeElement)) hand.focus();
    chosen = card;
    draw();
  }

  /** @param {string} tried @param {string} reason */
  function refuse(tried, reason) {
    const text = explain?.(tried) || reason;
    choose(null);
    tell(text, "refusal");
    announce(text);
    playSound("misfit");
  }

  /** @param {string} card @param {boolean} [byKeyboard] */
  function onTap(card, byKeyboard) {
    const misfit = position.misfits?.[card];
    if (!linksOf(card).length) return refuse(card, misfit ? sayError(misfit) : say("board.not_now"));
    choose(card === chosen ? null : card);
    if (!byKeyboard || !chosen) return;
    settle(chain.element);
    chain.places()[Math.max(linksOf(card).indexOf(ghosts[0]), 0)].focus();
  }

  /** @param {string} card @param {number} x @param {number} y */
  function onDrag(card, x, y) {
    const wanted = linksOf(card).length ? card : null;
    if (chosen !== wanted) choose(wanted);
    chain.hover(x, y);
  }

  /** @param {string} card @param {number} x @param {number} y */
  function onDrop(card, x, y) {
    const link = chain.hover(x, y);
    if (link) play(link);
    else if (card !== chosen) onTap(card);
  }

  function tryDraw() {
    const { legal, no_draw: why, stock_size: count } = position;
    if (legal.includes("draw")) return play("draw");
    refuse("draw", legal.length && why ? sayError(why) : say("board.stock_size", { count }));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key, target }) {
    const places = chain.places();
    const index = places.findIndex((place) => place === target);
    if (key === "Escape" && chosen) choose(null);
    else if (index >= 0 && ARROWS[key]) places.at((index + ARROWS[key]) % places.length)?.focus();
  }

  /** @param {string} move */
  function play(move) {
    if (!position.legal.includes(move)) return;
    [ghosts, said] = [[], ""];
    choose(null);
    settle(element);
    onMove(move);
  }

  return {
    element,
    /** Places for more buttons, before and after the stock. */
    corrections,
    actions,
    stock,
    sayEnds: chain.sayEnds,
    focus: hand.focus,
    /**
     * @param {Position} next
     * @param {{from?: Element, advice?: string}} [how] `from` is where another player's new card flies in from,
     *   and `advice` replaces the usual line above the hand.
     */
    show(next, how = {}) {
      const source = hand.buttonOf(cardOf(next.history.at(-1)?.[1] ?? ""))?.firstElementChild ?? how.from;
      const key = (/** @type {Position} */ { starter, history, hand: cards }) => `${starter}${history}${cards}`;
      if (key(next) !== key(position)) [ghosts, said] = [[], ""];
      position = next;
      if (!linksOf(chosen).length) chosen = null;
      advice = how.advice ?? "";
      draw(source?.getBoundingClientRect());
    },
    /** Shows moves to come, in order, until the position changes. @param {string[]} moves */
    ghosts(moves) {
      ghosts = moves;
      choose(null);
    },
    /** Replaces the line above the hand until the position changes. @param {string} text */
    say(text) {
      said = text;
      draw();
      announce(text);
    },
  };
}

/** @typedef {ReturnType<typeof createBoard>} Board */

// A position to play from: the chain, a line of advice, the stock and the hand. Gestures change its one state,
// `draw` shows that state, and a chosen move is called back.
import { fill, h, set } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { settle } from "../ui/presses.js";
import { playSound } from "../ui/sound.js";
import { say, sayError } from "../ui/words.js";
import { cardOf } from "./card.js";
import { createChain } from "./chain.js";
import { ARROWS, createHand } from "./hand.js";
import { EMPTY, linksOf, marksOf, promptOf, textOf } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 *
 * @typedef {object} Options
 * @property {(move: string) => void} onMove
 * @property {(tried: string) => string | null | undefined} [explain] Another reason against a card, or "draw".
 */

/** @param {Options} options */
export function createBoard({ onMove, explain }) {
  let state = EMPTY;
  const chain = createChain({ onChoose: play });
  const hand = createHand({ onTap, onDrag, onDrop });
  const prompt = h("p", { class: "prompt" });
  const stock = h("button", { class: "button stock", "data-move": "draw", onclick: tryDraw });
  const finish = h("button", { class: "button finish", onclick: () => play(finish.value) });
  const [corrections, actions] = [h("div"), h("div")];
  const buttons = h("div", { class: "actions" }, corrections, h("div", {}, stock, finish), actions);
  const element = h("div", { class: "board", onkeydown }, chain.element, prompt, hand.element, buttons);
  chain.element.addEventListener("click", ({ target }) => {
    if (state.chosen && !(/** @type {Element} */ (target).closest(".place, .ghost"))) update({ chosen: null });
  });

  /** @param {Partial<State>} changes @param {DOMRect} [source] Where a new card flies in from. */
  function update(changes, source) {
    if ("chosen" in changes && chain.element.contains(document.activeElement)) hand.focus();
    state = { ...state, refusal: "", ...changes };
    if (!linksOf(state.position, state.chosen).length) state.chosen = null;
    draw(state, source);
  }

  /** @param {State} state @param {DOMRect} [source] */
  function draw(state, source) {
    const { position, chosen, ghosts } = state;
    const { id, match, round, starter, history, legal, seat, stock_size: count } = position;
    element.classList.toggle("watching", seat === null);
    const whose = [id, match, round, starter, seat].join("/");
    hand.show({ cards: position.hand, whose, legal, chosen, planned: ghosts.map(cardOf).filter(Boolean) });

    const [canDraw, stuck] = [legal.includes("draw"), !legal.some(cardOf)];
    const label = h("span", { class: "stock-label" }, say(canDraw ? "board.draw" : "board.stock"));
    fill(stock, h("span", { class: "pile", "data-empty": !count }, count), " ", label);
    set(stock, { "aria-disabled": !canDraw, title: say("board.stock_size", { count }) });
    stock.classList.toggle("primary", canDraw && (stuck || ghosts[0] === "draw"));
    const ending = legal.find((move) => move === "stop" || move === "pass");
    if (!ending && document.activeElement === finish) hand.focus();
    set(fill(finish, ending && say(`board.${ending}`)), { hidden: !ending, value: ending, "data-move": ending });
    finish.classList.toggle("primary", stuck || ghosts[0] === ending);

    set(fill(prompt, h("span", {}, promptOf(state))), { "data-tone": state.refusal && "refusal" });
    const [moves, choices] = [history.map(([, move]) => move), linksOf(position, chosen)];
    chain.show({ starter, moves, ghosts, choices, marks: marksOf(state), playable: legal.includes(ghosts[0]) }, source);
  }

  /** @param {string} tried @param {string} reason */
  function refuse(tried, reason) {
    update({ chosen: null, refusal: explain?.(tried) || reason });
    announce(state.refusal);
    playSound("misfit");
  }

  /** @param {string} card @param {boolean} [byKeyboard] */
  function onTap(card, byKeyboard) {
    const [links, misfit] = [linksOf(state.position, card), state.position.misfits?.[card]];
    if (!links.length) return refuse(card, misfit ? sayError(misfit) : say("board.not_now"));
    if (card === state.chosen && links.length === 1) return play(links[0]);
    update({ chosen: card === state.chosen ? null : card });
    if (!byKeyboard || !state.chosen) return;
    settle(chain.element);
    chain.places()[Math.max(links.indexOf(state.ghosts[0]), 0)].focus();
  }

  /** @param {string} card @param {number} x @param {number} y */
  function onDrag(card, x, y) {
    const chosen = linksOf(state.position, card).length ? card : null;
    if (chosen !== state.chosen) update({ chosen });
    chain.hover(x, y);
  }

  /** @param {string} card @param {number} x @param {number} y */
  function onDrop(card, x, y) {
    const link = chain.hover(x, y);
    if (link) play(link);
    else if (card !== state.chosen) onTap(card);
  }

  function tryDraw() {
    const { legal, no_draw: why, stock_size: count } = state.position;
    if (legal.includes("draw")) return play("draw");
    refuse("draw", legal.length && why ? sayError(why) : say("board.stock_size", { count }));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key, target }) {
    const places = chain.places();
    const index = places.findIndex((place) => place === target);
    if (key === "Escape" && state.chosen) update({ chosen: null });
    else if (index >= 0 && ARROWS[key]) places.at((index + ARROWS[key]) % places.length)?.focus();
  }

  /** @param {string} move */
  function play(move) {
    if (!state.position.legal.includes(move)) return;
    update({ chosen: null, ghosts: [], said: "" });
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
     * @param {State["position"]} position
     * @param {{from?: Element, advice?: string, tags?: string[]}} [how] Another player's new card flies in `from`.
     */
    show(position, { from, advice = "", tags = [] } = {}) {
      const source = hand.buttonOf(cardOf(position.history.at(-1)?.[1] ?? ""))?.firstElementChild ?? from;
      const key = (/** @type {State["position"]} */ { starter, history, hand }) => `${starter}${history}${hand}`;
      const outdated = key(position) !== key(state.position) && { ghosts: [], said: "" };
      update({ position, advice, tags, ...outdated }, source?.getBoundingClientRect());
    },
    /** Shows moves to come until the position changes. A tap on the first plays it. @param {string[]} ghosts */
    ghosts: (ghosts) => update({ ghosts, chosen: null }),
    /** Replaces the line above the hand until the position changes. @param {State["said"]} said */
    say(said) {
      update({ said });
      announce(textOf(said));
    },
    destroy() {
      chain.destroy();
      element.remove();
    },
  };
}

/** @typedef {ReturnType<typeof createBoard>} Board */

// A position to play from. Gestures change its one state, `draw` shows that state, and a whole turn is called back.
import { openDialog } from "../ui/dialog.js";
import { refill } from "../ui/controls.js";
import { h, patch, set } from "../ui/dom.js";
import { report, sayFailure } from "../ui/failure.js";
import { announce } from "../ui/notices.js";
import { settle } from "../ui/presses.js";
import { playSound } from "../ui/sound.js";
import { say } from "../ui/words.js";
import { createActions } from "./actions.js";
import { createArch } from "./arch.js";
import { cardOf } from "./card.js";
import { isDouble, playable, SIDES, withDraft } from "./draft.js";
import { createEnds } from "./ends.js";
import { ARROWS, createHand } from "./hand.js";
import { drawTurn } from "./recap.js";
import { sayEnds, sayTurn, soundMove } from "./speech.js";
import { EMPTY, followersOf, placesOf, planAhead, promptOf, recentTurns, textOf } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 *
 * @typedef {object} Kept What outlasts the page, for one seat in one round.
 * @property {string} whose
 * @property {import("./hand.js").Slots} cards
 * @property {{after: number, moves: string[]}} [draft] It was begun after this many moves of the round.
 *
 * @typedef {object} Options
 * @property {(moves: string[]) => void} [onTurn] A draw, a pass, or a turn's links with any stop. Without it the board
 *   is for study: a finished turn stays a draft.
 * @property {(draft: string[], chosen: string | null) => void} [onDraft] The player has changed either.
 * @property {(move: string, draft: string[]) => boolean} [allows] Narrows the legal moves.
 * @property {(tried: string) => string} [explain] Why not a card, "draw" or "stop" that `allows` left out.
 * @property {{read: (whose: string) => Kept | undefined, write: (kept: Kept) => unknown}} [memory]
 * @property {number} [rows] Of seven cards.
 */

/** @param {State["position"]} position */
const ownerOf = ({ id, match, round, starter, seat }) => [id, match, round, starter, seat].join("/");

/** @param {Options} options */
export function createBoard({ onTurn, onDraft, allows, explain, memory, rows = 2 }) {
  let state = EMPTY;
  const arch = createArch({ onclick: showChain });
  const ends = createEnds({ onPlace: play, onEnd });
  const hand = createHand(rows, { onTap, onDrag, onDrop, onArranged: () => change({}) });
  const actions = createActions({ onMove: press, onUndo: undo, onUnseen: showUnseen });
  const [prompt, recap, notes] = [
    h("p", { class: "prompt" }),
    h("ol", { class: "recap" }),
    h("div", { class: "slot" }),
  ];
  const middle = h("div", { class: "middle", tabindex: -1, onclick: putDown }, prompt, notes, recap);
  const chain = h("div", { class: "chain" }, arch.elements, middle, ends.elements);
  const cover = h("div", { class: "hand-cover" });
  const layout = h("div", { class: "board-layout" }, chain, hand.element, actions.element, cover);
  // A tap needs no focus, and taking it from a card that is about to leave would have the page laid out twice.
  const onmousedown = (/** @type {MouseEvent} */ event) =>
    /** @type {Element} */ (event.target).closest(".place, [data-card]") && event.preventDefault();
  const element = h("div", { class: "board", onkeydown, onmousedown, style: { "--rows": rows } }, layout);
  const resizing = new ResizeObserver(() => {
    set(chain, { style: { "--arch": `${arch.fit(chain.clientWidth, ends.elements[0])}px` } });
  });
  resizing.observe(chain);

  /** The position with the draft on it, and only the moves that may be made just now. */
  function drafted() {
    const now = withDraft(state.position, state.draft);
    return { ...now, legal: now.legal.filter((move) => !state.sent && (allows?.(move, state.draft) ?? true)) };
  }

  /** @param {Partial<State>} changes */
  function update(changes) {
    const hadFocus = element.contains(document.activeElement);
    state = { ...state, refusal: "", ...changes };
    const now = drafted();
    if (!now.hand.includes(`${state.chosen}`)) state.chosen = null;
    draw(now);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const lost = focused.hidden || !element.contains(focused);
    const left = hand.element.contains(focused) && focused.tabIndex && focused.closest(".keyboard");
    if (hadFocus && (lost || left)) hand.focus();
  }

  /**
   * A change that the player made.
   * @param {Partial<State>} changes
   */
  function change(changes) {
    update(changes);
    if (!("chosen" in changes) || "draft" in changes) keep();
    onDraft?.(state.draft, state.chosen);
  }

  function keep() {
    const { position, draft, sent } = state;
    // A turn that was handed over is no longer the board's to keep.
    const unsent = { after: position.history.length, moves: sent ? draft.filter(isDouble) : draft };
    if (position.hand.length) memory?.write({ whose: ownerOf(position), cards: hand.slots(), draft: unsent });
  }

  /** @param {import("./draft.js").Drafted} now */
  function draw(now) {
    const { position, draft, chosen, names, refusal } = state;
    const [places, ahead] = [placesOf(state, now), planAhead(state)];
    const followers = chosen ? followersOf(state, now, hand.digitsOf(chosen)) : [];
    const planned = ahead.length ? state.plan.flatMap((move) => cardOf(move) ?? []) : [];
    element.classList.toggle("watching", position.seat === null);
    hand.draw({ held: now.hand, legal: now.legal, chosen, followers, planned });
    actions.draw(state, now.legal);
    ends.draw(now.ends, places, ahead[0], draft);

    const recent = recentTurns(state);
    const news = [
      ...recent.flatMap(({ seat, rest }) => rest.filter(cardOf).map(() => `seat-${seat}`)),
      ...draft.filter(cardOf).map(() => "drafted"),
    ];
    const marks = position.linked && position.turn === position.seat ? news.filter((mark) => mark === "drafted") : news;
    const links = now.links.map((move, nth) => ({ move, mark: marks[nth - now.links.length + marks.length] ?? "" }));
    arch.show(position.starter, links, say("board.whole_chain"));

    const own = { seat: position.seat ?? 0, draws: 0, rest: draft };
    const turns = draft.some(cardOf) ? [drawTurn("", own)] : recent.map((turn) => drawTurn(names[turn.seat], turn));
    const busy = Boolean(chosen || refusal || textOf(state.said) || places.length);
    patch(set(recap, { hidden: busy }), turns);
    refill(prompt, promptOf(state, now));
    set(prompt, { "data-tone": refusal && "refusal" });
    const [left, right] = SIDES.map((side) => places.filter((link) => link[0] === side).length);
    set(middle, {
      "data-narrowed": left + right > 0,
      "data-crowded": left + right > 2,
      style: { "--left": left + 1, "--right": right + 1 },
    });
  }

  /** @param {string} reason */
  function refuse(reason) {
    update({ chosen: null, refusal: reason });
    announce(reason);
    playSound("misfit");
  }

  /**
   * @param {string} card
   * @param {boolean} [byKeyboard]
   */
  function onTap(card, byKeyboard) {
    if (card === state.chosen && !byKeyboard) return hand.turn(card);
    const allowed = drafted().legal.some((move) => cardOf(move) === card);
    if (explain && !allowed && state.position.legal.length) return refuse(explain(card));
    change({ chosen: card });
    if (!byKeyboard) return;
    const places = ends.places();
    if (!places.length) return announce(`${prompt.textContent}`);
    settle(chain);
    (
      places.find((place) => place.matches("[data-planned]")) ??
      places.find((place) => place.matches(".double")) ??
      places[0]
    ).focus();
  }

  /**
   * @param {string} card
   * @param {number} x
   * @param {number} y
   */
  function onDrag(card, x, y) {
    if (card !== state.chosen) change({ chosen: card });
    ends.nearest(x, y);
  }

  /**
   * @param {string} card
   * @param {number} x
   * @param {number} y
   */
  function onDrop(card, x, y) {
    const link = card === state.chosen && ends.nearest(x, y);
    if (link) play(link);
  }

  /** @param {import("./draft.js").Side} side */
  function onEnd(side) {
    const links = placesOf(state, drafted()).filter((link) => link[0] === side);
    if (links.length === 1) play(links[0]);
    else if (!state.chosen) showChain();
  }

  function putDown() {
    if (state.chosen) change({ chosen: null });
  }

  /** @param {string} move */
  function press(move) {
    const { legal, no_draw: why, stock_size: count } = state.position;
    if (drafted().legal.includes(move)) play(move);
    else if (explain && legal.includes(move) && !state.sent) refuse(explain(move));
    else if (legal.length && why) sayFailure(why).then(refuse);
    else refuse(say("board.stock_size", { count }));
  }

  /** @param {string} move */
  function play(move) {
    if (!drafted().legal.includes(move)) return;
    const draft = [...state.draft, move];
    const from = hand.buttonOf(cardOf(move))?.getBoundingClientRect();
    const ended = !withDraft(state.position, draft).legal.length;
    // A repeated press must not fall on whatever comes up in the same place.
    if (ended || planAhead(state).length) settle(element);
    // It measures the end, which costs least before anything has changed.
    if (from) ends.land(move, from);
    change({ draft, sent: ended && Boolean(onTurn), chosen: null, said: "" });
    soundMove(move, draft.length - 1);
    if (ended) onTurn?.(draft);
    else announce(`${sayTurn([move])}. ${sayEnds(drafted().ends)}`);
  }

  function undo() {
    if (state.sent || !state.draft.length) return;
    change({ draft: state.draft.slice(0, -1), chosen: null, said: "" });
    playSound("undo");
    announce(`${say("board.undone")} ${sayEnds(drafted().ends)}`);
  }

  function showChain() {
    import("./chain.js").then(
      ({ chainPicture }) => openDialog(say("board.whole_chain"), chainPicture(state.position.starter, drafted().links)),
      report,
    );
  }

  function showUnseen() {
    import("./unseen.js").then(({ drawUnseen }) => openDialog(say("board.unseen"), drawUnseen(state.position)), report);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key, target }) {
    const places = ends.places();
    const index = places.findIndex((place) => place === target);
    if (key === "Escape") putDown();
    else if (key === "Backspace") undo();
    else if (index >= 0 && ARROWS[key]) places.at((index + Math.sign(ARROWS[key])) % places.length)?.focus();
  }

  return {
    element,
    /** Room for messages and offers, between the ends. */
    notes,
    /** What is put here takes the place of the hand and its buttons. */
    cover,
    /** Room for another button or two. */
    actions: actions.extras,
    stock: actions.stock,
    ends: () => drafted().ends,
    /** @param {string} card */
    linksOf: (card) => withDraft(state.position, state.draft).legal.filter((move) => cardOf(move) === card),
    sayEnds: () => sayEnds(drafted().ends),
    focus: hand.focus,
    /** The moves that the player has laid, and that have not been handed over. */
    draft: () => (state.sent ? [] : state.draft),
    /**
     * @param {State["position"]} position
     * @param {{from?: Element, advice?: string, names?: string[]}} [how] Another player's new card flies in `from`.
     */
    show(position, { from, advice = "", names = [] } = {}) {
      const before = state.position;
      const sameOwner = ownerOf(position) === ownerOf(before) && before.hand.length > 0;
      const moved = !sameOwner || `${position.history}` !== `${before.history}` || !position.hand.length;
      if (moved || `${position.hand}` !== `${before.hand}`) {
        const kept = sameOwner ? undefined : memory?.read(ownerOf(position));
        const draft = kept?.draft?.after === position.history.length ? playable(position, kept.draft.moves) : [];
        const [mover, move = ""] = position.history.at(-1) ?? [];
        const isNews = position.history.length === before.history.length + 1 && mover !== position.seat;
        hand.seat(sameOwner ? hand.slots() : (kept?.cards ?? []), position.hand);
        const chosen = sameOwner ? state.chosen : null;
        update({ position, advice, names, draft, chosen, sent: false, plan: [], said: "" });
        if (`${position.hand}` !== `${before.hand}`) keep();
        if (from && isNews && cardOf(move)) ends.land(move, from.getBoundingClientRect());
      } else update({ position, advice, names, refusal: state.refusal });
    },
    /** Hands the draft over as it is, with no stop, and returns it. */
    handOver() {
      update({ sent: true, chosen: null });
      return state.draft;
    },
    /** The turn was not accepted, so its doubles are a draft again. */
    reopen() {
      const doubles = playable(state.position, state.draft.filter(isDouble));
      const open = withDraft(state.position, doubles).legal.length > 0;
      update({ draft: open ? doubles : doubles.slice(0, -1), sent: false });
    },
    /**
     * Offers a turn to step through, until the position changes. A draft that strays from it is taken back.
     * @param {string[]} plan
     */
    suggest(plan) {
      if (`${plan}` === `${state.plan}`) return;
      const strays = plan.length && !state.sent ? state.draft.findIndex((move, nth) => move !== plan[nth]) : -1;
      update({ plan, chosen: null, draft: strays < 0 ? state.draft : state.draft.slice(0, strays) });
    },
    /**
     * Replaces the prompt, until the position or the draft changes.
     * @param {State["said"]} said
     */
    say(said) {
      if (textOf(said) !== textOf(state.said)) announce(textOf(said));
      update({ said, refusal: state.refusal });
    },
    destroy() {
      resizing.disconnect();
      element.remove();
    },
  };
}

/** @typedef {ReturnType<typeof createBoard>} Board */

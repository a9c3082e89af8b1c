// The player's cards, each in a slot that it keeps until the player moves it.
import { h, patch, set } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { say } from "../ui/words.js";
import { cardOf, cardPicture, reversed, spell } from "./card.js";
import { cardName } from "./deck.js";
import { isDouble, linksOnto } from "./draft.js";
import { aidsAreOn } from "./state.js";

/**
 * @typedef {(string | null)[]} Slots Each card's digits from the top, or null for an empty slot.
 *
 * @typedef {object} Gestures
 * @property {(card: string, byKeyboard: boolean) => void} onTap
 * @property {(card: string, x: number, y: number) => void} onDrag The card is out of the hand.
 * @property {(card: string, x: number, y: number) => void} onDrop It was let go there.
 * @property {() => void} onArranged A card was moved or turned.
 *
 * @typedef {object} Marks
 * @property {string[]} held The cards that are not in the draft.
 * @property {string[]} legal
 * @property {string | null} chosen
 * @property {string[]} followers Links that could come after the chosen card's.
 * @property {string[]} planned The cards of a suggested turn, in order.
 */

const DRAG_PIXELS = 10;
export const ROW = 7;
/** @type {Record<string, number>} */
export const ARROWS = { ArrowLeft: -1, ArrowUp: -ROW, ArrowRight: 1, ArrowDown: ROW };

/**
 * A card that has left frees its slot, and a new one takes the first that is free.
 * @param {Slots} before
 * @param {string[]} cards
 * @param {number} count
 * @returns {Slots}
 */
export function seatCards(before, cards, count) {
  const kept = Array.from({ length: count }, (_, at) => before[at] ?? null).map((digits) =>
    digits && cards.includes(cardName(digits)) ? digits : null,
  );
  const fresh = cards.filter((card) => !kept.some((digits) => digits && cardName(digits) === card)).sort();
  return kept.map((digits) => digits ?? fresh.shift() ?? null);
}

/**
 * @param {number} rows
 * @param {Gestures} gestures
 */
export function createHand(rows, { onTap, onDrag, onDrop, onArranged }) {
  const cells = Array.from({ length: rows * ROW }, () => h("div", { class: "hand-slot" }));
  const element = h("div", { class: "hand", role: "toolbar", onkeydown }, cells);
  /** @type {Slots} */
  let slots = [];
  let dragged = false;

  const buttons = () => [...element.querySelectorAll("button")];
  const buttonOf = (/** @type {string | null} */ card) => buttons().find((button) => button.value === card);
  const slotOf = (/** @type {string} */ card) => slots.findIndex((digits) => digits && cardName(digits) === card);
  const current = () => buttons().find((button) => button.tabIndex === 0);

  /**
   * The hand is one stop for the Tab key.
   * @param {HTMLElement | undefined} chosen
   */
  function makeCurrent(chosen) {
    for (const button of buttons()) set(button, { tabindex: button === chosen ? 0 : -1 });
  }

  /**
   * @param {string} card
   * @param {number} to
   */
  function swap(card, to) {
    const from = slotOf(card);
    [slots[from], slots[to]] = [slots[to], slots[from]];
    onArranged();
  }

  /** @param {string} card */
  function turn(card) {
    const digits = reversed(`${slots[slotOf(card)]}`);
    slots[slotOf(card)] = digits;
    onArranged();
    announce(say("board.turned", { digits: spell(digits) }));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { value: card } = /** @type {HTMLButtonElement} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.toLowerCase() === "r") return turn(card);
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const further = (/** @type {number} */ at) => (at + way + cells.length) % cells.length;
    let to = further(slotOf(card));
    if (event.shiftKey) {
      swap(card, to);
      announce(say("board.moved", { place: to + 1 }));
      return;
    }
    while (!cells[to].firstChild) to = further(to);
    cells[to].querySelector("button")?.focus();
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {PointerEvent} press
   */
  function follow(button, press) {
    if (press.button || !press.isPrimary) return;
    const gesture = new AbortController();
    const cellAt = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) =>
      cells.findIndex((cell) => document.elementsFromPoint(x, y).includes(cell));
    const isOut = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) => {
      const { top, left } = element.getBoundingClientRect();
      return y < top || x < left;
    };
    dragged = false;
    button.setPointerCapture(press.pointerId);

    /** @param {PointerEvent} event */
    function move(event) {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      dragged ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      if (!dragged) return;
      if (isOut(event)) onDrag(button.value, event.clientX, event.clientY);
      set(button, { "data-dragged": true, style: { "--drag": `${dx}px ${dy}px` } });
    }

    /** @param {PointerEvent} event */
    function release(event) {
      gesture.abort();
      set(button, { "data-dragged": false });
      if (!dragged || event.type !== "pointerup") return;
      const to = cellAt(event);
      if (isOut(event)) onDrop(button.value, event.clientX, event.clientY);
      else if (to === slotOf(button.value))
        dragged = false; // a thumb that slid a little has still tapped
      else if (to >= 0) swap(button.value, to);
    }

    button.addEventListener("pointermove", move, gesture);
    button.addEventListener("pointerup", release, gesture);
    button.addEventListener("pointercancel", release, gesture);
  }

  /** @param {string} card */
  function createCard(card) {
    const button = h("button", { value: card, "data-card": card });
    button.onfocus = () => makeCurrent(button);
    button.onpointerdown = (event) => follow(button, event);
    button.onclick = ({ detail }) => (detail && dragged) || onTap(card, !detail);
    return button;
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {number} at
   * @param {Marks} marks
   */
  function drawCard(button, at, { held, legal, chosen, followers, planned }) {
    const [card, digits, next] = [button.value, `${slots[at]}`, slots[at + 1]];
    const [links, following] = [legal, followers].map((moves) => moves.filter((move) => cardOf(move) === card));
    const fits = links.some(isDouble) ? "fits double" : links.length > 0 && "fits";
    const follows = following.some(isDouble) ? "double" : following.length > 0 && "single";
    const joins = next && held.includes(cardName(next)) && linksOnto(digits, cardName(next)).includes(`R=${next}`);
    const notes = [fits && say(fits === "fits" ? "board.fits" : "board.doubles"), follows && say("board.follows")];
    set(button, {
      class: fits,
      "data-follows": follows,
      "data-aid": chosen ? follows && `next-${follows}` : fits && (fits === "fits" ? "single" : "double"),
      "data-order": planned.indexOf(card) + 1 || null,
      "aria-label": [spell(digits), ...(aidsAreOn() ? notes : [])].filter(Boolean).join(", "),
      "aria-pressed": card === chosen,
    });
    set(cells[at], { "data-joins": Boolean(joins) });
    if (button.dataset.digits === digits) return;
    patch(set(button, { "data-digits": digits }), [cardPicture(digits, { upright: true })]);
  }

  return {
    element,
    buttonOf,
    turn,
    slots: () => slots,
    /** @param {string} card */
    digitsOf: (card) => `${slots[slotOf(card)]}`,
    focus: () => current()?.focus(),
    /**
     * @param {Slots} from
     * @param {string[]} cards Those of the draft too, whose slots wait for them.
     */
    seat(from, cards) {
      slots = seatCards(from, cards, cells.length);
    },
    /** @param {Marks} marks */
    draw(marks) {
      const [before, wasActive] = [current(), element.classList.contains("active")];
      const wanted = slots.map((digits) => {
        const card = digits && cardName(digits);
        return card && marks.held.includes(card) ? (buttonOf(card) ?? createCard(card)) : null;
      });
      for (const [at, button] of wanted.entries()) {
        if (cells[at].firstChild !== button) cells[at].replaceChildren(...(button ? [button] : []));
        set(cells[at], { "data-drafted": Boolean(slots[at] && !button), "data-joins": false });
        if (button) drawCard(button, at, marks);
      }
      element.classList.toggle("active", marks.legal.length > 0);
      set(element, { "aria-label": say("board.hand", { count: marks.held.length }) });
      const firstFit = aidsAreOn() ? buttons().find((button) => button.matches(".fits")) : undefined;
      const kept = before?.isConnected ? before : undefined;
      makeCurrent(buttonOf(marks.chosen) ?? (wasActive ? kept : undefined) ?? firstFit ?? kept ?? buttons()[0]);
    },
  };
}

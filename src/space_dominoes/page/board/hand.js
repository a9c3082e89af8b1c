// The player's cards: sorted at first, and rearranged by dragging or with Shift and the arrow keys.
import { handOrders } from "../device/entries.js";
import { h, set } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { say } from "../ui/words.js";
import { cardOf, cardPicture, spell } from "./card.js";
import { isDouble } from "./layout.js";

const DRAG_PIXELS = 10;
const ORDERS_KEPT = 20;
/** @type {Record<string, number>} */
export const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * @typedef {object} Gestures
 * @property {(card: string, byKeyboard: boolean) => void} onTap
 * @property {(card: string, x: number, y: number) => void} onDrag The card is out of the hand.
 * @property {(card: string, x: number, y: number) => void} onDrop It was let go there.
 */

/** @param {Gestures} gestures */
export function createHand({ onTap, onDrag, onDrop }) {
  const element = h("div", { class: "hand", role: "toolbar", onkeydown });
  let owner = "";
  let dragged = false;

  const buttons = () => [...element.querySelectorAll("button")];
  /** @param {string | null} card */
  const buttonOf = (card) => buttons().find((button) => button.value === card);
  const current = () => buttons().find((button) => button.tabIndex === 0);

  /** The hand is one stop for the Tab key. @param {HTMLElement | undefined} chosen */
  function makeCurrent(chosen) {
    for (const button of buttons()) button.tabIndex = button === chosen ? 0 : -1;
  }

  /** @param {HTMLButtonElement} button @param {HTMLButtonElement} other */
  function moveTo(button, other) {
    const all = buttons();
    const [from, to] = [all.indexOf(button), all.indexOf(other)];
    // Moving the cards between keeps this one's focus and pointer.
    if (from < to) button.before(...all.slice(from + 1, to + 1));
    else button.after(...all.slice(to, from));
    const order = { whose: owner, cards: buttons().map(({ value }) => value) };
    handOrders.update((all) => [order, ...all.filter(({ whose }) => whose !== order.whose)].slice(0, ORDERS_KEPT));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [all, way] = [buttons(), ARROWS[event.key]];
    if (!way || event.altKey) return;
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (event.target);
    const index = (all.indexOf(button) + way + all.length) % all.length;
    if (!event.shiftKey) return all[index].focus();
    moveTo(button, all[index]);
    announce(say("board.moved", { place: index + 1 }));
  }

  /** @param {HTMLButtonElement} button @param {PointerEvent} press */
  function follow(button, press) {
    if (press.button || !press.isPrimary) return;
    const gesture = new AbortController();
    const isOut = (/** @type {PointerEvent} */ { clientY }) => clientY < element.getBoundingClientRect().top;
    dragged = false;
    button.setPointerCapture(press.pointerId);
    /** @param {PointerEvent} event */
    const move = (event) => {
      const { clientX: x, clientY: y } = event;
      dragged ||= Math.hypot(x - press.clientX, y - press.clientY) > DRAG_PIXELS;
      if (!dragged) return;
      const other = buttons().find((each) => each !== button && document.elementsFromPoint(x, y).includes(each));
      if (isOut(event)) onDrag(button.value, x, y);
      else if (other) moveTo(button, other);
      const { left, top, width, height } = button.getBoundingClientRect();
      set(button, { "data-dragged": true, style: { "--drag": `${x - left - width / 2}px ${y - top - height / 2}px` } });
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      gesture.abort();
      if (dragged && event.type === "pointerup" && isOut(event)) onDrop(button.value, event.clientX, event.clientY);
      set(button, { "data-dragged": false });
    };
    button.addEventListener("pointermove", move, gesture);
    button.addEventListener("pointerup", release, gesture);
    button.addEventListener("pointercancel", release, gesture);
  }

  /** @param {string} card */
  function drawCard(card) {
    const button = h("button", { value: card, "data-card": card }, cardPicture(card, { upright: true }));
    button.onfocus = () => makeCurrent(button);
    button.onpointerdown = (event) => follow(button, event);
    button.onclick = ({ detail }) => (detail && dragged) || onTap(card, !detail);
    return button;
  }

  /** @param {string[]} cards */
  function arrange(cards) {
    const saved = handOrders.read().find(({ whose }) => whose === owner);
    const order = (saved?.cards ?? []).filter((card) => cards.includes(card));
    for (const card of cards.filter((each) => !order.includes(each))) {
      order.splice(
        [...order, "~"].findIndex((other) => other > card),
        0,
        card,
      );
    }
    for (const button of buttons()) if (!cards.includes(button.value)) button.remove();
    for (const [index, card] of order.entries()) {
      const [button, there] = [buttonOf(card) ?? drawCard(card), element.children[index]];
      if (button !== there) element.insertBefore(button, there);
    }
  }

  return {
    element,
    buttonOf,
    focus: () => current()?.focus(),
    /**
     * @param {{cards: string[], whose: string, legal: string[], chosen: string | null, planned: (string | null)[]}} state
     *   `planned` are the ghosts' cards, in order.
     */
    show({ cards, whose, legal, chosen, planned }) {
      const [playable, doubles] = [legal, legal.filter(isDouble)].map((moves) => new Set(moves.map(cardOf)));
      const hadFocus = element.contains(document.activeElement);
      const [before, wasActive] = [current(), element.classList.contains("active")];
      owner = whose;
      arrange(cards);
      for (const button of buttons()) {
        const fits = doubles.has(button.value) ? "doubles" : playable.has(button.value) && "fits";
        const label = say(fits ? `board.card.${fits}` : "board.card", { digits: spell(button.value) });
        set(button, {
          class: fits && "fits",
          "data-double": fits === "doubles",
          "aria-label": label,
          "aria-pressed": button.value === chosen,
        });
        set(button, { "data-order": planned.indexOf(button.value) + 1 || null });
      }
      element.classList.toggle("active", legal.length > 0);
      set(element, {
        "aria-label": say("board.hand", { count: cards.length }),
        "data-many": cards.length > 8,
        style: { "--cards": cards.length },
      });
      const firstFit = buttons().find(({ value }) => playable.has(value));
      const kept = before?.isConnected ? before : undefined;
      makeCurrent(buttonOf(chosen) ?? (wasActive ? kept : undefined) ?? firstFit ?? kept ?? buttons()[0]);
      if (hadFocus) current()?.focus();
    },
  };
}

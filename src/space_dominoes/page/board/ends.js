// The two ends, each in its fixed place, and beside them the places where a card could go.
import { h, patch, prefersStillness, set } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { cardPicture, spell } from "./card.js";
import { isDouble, sideOf, SIDES } from "./draft.js";
import { linkKind, sayLink } from "./speech.js";

const FLIGHT_MS = 260;

/**
 * @param {object} gestures
 * @param {(link: string) => void} gestures.onPlace
 * @param {(side: import("./draft.js").Side) => void} gestures.onEnd
 */
export function createEnds({ onPlace, onEnd }) {
  const [L, R] = SIDES.map((side) => h("div", { "data-end": side, role: "img", onclick: () => onEnd(side) }));
  const boxes = { L, R };
  const choices = h("div", { class: "places" });
  const places = () => [...choices.querySelectorAll("button")];

  /**
   * A card stands beside its end, level with the sections that it would cover.
   * @param {string} link
   * @param {string[]} links
   * @param {string | undefined} planned
   */
  function drawPlace(link, links, planned) {
    const behindDouble = !isDouble(link) && links.some((other) => isDouble(other) && other[0] === link[0]);
    return h(
      "button",
      {
        class: `place ${linkKind(link)} at-${link[0]}`,
        "data-move": link,
        "data-planned": link === planned,
        "aria-label": sayLink(link),
        style: { "--column": behindDouble ? 2 : 1 },
        onclick: () => onPlace(link),
      },
      cardPicture(link.slice(2), { upright: true }),
      h("span", {}, say(`board.${linkKind(link)}`)),
    );
  }

  return {
    elements: [L, R, choices],
    places,
    /**
     * @param {import("./draft.js").Ends} ends
     * @param {string[]} links
     * @param {string | undefined} planned
     * @param {string[]} draft
     */
    draw(ends, links, planned, draft) {
      for (const side of SIDES) {
        const label = say("board.end", { end: say(`board.end.${side}`), digits: spell(ends[side]) });
        set(boxes[side], { "aria-label": label, "data-drafted": draft.some((move) => move[0] === side) });
        patch(boxes[side], [cardPicture(ends[side], { upright: true })]);
      }
      patch(
        choices,
        links.map((link) => drawPlace(link, links, planned)),
      );
    },
    /**
     * A card flies onto its end, and lands with a bump.
     * @param {string} link
     * @param {DOMRect} from
     */
    land(link, from) {
      if (prefersStillness()) return;
      const box = boxes[sideOf(link)];
      const to = box.getBoundingClientRect();
      const style = { "--card": `${to.width}px`, left: `${to.left}px`, top: `${to.bottom - 2.5 * to.width}px` };
      const card = h("div", { class: "flying", style }, cardPicture(link.slice(2), { upright: true }));
      const away = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y}px`;
      const frames = [
        { translate: away, scale: 1.15 },
        { translate: "0 0", scale: 1.2, offset: 0.6 },
        { translate: "0 0", scale: 0.96, offset: 0.8, opacity: 1 },
        { scale: 1, opacity: 0 },
      ];
      document.body.appendChild(card).animate(frames, { duration: FLIGHT_MS / 0.8 }).onfinish = () => card.remove();
    },
    /**
     * Lights the place nearest to a dragged card, and returns its link.
     * @param {number} x
     * @param {number} y
     */
    nearest(x, y) {
      const distances = places().map((place) => {
        const { left, top, width, height } = place.getBoundingClientRect();
        return Math.hypot(left + width / 2 - x, top + height / 2 - y);
      });
      const nearest = places()[distances.indexOf(Math.min(...distances))];
      for (const place of places()) place.classList.toggle("near", place === nearest);
      return nearest?.dataset.move;
    },
  };
}
